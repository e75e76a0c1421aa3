package order

import (
	"fmt"
	"slices"
	"strings"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/frontend"
)

// respell returns the fix that reads another name.
func (c *nameCheck) respell(read *dataflow.Unbound, meant string) *analyses.Fix {
	if c.cells.text(read.At.Cell, read.At) != read.Name { // as in a magic
		return nil
	}
	return &analyses.Fix{Title: fmt.Sprintf("Change to `%s`", meant), At: read.At, Replacement: meant}
}

// addImport returns the fix that puts a line at the top of the cell of a read.
func (c *nameCheck) addImport(read *dataflow.Unbound, line string) *analyses.Fix {
	cell := c.cells.numbered(read.At.Cell)
	first := slices.IndexFunc(cell.Body, func(s frontend.Stmt) bool { return !mustLead(s) })
	if first < 0 {
		return nil
	}
	start := cell.Body[first].Pos().Start
	frontend.Walk(cell.Body[first], func(node frontend.Node) bool { // a decorator stands before its statement
		start = min(start, node.Pos().Start)
		return true
	})
	start = int32(strings.LastIndexByte(cell.Source[:start], '\n') + 1)
	rest := cell.Source[start:]
	code := strings.TrimLeft(rest, " \t")
	if strings.HasPrefix(code, "%%") {
		return nil
	}
	return &analyses.Fix{
		Title: fmt.Sprintf("Add `%s`", line), At: placeIn(cell, frontend.Span{Start: start, End: start}),
		Replacement: rest[:len(rest)-len(code)] + line + "\n",
	}
}

// mustLead reports whether a statement loses its meaning below an import.
func mustLead(statement frontend.Stmt) bool {
	switch s := statement.(type) {
	case *frontend.ImportFrom:
		return s.Module == "__future__"
	case *frontend.ExprStmt:
		_, isDocstring := s.Value.(*frontend.Constant)
		return isDocstring
	}
	return false
}
