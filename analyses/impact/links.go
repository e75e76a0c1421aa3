package impact

import (
	"slices"

	"nbcheck/analyses/dataflow"
)

// links says which cells read what another changes. Cells are given by their indices.
type links struct {
	readers map[location][]int
	changes [][]location // by cell; only those that some cell reads
}

func (t *trace) links() *links {
	l := &links{readers: map[location][]int{}, changes: make([][]location, len(t.cells))}
	index := map[int32]int{}
	for i, cell := range t.cells {
		index[int32(cell.Number)] = i
	}
	for _, s := range t.graph.Statements {
		for _, use := range s.Uses {
			if !t.isInternal(s, use) && !use.Unsure {
				for _, at := range t.read(use) {
					l.readers[at] = append(l.readers[at], index[t.original(s.Place).Cell])
				}
			}
		}
	}
	for at, readers := range l.readers {
		slices.Sort(readers)
		l.readers[at] = slices.Compact(readers)
	}
	for _, s := range t.graph.Statements {
		changes := &l.changes[index[t.original(s.Place).Cell]]
		for _, write := range s.Writes {
			for _, at := range t.written(write) {
				if write.Kind != dataflow.Imports && write.Kind != dataflow.MayChange && l.readers[at] != nil && !slices.Contains(*changes, at) {
					*changes = append(*changes, at)
				}
			}
		}
	}
	return l
}

func (l *links) changesAny(cell int) bool { return l.changes[cell] != nil }

// successors returns the cells below an order's last one that can follow it, or else those that go back. Any cell can
// that reads what the last one changes. So can one below that reads what an earlier one changes, if it changes
// something itself: else the last one makes no difference.
func (l *links) successors(order []int, back bool) (cells []int) {
	last := order[len(order)-1]
	for i, earlier := range order {
		for _, at := range l.changes[earlier] {
			for _, cell := range l.readers[at] {
				if back == (cell <= last) && (i == len(order)-1 || !back && l.changesAny(cell)) {
					cells = append(cells, cell)
				}
			}
		}
	}
	slices.Sort(cells)
	return slices.Compact(cells)
}
