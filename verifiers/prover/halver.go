package prover

import (
	"nbcheck/verifiers/bounds"
	"nbcheck/verifiers/search"
)

// halver splits inputs over any domain. As in ReluVal, it halves the one along which the output can change most.
type halver struct {
	hunter
	domain        bounds.Domain
	lipschitz     bounds.Lipschitz
	states        []*bounds.State // for each depth, after the root's
	blame, middle []float64
}

func newHalver(h hunter, domain bounds.Domain) *halver {
	n := h.root.Net.Inputs
	return &halver{hunter: h, domain: domain, states: []*bounds.State{h.root}, blame: make([]float64, n), middle: make([]float64, n)}
}

// Visit implements search.Strategy.
func (h *halver) Visit(region *search.Region, depth int, halves *[2]search.Region) search.Outcome {
	if depth+1 == len(h.states) {
		h.states = append(h.states, new(bounds.State))
	}
	s := h.states[depth+1]
	s.Enter(h.states[depth], region.Low, region.High)
	if s.Bound(h.domain); s.Space().IsEmpty() || !h.leavesOpen(s, region) {
		return search.Proved
	}
	output := h.nearest(s, region.Cases[0])
	for i, rate := range h.lipschitz.Rates(s, output) {
		h.blame[i], h.middle[i] = rate*(s.High[i]-s.Low[i]), (s.Low[i]+s.High[i])/2
	}
	if h.credit += 16 * passCost(s.Net); h.probe(s, region.Cases, h.middle) || depth < 2 && h.tryIfDue(s, region.Cases) {
		return search.Found
	}
	return bisect(region, h.blame, h.attack.Best, halves)
}

// bisect halves the input with the most blame, or else the widest. The half that holds the suspect comes first.
func bisect(region *search.Region, blame, suspect []float64, halves *[2]search.Region) search.Outcome {
	chosen, widest := -1, 0.0
	for i, low := range region.Low {
		width, middle := region.High[i]-low, (low+region.High[i])/2
		if low < middle && middle < region.High[i] && (chosen < 0 || blame[i] > blame[chosen] || !(blame[i] < blame[chosen]) && width > widest) {
			chosen, widest = i, width
		}
	}
	if chosen < 0 {
		return search.Stuck
	}
	middle, lower := (region.Low[chosen]+region.High[chosen])/2, 0
	if suspect[chosen] > middle {
		lower = 1
	}
	halves[lower].Set(region).High[chosen], halves[1-lower].Set(region).Low[chosen] = middle, middle
	return search.Split
}
