package judge

import (
	"slices"

	"nbcheck/analyses/schema"
)

// emptyRows counts the rows that have no value at all.
type emptyRows struct {
	count int
	lines []int // one more than is shown, since the first repeats no key
}

func (e *emptyRows) add(line int) {
	if e.count++; e.count <= Shown+1 {
		e.lines = append(e.lines, line)
	}
}

// explain blames them for a violation that they can account for.
func (e *emptyRows) explain(v *schema.Violation) {
	if v != nil && v.Count <= e.count && !slices.ContainsFunc(v.First, func(row schema.Row) bool { return !slices.Contains(e.lines, row.Line) }) {
		v.Cause, v.Help = schema.EmptyRow, "remove the empty rows, or call `dropna(how=\"all\")` first"
	}
}
