package schema

// A table of more than narrow columns gets an index of their names once it has been searched so often.
const (
	narrow       = 64
	searchesPaid = 16
)

// lookup indexes one slice of columns. A copy of the table that has others starts its own.
type lookup struct {
	first     *Column
	length    int
	searches  int
	positions map[string]int
}

// position returns where t first has a name among its Columns, or -1.
func (t *Table) position(name string) int {
	if len(t.Columns) <= narrow {
		return find(t.Columns, name)
	}
	if t.lookup == nil || t.lookup.first != &t.Columns[0] || t.lookup.length != len(t.Columns) {
		t.lookup = &lookup{first: &t.Columns[0], length: len(t.Columns)}
	}
	l := t.lookup
	if l.searches++; l.searches < searchesPaid {
		return find(t.Columns, name)
	}
	if l.positions == nil {
		l.positions = make(map[string]int, l.length)
		for i := l.length - 1; i >= 0; i-- {
			l.positions[t.Columns[i].Name] = i
		}
	}
	if i, found := l.positions[name]; found {
		return i
	}
	return -1
}
