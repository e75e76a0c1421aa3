package onnx

import (
	"math"
	"slices"

	"nbcheck/verifiers/matrix"
)

// maxRoundings is what verifiers.Roundoff leaves for a constant that the graph computes.
const maxRoundings = 4

// folded computes a constant from two others of one shape. It gives nil if that would take too many roundings.
func folded(a, b *tensor, compute func(x, y float64) float64) *tensor {
	roundings := a.roundings + b.roundings + 1
	if !a.isConstant() || !b.isConstant() || roundings > maxRoundings {
		return nil
	}
	values, whole := make([]float64, sizeOf(a.shape)), a.whole && b.whole
	for i := range values {
		x, y := a.at(i), b.at(i)
		if values[i] = compute(x, y); whole {
			values[i], roundings = math.Trunc(values[i]), 0
		}
		need(math.Abs(values[i]) <= math.MaxFloat64, "a number that it computes is NaN or infinite")
		need(isOrdinary(x) && isOrdinary(y), "it computes with a number too near to zero or to infinity")
	}
	return &tensor{shape: a.shape, at: func(i int) float64 { return values[i] }, whole: whole, roundings: roundings}
}

// isOrdinary reports whether a product or a quotient of such numbers keeps all its digits.
func isOrdinary(x float64) bool { return x == 0 || 1e-150 < math.Abs(x) && math.Abs(x) < 1e150 }

// mapped applies to a constant a function that does not enlarge its relative error.
func (n *node) mapped(compute func(float64) float64) *tensor {
	t := folded(n.weights(0), scalar(0).broadcast(n.input(0).shape), func(x, _ float64) float64 { return compute(x) })
	need(t != nil, "its input has been rounded too often")
	return t
}

func (g *graph) equal(a, b *tensor) *tensor {
	need(a.whole && b.whole, "only shapes and indices can be compared")
	a, b, _ = together(a, b)
	return folded(a, b, func(x, y float64) float64 { return 1 - min(math.Abs(x-y), 1) })
}

func (g *graph) negate(t *tensor) *tensor { return g.multiply(t, wholeNumber(-1), false) }

// add returns a + factor·b.
func (g *graph) add(a *tensor, factor float64, b *tensor) *tensor {
	a, b, shape := together(a, b)
	if a.isConstant() && b.isConstant() && a.roundings+b.roundings == 0 { // a sum of rounded numbers could cancel
		return folded(a, b, func(x, y float64) float64 { return math.FMA(factor, y, x) })
	}
	if b.isConstant() {
		left := g.neuronsOf(a)
		return g.affine(shape, func(i int, weights *matrix.Weights) float64 {
			weights.Append(left[i], 1)
			return factor * b.at(i)
		})
	}
	if a.isConstant() {
		return g.affine(shape, func(i int, weights *matrix.Weights) float64 {
			weights.Append(b.neurons[i], factor)
			return a.at(i)
		})
	}
	return &tensor{shape: shape, neurons: g.builder.Sum(a.neurons, factor, b.neurons)}
}

func (g *graph) multiply(a, b *tensor, divide bool) *tensor {
	if !b.isConstant() && !divide {
		a, b = b, a
	}
	need(b.isConstant(), "a product or a quotient of values that depend on the input is not supported")
	times := func(x, y float64) float64 {
		if divide {
			return x / y
		}
		return x * y
	}
	a, b, shape := together(a, b)
	if product := folded(a, b, times); product != nil {
		return product
	}
	neurons := g.neuronsOf(a)
	return g.affine(shape, func(i int, weights *matrix.Weights) float64 {
		weights.Append(neurons[i], times(1, b.at(i)))
		return 0
	})
}

// batchNorm takes two steps, since one would subtract two rounded numbers.
func (n *node) batchNorm() *tensor {
	t := n.input(0)
	need(n.int("training_mode", 0) == 0, "training mode is not supported")
	need(len(t.shape) >= 2, "a tensor of shape %v has no channels", t.shape)
	channels := append([]int{t.shape[1]}, slices.Repeat([]int{1}, len(t.shape)-2)...)
	perChannel := func(i int) *tensor { return n.weights(i).reshaped(channels).broadcast(t.shape) }
	scale, shift, variance, epsilon := perChannel(1), perChannel(2), perChannel(4), n.float("epsilon", float64(float32(1e-5)))
	need(variance.roundings == 0, "a computed variance is not supported")
	centred := n.neuronsOf(n.add(t, -1, perChannel(3)))
	return n.affine(t.shape, func(i int, weights *matrix.Weights) float64 {
		weights.Append(centred[i], scale.at(i)/math.Sqrt(variance.at(i)+epsilon))
		return shift.at(i)
	})
}
