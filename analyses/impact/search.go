package impact

import (
	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
)

// Search holds the faults that other orders bring.
type Search struct {
	Witnesses []Witness // from the shortest order
	More      bool      // there may be more of them than MaxPerRule
	Tried     int       // the number of orders
	Covered   int       // all orders of up to so many cells were among them
}

// Witness is a finding that Run All does not have, with cells that lead to it if they run after Run All.
type Witness struct {
	Cells []int // their numbers
	analyses.Finding
}

// MaxPerRule bounds the orders that are replayed, since each replay interprets the whole notebook.
const MaxPerRule = 3

// order is one run of a cell, with those that came before it. The index of an order is that of its run.
type order struct {
	cell, length int
	before       int // -1 for the first
	state        dataflow.Snapshot
}

// pending stands for the orders that add a cell to one that has run: any below its last cell, or any other.
type pending struct {
	order int
	back  bool
}

type searcher struct {
	Query
	*kernel
	links  *links
	orders []order
	budget int // of steps
}

func search(q Query, t *trace) Search {
	k, end := start(q.Program, len(q.Program.Cells), dataflow.Untraced)
	s := &searcher{Query: q, kernel: k, links: t.links(), budget: k.Steps() + stepsPerRun*q.Runs}
	s.orders = []order{{q.Cell, 1, -1, k.Run(end, k.again(q.Cell))}}
	covered := s.explore()
	witnesses, more := s.witnesses()
	return Search{witnesses, more, len(s.orders), covered}
}

// explore tries the cheapest orders first, and returns the length up to which it has tried all. A step down the
// notebook costs 1 and a step back 2, since people mostly work downwards.
func (s *searcher) explore() (covered int) {
	queues := make([][]pending, 2*s.Depth+1) // by cost
	extend := func(index, cost int) {
		if s.orders[index].length < s.Depth && s.links.changesAny(s.orders[index].cell) {
			queues[cost+1], queues[cost+2] = append(queues[cost+1], pending{index, false}), append(queues[cost+2], pending{index, true})
		}
	}
	covered = s.Depth
	extend(0, 0)
	for cost := range queues {
		for _, p := range queues[cost] {
			from := s.orders[p.order]
			if s.isSpent() && from.length >= covered {
				continue
			}
			for _, cell := range s.links.successors(s.cellsOf(p.order), p.back) {
				if s.isSpent() {
					covered = min(covered, from.length)
					break
				}
				s.orders = append(s.orders, order{cell, from.length + 1, p.order, s.Run(from.state, s.again(cell))})
				extend(len(s.orders)-1, cost)
			}
		}
	}
	return covered
}

// stepsPerRun is what a run may cost on average, so that a few heavy cells cannot multiply the time.
const stepsPerRun = 100

func (s *searcher) isSpent() bool {
	return len(s.orders) >= s.Runs || s.Tired() || s.Steps() > s.budget
}

// cellsOf returns the indices of an order's cells.
func (s *searcher) cellsOf(index int) []int {
	cells := make([]int, s.orders[index].length)
	for ; index >= 0; index = s.orders[index].before {
		cells[s.orders[index].length-1] = s.orders[index].cell
	}
	return cells
}
