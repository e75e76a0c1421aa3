package schema

import (
	"slices"

	"nbcheck/lattices"
)

// anyGrouping stands for every way to group rows, and for none.
var anyGrouping = &Grouping{}

// Either returns a table that stands for a and for b.
func Either(cell int32, a, b *Table) *Table {
	switch {
	case a == b:
		return a
	case a.Single != b.Single:
		either := Open(cell)
		either.Nested, either.Grouping = a.Nested || b.Nested, eitherGrouping(a, b)
		return either
	}
	either := a.clone()
	either.NamedAxis, either.Nested = a.NamedAxis || b.NamedAxis, a.Nested || b.Nested
	if !slices.Equal(a.Index, b.Index) || b.OtherIndex {
		either.Index, either.OtherIndex = nil, true
	}
	either.Grouping = eitherGrouping(a, b)
	if a.Single {
		if a.Columns[0] != b.Columns[0] {
			either.Columns[0] = Column{}
		}
		return either
	}
	either.Ordered = a.Ordered && b.Ordered && slices.EqualFunc(a.Columns, b.Columns, func(x, y Column) bool { return x.Name == y.Name })
	either.Columns = unite(a, b, func(x, y *Column) (maybe bool) { return x == nil || y == nil || x.Maybe || y.Maybe })
	if either.gone = goneFromBoth(a, b); a.Rest != b.Rest {
		either.Rest = &Remainder{Cell: cell, parts: []*Table{a, b}}
	}
	return either
}

func eitherGrouping(a, b *Table) *Grouping {
	if a.Grouping != b.Grouping {
		return anyGrouping
	}
	return a.Grouping
}

// goneFromBoth returns the removals of a whose names b has lost too. If that is all of them, it is a's own stack.
func goneFromBoth(a, b *Table) *lattices.Stack[Removal] {
	shared := a.gone.Join(b.gone)
	both := shared
	for gone := a.gone; gone != shared; gone = gone.Below {
		if b.removal(gone.Top.Name) != nil {
			both = both.Push(gone.Top)
		}
	}
	if both.Len() == a.gone.Len() {
		return a.gone
	}
	return both
}

// unite lists the columns of a, then the further ones of b. One keeps its type only if that is all that it can have.
func unite(a, b *Table, maybe func(x, y *Column) bool) []Column {
	columns := make([]Column, 0, len(a.Columns))
	unmatched := make(map[string]*Column, len(b.Columns))
	for i := range b.Columns {
		unmatched[b.Columns[i].Name] = &b.Columns[i]
	}
	for _, x := range a.Columns {
		y := unmatched[x.Name]
		if y == nil && b.Rest != nil || y != nil && y.Type != x.Type {
			x.Type = Unknown
		}
		x.Maybe = maybe(&x, y)
		columns = append(columns, x)
		delete(unmatched, x.Name)
	}
	for _, y := range b.Columns {
		if unmatched[y.Name] != nil {
			if y.Maybe = maybe(nil, &y); a.Rest != nil {
				y.Type = Unknown
			}
			columns = append(columns, y)
		}
	}
	return columns
}

// Covers reports whether t stands for all that other does. It may say no where it cannot tell.
func (t *Table) Covers(other *Table) bool {
	if t == other {
		return true
	}
	either := Either(0, t, other)
	sameAxes := either.OtherIndex == t.OtherIndex && either.NamedAxis == t.NamedAxis && either.Nested == t.Nested && either.Grouping == t.Grouping
	if !sameAxes || either.Single != t.Single || either.Ordered != t.Ordered && t.Rest == nil && !t.Single {
		return false
	}
	known := len(t.Columns)
	if len(either.Columns) < known || !slices.Equal(either.Columns[:known], t.Columns) {
		return false
	}
	rest := t.Rest
	unproven := rest != nil && rest.Evidence == nil
	anyRest := unproven && rest.parts == nil && t.gone == nil
	holdsRest := rest == other.Rest || unproven && slices.Contains(rest.parts, other)
	return anyRest || holdsRest && either.gone == t.gone && len(either.Columns) == known
}
