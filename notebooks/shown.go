package notebooks

import (
	"strconv"
	"strings"
)

// Shown is what a stored output tells about the columns of a data frame.
//
// A name is not always shown as it is. In HTML pandas drops white space at both of its ends, and in info() and
// dtypes the padding hides trailing spaces. In HTML, dtypes and Index([...]), a tab or a line end is written as
// `\t`, `\n` or `\r`, and a real backslash is not doubled.
// Except in Labels, a label that is no string, such as 0 or a date, looks like one that is.
//
// A name that is blank or ends in an ellipsis cannot be told from a gap, so it is left out and sets Cut.
// The name of the axis of columns is never reported.
type Shown struct {
	Columns []string // in order, unescaped
	Types   []string // the name of each column's dtype; nil if these are not shown
	Index   []string // the names of the index's levels, as far as they are shown
	Cut     bool     // columns may be left out, so absence proves nothing
}

// add appends a column, with its dtype unless that is empty.
func (s *Shown) add(name, dtype string) {
	if strings.TrimSpace(name) == "" || strings.HasSuffix(name, "...") || strings.HasSuffix(name, "…") {
		s.Cut = true
		return
	}
	s.Columns = append(s.Columns, name)
	if dtype != "" {
		s.Types = append(s.Types, dtype)
	}
}

// expect compares the columns with the number that the output itself states.
func (s *Shown) expect(count int) { s.Cut = s.Cut || count != len(s.Columns) }

// leadingNumber returns the number that text starts with, or -1.
func leadingNumber(text string) int {
	digits := text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
	number, err := strconv.Atoi(digits)
	if err != nil {
		return -1
	}
	return number
}
