package network

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"nbcheck/verifiers/matrix"
)

// The limits keep a verifier's memory under 1 GB. A convolution's weights count once for each place.
const (
	MaxNeurons = 1 << 19
	MaxWeights = 24 << 20
)

// Builder makes a network, one step at a time. It never multiplies one step's weights with another's, which would round.
// After a fault it goes on with neurons that mean nothing.
type Builder struct {
	net     Network
	weights int
	err     error
}

// NewBuilder starts a network, whose inputs are the neurons from 0.
func NewBuilder(inputs int) *Builder {
	return &Builder{net: Network{Inputs: inputs, Bias: make([]float64, inputs)}}
}

// Err returns the first fault.
func (b *Builder) Err() error { return b.err }

// Affine adds neurons. For each, row appends its weights and returns its bias.
func (b *Builder) Affine(count int, row func(i int, weights *matrix.Weights) float64) []int32 {
	layer := Layer{Start: b.net.Size(), End: b.net.Size() + count}
	if layer.End > MaxNeurons && b.err == nil {
		b.err = fmt.Errorf("the network has more than the limit of %d neurons", MaxNeurons)
	}
	for i := 0; i < count && b.err == nil; i++ {
		b.net.Bias = append(b.net.Bias, row(i, &layer.Weights))
		if layer.Weights.EndRow(); b.weights+len(layer.Weights.Values) > MaxWeights {
			b.err = fmt.Errorf("the network has more than the limit of %d weights", MaxWeights)
		}
	}
	isWild := func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }
	if b.err == nil && (slices.ContainsFunc(layer.Weights.Values, isWild) || slices.ContainsFunc(b.net.Bias[layer.Start:], isWild)) {
		b.err = errors.New("a weight is NaN or infinite")
	}
	if b.err != nil || count == 0 {
		return make([]int32, count)
	}
	b.weights, b.net.Layers = b.weights+len(layer.Weights.Values), append(b.net.Layers, layer)
	return Span(layer.Start, layer.End)
}

// Sum adds the neurons x[i] + factor·y[i].
func (b *Builder) Sum(x []int32, factor float64, y []int32) []int32 {
	return b.Affine(len(x), func(i int, weights *matrix.Weights) float64 {
		weights.Append(x[i], 1)
		weights.Append(y[i], factor)
		return 0
	})
}

// Activate applies a function to each neuron.
func (b *Builder) Activate(neurons []int32, activation Activation) []int32 {
	activated := b.Sum(neurons, 0, neurons)
	if b.err == nil && len(neurons) > 0 {
		b.net.Last().Activation = activation
	}
	return activated
}

// Leaky applies the ReLUs whose slopes below zero are given.
func (b *Builder) Leaky(neurons []int32, slope func(i int) float64) []int32 {
	positive := b.Activate(neurons, ReLU)
	return b.Affine(len(neurons), func(i int, weights *matrix.Weights) float64 {
		weights.Append(neurons[i], slope(i))
		weights.Append(positive[i], 1-slope(i))
		return 0
	})
}

// Greatest gives the maximum of each group if the activation is ReLU, and its log-sum-exp if it is Softplus.
// It uses up the groups, none of which may be empty.
func (b *Builder) Greatest(groups [][]int32, activation Activation) []int32 {
	for {
		var left, right []int32
		for _, group := range groups {
			for ; len(group) >= 2; group = group[2:] {
				left, right = append(left, group[0]), append(right, group[1])
			}
		}
		if len(left) == 0 {
			return slices.Concat(groups...)
		}
		greater := b.Sum(right, 1, b.Activate(b.Sum(left, -1, right), activation))
		for i, group := range groups {
			pairs := len(group) / 2
			groups[i], greater = append(greater[:pairs:pairs], group[2*pairs:]...), greater[pairs:]
		}
	}
}

// Finish returns the network. Where a step only adds a bias or an activation to another, the two become one layer.
func (b *Builder) Finish(outputs, scores []int32) (*Network, error) {
	if b.err != nil {
		return nil, b.err
	}
	readers, fan := make([]int, b.net.Size()), 0
	for _, layer := range b.net.Layers {
		for _, column := range layer.Weights.Columns {
			readers[column]++
		}
		for row := range layer.Weights.Rows {
			fan = max(fan, int(layer.Weights.Starts[row+1]-layer.Weights.Starts[row]))
		}
	}
	for _, neuron := range slices.Concat(outputs, scores) {
		readers[neuron]++
	}
	net := &Network{Inputs: b.net.Inputs, Bias: make([]float64, b.net.Inputs), Fan: max(fan, slices.Max(readers))}
	renumbered := Span(0, b.net.Size())
	renumber := func(neurons []int32) []int32 {
		for i, neuron := range neurons {
			neurons[i] = renumbered[neuron]
		}
		return neurons
	}
	for _, layer := range b.net.Layers {
		bias, alone := b.net.Bias[layer.Start:layer.End], !slices.ContainsFunc(layer.Weights.Columns, func(c int32) bool { return readers[c] > 1 })
		renumber(layer.Weights.Columns)
		if !alone || !net.absorb(layer, bias) {
			layer.Weights.Pack()
			net.Layers = append(net.Layers, Layer{net.Size(), net.Size() + len(bias), layer.Weights, layer.Activation})
			net.Bias = append(net.Bias, bias...)
		}
		copy(renumbered[layer.Start:], Span(net.Last().Start, net.Last().End))
	}
	net.Outputs, net.Scores = renumber(slices.Clone(outputs)), renumber(slices.Clone(scores))
	return net, nil
}

// absorb makes a layer a part of the last one, if it takes each neuron of that as it is and no sum is rounded.
func (n *Network) absorb(layer Layer, bias []float64) bool {
	if len(n.Layers) == 0 || n.Last().Activation != Identity || len(bias) != n.Last().Weights.Rows || len(layer.Weights.Values) != len(bias) {
		return false
	}
	own, w := n.Bias[n.Last().Start:], layer.Weights
	for i := range bias {
		if int(w.Starts[i]) != i || int(w.Columns[i]) != n.Last().Start+i || w.Values[i] != 1 || own[i] != 0 && bias[i] != 0 {
			return false
		}
	}
	for i := range bias {
		own[i] += bias[i]
	}
	n.Last().Activation = layer.Activation
	return true
}
