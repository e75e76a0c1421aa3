package onnx

import (
	"encoding/binary"
	"slices"

	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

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
	w, outer := weighting{tensor: b, inner: b.shape[0], columns: sizeOf(b.shape[1:]), flipped: flipped, factor: factor}, a.shape[:len(a.shape)-1]
	if flipped {
		w.inner, w.columns = w.columns, w.inner
	}
	need(a.shape[len(outer)] == w.inner, "the shapes %v and %v do not agree", a.shape, b.shape)
	if len(b.shape) == 2 {
		outer = append(slices.Clip(outer), w.columns)
	}
	neurons, count := g.neuronsOf(a), sizeWithin(outer, network.MaxNeurons)
	if len(neurons) == w.inner && b.seemsDense() && slices.Equal(neurons, network.Span(int(neurons[0]), int(neurons[0])+w.inner)) {
		return &tensor{shape: outer, neurons: g.builder.Dense(count, int(neurons[0]), int(neurons[0])+w.inner, w.fill)}
	}
	if count == 0 {
		return &tensor{shape: outer}
	}
	places, total := w.nonzero()
	across, down := w.steps()
	return g.sparse(outer, count/w.columns*total, func(i int, weights *matrix.Weights) float64 {
		row, column := neurons[i/w.columns*w.inner:], i%w.columns
		for _, k := range places[column] {
			weights.Append(row[k], factor*b.at(column*across+int(k)*down))
		}
		return 0
	})
}

// weighting is the constant on the right of a product.
type weighting struct {
	*tensor
	inner, columns int
	flipped        bool
	factor         float64
}

// steps returns how far apart the weights of neighbouring columns are stored, and those within a column.
func (w *weighting) steps() (across, down int) {
	if w.flipped {
		return w.inner, 1
	}
	return 1, w.columns
}

// fill writes one column after another.
func (w *weighting) fill(weights []float64) {
	across, down := w.steps()
	for column := range w.columns {
		for k := range w.inner {
			weights[column*w.inner+k] = w.factor * w.at(column*across+k*down)
		}
	}
}

// nonzero lists for each column where its weights are. It reads them in the order in which they are stored.
func (w *weighting) nonzero() (places [][]int32, total int) {
	places = make([][]int32, w.columns)
	for i := range w.tensor.nonzero {
		column, k := i%w.columns, i/w.columns
		if w.flipped {
			column, k = i/w.inner, i%w.inner
		}
		if places[column], total = append(places[column], int32(k)), total+1; total > network.MaxWeights {
			break // the builder refuses that many
		}
	}
	return places, total
}

// nonzero yields the places of a constant's numbers that are not zero. It leaps over stored zeros, a block at a time.
func (t *tensor) nonzero(yield func(int) bool) {
	const block = 16
	for start, size := 0, t.size(); start < size; start += block {
		if 4*(start+block) <= len(t.floats) && areZeros(t.floats[4*start:][:4*block]) {
			continue
		}
		for i := start; i < min(start+block, size); i++ {
			if t.at(i) != 0 && !yield(i) {
				return
			}
		}
	}
}

// areZeros looks at two floats at a time, and not at their signs.
func areZeros(floats []byte) bool {
	var bits uint64
	for ; len(floats) >= 8; floats = floats[8:] {
		bits |= binary.LittleEndian.Uint64(floats)
	}
	return bits&^(1<<63|1<<31) == 0
}

// seemsDense goes by a sample of a constant's numbers.
func (t *tensor) seemsDense() bool {
	const samples, prime = 256, 1_000_003
	size, found := t.size(), 0
	for i := range min(samples, size) {
		if t.at(i*prime%size) != 0 {
			found++
		}
	}
	return 2*found > min(samples, size)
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
