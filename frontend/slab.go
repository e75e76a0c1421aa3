package frontend

const (
	slabLength = 64
	// Trees that share a slab keep each other alive, so a parser starts afresh after this many.
	treesPerSlabs = 32
)

// slab hands out values from arrays, to make one allocation of many.
type slab[T any] []T

// take returns an empty slice with room for exactly n values.
func (s *slab[T]) take(n int) []T {
	if n == 0 {
		return nil
	}
	if n > len(*s) {
		*s = make([]T, max(n, slabLength))
	}
	taken := (*s)[:0:n]
	*s = (*s)[n:]
	return taken
}

func (s *slab[T]) new(value T) *T { return &append(s.take(1), value)[0] }

// slabs has one for each of the commonest parts of a tree.
type slabs struct {
	names      slab[Name]
	constants  slab[Constant]
	attributes slab[Attribute]
	subscripts slab[Subscript]
	calls      slab[Call]
	keywords   slab[Keyword]
	exprs      slab[Expr]
	stmts      slab[Stmt]
	trees      int
}

func (s *slabs) startTree() {
	if s.trees++; s.trees == treesPerSlabs {
		*s = slabs{}
	}
}
