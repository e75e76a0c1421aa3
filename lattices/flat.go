// Package lattices holds the small generic domains that the analyses are built from.
// The zero value of Flat, Set and Map is the least element.
package lattices

// Flat is no value, one known value, or any value.
type Flat[T comparable] struct {
	value  T
	height uint8
}

const (
	flatKnown = 1
	flatTop   = 2
)

// Exactly returns the element that stands for value alone.
func Exactly[T comparable](value T) Flat[T] { return Flat[T]{value, flatKnown} }

// Value returns the one value that f stands for, if there is one.
func (f Flat[T]) Value() (T, bool) { return f.value, f.height == flatKnown }

// Join returns the least element above f and g.
func (f Flat[T]) Join(g Flat[T]) Flat[T] {
	switch {
	case f.Leq(g):
		return g
	case g.Leq(f):
		return f
	}
	return Flat[T]{height: flatTop}
}

// Leq reports whether g stands for all that f does.
func (f Flat[T]) Leq(g Flat[T]) bool { return f == g || f.height < g.height }
