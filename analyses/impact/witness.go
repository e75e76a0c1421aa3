package impact

import (
	"cmp"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
)

// witnesses judges all orders at once, and then each order with a new finding by itself.
func (s *searcher) witnesses() (found []Witness, more bool) {
	candidates := slices.DeleteFunc(s.Judge(s.Stop()), func(f analyses.Finding) bool { return s.lastRunOf(f) < 0 || s.contrastsRuns(f) })
	if len(candidates) == 0 {
		return nil, false
	}
	slices.SortStableFunc(candidates, func(a, b analyses.Finding) int {
		x, y := s.lastRunOf(a), s.lastRunOf(b)
		return cmp.Or(cmp.Compare(s.orders[x].length, s.orders[y].length), cmp.Compare(x, y))
	})
	known, replays := s.Judge(dataflow.Interpret(s.Program)), map[*analyses.Rule]int{}
	var failing [][]int // orders whose last cell raises, so that what follows is moot
	for _, candidate := range candidates {
		cells := s.cellsOf(s.lastRunOf(candidate))
		if isAmong(known, s.originalFinding(candidate)) ||
			slices.ContainsFunc(failing, func(start []int) bool { return slices.Equal(start, cells[:min(len(start), len(cells))]) }) {
			continue
		}
		if replays[candidate.Rule]++; replays[candidate.Rule] > MaxPerRule {
			more = true
			continue
		}
		cells, findings, raises := s.replay(cells)
		if raises {
			failing = append(failing, cells)
		}
		for _, f := range findings {
			if !isAmong(known, f) {
				known, found = append(known, f), append(found, Witness{s.numbers(cells), f})
			}
		}
	}
	return found, more
}

// contrastsRuns reports whether a finding sets a line against another run of itself, which may well give the same.
// If it does not, the cells between are stale, and are reported as that.
func (k *kernel) contrastsRuns(f analyses.Finding) bool {
	for i, note := range f.Related {
		if slices.ContainsFunc(f.Related[:i], func(other analyses.Note) bool {
			return other.At != note.At && k.original(other.At) == k.original(note.At)
		}) {
			return true
		}
	}
	return false
}

// replay runs cells after Run All. It returns those up to the first that is sure to raise, with the findings of the
// last of them. Of one that raises, that is only the first error.
func (s *searcher) replay(cells []int) (ran []int, findings []analyses.Finding, raises bool) {
	k, state := start(s.Program, len(s.Program.Cells), dataflow.Untraced)
	for _, cell := range cells {
		state = k.Run(state, k.again(cell))
	}
	all := s.Judge(k.Stop())
	for run := range cells {
		findings = nil
		for _, f := range all {
			switch {
			case k.lastRunOf(f) != run || k.contrastsRuns(f):
			case f.Rule.Severity == analyses.Error:
				return cells[:run+1], []analyses.Finding{k.originalFinding(f)}, true
			default:
				findings = append(findings, k.originalFinding(f))
			}
		}
	}
	return cells, findings, false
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
