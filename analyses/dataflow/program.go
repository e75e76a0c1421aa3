package dataflow

import "nbcheck/frontend"

// Program is the code to interpret.
type Program struct {
	Cells []Cell // those that parse, from top to bottom

	// Open returns the code of a local Python file, such as "utils/prep.py", relative to the
	// notebook's folder. It may be nil. The statements are only read, so they can be shared.
	Open func(path string) ([]frontend.Stmt, bool)
}

// Cell is a parsed code cell.
type Cell struct {
	Number int
	Source string
	Body   []frontend.Stmt
}

// Place is a stretch of a cell's text.
type Place struct {
	Cell int32 // the cell's Number
	frontend.Span
}
