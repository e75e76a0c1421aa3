package schema

import (
	"slices"

	"nbcheck/lattices"
)

// Table is what is known of the columns of a frame, or of a series. It is not changed once it is in use.
type Table struct {
	Columns []Column
	Rest    *Remainder // stands for further columns; nil if there are none
	Ordered bool       // Columns is in the frame's order
	Single  bool       // it is one column, whose name is empty if that is not known

	Index      []Column // the levels of the index; none for the default one
	OtherIndex bool     // the index is not known
	NamedAxis  bool     // the axis of the columns may have a name, as after a pivot
	Nested     bool     // that axis is likely to have several levels, so that a name picks many columns
	Grouping   *Grouping

	gone   *lattices.Stack[Removal] // names that are not in Rest either
	lookup *lookup
}

// Removal says where a column went.
type Removal struct {
	Name    string
	Fate    Fate
	NewName string // if it is Renamed
	Node    int32  // the operation that did it
}

// Fate is a way to lose a column.
type Fate uint8

// The fates.
const (
	Dropped Fate = iota
	Renamed
	Indexed
	Encoded
)

// Open returns a table that nothing is known about yet, and that the given cell has made.
func Open(cell int32) *Table {
	return &Table{Rest: &Remainder{Cell: cell}, OtherIndex: true, NamedAxis: true}
}

// Nested is like Open, for an operation that can make columns with several levels.
func Nested(cell int32) *Table {
	t := Open(cell)
	t.Nested = true
	return t
}

// Closed returns a table with just these columns, in this order, and the default index.
func Closed(columns []Column) *Table { return &Table{Columns: slices.Clip(columns), Ordered: true} }

// Named returns columns of unknown type.
func Named(names []string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i].Name = name
	}
	return columns
}

// Names returns the names of columns.
func Names(columns []Column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.Name
	}
	return names
}

func find(columns []Column, name string) int {
	for i := range columns {
		if columns[i].Name == name {
			return i
		}
	}
	return -1
}

func isMaybe(c Column) bool { return c.Maybe }

// Has reports whether the column is certain to be there.
func (t *Table) Has(name string) bool {
	i := t.position(name)
	return i >= 0 && !t.Columns[i].Maybe
}

// HasLevel reports whether the index is known to have a level of that name.
func (t *Table) HasLevel(name string) bool { return find(t.Index, name) >= 0 }

// Surplus returns the columns that t is certain to have, and other to lack.
func (t *Table) Surplus(other *Table) (names []string) {
	candidates := Names(slices.DeleteFunc(slices.Clone(t.Columns), isMaybe))
	for gone := other.gone; gone != nil && t.Rest != nil && t.Rest == other.Rest; gone = gone.Below {
		if name := gone.Top.Name; gone.Top.Fate == Dropped && t.mayHave(name) && find(t.Columns, name) < 0 {
			candidates = append(candidates, name)
		}
	}
	for _, name := range candidates {
		if other.Excludes(name) {
			names = append(names, name)
		}
	}
	return names
}

// Excludes is like Lacks, but trusts no stored output.
func (t *Table) Excludes(name string) bool {
	proof, lacks := t.Lacks(name)
	return lacks && proof.Evidence == nil
}

// WasColumn reports whether a level of the index was made from a column.
func (t *Table) WasColumn(name string) bool { return t.removal(name) != nil }

// Blank reports whether nothing at all is known of t.
func (t *Table) Blank() bool {
	return len(t.Columns) == 0 && t.Rest != nil && t.Rest.parts == nil && t.gone == nil && t.OtherIndex && t.Grouping == nil
}

// Column returns a column or a level of the index, which the code takes to be there.
func (t *Table) Column(name string) Column {
	if i := t.position(name); i >= 0 {
		return Column{Name: name, Type: t.Columns[i].Type}
	}
	if i := find(t.Index, name); i >= 0 {
		return Column{Name: name, Type: t.Index[i].Type}
	}
	return Column{Name: name}
}

// Unnamed reports whether t is a single column whose name is not known.
func (t *Table) Unnamed() bool { return t.Single && t.Columns[0].Name == "" }

// Complete reports whether t has all of Columns and no others.
func (t *Table) Complete() bool {
	return t != nil && t.Rest == nil && !t.Single && !slices.ContainsFunc(t.Columns, isMaybe)
}

// Exact returns all names in their order, or nil if they are not known.
func (t *Table) Exact() []string {
	if !t.Complete() || !t.Ordered {
		return nil
	}
	return Names(t.Columns)
}

// Type returns the type of a single column.
func (t *Table) Type() Type {
	if t == nil || !t.Single {
		return Unknown
	}
	return t.Columns[0].Type
}

func (t *Table) clone() *Table {
	copied := *t
	copied.Columns = slices.Clone(t.Columns)
	return &copied
}

// With returns a table of the given columns over the rows of t.
func (t *Table) With(columns []Column) *Table {
	return &Table{Columns: columns, Ordered: true, Index: t.Index, OtherIndex: t.OtherIndex, NamedAxis: t.NamedAxis, Grouping: t.Grouping}
}

// Series returns one column over the rows of t.
func (t *Table) Series(c Column) *Table {
	series := t.With([]Column{c})
	series.Single = true
	return series
}

// Select returns the named columns.
func (t *Table) Select(names []string) *Table {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i] = t.Column(name)
	}
	return t.With(columns)
}

// Some returns a table that has some of t's columns, in any order.
func (t *Table) Some(cell int32) *Table {
	some := t.With(nil)
	some.Rest, some.Nested = &Remainder{Cell: cell, parts: []*Table{t}}, t.Nested
	return some
}

// Widened returns t after columns that are not known may have been added or replaced.
func (t *Table) Widened(cell int32) *Table {
	wide := t.With(t.Typed(Unknown).Columns)
	wide.Rest, wide.Nested = &Remainder{Cell: cell}, t.Nested
	return wide
}

// Typed returns t with all columns of one type.
func (t *Table) Typed(to Type) *Table {
	if !slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Type != to }) {
		return t
	}
	typed := t.clone()
	for i := range typed.Columns {
		typed.Columns[i].Type = to
	}
	return typed
}

// Untyped returns t after the named columns, if it has them, may have changed their type.
func (t *Table) Untyped(names []string) *Table {
	untyped := t
	for _, name := range names {
		if i := find(t.Columns, name); i >= 0 && t.Columns[i].Type != Unknown {
			untyped = untyped.Set(Column{Name: name, Maybe: true})
		}
	}
	return untyped
}

// Set returns t after columns were assigned to.
func (t *Table) Set(columns ...Column) *Table {
	set := t
	for _, c := range columns {
		i := set.position(c.Name)
		if i >= 0 && set.Columns[i] == c {
			continue
		}
		if set == t {
			set = t.clone()
		}
		switch {
		case i < 0:
			set.Columns = append(set.Columns, c)
		case c.Maybe:
			set.Columns[i].Type = Unknown
		default:
			set.Ordered = set.Ordered && !set.Columns[i].Maybe
			set.Columns[i] = c
		}
	}
	return set
}

// Insert returns t with a new column at a position, which is negative if it is not known.
func (t *Table) Insert(position int, c Column) *Table {
	inserted := t.Without(Removal{}, c.Name)
	inserted.gone = t.gone
	if position < 0 || position > len(inserted.Columns) {
		position, inserted.Ordered = len(inserted.Columns), false
	}
	inserted.Columns = slices.Insert(inserted.Columns, position, c)
	return inserted
}

// Without returns t less the named columns, and remembers how it lost them.
func (t *Table) Without(how Removal, names ...string) *Table {
	less := t.clone()
	for _, how.Name = range names {
		less.Columns = slices.DeleteFunc(less.Columns, func(c Column) bool { return c.Name == how.Name })
		less.gone = less.gone.Push(how)
	}
	return less
}

// Rename takes old and new names in turn. An old name that t lacks is ignored, as pandas does.
func (t *Table) Rename(node int32, pairs []string) *Table {
	renamed := t.clone()
	for pair := range slices.Chunk(pairs, 2) {
		old, name := pair[0], pair[1]
		found := false
		for i, c := range t.Columns {
			if c.Name == old {
				renamed.Columns[i].Name, found = name, true
			}
		}
		if !found && (t.Rest == nil || t.removal(old) != nil) {
			continue
		}
		if !found {
			renamed.Columns = append(renamed.Columns, Column{Name: name, Maybe: true})
		}
		renamed.gone = renamed.gone.Push(Removal{old, Renamed, name, node})
	}
	renamed.mergeRepeats()
	return renamed
}

// mergeRepeats lists each name of a new table once. One that stood twice may mean either column, or both.
func (t *Table) mergeRepeats() {
	places, distinct := make(map[string]int, len(t.Columns)), t.Columns[:0]
	for _, c := range t.Columns {
		if i, repeated := places[c.Name]; repeated {
			distinct[i], t.Ordered = Column{Name: c.Name, Maybe: c.Maybe && distinct[i].Maybe}, false
		} else {
			places[c.Name], distinct = len(distinct), append(distinct, c)
		}
	}
	t.Columns = distinct
}
