package lattices

import (
	"cmp"
	"slices"
)

// Set is an element of a powerset: a sorted slice without repeats, which is never changed in place.
type Set[T cmp.Ordered] []T

// Has reports whether item is in s.
func (s Set[T]) Has(item T) bool {
	_, found := slices.BinarySearch(s, item)
	return found
}

// With returns s with item in it.
func (s Set[T]) With(item T) Set[T] { return s.Join(Set[T]{item}) }

// Leq reports whether s is a subset of t.
func (s Set[T]) Leq(t Set[T]) bool {
	return len(s) <= len(t) && !slices.ContainsFunc(s, func(item T) bool { return !t.Has(item) })
}

// Join returns the union. Where one operand holds the other, it is returned itself.
func (s Set[T]) Join(t Set[T]) Set[T] {
	switch {
	case t.Leq(s):
		return s
	case s.Leq(t):
		return t
	}
	union := slices.Concat(s, t)
	slices.Sort(union)
	return slices.Compact(union)
}

// Without returns the items of s that t lacks.
func (s Set[T]) Without(t Set[T]) Set[T] { return slices.DeleteFunc(slices.Clone(s), t.Has) }

// Meet returns the intersection.
func (s Set[T]) Meet(t Set[T]) Set[T] {
	if s.Leq(t) {
		return s
	}
	return slices.DeleteFunc(slices.Clone(s), func(item T) bool { return !t.Has(item) })
}
