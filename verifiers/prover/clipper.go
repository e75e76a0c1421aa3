package prover

import (
	"context"
	"math"
	"slices"

	"nbcheck/verifiers"
	"nbcheck/verifiers/bounds"
	"nbcheck/verifiers/network"
	"nbcheck/verifiers/search"
)

// backwardBudget is the most multiplications that back-substitution may take for one layer of one region.
const backwardBudget = 1 << 24

// clipper splits inputs. It bounds by DeepPoly, cuts off what the bounds rule out, and goes on with a network of only
// the neurons that are still unstable.
type clipper struct {
	hunter
	backward bounds.Backward
	product  bounds.Product // for a network that is too large for backward alone
	frames   []*frame       // for each depth
	reduced  []*bounds.Reduced
	inputs   []int32

	blame, low, high, caseLow, caseHigh, middle []float64

	// These are of the last substitution.
	outputs []int32   // of each lane
	least   []float64 // of each lane
	lanes   []int     // of each output, or -1
}

type frame struct {
	state      bounds.State
	inherited  *bounds.State // by its halves
	reductions int           // that have led to that
	stalled    int           // splits since few neurons are unstable
}

// hasStalled reports whether to split neurons in the place of inputs: the fewer they are, the sooner.
func (f *frame) hasStalled(hidden, outputs int) bool {
	net := f.state.Net
	if hidden > min(3*net.Inputs, 24) || bounds.ProgramBytes(net.Inputs, hidden, outputs) > 1<<20 || !net.IsPiecewiseLinear() {
		return false
	}
	f.stalled++
	return f.stalled > 2+hidden-net.Inputs
}

func newClipper(h hunter) *clipper {
	n := h.root.Net.Inputs
	c := &clipper{hunter: h, inputs: network.Span(0, n), lanes: slices.Repeat([]int{-1}, len(h.strict))}
	c.backward.Budget, c.product = backwardBudget, bounds.Product{symbolic(bounds.LeastArea, h.stop), &c.backward}
	c.backward.Stop = h.stop
	for _, buffer := range []*[]float64{&c.blame, &c.low, &c.high, &c.caseLow, &c.caseHigh, &c.middle} {
		*buffer = make([]float64, n)
	}
	return c
}

// Visit implements search.Strategy.
func (c *clipper) Visit(region *search.Region, depth int, halves *[2]search.Region) search.Outcome {
	f := c.enter(region, depth)
	s, last := &f.state, len(f.state.Net.Layers)-1
	if s.Space().IsEmpty() {
		return search.Proved
	}
	if s.Net.Size()*s.Net.Cost() > backwardBudget {
		s.BoundHidden(c.product)
	} else {
		s.BoundHidden(&c.backward)
	}
	c.backward.Prepare(s, last)
	weights, hidden := c.backward.ReducedCost(s, s.Net.Inputs)
	c.credit += min(backwardBudget, (4+hidden)*passCost(s.Net))
	if outcome := c.judge(s, region); outcome != search.Split {
		return outcome
	}
	if depth < 2 && c.tryIfDue(s, region.Cases) {
		return search.Found
	}
	stalled := f.hasStalled(hidden, len(c.strict))
	if stalled || 10*weights < 7*s.Net.Cost() && hidden*s.Net.Cost() < backwardBudget {
		if f.reductions == len(c.reduced) {
			c.reduced = append(c.reduced, new(bounds.Reduced))
		}
		if !c.backward.Reduce(s, c.inputs, c.reduced[f.reductions]) {
			return search.Later
		}
		f.inherited, f.reductions = &c.reduced[f.reductions].State, f.reductions+1
	}
	if stalled {
		return c.finish(f.inherited, region)
	}
	return bisect(region, c.blame, c.attack.Best, halves)
}

// finish decides a region by its neurons. That ends where halving would not, as where two conditions meet in a line.
func (c *clipper) finish(s *bounds.State, region *search.Region) search.Outcome {
	s.Bound(new(bounds.Intervals)) // the solver's tolerance goes by the range of the last layer
	inner := search.Search{MaxDepth: maxDepth, MaxJobs: 1, Progress: new(search.Progress)}
	inner.Strategy = func(func() bool) search.Strategy { return newDecider(c.hunter, s, false) }
	inner.Add(&search.Region{Cases: slices.Clone(region.Cases), Bound: region.Bound})
	switch answer := inner.Run(context.Background(), 1); {
	case answer.Verdict == verifiers.Holds:
		return search.Proved
	case answer.Verdict == verifiers.Violated:
		c.witness = answer.Witness
		return search.Found
	case inner.IsOver():
		return search.Stuck
	}
	return search.Later
}

func (c *clipper) enter(region *search.Region, depth int) *frame {
	if depth == len(c.frames) {
		c.frames = append(c.frames, new(frame))
	}
	f, parent := c.frames[depth], c.root
	if f.reductions, f.stalled = 0, 0; depth > 0 {
		above := c.frames[depth-1]
		parent, f.reductions, f.stalled = above.inherited, above.reductions, above.stalled
	}
	f.state.Enter(parent, region.Low, region.High)
	f.inherited = &f.state
	return f
}

// judge narrows a region to the cases and the box that the bounds leave open, and blames the inputs for those.
func (c *clipper) judge(s *bounds.State, region *search.Region) search.Outcome {
	const probes = 4
	c.attack.Start(c.goal(s, nil), probes)
	clear(c.blame)
	for i := range c.low {
		c.low[i], c.high[i] = math.Inf(1), math.Inf(-1)
	}
	open, placed, bound := region.Cases[:0], 0, math.Inf(1)
	c.forget()
	for i, k := range region.Cases {
		if c.stop() {
			region.Cases = append(open, region.Cases[i:]...)
			return search.Later
		}
		best := c.clip(s, region.Cases[i:])
		if best < 0 {
			continue
		}
		open, bound = append(open, k), min(bound, c.least[best])
		c.backward.Blame(s, best, c.blame)
		if placed < probes {
			c.attack.Place(placed, c.backward.Lowest(s, best))
			placed++
		}
	}
	if region.Cases, region.Bound = open, max(bound, region.Bound); len(open) == 0 {
		return search.Proved
	}
	for i := range c.blame {
		if width := s.High[i] - s.Low[i]; width > 0 {
			c.blame[i] *= (c.high[i] - c.low[i]) / width
		}
		region.Low[i], region.High[i], c.middle[i] = c.low[i], c.high[i], (c.low[i]+c.high[i])/2
	}
	if placed < probes {
		s.Space().Project(c.middle)
		c.attack.Place(placed, c.middle)
		placed++
	}
	if c.attack.Probe(open, placed); c.found() {
		return search.Found
	}
	return search.Split
}

func (c *clipper) forget() {
	for _, output := range c.outputs {
		c.lanes[output] = -1
	}
	c.outputs = c.outputs[:0]
}

// lane returns that of the first of some outputs. If it has none, it is bounded with as many of the others, and of those
// of the next cases, as fit into one pass.
func (c *clipper) lane(s *bounds.State, outputs, next []int32) int {
	const pass = 24
	if lane := c.lanes[outputs[0]]; lane >= 0 {
		return lane
	}
	for c.forget(); len(outputs) > 0 && len(c.outputs) < pass; {
		if c.lanes[outputs[0]] < 0 {
			c.lanes[outputs[0]], c.outputs = len(c.outputs), append(c.outputs, outputs[0])
		}
		if outputs = outputs[1:]; len(outputs) == 0 && len(next) > 0 {
			outputs, next = c.cases[next[0]], next[1:]
		}
	}
	last := len(s.Net.Layers) - 1
	c.backward.Begin(s, len(c.outputs))
	for lane, output := range c.outputs {
		c.backward.Seed(s, last, s.Net.Outputs[output])[lane] = 1
	}
	c.least = c.backward.Substitute(s, last)
	return 0
}

// clip widens the box of what is left to hold the first of some cases. It returns the lane of its best bound, or -1 if
// it cannot be met.
func (c *clipper) clip(s *bounds.State, cases []int32) int {
	copy(c.caseLow, s.Low)
	copy(c.caseHigh, s.High)
	outputs, best, highest := c.cases[cases[0]], 0, math.Inf(-1)
	for i := 0; i < len(outputs) && !c.stop(); i++ {
		lane := c.lane(s, outputs[i:], cases[1:])
		if c.least[lane] > 0 {
			return -1
		}
		if c.backward.Clip(s, lane, c.caseLow, c.caseHigh); c.least[lane] > highest {
			best, highest = i, c.least[lane]
		}
	}
	for i := range c.low {
		if c.caseLow[i] > c.caseHigh[i] {
			return -1
		}
	}
	for i := range c.low {
		c.low[i], c.high[i] = min(c.low[i], c.caseLow[i]), max(c.high[i], c.caseHigh[i])
	}
	return c.lane(s, outputs[best:best+1], cases[1:])
}
