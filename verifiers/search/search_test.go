package search

import (
	"context"
	"math"
	"sync/atomic"
	"testing"

	"nbcheck/verifiers"
)

// line halves the interval from 0 to 1 down to 1024 leaves, of which one can be special.
type line struct {
	special float64
	outcome Outcome
	leaves  *atomic.Int64
	atLeaf  func()
	path    []Region // by depth
	t       *testing.T
}

func (l *line) Witness() []float64 { return []float64{l.special} }

func (l *line) Visit(r *Region, depth int, halves *[2]Region) Outcome {
	if l.path = append(l.path[:depth], *new(Region).Set(r)); depth > 0 {
		if parent := l.path[depth-1]; r.Low[0] < parent.Low[0] || r.High[0] > parent.High[0] || r.Depth != parent.Depth+1 {
			l.t.Errorf("%v does not follow its parent", r)
		}
	}
	if r.Depth < 10 {
		r.Bound = -1 / float64(1+r.Depth)
		halves[0].Set(r).High[0], halves[1].Set(r).Low[0] = (r.Low[0]+r.High[0])/2, (r.Low[0]+r.High[0])/2
		return Split
	}
	l.leaves.Add(1)
	if l.atLeaf(); r.Low[0] <= l.special && l.special < r.High[0] {
		return l.outcome
	}
	return Proved
}

func newSearch(l line, maxDepth int) *Search {
	s := &Search{MaxDepth: maxDepth, MaxJobs: 4, Progress: new(Progress), Strategy: func(func() bool) Strategy {
		own := l
		return &own
	}}
	s.Add(&Region{Low: []float64{0}, High: []float64{1}, Bound: math.Inf(-1)})
	return s
}

func TestOneLeafDecides(t *testing.T) {
	for outcome, want := range map[Outcome]verifiers.Verdict{Proved: verifiers.Holds, Found: verifiers.Violated, Stuck: verifiers.Unknown} {
		for jobs := 1; jobs <= 4; jobs++ {
			l := line{special: 0.7, outcome: outcome, leaves: new(atomic.Int64), atLeaf: func() {}, t: t}
			s := newSearch(l, 3*jobs)
			if answer := s.Run(t.Context(), jobs); answer.Verdict != want || !s.IsOver() || outcome != Found && l.leaves.Load() != 1024 {
				t.Errorf("%d jobs give %+v after %d leaves", jobs, answer, l.leaves.Load())
			} else if outcome == Stuck && answer.Proved != -0.1 || outcome == Proved && s.Progress.Share() != 1 {
				t.Errorf("%d jobs give %+v with a share of %g", jobs, answer, s.Progress.Share())
			}
		}
	}
}

func TestAStoppedSearchGoesOnWhereItWas(t *testing.T) {
	var cancel atomic.Value
	l := line{special: -1, leaves: new(atomic.Int64), atLeaf: func() { cancel.Load().(context.CancelFunc)() }, t: t}
	s := newSearch(l, 100)
	for !s.IsOver() {
		ctx, stop := context.WithCancel(t.Context())
		cancel.Store(stop)
		if answer := s.Run(ctx, 2); (answer.Verdict == verifiers.Holds) != (l.leaves.Load() == 1024) {
			t.Fatalf("it gives %+v after %d leaves", answer, l.leaves.Load())
		}
		stop()
	}
}
