package impact

import (
	"cmp"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
)

// Search holds the faults that other orders bring.
type Search struct {
	Witnesses []Witness // from the shortest order
	Tried     int       // the number of orders
	Covered   int       // all orders of up to so many cells were among them
}

// Witness is a finding that Run All does not have, with cells that lead to it if they run after Run All.
type Witness struct {
	Cells []int // their numbers
	analyses.Finding
}

// maxWitnesses bounds the replays, each of which interprets the whole notebook.
const maxWitnesses = 10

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
}

func search(q Query, t *trace) Search {
	k, end := start(q.Program, len(q.Program.Cells), dataflow.Untraced)
	s := &searcher{Query: q, kernel: k, links: t.links(), orders: []order{{q.Cell, 1, -1, k.Run(end, k.again(q.Cell))}}}
	covered := s.explore()
	return Search{Witnesses: s.witnesses(), Tried: len(s.orders), Covered: covered}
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
const stepsPerRun = 200

func (s *searcher) isSpent() bool {
	return len(s.orders) >= s.Runs || s.Tired() || s.Steps() > stepsPerRun*s.Runs
}

// cellsOf returns the indices of an order's cells.
func (s *searcher) cellsOf(index int) []int {
	cells := make([]int, s.orders[index].length)
	for ; index >= 0; index = s.orders[index].before {
		cells[s.orders[index].length-1] = s.orders[index].cell
	}
	return cells
}

// witnesses judges all orders at once, and then each order with a new finding by itself.
func (s *searcher) witnesses() (found []Witness) {
	candidates := slices.DeleteFunc(s.Judge(s.Stop()), func(f analyses.Finding) bool { return s.lastRunOf(f) < 0 })
	if len(candidates) == 0 {
		return nil
	}
	slices.SortStableFunc(candidates, func(a, b analyses.Finding) int {
		x, y := s.lastRunOf(a), s.lastRunOf(b)
		return cmp.Or(cmp.Compare(s.orders[x].length, s.orders[y].length), cmp.Compare(x, y))
	})
	known, replayed := s.Judge(dataflow.Interpret(s.Program)), map[int]bool{}
	var failing [][]int
	for _, candidate := range candidates {
		run, cells := s.lastRunOf(candidate), s.cellsOf(s.lastRunOf(candidate))
		if replayed[run] || len(replayed) == maxWitnesses || isAmong(known, s.originalFinding(candidate)) ||
			slices.ContainsFunc(failing, func(start []int) bool { return slices.Equal(start, cells[:min(len(start), len(cells))]) }) {
			continue
		}
		replayed[run] = true
		findings, raises := s.replay(cells)
		if raises >= 0 {
			failing = append(failing, cells[:raises+1])
		}
		for _, f := range findings {
			if (raises < 0 || raises == len(cells)-1) && !isAmong(known, f) {
				known, found = append(known, f), append(found, Witness{s.numbers(cells), f})
			}
		}
	}
	return found
}

// replay returns the findings of the last of some cells, which run after Run All, and the position of the first cell
// that is sure to raise, or -1.
func (s *searcher) replay(cells []int) (findings []analyses.Finding, raises int) {
	k, state := start(s.Program, len(s.Program.Cells), dataflow.Untraced)
	for _, cell := range cells {
		state = k.Run(state, k.again(cell))
	}
	raises = -1
	for _, f := range s.Judge(k.Stop()) {
		run := k.lastRunOf(f)
		if run >= 0 && f.Rule.Severity == analyses.Error && (raises < 0 || run < raises) {
			raises = run
		}
		if run == len(cells)-1 {
			findings = append(findings, k.originalFinding(f))
		}
	}
	return findings, raises
}

func (s *searcher) numbers(cells []int) []int {
	numbers := make([]int, len(cells))
	for i, cell := range cells {
		numbers[i] = s.cells[cell].Number
	}
	return numbers
}

// isAmong also takes a finding with the same message for the same, since one cause is reported at only one place.
func isAmong(findings []analyses.Finding, f analyses.Finding) bool {
	return slices.ContainsFunc(findings, func(other analyses.Finding) bool {
		return other.Rule == f.Rule && (other.At == f.At || other.Message == f.Message)
	})
}
