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
	MaxWeights = 16 << 20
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
	return b.Sparse(count, count, row)
}

// Sparse is like Affine, and first makes room for so many weights.
func (b *Builder) Sparse(count, expected int, row func(i int, weights *matrix.Weights) float64) []int32 {
	if !b.fits(count, expected) {
		return make([]int32, count)
	}
	weights, bias := matrix.Weights{Values: make([]float64, 0, expected), Columns: make([]int32, 0, expected)}, make([]float64, count)
	for i := 0; i < count && b.fits(count, len(weights.Values)); i++ {
		bias[i] = row(i, &weights)
		weights.EndRow()
	}
	return b.add(weights, bias)
}

// Dense adds neurons without a bias, each of which reads all from one up to another. fill writes their weights, row by row.
func (b *Builder) Dense(count, from, to int, fill func(weights []float64)) []int32 {
	if !b.fits(count, count*(to-from)) {
		return make([]int32, count)
	}
	weights := matrix.Weights{Rows: count, From: from, To: to, Values: make([]float64, count*(to-from))}
	fill(weights.Values)
	return b.add(weights, make([]float64, count))
}

func (b *Builder) fits(neurons, weights int) bool {
	switch {
	case b.err != nil:
	case b.net.Size()+neurons > MaxNeurons:
		b.err = fmt.Errorf("the network has more than the limit of %d neurons", MaxNeurons)
	case b.weights+weights > MaxWeights:
		b.err = fmt.Errorf("the network has more than the limit of %d weights", MaxWeights)
	}
	return b.err == nil
}

func (b *Builder) add(weights matrix.Weights, bias []float64) []int32 {
	if b.fits(len(bias), len(weights.Values)) && (!areFinite(weights.Values) || !areFinite(bias)) {
		b.err = errors.New("a weight is NaN or infinite")
	}
	if b.err != nil || len(bias) == 0 {
		return make([]int32, len(bias))
	}
	layer := Layer{Start: b.net.Size(), End: b.net.Size() + len(bias), Weights: weights}
	b.weights, b.net.Layers, b.net.Bias = b.weights+len(weights.Values), append(b.net.Layers, layer), append(b.net.Bias, bias...)
	return Span(layer.Start, layer.End)
}

func areFinite(values []float64) bool {
	return !slices.ContainsFunc(values, func(x float64) bool { return !(math.Abs(x) <= math.MaxFloat64) })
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

// readers counts the weights that read each neuron. No neuron has more weights than fan.
func (b *Builder) readers() (readers []int, fan int) {
	readers = make([]int, b.net.Size())
	for _, layer := range b.net.Layers {
		w := layer.Weights
		for column := w.From; column < w.To; column++ {
			readers[column] += w.Rows
		}
		for _, column := range w.Columns {
			readers[column]++
		}
		fan = max(fan, w.To-w.From)
		for row := 1; row < len(w.Starts); row++ {
			fan = max(fan, int(w.Starts[row]-w.Starts[row-1]))
		}
	}
	return readers, fan
}

// Finish returns the network. Where a step only adds a bias or an activation to another, the two become one layer.
func (b *Builder) Finish(outputs, scores []int32) (*Network, error) {
	if b.err != nil {
		return nil, b.err
	}
	readers, fan := b.readers()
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
	for i, layer := range b.net.Layers {
		b.net.Layers[i] = Layer{} // frees its sparse form once it is packed
		bias, alone := b.net.Bias[layer.Start:layer.End], !slices.ContainsFunc(layer.Weights.Columns, func(c int32) bool { return readers[c] > 1 })
		renumber(layer.Weights.Columns)
		if w := &layer.Weights; w.Starts == nil || !alone || !net.absorb(layer, bias) {
			b.pack(w, renumbered)
			net.Layers = append(net.Layers, Layer{net.Size(), net.Size() + len(bias), layer.Weights, layer.Activation})
			net.Bias = append(net.Bias, bias...)
		}
		copy(renumbered[layer.Start:], Span(net.Last().Start, net.Last().End))
	}
	net.Outputs, net.Scores = renumber(slices.Clone(outputs)), renumber(slices.Clone(scores))
	return net, nil
}

// pack gives weights their last form. The neurons that a dense layer reads stay in a row: none of them absorbs another.
func (b *Builder) pack(w *matrix.Weights, renumbered []int32) {
	if w.Starts == nil {
		w.From, w.To = int(renumbered[w.From]), int(renumbered[w.From])+w.To-w.From
		return
	}
	before := len(w.Values)
	w.PackWithin(MaxWeights - b.weights)
	b.weights += len(w.Values) - before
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
