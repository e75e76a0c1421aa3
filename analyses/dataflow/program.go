package dataflow

import (
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
	"nbcheck/notebooks"
)

// Program is the code to interpret.
type Program struct {
	Cells []Cell // those that parse, from top to bottom

	// Open returns the code of a local Python file, such as "utils/prep.py", relative to the
	// notebook's folder. It may be nil. The statements are only read, so they can be shared.
	Open func(path string) ([]frontend.Stmt, bool)

	Files       schema.Files      // may be nil
	Substitutes map[string]string // for a data file, another that is to be read in its place
	Custom      *library.Custom   // the calls that a team has described; may be nil
	Tracing     Tracing
	Unread      []string // the code of the other cells, which may use any name that stands in it

	Probe frontend.Expr // a name or an attribute in the cells, whose values the graph is to list; may be nil

	Python2      bool // it may have been written for that
	Parametrised bool // papermill may give it variables
	Jupyter      bool // it is a notebook's own file or Markdown, and not Python text
	Script       bool // it is a Python file without cells, which others can import
}

// Cell is a parsed code cell.
type Cell struct {
	Number  int
	Source  string
	Body    []frontend.Stmt
	Tags    []string
	Count   int // its stored execution count, or 0
	Outputs notebooks.Outputs
}

// Place is a stretch of a cell's text.
type Place struct {
	Cell int32 // the cell's Number
	frontend.Span
}
