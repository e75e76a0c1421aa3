package network_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

func shifted(b *network.Builder, neurons []int32, bias float64) []int32 {
	return b.Affine(len(neurons), func(i int, weights *matrix.Weights) float64 {
		weights.Append(neurons[i], 1)
		return bias
	})
}

// mixed gives the sum and the difference of two neurons in a row.
func mixed(b *network.Builder, neurons []int32) []int32 {
	return b.Dense(2, int(neurons[0]), int(neurons[0])+2, func(weights []float64) { copy(weights, []float64{1, 1, 1, -1}) })
}

func TestBuilder(t *testing.T) {
	type builder = *network.Builder
	x := []int32{0, 1} // they are 1 and 3
	for name, test := range map[string]struct {
		build  func(b builder) []int32
		layers int
		want   []float64
	}{
		"a bias and an activation join their layer": {func(b builder) []int32 {
			return mixed(b, b.Activate(shifted(b, mixed(b, x), 1), network.ReLU))
		}, 2, []float64{5, 5}},
		"two biases are not added up": {func(b builder) []int32 { return shifted(b, shifted(b, x, 0.25), 0.5) }, 2, []float64{1.75, 3.75}},
		"two dense layers stay two":   {func(b builder) []int32 { return mixed(b, mixed(b, x)) }, 2, []float64{2, 6}},
		"an output keeps its value": {func(b builder) []int32 {
			z := mixed(b, x)
			return slices.Concat(z, b.Activate(z, network.ReLU))
		}, 2, []float64{4, -2, 4, 0}},
		"a dense reader keeps its input": {func(b builder) []int32 {
			z := mixed(b, x)
			return mixed(b, []int32{b.Activate(z, network.ReLU)[0] - 1})
		}, 3, []float64{2, -6}},
		"leaky": {func(b builder) []int32 {
			return b.Leaky(mixed(b, x), func(int) float64 { return 0.25 })
		}, 3, []float64{4, -0.5}},
		"maxima of unequal groups": {func(b builder) []int32 {
			z := mixed(b, x)
			return b.Greatest([][]int32{{z[1], 0, 1}, {z[1]}, {z[0], 1}}, network.ReLU)
		}, 5, []float64{3, -2, 4}},
	} {
		b := network.NewBuilder(2)
		net, err := b.Finish(test.build(b), nil)
		if err != nil {
			t.Fatal(name, err)
		}
		if got := net.Predict([]float64{1, 3})[0].Output; !slices.Equal(got, test.want) || len(net.Layers) != test.layers {
			t.Errorf("%s: %v from %d layers, want %v from %d", name, got, len(net.Layers), test.want, test.layers)
		}
	}
}

func TestFanCountsRepeatedWeights(t *testing.T) {
	b := network.NewBuilder(1)
	net, err := b.Finish(b.Affine(1, func(_ int, weights *matrix.Weights) float64 {
		for range 100 {
			weights.Append(0, 0.1)
		}
		return 0
	}), nil)
	if err != nil || net.Fan != 100 || len(net.Last().Weights.Values) != 100 {
		t.Errorf("got %+v, %v", net, err)
	}
}

func TestBuilderKeepsItsFirstFault(t *testing.T) {
	for want, build := range map[string]func(b *network.Builder) []int32{
		"NaN":     func(b *network.Builder) []int32 { return shifted(b, []int32{0}, math.NaN()) },
		"neurons": func(b *network.Builder) []int32 { return shifted(b, make([]int32, network.MaxNeurons), 0) },
		"weights": func(b *network.Builder) []int32 { return b.Dense(network.MaxWeights/1000+1, 0, 1000, nil) },
	} {
		b := network.NewBuilder(1000)
		if _, err := b.Finish(shifted(b, build(b), math.Inf(1)), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
