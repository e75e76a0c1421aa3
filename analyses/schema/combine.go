package schema

import "slices"

// padded returns the type of a column to which missing values may be added.
func (t Type) padded() Type {
	if t == Boolean {
		return Unknown
	}
	return t
}

// Stacked returns the table with the rows of all the given ones, and all their columns.
func Stacked(cell int32, tables []*Table) *Table {
	stacked := &Table{Columns: tables[0].Columns, Rest: tables[0].Rest, Ordered: tables[0].Ordered, OtherIndex: true}
	for _, t := range tables[1:] {
		stacked.Ordered = stacked.Ordered && t.Ordered
		stacked.Columns = unite(stacked, t, func(x, y *Column) bool { return (x == nil || x.Maybe) && (y == nil || y.Maybe) })
		if t.Rest != nil {
			stacked.Rest = t.Rest
		}
	}
	return stacked.combined(cell, tables, nil)
}

// Beside returns the table with the columns of all the given ones.
func Beside(cell int32, tables []*Table) *Table {
	beside := &Table{Ordered: true, OtherIndex: true}
	for _, t := range tables {
		if t.Unnamed() {
			return Open(cell)
		}
		beside.Columns, beside.Ordered = append(beside.Columns, t.Columns...), beside.Ordered && t.Ordered
	}
	return beside.combined(cell, tables, nil)
}

// combined finishes a table that was made from parts.
func (t *Table) combined(cell int32, parts []*Table, suffixes []string) *Table {
	t = t.clone()
	t.mergeRepeats()
	for _, part := range parts {
		t.NamedAxis, t.Nested = t.NamedAxis || part.NamedAxis, t.Nested || part.Nested
	}
	for i, c := range t.Columns {
		if t.Columns[i].Type = c.Type.padded(); c.Type == Category {
			t.Columns[i].Type = Unknown
		}
	}
	if t.Rest = nil; slices.ContainsFunc(parts, func(part *Table) bool { return part.Rest != nil }) {
		t.Rest = &Remainder{Cell: cell, parts: parts, suffixes: suffixes}
	}
	return t
}

// maxPossible bounds the columns that a merge may or may not have. Each merge with an unknown table doubles them.
const maxPossible = 256

// Merged joins two tables. The keys stand once; any other name that both have gets a suffix.
func Merged(cell int32, left, right *Table, keys []string, suffixes [2]string) *Table {
	merged := &Table{Ordered: left.Ordered && right.Ordered, OtherIndex: true}
	for side, t := range []*Table{left, right} {
		other := [...]*Table{right, left}[side]
		for _, c := range t.Columns {
			switch {
			case slices.Contains(keys, c.Name):
				if c.Type = Unknown; side == 1 && find(left.Columns, c.Name) >= 0 {
					continue
				}
				merged.Ordered = merged.Ordered && side == 0
			case suffixes[side] == "" || other.Excludes(c.Name):
			case other.Has(c.Name):
				c.Name += suffixes[side]
			default:
				c.Maybe, c.Type = true, Unknown
				merged.Columns = append(merged.Columns, Column{Name: c.Name + suffixes[side], Maybe: true})
			}
			merged.Columns = append(merged.Columns, c)
		}
	}
	for _, key := range keys { // a level of an index may become a column
		if find(merged.Columns, key) < 0 {
			merged.Columns = append(merged.Columns, Column{Name: key, Maybe: true})
		}
	}
	merged = merged.combined(cell, []*Table{left, right}, suffixes[:])
	if certain := slices.DeleteFunc(slices.Clone(merged.Columns), isMaybe); len(merged.Columns)-len(certain) > maxPossible {
		merged.Columns, merged.Rest = certain, &Remainder{Cell: cell}
	}
	return merged
}

// Encode replaces columns by others whose names start with the prefixes.
func (t *Table) Encode(cell, node int32, names, prefixes []string) *Table {
	kept := t.Without(Removal{Fate: Encoded, Node: node}, names...)
	encoded := t.With(kept.Columns)
	encoded.Rest = &Remainder{Cell: cell, parts: []*Table{kept}, prefixes: prefixes}
	return encoded
}
