package exact

import (
	"slices"
	"strconv"
	"strings"
)

// Shape holds the sizes of an array's last dimensions. The zero Shape says nothing. Dims are never changed in place.
type Shape struct {
	Dims   []int
	Ranked bool // there are no dimensions before these
}

// Any is a size that is not known.
const Any = -1

// maxSize bounds the sizes that are computed with, so that a product of two cannot overflow.
const maxSize = 1 << 30

// maxRank is more than any notebook needs.
const maxRank = 32

func ranked(dims ...int) Shape {
	if len(dims) > maxRank {
		return Shape{}
	}
	return Shape{dims, true}
}

// String writes s as Python does, with a question mark for what is not known.
func (s Shape) String() string {
	var words []string
	if !s.Ranked {
		words = append(words, "...")
	}
	for _, size := range s.Dims {
		if words = append(words, strconv.Itoa(size)); size == Any {
			words[len(words)-1] = "?"
		}
	}
	if s.Ranked && len(words) == 1 {
		return "(" + words[0] + ",)"
	}
	return "(" + strings.Join(words, ", ") + ")"
}

func (s Shape) hasRank(rank int) bool { return s.Ranked && len(s.Dims) == rank }

// fromEnd returns the size of the nth dimension from the end, counting from 1.
func (s Shape) fromEnd(n int) int {
	if n > len(s.Dims) {
		return Any
	}
	return s.Dims[len(s.Dims)-n]
}

// rows returns the size of the first dimension.
func (s Shape) rows() int {
	if !s.Ranked || len(s.Dims) == 0 {
		return Any
	}
	return s.Dims[0]
}

func (s Shape) size() int {
	if !s.Ranked {
		return Any
	}
	return product(s.Dims...)
}

// ending returns s with other sizes for its last n dimensions.
func (s Shape) ending(n int, dims ...int) Shape {
	return Shape{slices.Concat(s.Dims[:max(0, len(s.Dims)-n)], dims), s.Ranked}
}

// replaced returns a ranked s with other dimensions from one axis up to another.
func (s Shape) replaced(from, to int, dims ...int) Shape {
	return ranked(slices.Concat(s.Dims[:from], dims, s.Dims[to:])...)
}

// axis returns the dimension that v names, among those of s and some extra ones.
func (s Shape) axis(v Value, extra int) (axis int, known bool) {
	rank := len(s.Dims) + extra
	axis, known = v.integer()
	if axis < 0 {
		axis += rank
	}
	return axis, known && s.Ranked && 0 <= axis && axis < rank
}

// either returns what holds for both shapes.
func (s Shape) either(t Shape) Shape {
	dims := make([]int, min(len(s.Dims), len(t.Dims)))
	for n := 1; n <= len(dims); n++ {
		if dims[len(dims)-n] = s.fromEnd(n); s.fromEnd(n) != t.fromEnd(n) {
			dims[len(dims)-n] = Any
		}
	}
	return Shape{dims, s.Ranked && t.hasRank(len(s.Dims))}
}

func product(sizes ...int) int {
	all := 1
	for _, size := range sizes {
		if all *= size; size == Any || all > maxSize {
			return Any
		}
	}
	return all
}

func differ(a, b int) bool { return a != Any && b != Any && a != b }

// broadcast returns the shape of an operation on each pair of elements, unless there can be none.
func broadcast(a, b Shape) (s Shape, fits bool) {
	sizeOf := func(s Shape, n int) int {
		if s.Ranked && n > len(s.Dims) {
			return 1
		}
		return s.fromEnd(n)
	}
	dims := make([]int, max(len(a.Dims), len(b.Dims)))
	for n := 1; n <= len(dims); n++ {
		x, y := sizeOf(a, n), sizeOf(b, n)
		if x != 1 && y != 1 && differ(x, y) {
			return Shape{}, false
		}
		if x == 1 || x == Any && y != 1 {
			x = y
		}
		dims[len(dims)-n] = x
	}
	return Shape{dims, a.Ranked && b.Ranked}, true
}

// innerSizes returns the two sizes that a product of matrices needs to be equal.
func innerSizes(a, b Shape) (columns, rows int) {
	if b.hasRank(1) {
		return a.fromEnd(1), b.fromEnd(1)
	}
	return a.fromEnd(1), b.fromEnd(2)
}

// multiplied returns the shape of a product with a vector or a matrix.
func multiplied(a, b Shape) Shape {
	switch {
	case len(a.Dims) == 0:
	case b.hasRank(1):
		return a.ending(1)
	case b.hasRank(2):
		return a.ending(1, b.Dims[1])
	}
	return Shape{}
}
