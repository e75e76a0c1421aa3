package onnx

import (
	"slices"

	"nbcheck/verifiers/matrix"
)

// tensor is a constant, or an arrangement of neurons. Both are in row-major order.
type tensor struct {
	shape   []int
	neurons []int32

	at        func(i int) float64 // nil unless it is a constant
	floats    []byte              // the numbers behind at, if they are the usual ones of 32 bits in the file
	whole     bool                // its type is one of integers
	roundings int                 // how often arithmetic has rounded it

	logits []int32 // what a softmax or a sigmoid made it from
}

const (
	maxRank       = 12
	beyondAnySize = 1 << 30
)

func sizeWithin(shape []int, limit int) int {
	need(len(shape) <= maxRank, "a tensor has more than the limit of %d axes", maxRank)
	size := 1
	for _, n := range shape {
		need(n >= 0, "%v is not a shape", shape)
		need(n <= limit/size, "a tensor of shape %v is beyond the limit of %d numbers", shape, limit)
		size *= max(n, 1)
	}
	if slices.Contains(shape, 0) {
		return 0
	}
	return size
}

func sizeOf(shape []int) int { return sizeWithin(shape, maxElements) }

func (t *tensor) size() int { return sizeWithin(t.shape, MaxFileSize) }

func (t *tensor) flat() *tensor { return t.reshaped([]int{t.size()}) }

func (t *tensor) isConstant() bool { return t.at != nil }

// ints returns a constant's numbers. Those beyond any size, which stand for an open end, are cut down.
func (t *tensor) ints() []int {
	need(t.isConstant() && t.whole, "a shape or an index that depends on the input is not supported")
	values := make([]int, sizeOf(t.shape))
	for i := range values {
		values[i] = int(max(-beyondAnySize, min(t.at(i), beyondAnySize)))
	}
	return values
}

// axis counts a negative one from the end.
func (t *tensor) axis(axis int) int {
	need(-len(t.shape) <= axis && axis < len(t.shape), "a tensor of shape %v has no axis %d", t.shape, axis)
	return (axis + len(t.shape)) % len(t.shape)
}

func (t *tensor) reshaped(shape []int) *tensor {
	need(sizeWithin(shape, MaxFileSize) == t.size(), "a tensor of shape %v cannot take the shape %v", t.shape, shape)
	reshaped := *t
	reshaped.shape = shape
	return &reshaped
}

// eachIndex calls visit with each position in a shape, in order.
func eachIndex(shape []int, visit func(index []int)) {
	index := make([]int, len(shape))
	for range sizeOf(shape) {
		visit(index)
		for axis := len(shape) - 1; axis >= 0; axis-- {
			if index[axis]++; index[axis] < shape[axis] {
				break
			}
			index[axis] = 0
		}
	}
}

// arranged returns a tensor of t's elements. For each position, source fills in where in t it comes from.
func (t *tensor) arranged(shape []int, source func(index, from []int)) *tensor {
	arranged, from := &tensor{shape: shape, whole: t.whole, roundings: t.roundings}, make([]int, len(t.shape))
	var values []float64
	if t.isConstant() {
		values, arranged.at = make([]float64, 0, sizeOf(shape)), func(i int) float64 { return values[i] }
	} else {
		arranged.neurons = make([]int32, 0, sizeOf(shape))
	}
	eachIndex(shape, func(index []int) {
		source(index, from)
		flat := 0
		for axis, i := range from {
			flat = flat*t.shape[axis] + i
		}
		if t.isConstant() {
			values = append(values, t.at(flat))
		} else {
			arranged.neurons = append(arranged.neurons, t.neurons[flat])
		}
	})
	return arranged
}

// common returns the shape that two are broadcast to.
func common(a, b []int) []int {
	if len(a) < len(b) {
		a, b = b, a
	}
	shape := slices.Clone(a)
	for i, n := range b {
		size := &shape[len(a)-len(b)+i]
		if need(n == *size || n == 1 || *size == 1, "the shapes %v and %v do not agree", a, b); n != 1 {
			*size = n
		}
	}
	return shape
}

func (t *tensor) broadcast(shape []int) *tensor {
	if slices.Equal(shape, t.shape) {
		return t
	}
	need(slices.Equal(common(shape, t.shape), shape), "the shapes %v and %v do not agree", shape, t.shape)
	return t.arranged(shape, func(index, from []int) {
		for axis, size := range t.shape {
			from[axis] = min(index[len(shape)-len(t.shape)+axis], size-1)
		}
	})
}

// together broadcasts two tensors to one shape.
func together(a, b *tensor) (_, _ *tensor, shape []int) {
	shape = common(a.shape, b.shape)
	return a.broadcast(shape), b.broadcast(shape), shape
}

// neuronsOf makes neurons for a constant.
func (g *graph) neuronsOf(t *tensor) []int32 {
	if !t.isConstant() {
		return t.neurons
	}
	return g.affine(t.shape, func(i int, _ *matrix.Weights) float64 { return t.at(i) }).neurons
}

func (g *graph) affine(shape []int, row func(i int, weights *matrix.Weights) float64) *tensor {
	return g.sparse(shape, sizeOf(shape), row)
}

func (g *graph) sparse(shape []int, expected int, row func(i int, weights *matrix.Weights) float64) *tensor {
	return &tensor{shape: shape, neurons: g.builder.Sparse(sizeOf(shape), expected, row)}
}
