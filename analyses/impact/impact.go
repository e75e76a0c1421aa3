// Package impact answers what happens if one cell runs again, perhaps with other values, once a notebook has run from
// top to bottom. It drives the interpreter through further runs of the cells, and leaves the judging to the analyses.
//
// Not modelled: state that lives in a library, such as a figure, an open file or an option; the clock and the network;
// and which columns of a table a cell depends on.
package impact

import (
	"cmp"
	"errors"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
)

// Query asks about one cell.
type Query struct {
	Program dataflow.Program
	Cell    int // an index in the program's cells
	Depth   int // the most cells in an order
	Runs    int // the most orders to try

	// Judge returns what the analyses find in a graph.
	Judge func(*dataflow.Graph) []analyses.Finding
}

// Report is the answer. All its places are in the notebook's own cells, and its lists of cells are sorted.
type Report struct {
	Stale     []Stale
	Restorers []analyses.Note // a cell that is not stale, but must run for the stale ones to get the right values
	Exposed   []analyses.Note // a cell that is not stale, but may give another result if it runs afterwards
	Twice     Twice
	Search
}

// Analyze answers a query.
func Analyze(q Query) (*Report, error) {
	t := newTrace(q.Program)
	if t.graph.Abandoned != nil {
		return nil, errors.New("too many nested loops and calls to follow")
	}
	cell := int32(q.Program.Cells[q.Cell].Number)
	r := &Report{Stale: t.stale(cell), Twice: twice(q, t), Search: search(q, t)}
	named := map[int32]bool{cell: true}
	for _, stale := range r.Stale {
		named[stale.At.Cell] = true
	}
	r.Restorers = t.restorers(named)
	r.Exposed = slices.DeleteFunc(t.exposed(cell), func(note analyses.Note) bool { return named[note.At.Cell] })
	return r, nil
}

// firstOfEachCell sorts notes by their cells, and keeps the first that was made for each.
func firstOfEachCell(notes []analyses.Note) []analyses.Note {
	slices.SortStableFunc(notes, func(a, b analyses.Note) int { return cmp.Compare(a.At.Cell, b.At.Cell) })
	return slices.CompactFunc(notes, func(a, b analyses.Note) bool { return a.At.Cell == b.At.Cell })
}
