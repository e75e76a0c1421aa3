// Package judge checks expectations against the rows of a table, in one pass.
//
// Whether "1" is a number or a string depends on all other values of its column. So a check keeps its
// outcome for each way in which its columns may yet be loaded, and the end of the file picks one.
package judge

import (
	"fmt"
	"slices"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/cell"
)

// Pass takes the rows of one table in their order.
type Pass struct {
	// Chunk, if not 0, is the number of rows for which pandas infers a type at a time: a power of two.
	Chunk int

	columns []*column
	watched []*column // those whose values matter
	checks  []*check  // one for each expectation; nil if it cannot be judged
	active  []*check
	rows    int
	sample  int  // the Sample that columns have, if any
	news    bool // a column has shown a new kind of value
	room    int  // for further keys of Unique
	empty   emptyRows
}

// New starts a pass. Columns that no expectation names are only tested against their dtype.
func New(columns []Column, expectations []schema.Expectation) *Pass {
	p := &Pass{room: MaxKeys}
	byName := map[string]*column{}
	for _, given := range columns {
		c := &column{Column: given}
		if _, twice := byName[c.Name]; twice || c.Load == Opaque {
			byName[c.Name] = nil
		} else {
			byName[c.Name] = c
		}
		p.columns, p.sample = append(p.columns, c), max(p.sample, c.Sample)
	}
	named := map[*column]bool{}
	for _, expectation := range expectations {
		k := newCheck(expectation, byName, &p.room)
		if p.checks = append(p.checks, k); k != nil {
			p.active = append(p.active, k)
			for _, c := range slices.Concat(k.columns, k.filled) {
				named[c] = true
			}
		}
	}
	for _, c := range p.columns {
		if named[c] || c.Sample > 0 || Floats <= c.Load && c.Load <= Booleans {
			p.watched = append(p.watched, c)
		}
	}
	return p
}

// WatchAll prepares for Types.
func (p *Pass) WatchAll() { p.watched = p.columns }

// Fields takes a row of a text file.
func (p *Pass) Fields(line int, fields [][]byte) {
	if !slices.ContainsFunc(fields, func(field []byte) bool { return len(field) > 0 }) {
		p.empty.add(line)
	}
	for _, c := range p.watched {
		if c.Field < len(fields) {
			c.Notation.Read(&c.value, fields[c.Field])
		} else {
			c.Notation.Read(&c.value, nil)
			c.value.None = true
		}
		if c.value.Kind&c.routine == 0 {
			p.note(c, line)
		}
	}
	p.endRow(line)
}

// Values takes a row of a file that has types of its own.
func (p *Pass) Values(line int, values []cell.Value) {
	if len(values) == 0 {
		p.empty.add(line)
	}
	for _, c := range p.watched {
		c.value = cell.Value{Kind: cell.Missing}
		if c.Field < len(values) {
			c.value = values[c.Field]
		}
		switch v := &c.value; {
		case c.Notation == nil:
		case v.Kind == cell.Text || v.Kind == cell.Missing && v.Text == nil:
			c.Notation.Read(v, v.Text)
		case v.Kind == cell.Number && c.Notation.Marks(v.Number):
			v.Kind = cell.Missing
		}
		if p.note(c, line); c.value.Spelled {
			c.spelled = true
		} else {
			c.converted |= c.value.Kind & (cell.Number | cell.Boolean)
		}
		// Beside anything else, booleans may become numbers.
		c.mixed = c.converted&cell.Boolean != 0 && (c.seen != cell.Boolean || c.spelled)
	}
	p.endRow(line)
}

func (p *Pass) note(c *column, line int) {
	switch v := &c.value; {
	case v.Kind == cell.Unknown && v.Whole && c.Load != Strings:
		c.Load = Opaque // after an integer that overflows, pandas may leave even its missing values as text
	case c.Load != Inferred:
		c.convert(line)
	case c.Sample > 0 && v.Kind == cell.Number && !v.Whole:
		c.fractions = true
	}
	kind := c.value.Kind
	p.news = p.news || c.seen&kind == 0
	c.seen, c.inChunk = c.seen|kind, c.inChunk|kind
	if c.Load == Inferred && c.Sample == 0 {
		c.routine = c.inChunk &^ cell.Unknown
	}
}

func (p *Pass) endRow(line int) {
	if p.news {
		p.news = false
		for _, k := range p.active {
			k.prune()
		}
	}
	for _, k := range p.active {
		if k.subject.column.value.Kind&k.harmless == 0 {
			k.judge(p.rows, line)
		}
	}
	p.rows++
	if p.Chunk > 0 && p.rows&(p.Chunk-1) == 0 || p.rows == p.sample {
		p.settle()
	}
}

// settle ends a chunk or a sample.
func (p *Pass) settle() {
	for _, c := range p.watched {
		if p.Chunk > 0 {
			c.endChunk()
		} else if c.Sample > 0 && c.Load == Inferred {
			c.endSample()
		}
	}
}

// Report ends the pass.
func (p *Pass) Report() schema.Report {
	p.settle()
	for _, c := range p.watched {
		if c.misfits.count > 0 && c.Lazy {
			c.Load = Opaque
		} else if c.misfits.count > 0 {
			return schema.Report{Fault: c.fault()}
		}
	}
	violations := make([]*schema.Violation, len(p.checks))
	for i, k := range p.checks {
		if k != nil {
			violations[i] = k.violation()
			p.empty.explain(violations[i])
		}
	}
	return schema.Report{Violations: violations}
}

func (c *column) fault() *schema.Violation {
	fault := c.misfits.violation(c)
	fault.Cause = fmt.Sprintf("`%s` cannot be read as %s", c.Name, c.Dtype)
	switch {
	case c.Sample > 0:
		fault.Cause += fmt.Sprintf(", the type of its first %d rows", c.Sample)
		if fault.Help == "" {
			fault.Help = "pass `infer_schema_length=None`"
		}
	case c.Load == Integers && c.misfits.kinds == cell.Missing:
		fault.Cause += ", which has no missing value"
		fault.Help = "read it as `\"Int64\"`"
	}
	return fault
}

// Types ends the pass, and tells what each column is loaded as.
func (p *Pass) Types() map[string]schema.Type {
	p.settle()
	types := map[string]schema.Type{}
	for _, c := range p.columns {
		types[c.Name] = c.loadedAs()
	}
	return types
}
