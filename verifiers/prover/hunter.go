package prover

import (
	"math"

	"nbcheck/verifiers/attack"
	"nbcheck/verifiers/bounds"
	"nbcheck/verifiers/network"
	"nbcheck/verifiers/search"
)

// attackPrice is how many passes through the network the search does for each attack, which itself takes some 700.
const attackPrice = 5000

// hunter is the part of a strategy that looks for witnesses.
type hunter struct {
	*problem
	attack  *attack.Attack
	stop    func() bool
	credit  int     // the search's multiplications since its last attack
	least   float64 // the margin that it has come to
	witness []float64
}

func (p *problem) hunter(stop func() bool) hunter {
	return hunter{problem: p, attack: attack.New(p.seeds.Add(1)), stop: stop, least: math.Inf(1)}
}

// Witness implements search.Strategy.
func (h *hunter) Witness() []float64 { return h.witness }

// found judges the best point of the last attack or probe.
func (h *hunter) found() bool {
	if h.attack.Margin < h.least {
		h.least = h.reach(h.attack.Margin)
	}
	h.witness = h.confirm(h.attack)
	return h.witness != nil
}

func (h *hunter) try(s *bounds.State, open []int32, effort attack.Effort) bool {
	h.attack.Try(h.goal(s, open), effort, h.stop)
	return h.found()
}

// probe tries the point of a state's space that is nearest to x.
func (h *hunter) probe(s *bounds.State, open []int32, x []float64) bool {
	s.Space().Project(x)
	h.attack.Start(h.goal(s, open), 1)
	h.attack.Place(0, x)
	h.attack.Probe(open, 1)
	return h.found()
}

// effortFor leans on samples where inputs are few, and on gradients where they are many.
func effortFor(s *bounds.State) attack.Effort {
	if len(freeInputs(s)) <= manyInputs {
		return attack.Effort{Lanes: 12, Samples: 16, Steps: 12}
	}
	return attack.Effort{Lanes: 12, Samples: 1, Wander: 12, Steps: 24}
}

// tryIfDue attacks for as long as the search has earned it.
func (h *hunter) tryIfDue(s *bounds.State, open []int32) bool {
	price := attackPrice * passCost(s.Net)
	for ; h.credit >= price && !h.stop(); h.credit -= price {
		if h.try(s, open, effortFor(s)) {
			return true
		}
	}
	return false
}

// Visit is the strategy that does nothing but attack. It gives up after some tries.
func (h *hunter) Visit(region *search.Region, _ int, _ *[2]search.Region) search.Outcome {
	if h.credit = 100 * attackPrice * passCost(h.root.Net); h.tryIfDue(h.root, region.Cases) {
		return search.Found
	}
	return search.Stuck
}

// passCost adds to a network's weights the work on each neuron.
func passCost(net *network.Network) int { return net.Cost() + 16*net.Size() }

func freeInputs(s *bounds.State) (free []int32) {
	for i := range int32(s.Net.Inputs) {
		if s.Low[i] < s.High[i] {
			free = append(free, i)
		}
	}
	return free
}
