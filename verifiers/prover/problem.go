package prover

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"nbcheck/verifiers"
	"nbcheck/verifiers/attack"
	"nbcheck/verifiers/bounds"
	"nbcheck/verifiers/network"
	"nbcheck/verifiers/search"
)

// problem is a query, as a network whose outputs are its conditions. Workers share it.
type problem struct {
	verifiers.Space
	net    *network.Network
	cases  [][]int32 // each lists outputs
	strict []bool    // of each output

	root *bounds.State // of net, or of one that is reduced from it
	free []int32       // the input of net that each of root's is

	lock    sync.Mutex
	reached float64
	seeds   atomic.Uint64 // of the attacks
}

func newProblem(net *network.Network, query verifiers.Query) *problem {
	p := &problem{Space: query.Space, free: network.Span(0, net.Inputs), reached: math.Inf(1)}
	var conditions []verifiers.Condition
	conditions, p.cases = query.Distinct()
	for _, condition := range conditions {
		p.strict = append(p.strict, condition.Strict)
	}
	p.net = net.Computing(conditions)
	p.root = bounds.NewState(p.net, p.Space)
	return p
}

func (p *problem) goal(s *bounds.State, open []int32) attack.Goal {
	return attack.Goal{Net: s.Net, Space: s.Space(), Cases: p.cases, Open: open}
}

// nearest returns the neuron of the output of a case that is nearest to ruling it out.
func (p *problem) nearest(s *bounds.State, c int32) int32 {
	low := func(output int32) float64 { return s.Low[s.Net.Outputs[output]] }
	return s.Net.Outputs[slices.MaxFunc(p.cases[c], func(a, b int32) int { return cmp.Compare(low(a), low(b)) })]
}

// leavesOpen drops the cases of a region that the bounds on the last layer rule out, and reports whether any is left.
func (p *problem) leavesOpen(s *bounds.State, region *search.Region) bool {
	least := math.Inf(1)
	region.Cases = slices.DeleteFunc(region.Cases, func(c int32) bool {
		bound := s.Low[p.nearest(s, c)]
		least = min(least, bound)
		return bound > 0
	})
	region.Bound = max(region.Bound, least)
	return len(region.Cases) > 0
}

// reach notes a margin that an input has, and returns the least so far.
func (p *problem) reach(margin float64) float64 {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.reached = min(p.reached, margin)
	return p.reached
}

// near is how far above zero a reduced network's margin may be where the real one is at most zero.
const near = 1e-9

// confirm runs the best point of an attack through the real network, and returns it if it violates the property.
func (p *problem) confirm(a *attack.Attack) []float64 {
	if a.Margin > near {
		return nil
	}
	exact := slices.Clone(p.Low)
	for i, input := range p.free {
		exact[input] = a.Best[i]
	}
	p.Project(exact)
	// Most models are run in single precision, so a point that it can hold is a better witness.
	points := [][]float64{p.single(exact), exact}
	for i, prediction := range p.net.Predict(points...) {
		if p.Contains(points[i]) && slices.ContainsFunc(p.cases, func(c []int32) bool { return p.isMet(c, prediction.Output) }) {
			return points[i]
		}
	}
	return nil
}

func (p *problem) isMet(c []int32, outputs []float64) bool {
	return !slices.ContainsFunc(c, func(i int32) bool { return !(outputs[i] < 0 || outputs[i] == 0 && !p.strict[i]) })
}

// single rounds each coordinate to single precision, where the box allows that.
func (p *problem) single(x []float64) []float64 {
	rounded := slices.Clone(x)
	for i := range x {
		nearest := float32(x[i])
		for _, value := range []float32{math.Nextafter32(nearest, float32(math.Inf(-1))), math.Nextafter32(nearest, float32(math.Inf(1))), nearest} {
			if p.Low[i] <= float64(value) && float64(value) <= p.High[i] {
				rounded[i] = float64(value)
			}
		}
	}
	return rounded
}
