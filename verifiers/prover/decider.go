package prover

import (
	"math"
	"slices"

	"nbcheck/verifiers/bounds"
	"nbcheck/verifiers/search"
)

// decider splits ReLUs, and bounds by a linear program. It minimises the spare variable, which is at least each output
// of the case at hand.
type decider struct {
	hunter
	state   *bounds.State // of a reduced network
	program *bounds.Program
	inOrder bool // split the first ReLU that is open, so that each region is a star set of the layer that it has come to

	signs  []int8
	aim    int32 // the case that the program is set up for
	point  []float64
	pivots int
}

func newDecider(h hunter, s *bounds.State, inOrder bool) *decider {
	last, n := s.Net.Last(), s.Net.Inputs
	d := &decider{
		hunter: h, state: s, inOrder: inOrder, signs: make([]int8, last.Start), aim: -1,
		point:   make([]float64, n),
		program: bounds.NewProgram(s, slices.Min(s.Low[last.Start:]), slices.Max(s.High[last.Start:]), len(s.Net.Outputs)),
	}
	for i, output := range s.Net.Outputs {
		row := d.program.Sum(len(s.Net.Layers)-1, int(output), 1)
		row[last.Start] = -1
		d.program.SetRow(d.program.Spare+i, row)
	}
	cost := make([]float64, last.Start+1)
	cost[last.Start] = 1
	d.program.SetCost(cost)
	return d
}

// Visit implements search.Strategy.
func (d *decider) Visit(region *search.Region, _ int, halves *[2]search.Region) search.Outcome {
	if half := len(region.Cases) / 2; half > 0 {
		halves[0].Set(region).Cases = halves[0].Cases[:half]
		halves[1].Set(region).Cases = append(halves[1].Cases[:0], region.Cases[half:]...)
		return search.Split
	}
	d.setUp(region)
	bound := d.program.Minimize(0, d.stop)
	if region.Bound = max(region.Bound, bound); bound > 0 {
		return search.Proved
	}
	if d.stop() {
		return search.Later
	}
	d.credit, d.pivots = d.credit+(d.program.Pivots-d.pivots)*2*d.state.Net.Size()*d.program.Spare, d.program.Pivots
	if d.program.Point(d.point); d.probe(d.state, region.Cases, d.point) || d.tryIfDue(d.state, region.Cases) {
		return search.Found
	}
	neuron, sign := d.choose()
	if neuron < 0 {
		return search.Stuck
	}
	for i := range halves {
		halves[i].Set(region).Signs = append(halves[i].Signs, search.Sign{Neuron: int32(neuron), Sign: sign})
		sign = -sign
	}
	return search.Split
}

func (d *decider) setUp(region *search.Region) {
	p := d.program
	if d.aim != region.Cases[0] {
		d.aim = region.Cases[0]
		for i, output := range d.state.Net.Outputs {
			constant := math.Inf(-1)
			if _, listed := slices.BinarySearch(d.cases[d.aim], int32(i)); listed {
				constant, _ = d.state.Constant(int(output))
			}
			p.Bound(p.Row(p.Spare+i), math.Inf(-1), -constant)
		}
	}
	for neuron, sign := range d.signs {
		if sign != 0 {
			p.Decide(neuron, 0)
		}
	}
	clear(d.signs)
	for _, decided := range region.Signs {
		d.signs[decided.Neuron] = decided.Sign
		p.Decide(int(decided.Neuron), decided.Sign)
	}
}

// choose returns the ReLU to split, and the sign that its input has now. It gives -1 if the solution meets all of them.
func (d *decider) choose() (chosen int, sign int8) {
	chosen, best, exact := -1, 0.0, true
	for neuron := range d.state.Net.ReLUs() {
		low, high := d.state.Low[neuron], d.state.High[neuron]
		if d.signs[neuron] != 0 || low >= 0 || high <= 0 {
			continue
		}
		input, excess, price := d.program.Slack(neuron)
		exact = exact && !(excess > 1e-9*(high-low))
		score := price*-low*high/(high-low) + 1e-9*excess // the height of its chord above zero, at its price
		if chosen < 0 || score > best && !d.inOrder {
			if chosen, best, sign = neuron, score, 1; input < 0 {
				sign = -1
			}
		}
	}
	if exact {
		return -1, 0
	}
	return chosen, sign
}
