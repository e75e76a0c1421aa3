// Package specimen makes networks and spaces for tests, and runs a network without rounding.
package specimen

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"nbcheck/verifiers"
	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

// Dense returns a network with a ReLU after each layer but the last. Each row holds a neuron's weights, and then its bias.
func Dense(layers ...[][]float64) *network.Network {
	inputs := len(layers[0][0]) - 1
	builder, values := network.NewBuilder(inputs), network.Span(0, inputs)
	for k, rows := range layers {
		if k > 0 {
			values = builder.Activate(values, network.ReLU)
		}
		below := values
		values = builder.Affine(len(rows), func(i int, weights *matrix.Weights) float64 {
			for j, neuron := range below {
				weights.Append(neuron, rows[i][j])
			}
			return rows[i][len(below)]
		})
	}
	return finish(builder, values)
}

func finish(builder *network.Builder, outputs []int32) *network.Network {
	net, err := builder.Finish(outputs, outputs)
	if err != nil {
		panic(err)
	}
	return net
}

// Kind says what a random network may hold.
type Kind struct {
	Inputs, Width int
	Smooth        bool // activations that are not piecewise linear
	Coarse        bool // weights of few digits, which a solver over fractions needs
	Wild          bool // weights of very different sizes, which cancel
}

// Random returns a network of three outputs, with dense and sparse layers, pooling and shortcuts.
func Random(random *rand.Rand, kind Kind) *network.Network {
	builder, values := network.NewBuilder(kind.Inputs), network.Span(0, kind.Inputs)
	earlier := values
	for range 1 + random.IntN(3) {
		sums := affine(random, builder, values, 2+random.IntN(kind.Width), kind)
		switch choice := random.IntN(8); {
		case kind.Smooth && choice < 4:
			values = builder.Activate(sums, network.Sigmoid+network.Activation(choice))
		case choice == 4:
			values = builder.Leaky(sums, func(int) float64 { return 0.125 })
		case choice == 5:
			values = builder.Greatest(slices.Collect(slices.Chunk(sums, 3)), network.ReLU)
		default:
			values = builder.Activate(sums, network.ReLU)
		}
		if random.IntN(4) == 0 {
			values = slices.Concat(values, earlier)
		}
		earlier = values
	}
	return finish(builder, affine(random, builder, values, 3, kind))
}

func affine(random *rand.Rand, builder *network.Builder, below []int32, count int, kind Kind) []int32 {
	density := min(1, 0.05+1.5*random.Float64())
	draw := random.NormFloat64
	if kind.Coarse {
		draw = func() float64 { return math.Round(4*random.NormFloat64()) / 4 }
	}
	return builder.Affine(count, func(_ int, weights *matrix.Weights) float64 {
		for _, neuron := range below {
			if random.Float64() < density {
				weights.Append(neuron, draw())
			}
			if huge := math.Pow(10, 18*random.Float64()); kind.Wild && random.IntN(6) == 0 {
				weights.Append(neuron, huge)
				weights.Append(neuron, random.NormFloat64()-huge)
			}
		}
		return draw() / 2
	})
}

// Space returns a box of any size, in which some inputs are fixed. It has a ball unless the norm is L-infinity.
func Space(random *rand.Rand, inputs int, norm verifiers.Norm) verifiers.Space {
	centre := make([]float64, inputs)
	for i := range centre {
		centre[i] = 2*random.Float64() - 1
	}
	space := verifiers.Around(centre, math.Pow(10, 0.3-3*random.Float64()*random.Float64()), norm, -1, 1)
	if i := random.IntN(3 * inputs); i < inputs {
		space.Low[i], space.High[i] = centre[i], centre[i]
	}
	return space
}

// Point returns a point of a space, which is often on its border.
func Point(random *rand.Rand, space verifiers.Space) []float64 {
	x := make([]float64, len(space.Low))
	for i := range x {
		x[i] = space.Low[i] + (2*random.Float64()-0.5)*(space.High[i]-space.Low[i])
	}
	space.Project(x)
	return x
}

// Exact returns each neuron's value before its activation. Only a smooth activation rounds.
func Exact(net *network.Network, x []float64) []*big.Rat {
	exactly := func(x float64) *big.Rat { return new(big.Rat).SetFloat64(x) }
	var before, after []*big.Rat
	for _, value := range x {
		before, after = append(before, exactly(value)), append(after, exactly(value))
	}
	for _, layer := range net.Layers {
		for i := layer.Start; i < layer.End; i++ {
			sum := exactly(net.Bias[i])
			for column, weight := range layer.Weights.Row(i - layer.Start) {
				sum.Add(sum, new(big.Rat).Mul(exactly(weight), after[column]))
			}
			if before = append(before, sum); layer.Activation > network.ReLU || layer.Activation == network.ReLU && sum.Sign() < 0 {
				rough, _ := sum.Float64()
				sum = exactly(layer.Activation.Of(rough))
			}
			after = append(after, sum)
		}
	}
	return before
}

// IsBelow reports whether a bound is at most a value. NaN is not.
func IsBelow(bound float64, value *big.Rat) bool {
	exact := new(big.Rat).SetFloat64(bound)
	return math.IsInf(bound, -1) || exact != nil && exact.Cmp(value) <= 0
}

// Dot returns a sum of products without rounding.
func Dot(a, b []float64) *big.Rat {
	sum := new(big.Rat)
	for i := range a {
		sum.Add(sum, new(big.Rat).Mul(new(big.Rat).SetFloat64(a[i]), new(big.Rat).SetFloat64(b[i])))
	}
	return sum
}

// Enclose returns the nearest floats below and above a value.
func Enclose(value *big.Rat) (low, high float64) {
	nearest, exact := value.Float64()
	if exact {
		return nearest, nearest
	}
	if IsBelow(nearest, value) {
		return nearest, math.Nextafter(nearest, math.Inf(1))
	}
	return math.Nextafter(nearest, math.Inf(-1)), nearest
}

// Normal returns n random numbers.
func Normal(random *rand.Rand, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = random.NormFloat64()
	}
	return values
}
