package bounds

import (
	"math"
	"math/bits"
	"slices"

	"nbcheck/verifiers/network"
)

// groupSize is the k of kReLU.
const groupSize = 3

// Joint is DeepPoly with joint constraints over groups of unstable ReLUs, as in kReLU. The ReLUs of a group can seldom all
// be at an end of their chords at once, so their sum lies further below than the chords say. A linear program with
// these constraints bounds the last layer, unless it would be too large.
type Joint struct {
	Backward
	reduced Reduced
}

// Tighten implements Domain.
func (d *Joint) Tighten(s *State, k int) {
	if d.Backward.Tighten(s, k); k < len(s.Net.Layers)-1 {
		return
	}
	_, hidden := d.ReducedCost(s, s.Net.Inputs)
	if ProgramBytes(s.Net.Inputs, hidden, 2*hidden+len(s.Net.Outputs)) > MaxProgramBytes || !d.Reduce(s, network.Span(0, s.Net.Inputs), &d.reduced) {
		return
	}
	r := &d.reduced.State
	boxed := *r // the program gets new rows and costs as it goes
	boxed.Ball = nil
	program := NewProgram(&boxed, 0, 0, 2*hidden)
	for k, layer := range r.Net.Layers {
		if d.Prepare(r, k); layer.Activation != network.ReLU {
			continue
		}
		for group := range slices.Chunk(network.Span(layer.Start, layer.End), groupSize) {
			for subset := range uint(1) << len(group) {
				if bits.OnesCount(subset) > 1 {
					d.constrain(program, k, pick(group, subset))
				}
			}
		}
	}
	for _, output := range r.Net.Outputs {
		if d.isStopped() {
			return
		}
		last := len(r.Net.Layers) - 1
		s.narrow(int(d.reduced.Origin[output]), program.Least(last, int(output), 1, d.Stop), -program.Least(last, int(output), -1, d.Stop))
	}
}

func pick(group []int32, subset uint) (members []int32) {
	for i, neuron := range group {
		if subset>>i&1 == 1 {
			members = append(members, neuron)
		}
	}
	return members
}

// constrain bounds the sum of some ReLUs less their chords' slopes. A sum of ReLUs is the greatest sum of any of their
// inputs, so each pattern of signs gives a linear function to bound.
func (d *Joint) constrain(p *Program, k int, members []int32) {
	s, patterns := &d.reduced.State, 1<<len(members)
	d.Begin(s, patterns)
	clear(p.row)
	var limit, magnitude float64
	for i, neuron := range members {
		chord, weights := p.bands[neuron].HighSlope, d.Seed(s, k, neuron)
		for pattern := range patterns {
			weights[pattern] = chord - float64(pattern>>i&1)
		}
		p.addSum(k, int(neuron), -chord)
		_, constant := s.Constant(int(neuron))
		p.row[neuron], limit, magnitude = 1, limit+chord*constant, magnitude+math.Abs(chord*constant)
	}
	most := -slices.Min(d.Substitute(s, k)[:patterns])
	p.SetRow(p.Spare, p.row)
	p.Bound(p.Row(p.Spare), math.Inf(-1), limit+most+s.rounding(magnitude+math.Abs(most)))
	p.Spare++
}
