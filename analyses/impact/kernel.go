package impact

import (
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
)

// kernel gives each further run of a cell a number beyond the notebook's own, and can tell the cell from that.
type kernel struct {
	*dataflow.Kernel
	cells []dataflow.Cell
	first int32 // the number of the first further run
	ran   []int // the index of each one's cell
}

// start runs the first cells of a program.
func start(program dataflow.Program, count int, tracing dataflow.Tracing) (*kernel, dataflow.Snapshot) {
	cells := program.Cells
	program.Cells, program.Tracing = cells[:count], tracing
	inner, end := dataflow.Start(program)
	return &kernel{Kernel: inner, cells: cells, first: int32(cells[len(cells)-1].Number) + 1}, end
}

// again returns a cell under the next number.
func (k *kernel) again(index int) dataflow.Cell {
	cell := k.cells[index]
	cell.Number, k.ran = int(k.first)+len(k.ran), append(k.ran, index)
	return cell
}

// runAt returns which further run a place is in, from 0. It is negative in the notebook's own cells.
func (k *kernel) runAt(at dataflow.Place) int { return int(at.Cell - k.first) }

// original returns a place as it is in the notebook.
func (k *kernel) original(at dataflow.Place) dataflow.Place {
	if run := k.runAt(at); run >= 0 {
		at.Cell = int32(k.cells[k.ran[run]].Number)
	}
	return at
}

// lastRunOf returns the latest run that a finding speaks of.
func (k *kernel) lastRunOf(f analyses.Finding) int {
	last := k.runAt(f.At)
	for _, note := range f.Related {
		last = max(last, k.runAt(note.At))
	}
	return last
}

// originalFinding returns a finding with all its places as they are in the notebook.
func (k *kernel) originalFinding(f analyses.Finding) analyses.Finding {
	f.At, f.Related = k.original(f.At), slices.Clone(f.Related)
	for i := range f.Related {
		f.Related[i].At = k.original(f.Related[i].At)
	}
	return f
}
