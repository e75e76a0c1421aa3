package impact

import (
	"fmt"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
)

// Stale is a cell whose result depends on the one that runs again, with the first read that shows it.
type Stale struct {
	analyses.Note
	Sure bool // else it takes a branch, a shared memory or a change by code that is not followed
}

type certainty uint8

const (
	fresh certainty = iota
	maybe
	surely
)

// taint is how sure it is that a value depends on the cell, and the use by which it does.
type taint struct {
	certainty
	use dataflow.Use
}

// stale follows the uses of Run All forward from a cell.
func (t *trace) stale(cell int32) (cells []Stale) {
	tainted := make([]certainty, len(t.runAll))
	passed := map[dataflow.Slot]taint{} // as last read, which is what stays if unknown code changes nothing
	for i, s := range t.runAll {
		for _, use := range s.Uses {
			read := taint{tainted[use.Writer], use}
			if use.Kind == dataflow.MayChange {
				if read.certainty = min(read.certainty, maybe); passed[use.Slot].certainty > read.certainty {
					read = passed[use.Slot]
				}
			}
			if use.Unsure {
				read.certainty = min(read.certainty, maybe)
			} else {
				passed[use.Slot] = read
			}
			if use.Kind == dataflow.Imports || read.certainty == fresh {
				continue
			}
			if tainted[i] = max(tainted[i], read.certainty); s.Cell != cell && t.runAll[read.use.Writer].Cell != s.Cell {
				cells = t.addStale(cells, use.At, read)
			}
		}
		if s.Cell == cell {
			tainted[i] = surely
		}
	}
	return cells
}

// addStale keeps one entry for a cell: its first sure read, or else its first.
func (t *trace) addStale(cells []Stale, at dataflow.Place, read taint) []Stale {
	sure := read.certainty == surely
	if last := len(cells) - 1; last >= 0 && cells[last].At.Cell == at.Cell {
		if cells[last].Sure || !sure {
			return cells
		}
		cells = cells[:last]
	}
	name, verb := t.graph.Describe(&read.use)
	message := fmt.Sprintf("reads %s, which cell %d %s", name, t.runAll[read.use.Writer].Cell, verb)
	return append(cells, Stale{analyses.Note{At: at, Message: message}, sure})
}
