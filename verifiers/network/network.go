// Package network is the one form of a neural network: numbered neurons in layers, each of which may read any before it.
package network

import (
	"math"
	"slices"

	"nbcheck/verifiers"
	"nbcheck/verifiers/matrix"
)

// Network is not changed once it is built. Its first neurons are the inputs.
type Network struct {
	Inputs int
	Layers []Layer
	Bias   []float64 // of each neuron

	Outputs []int32
	Scores  []int32 // the class is the greatest, or for a single one whether it is positive; none for a regressor

	// Fan bounds how many weights a neuron has, and how many read it, where that exceeds the number of neurons.
	Fan int
}

// Layer computes the neurons from Start up to End.
type Layer struct {
	Start, End int
	Weights    matrix.Weights
	Activation Activation
}

// Activation is a function that never falls.
type Activation uint8

// The activations. Others, such as the leaky ReLU and a maximum, are built from these.
const (
	Identity Activation = iota
	ReLU
	Sigmoid
	Tanh
	Softplus
	Probability // of a logarithm: exp(min(z, 0))
)

func (a Activation) String() string {
	return [...]string{"linear", "ReLU", "sigmoid", "tanh", "softplus", "exp"}[a]
}

// Of applies the function.
func (a Activation) Of(z float64) float64 {
	switch a {
	case ReLU:
		return max(z, 0)
	case Sigmoid:
		return 1 / (1 + math.Exp(-z))
	case Tanh:
		return math.Tanh(z)
	case Softplus:
		return max(z, 0) + math.Log1p(math.Exp(-math.Abs(z)))
	case Probability:
		return math.Exp(min(z, 0))
	}
	return z
}

// SlopeAt returns the derivative where the function has a value.
func (a Activation) SlopeAt(value float64) float64 {
	switch a {
	case ReLU:
		return math.Ceil(min(value, 1))
	case Sigmoid:
		return value * (1 - value)
	case Tanh:
		return 1 - value*value
	case Softplus:
		return -math.Expm1(-value)
	case Probability:
		return value
	}
	return 1
}

// Size returns the number of neurons, with the inputs.
func (n *Network) Size() int { return len(n.Bias) }

// Last returns the last layer.
func (n *Network) Last() *Layer { return &n.Layers[len(n.Layers)-1] }

// Cost returns the time that one input takes, in dense weights.
func (n *Network) Cost() (cost int) {
	for i := range n.Layers {
		cost += n.Layers[i].Weights.Cost()
	}
	return cost
}

// IsSparse reports whether any layer is.
func (n *Network) IsSparse() bool {
	for i := range n.Layers {
		if n.Layers[i].Weights.Starts != nil {
			return true
		}
	}
	return false
}

// IsPiecewiseLinear reports whether the network has no smooth activation.
func (n *Network) IsPiecewiseLinear() bool {
	return !slices.ContainsFunc(n.Layers, func(l Layer) bool { return l.Activation > ReLU })
}

// Computing returns a network whose last layer, and output, is the left side of each condition. It shares n's weights.
func (n *Network) Computing(conditions []verifiers.Condition) *Network {
	var weights matrix.Weights
	var constants []float64
	fan := 0
	for _, condition := range conditions {
		for _, term := range condition.Terms {
			weights.Append(n.neuron(term, n.isComparison(condition)), term.Weight)
		}
		weights.EndRow()
		constants, fan = append(constants, condition.Constant), max(fan, len(condition.Terms))
	}
	weights.Pack()
	layers, size := n.Layers, n.Size()
	for len(layers) > 0 && layers[len(layers)-1].Start >= weights.To {
		layers, size = layers[:len(layers)-1], layers[len(layers)-1].Start
	}
	last := Layer{Start: size, End: size + len(conditions), Weights: weights}
	return &Network{
		Inputs: n.Inputs, Layers: append(slices.Clip(layers), last), Bias: append(n.Bias[:size:size], constants...),
		Outputs: Span(last.Start, last.End), Fan: n.Fan + fan,
	}
}

// isComparison reports whether a condition only orders two outputs, as their scores then do too.
func (n *Network) isComparison(c verifiers.Condition) bool {
	return len(n.Scores) == len(n.Outputs) && c.Constant == 0 && len(c.Terms) == 2 &&
		c.Terms[0].Of == verifiers.Output && c.Terms[1].Of == verifiers.Output && c.Terms[0].Weight == -c.Terms[1].Weight
}

func (n *Network) neuron(term verifiers.Term, byScore bool) int32 {
	switch {
	case term.Of == verifiers.Input:
		return int32(term.Index)
	case term.Of == verifiers.Score || byScore:
		return n.Scores[term.Index]
	}
	return n.Outputs[term.Index]
}

// Span lists the numbers from one up to another.
func Span(from, to int) []int32 {
	all := make([]int32, to-from)
	for i := range all {
		all[i] = int32(from + i)
	}
	return all
}

// ReLUs yields the neurons that are ReLUs.
func (n *Network) ReLUs() func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for _, layer := range n.Layers {
			for i := layer.Start; i < layer.End && layer.Activation == ReLU; i++ {
				if !yield(i) {
					return
				}
			}
		}
	}
}
