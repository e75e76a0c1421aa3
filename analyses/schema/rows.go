package schema

// Grouping is how the rows of a table are grouped.
type Grouping struct {
	Keys     []Column // nil if they are not known
	AsIndex  bool
	Selected bool // some columns were picked for the statistics
}

// Indexed returns t with other levels in its index. If they are nil, the index is not known.
func (t *Table) Indexed(levels []Column) *Table {
	if levels == nil && t.OtherIndex {
		return t
	}
	indexed := *t
	indexed.Index, indexed.OtherIndex = levels, levels == nil
	return &indexed
}

// Renumbered returns t with the default index.
func (t *Table) Renumbered() *Table { return t.Indexed([]Column{}) }

// Enlarged returns t after a row may have been added under any label.
func (t *Table) Enlarged() *Table {
	if t = t.Typed(Unknown); len(t.Index) > 1 {
		return t.Indexed(nil)
	}
	return t.Relabelled()
}

// Relabelled returns t with other labels in the same levels of its index.
func (t *Table) Relabelled() *Table {
	if len(t.Index) == 0 {
		return t
	}
	return t.Indexed(Named(Names(t.Index)))
}

// Grouped returns t with its rows grouped, or no longer grouped if by is nil.
func (t *Table) Grouped(by *Grouping) *Table {
	if t.Grouping == by {
		return t
	}
	grouped := *t
	grouped.Grouping = by
	return &grouped
}

// ResetIndex makes the levels of the index the first columns.
func (t *Table) ResetIndex(cell int32) *Table {
	levels := t.Index
	if t.OtherIndex || find(levels, "") >= 0 || t.Unnamed() {
		wide := t.Widened(cell).Renumbered()
		if t.Single {
			wide.Columns = nil
		}
		return wide
	}
	if len(levels) == 0 {
		levels = []Column{{Name: "index"}}
		if t.Has("index") {
			levels[0].Name = "level_0"
		} else if t.mayHave("index") {
			return t.Renumbered().Insert(-1, levels[0]).Set(Column{Name: "level_0", Maybe: true})
		}
	}
	reset := t.Renumbered()
	reset.Single = false
	for i, level := range levels {
		reset = reset.Insert(i, level)
	}
	return reset
}
