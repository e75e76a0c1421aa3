package lattices

// Stack is an immutable stack, such as that of the conditions that hold at a point.
// Two stacks join to the part that they were both pushed onto, so nil, the empty stack, is the greatest.
type Stack[T any] struct {
	Top   T
	Below *Stack[T]
	depth int
}

// Push returns s with item on top.
func (s *Stack[T]) Push(item T) *Stack[T] { return &Stack[T]{item, s, s.Len() + 1} }

// Len returns the number of items.
func (s *Stack[T]) Len() int {
	if s == nil {
		return 0
	}
	return s.depth
}

// Join returns the highest stack that s and t both stand on.
func (s *Stack[T]) Join(t *Stack[T]) *Stack[T] {
	for s != t {
		if s.Len() < t.Len() {
			s, t = t, s
		}
		s = s.Below
	}
	return s
}

// Leq reports whether s stands on t.
func (s *Stack[T]) Leq(t *Stack[T]) bool { return s.Join(t) == t }
