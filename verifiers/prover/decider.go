package prover

import (
	"math"
	"slices"

	"nbcheck/verifiers/bounds"
	"nbcheck/verifiers/search"
)

// A ball enters the linear program as cuts, which take turns in some rows.
const (
	maxCuts       = 48
	roundsOfCuts  = 2  // before a neuron is split
	roundsAtALeaf = 60 // where none is left
)

// decider splits ReLUs, and bounds by a linear program. It minimises the spare variable, which is at least each output
// of the case at hand.
type decider struct {
	hunter
	state   *bounds.State // of a reduced network
	program *bounds.Program
	inOrder bool // split the first ReLU that is open, so that each region is a star set of the layer that it has come to

	signs                 []int8
	aim                   int32 // the case that the program is set up for
	firstCut, turn        int
	point, outside, spare []float64
	pivots                int
}

func spareRows(s *bounds.State) int {
	if s.Ball == nil {
		return len(s.Net.Outputs)
	}
	return len(s.Net.Outputs) + maxCuts
}

func newDecider(h hunter, s *bounds.State, inOrder bool) *decider {
	last, n := s.Net.Last(), s.Net.Inputs
	d := &decider{
		hunter: h, state: s, inOrder: inOrder, signs: make([]int8, last.Start), aim: -1,
		point: make([]float64, n), outside: make([]float64, n), spare: make([]float64, n),
		program: bounds.NewProgram(s, slices.Min(s.Low[last.Start:]), slices.Max(s.High[last.Start:]), spareRows(s)),
	}
	for i, output := range s.Net.Outputs {
		row := d.program.Sum(len(s.Net.Layers)-1, int(output), 1)
		row[last.Start] = -1
		d.program.SetRow(d.program.Spare+i, row)
	}
	cost := make([]float64, last.Start+1)
	cost[last.Start], d.firstCut = 1, d.program.Spare+len(s.Net.Outputs)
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
	for round := 0; ; round++ {
		if outcome, settled := d.solve(region); settled {
			return outcome
		}
		neuron, sign := d.choose()
		if (round < roundsOfCuts || neuron < 0 && round < roundsAtALeaf) && d.cut() {
			continue
		}
		if neuron < 0 {
			return search.Stuck
		}
		for i := range halves {
			halves[i].Set(region).Signs = append(halves[i].Signs, search.Sign{Neuron: int32(neuron), Sign: sign})
			sign = -sign
		}
		return search.Split
	}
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

func (d *decider) solve(region *search.Region) (outcome search.Outcome, settled bool) {
	bound := d.program.Minimize(0, d.stop)
	if bound > 0 {
		return search.Proved, true
	}
	if bound > region.Bound {
		region.Bound = bound
	}
	if d.stop() {
		return search.Later, true
	}
	d.credit, d.pivots = d.credit+(d.program.Pivots-d.pivots)*2*d.state.Net.Size()*d.firstCut, d.program.Pivots
	for i := range d.point {
		d.point[i] = d.program.Value(i)
	}
	copy(d.outside, d.point)
	return search.Found, d.probe(d.state, region.Cases, d.point) || d.tryIfDue(d.state, region.Cases)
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

// cut reports whether the solution is outside the ball. Then it adds the tangent that faces the solution, and the one
// that would be best if the other rows kept their prices.
func (d *decider) cut() bool {
	space := d.state.Space()
	if space.Ball == nil || space.Ball.Norm.Distance(d.outside, space.Ball.Centre) <= space.Ball.Radius*(1+1e-7) {
		return false
	}
	for i, x := range d.point {
		d.outside[i] = x - d.outside[i]
	}
	copy(d.point, d.program.Reduced(d.firstCut))
	for _, direction := range [][]float64{d.outside, d.point} {
		d.turn++
		for tries := 0; tries < maxCuts && d.program.IsTight(d.program.Row(d.firstCut+d.turn%maxCuts)); tries++ {
			d.turn++
		}
		row := d.firstCut + d.turn%maxCuts
		d.program.SetRow(row, direction)
		d.program.Bound(d.program.Row(row), space.Least(direction, d.spare), math.Inf(1))
	}
	return true
}
