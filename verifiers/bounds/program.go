package bounds

import (
	"math"
	"slices"

	"nbcheck/verifiers/lp"
	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

// MaxProgramBytes is the size beyond which no Program is made.
const MaxProgramBytes = 192 << 20

// Program is the tightest convex relaxation of each neuron of a reduced network, as a linear program.
// Its variables are the neurons before the last layer, and then a spare one. Each hidden neuron has two rows.
type Program struct {
	*lp.Program
	state *State
	bands []matrix.Band
	row   []float64
	Spare int // the first of the rows that are left to the caller
}

// ProgramBytes returns the memory that a Program takes.
func ProgramBytes(inputs, hidden, spareRows int) int {
	return 16 * (inputs + hidden + 1 + lp.Ways) * (2*hidden + spareRows + 1)
}

// NewProgram takes the range of the spare variable, and the number of spare rows.
func NewProgram(s *State, spareLow, spareHigh float64, spareRows int) *Program {
	var low, high []float64
	for k := range s.Net.Layers {
		for below, i := s.below(k), s.below(k).Start; i < below.End; i++ {
			box := s.box(i, below.Activation)
			if below.Activation == network.ReLU {
				box.LowOffset = 0
			}
			low, high = append(low, box.LowOffset), append(high, box.HighOffset)
		}
	}
	p := &Program{state: s, bands: make([]matrix.Band, len(low)), row: make([]float64, len(low)+1), Spare: 2 * (len(low) - s.Net.Inputs)}
	if low, high = append(low, spareLow), append(high, spareHigh); s.Ball == nil {
		p.Program = lp.New(low, high, p.Spare+spareRows)
	} else {
		anchor := slices.Clone(s.Ball.Centre)
		s.Space().Project(anchor)
		p.Program = lp.NewWithin(s.Space(), anchor, low, high, p.Spare+spareRows)
	}
	for k, layer := range s.Net.Layers[:len(s.Net.Layers)-1] {
		for i := layer.Start; i < layer.End; i++ {
			band, _ := Parallel.band(layer.Activation, s.Low[i], s.High[i], 0)
			if layer.Activation == network.ReLU {
				band.LowSlope, band.LowOffset = 1, 0
			}
			p.bands[i] = s.shifted(i, band)
			for side, slope := range []float64{band.LowSlope, band.HighSlope} {
				row := p.Sum(k, i, -slope)
				row[i] = 1
				p.SetRow(p.rowOf(i)+side, row)
			}
			p.Decide(i, 0)
		}
	}
	return p
}

func (p *Program) rowOf(neuron int) int { return 2 * (neuron - p.state.Net.Inputs) }

// Sum returns a multiple of the weights of a neuron of layer k, as a row. It is overwritten by the next call.
func (p *Program) Sum(k, neuron int, factor float64) []float64 {
	clear(p.row)
	p.addSum(k, neuron, factor)
	return p.row
}

func (p *Program) addSum(k, neuron int, factor float64) {
	layer := &p.state.Net.Layers[k]
	for column, weight := range layer.Weights.DenseRow(neuron - layer.Start) {
		p.row[column] += factor * weight
	}
}

// Constant bounds what a neuron adds to its weighted sum.
func (s *State) Constant(neuron int) (low, high float64) {
	band := s.shifted(neuron, matrix.Band{LowSlope: 1, HighSlope: 1})
	return band.LowOffset, band.HighOffset
}

// Decide takes the input of a ReLU to have a sign. With 0, a neuron is relaxed again.
func (p *Program) Decide(neuron int, sign int8) {
	value, excess := math.Inf(1), math.Inf(1) // of the output over the weighted sum
	if sign < 0 {
		value = 0
	} else if sign > 0 {
		_, excess = p.state.Constant(neuron)
	}
	p.Bound(neuron, math.Inf(-1), value)
	p.Bound(p.Row(p.rowOf(neuron)), p.bands[neuron].LowOffset, excess)
	p.Bound(p.Row(p.rowOf(neuron)+1), math.Inf(-1), p.bands[neuron].HighOffset)
}

// Slack tells of a ReLU in the last solution: its input, by how much its output is too high, and what each unit of that
// takes off the minimum.
func (p *Program) Slack(neuron int) (input, excess, price float64) {
	output := p.Value(neuron)
	input = output - p.Value(p.Row(p.rowOf(neuron))) + p.state.Net.Bias[neuron]
	return input, output - max(input, 0), -p.Price(p.Row(p.rowOf(neuron) + 1))
}

// Least returns a lower bound on a multiple of a neuron of layer k.
func (p *Program) Least(k, neuron int, sign float64, stop func() bool) float64 {
	p.SetCost(p.Sum(k, neuron, sign))
	low, high := p.state.Constant(neuron)
	least := p.Minimize(math.Inf(1), stop)
	return least + min(sign*low, sign*high) - p.state.rounding(math.Abs(least))
}
