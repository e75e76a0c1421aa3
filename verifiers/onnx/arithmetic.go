package onnx

import (
	"math"
	"slices"

	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

// folded computes a constant from two others of one shape. It gives nil if one is not exact, since the verifiers allow
// each weight only a few roundings.
func folded(a, b *tensor, compute func(x, y float64) float64) *tensor {
	if !a.isConstant() || !b.isConstant() || a.rounded || b.rounded {
		return nil
	}
	values, whole := make([]float64, a.size()), a.whole && b.whole
	for i := range values {
		if values[i] = compute(a.at(i), b.at(i)); whole {
			values[i] = math.Trunc(values[i])
			need(!math.IsNaN(values[i]), "it divides by zero")
		}
	}
	return &tensor{shape: a.shape, at: func(i int) float64 { return values[i] }, whole: whole, rounded: !whole}
}

// add returns a + factor·b.
func (g *graph) add(a *tensor, factor float64, b *tensor) *tensor {
	shape := common(a.shape, b.shape)
	a, b = a.broadcast(shape), b.broadcast(shape)
	if sum := folded(a, b, func(x, y float64) float64 { return math.FMA(factor, y, x) }); sum != nil {
		return sum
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
	shape := common(a.shape, b.shape)
	a, b = a.broadcast(shape), b.broadcast(shape)
	if product := folded(a, b, times); product != nil {
		return product
	}
	neurons := g.neuronsOf(a)
	return g.affine(shape, func(i int, weights *matrix.Weights) float64 {
		weights.Append(neurons[i], times(1, b.at(i)))
		return 0
	})
}

// matMul returns factor·a·b, with b transposed if it is flipped.
func (g *graph) matMul(a, b *tensor, factor float64, flipped bool) *tensor {
	need(len(a.shape) > 0 && len(b.shape) > 0, "it needs tensors, and not single numbers")
	if !b.isConstant() {
		need(a.isConstant(), "a product of values that depend on the input is not supported")
		if flipped {
			b = b.swapped()
		}
		product := g.matMul(b.swapped(), a, factor, len(a.shape) > 1)
		if len(a.shape) == 1 || len(b.shape) == 1 {
			return product
		}
		return product.swapped()
	}
	need(len(b.shape) <= 2, "weights of shape %v are not supported; they must have one or two axes", b.shape)
	columns, outer, inner := columnsOf(b, flipped), a.shape[:len(a.shape)-1], b.shape[0]
	if flipped {
		inner = b.shape[1]
	}
	need(a.shape[len(outer)] == inner, "the shapes %v and %v do not agree", a.shape, b.shape)
	if len(b.shape) == 2 {
		outer = append(slices.Clip(outer), len(columns))
	}
	g.spend(b.size() / 4)
	neurons := g.neuronsOf(a)
	return g.affine(outer, func(i int, weights *matrix.Weights) float64 {
		row := neurons[i/len(columns)*inner:]
		for _, entry := range columns[i%len(columns)] {
			weights.Append(row[entry.index], factor*entry.value)
		}
		return 0
	})
}

type entry struct {
	index int
	value float64
}

// columnsOf lists the weights that are not zero. It reads them in the order in which they are stored.
func columnsOf(b *tensor, flipped bool) [][]entry {
	rows, width, count := b.shape[0], sizeOf(b.shape[1:]), 0
	columns := make([][]entry, width)
	if flipped {
		columns = make([][]entry, sizeOf(b.shape[:1]))
	}
	for row := range rows {
		for column := range width {
			switch value := b.at(row*width + column); {
			case value == 0:
				continue
			case flipped:
				columns[row] = append(columns[row], entry{column, value})
			default:
				columns[column] = append(columns[column], entry{row, value})
			}
			count++
		}
		need(count <= network.MaxWeights, "the network has more than the limit of %d weights", network.MaxWeights)
	}
	return columns
}

// swapped exchanges the last two axes, if there are two.
func (t *tensor) swapped() *tensor {
	if len(t.shape) < 2 {
		return t
	}
	var order []int
	for axis := range len(t.shape) - 2 {
		order = append(order, axis)
	}
	return t.transposed(append(order, -1, -2))
}

func (n *node) gemm() *tensor {
	a, b := n.input(0), n.input(1)
	need(len(a.shape) == 2 && len(b.shape) == 2, "it needs two matrices, and has the shapes %v and %v", a.shape, b.shape)
	if n.int("transA", 0) != 0 {
		a = a.swapped()
	}
	product := n.matMul(a, b, n.float("alpha", 1), n.int("transB", 0) != 0)
	if !n.has(2) {
		return product
	}
	return n.add(product, n.float("beta", 1), n.input(2).broadcast(product.shape))
}

// batchNorm takes two steps, since one would subtract two rounded numbers.
func (n *node) batchNorm() *tensor {
	t := n.input(0)
	need(n.int("training_mode", 0) == 0, "training mode is not supported")
	need(len(t.shape) >= 2, "a tensor of shape %v has no channels", t.shape)
	channels := append([]int{t.shape[1]}, slices.Repeat([]int{1}, len(t.shape)-2)...)
	perChannel := func(i int) *tensor { return n.weights(i).reshaped(channels).broadcast(t.shape) }
	scale, shift, variance, epsilon := perChannel(1), perChannel(2), perChannel(4), n.float("epsilon", float64(float32(1e-5)))
	centred := n.neuronsOf(n.add(t, -1, perChannel(3)))
	return n.affine(t.shape, func(i int, weights *matrix.Weights) float64 {
		weights.Append(centred[i], scale.at(i)/math.Sqrt(variance.at(i)+epsilon))
		return shift.at(i)
	})
}
