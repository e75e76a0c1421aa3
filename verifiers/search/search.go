// Package search is the one branch-and-bound search of all verifiers. A strategy bounds and splits regions; the search
// decides which comes next, on which core, and what is known when it has to stop.
//
// Open regions wait in a queue, the worst bound first. A worker takes one, and goes through a batch of its parts depth
// first, so that a strategy can build on what it found for a part's parent.
package search

import (
	"container/heap"
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"nbcheck/verifiers"
)

// Outcome is what a visit to a region comes to.
type Outcome uint8

// The outcomes.
const (
	Proved Outcome = iota // no input in it meets a case
	Found                 // one does
	Split
	Stuck // it can be neither decided nor split
	Later // the visit was cut short, and the search must stop
)

// Strategy is one worker's way to decide regions.
type Strategy interface {
	// Visit may narrow the region. If depth is not 0, the last visit at the depth before was to its parent.
	// For Split, it leaves two regions in halves, of which the more doubtful comes first.
	Visit(region *Region, depth int, halves *[2]Region) Outcome

	// Witness returns the input after Found.
	Witness() []float64
}

// Progress is shared by searches, and can be read while they run.
type Progress struct {
	Visits atomic.Int64
	closed atomic.Int64 // of the last search that ran, in units of 2^-shareBits
	queued atomic.Int64 // bytes of open regions, in all searches that run
}

const shareBits = 52

// Share returns how much of a query is proved, counting each split as one into halves.
func (p *Progress) Share() float64 { return math.Ldexp(float64(p.closed.Load()), -shareBits) }

// batch is how many regions a worker visits before it turns to the queue again.
const batch = 1000

// maxQueued bounds the bytes of open regions, in all searches that share a Progress. Beyond it, a worker finishes the region that it has.
const maxQueued = 64 << 20

// Search can be run again after it has been stopped, and goes on where it was.
type Search struct {
	// Strategy returns a worker's own, which should cut long work short once stop says so.
	Strategy func(stop func() bool) Strategy
	MaxDepth int // how many levels a strategy has memory for
	MaxJobs  int // and how many strategies there is memory for
	Progress *Progress

	stopped, full atomic.Bool
	closed        atomic.Int64 // as in Progress
	idle          atomic.Int32

	lock    sync.Mutex
	changed sync.Cond
	queue   queue
	queued  int64 // bytes
	busy    int
	witness []float64
	givenUp []float64 // the least bound of such regions, if there are any
}

// Add opens a region, while the search does not run.
func (s *Search) Add(region *Region) {
	heap.Push(&s.queue, region)
	s.queued += region.bytes()
}

// IsOver reports whether running it again would change nothing.
func (s *Search) IsOver() bool { return len(s.queue) == 0 || s.witness != nil }

// Run returns when the search is over, or ctx has ended.
func (s *Search) Run(ctx context.Context, jobs int) verifiers.Answer {
	s.changed.L = &s.lock
	s.stopped.Store(ctx.Err() != nil)
	s.Progress.queued.Add(s.queued)
	defer func() { s.Progress.queued.Add(-s.queued) }()
	stopping := make(chan struct{})
	forget := context.AfterFunc(ctx, func() { s.stop(); close(stopping) })
	var workers sync.WaitGroup
	for range min(jobs, s.MaxJobs) - 1 {
		workers.Go(s.work)
	}
	s.work()
	if workers.Wait(); !forget() {
		<-stopping // lest it stop the next run
	}
	s.Progress.closed.Store(s.closed.Load()) // the workers may have overtaken each other
	bounds := slices.Clone(s.givenUp)
	if len(s.queue) > 0 {
		bounds = append(bounds, s.queue[0].Bound)
	}
	switch {
	case s.witness != nil:
		return verifiers.Answer{Verdict: verifiers.Violated, Witness: s.witness}
	case len(bounds) > 0:
		return verifiers.Answer{Verdict: verifiers.Unknown, Proved: min(slices.Min(bounds), 0)}
	}
	return verifiers.Answer{Verdict: verifiers.Holds}
}

func (s *Search) work() {
	w := worker{Search: s}
	for region := s.next(nil); region != nil; region = s.next(&w) {
		if w.strategy == nil {
			w.strategy = s.Strategy(s.stopped.Load)
		}
		w.open, w.budget = w.open[:0], batch
		w.explore(region, 0)
	}
}

func (s *Search) stop() {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.stopped.Store(true)
	s.changed.Broadcast()
}

// next takes back what a worker has left open, if there is one, and waits for a region. It returns nil at the end.
func (s *Search) next(done *worker) *Region {
	s.lock.Lock()
	defer s.lock.Unlock()
	if done != nil {
		for _, region := range done.open {
			s.Add(region)
			s.Progress.queued.Add(region.bytes())
		}
		s.busy--
		s.changed.Broadcast()
	}
	for len(s.queue) == 0 && s.busy > 0 && !s.stopped.Load() {
		s.idle.Add(1)
		s.changed.Wait()
		s.idle.Add(-1)
	}
	if len(s.queue) == 0 || s.stopped.Load() {
		return nil
	}
	region := heap.Pop(&s.queue).(*Region)
	s.busy, s.queued = s.busy+1, s.queued-region.bytes()
	s.full.Store(s.Progress.queued.Add(-region.bytes()) > maxQueued)
	return region
}

type worker struct {
	*Search
	strategy Strategy
	halves   []*[2]Region // for each depth
	open     []*Region
	budget   int
}

func (w *worker) explore(region *Region, depth int) {
	full := w.full.Load()
	switch {
	case full && depth >= w.MaxDepth:
		w.giveUp(region)
		return
	case w.stopped.Load(), depth >= w.MaxDepth, !full && depth > 0 && (w.budget <= 0 || w.idle.Load() > 0):
		w.open = append(w.open, new(Region).Set(region))
		return
	case depth == len(w.halves):
		w.halves = append(w.halves, new([2]Region))
	}
	w.budget--
	w.Progress.Visits.Add(1)
	switch halves := w.halves[depth]; w.strategy.Visit(region, depth, halves) {
	case Proved:
		w.Progress.closed.Store(w.closed.Add(int64(1) << shareBits >> region.Depth))
	case Later:
		w.open = append(w.open, new(Region).Set(region))
		w.stop()
	case Found:
		w.lock.Lock()
		w.witness = slices.Clone(w.strategy.Witness())
		w.lock.Unlock()
		w.stop()
	case Stuck:
		w.giveUp(region)
	case Split:
		for i := range halves {
			halves[i].Depth = region.Depth + 1
			w.explore(&halves[i], depth+1)
		}
	}
}

func (s *Search) giveUp(region *Region) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.givenUp = append(s.givenUp[:0], slices.Min(append(s.givenUp, region.Bound)))
}
