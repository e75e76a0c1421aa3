package bounds

import (
	"math"

	"nbcheck/verifiers"
	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

// Begin starts some linear functions of one layer, which are zero.
func (d *Backward) Begin(s *State, lanes int) {
	d.before.Shape(s.Net.Size(), lanes)
	d.rows = d.rows[:0]
}

// Seed returns the weights of a neuron of layer k in each function, for the caller to set. It comes once for a neuron.
func (d *Backward) Seed(s *State, k int, neuron int32) []float64 {
	d.rows = append(d.rows, neuron-int32(s.Net.Layers[k].Start))
	weights := d.before.Row(int(neuron))
	clear(weights)
	return weights
}

// Substitute returns a lower bound on each function.
func (d *Backward) Substitute(s *State, k int) []float64 {
	top, lanes := &s.Net.Layers[k], d.before.Lanes
	d.reach.restart(&d.after, s.Net, top.Start, lanes)
	d.least = matrix.Resized(d.least, lanes)
	for lane := range d.least {
		d.least[lane] = -verifiers.Underflow
	}
	for _, row := range d.rows {
		neuron := top.Start + int(row)
		weights, itself := d.before.Rows(neuron, neuron+1), s.shifted(neuron, matrix.Band{LowSlope: 1, HighSlope: 1})
		matrix.Relax(weights, weights, []matrix.Band{itself}, d.least)
	}
	d.through(top, d.rows)
	for below := k - 1; below >= 0; below-- {
		layer := &s.Net.Layers[below]
		if d.Depth > 0 && k-below > d.Depth {
			d.cutOff(s, layer)
			continue
		}
		for from, to := d.reach.next(layer.Start, layer.End); from < to; from, to = d.reach.next(to, layer.End) {
			matrix.Relax(d.before.Rows(from, to), d.after.Rows(from, to), d.bands[from:to], d.least)
		}
		if d.adjust != nil {
			d.adjust(below)
		}
		d.through(layer, d.reach.among(layer, d.live[below]))
	}
	d.concretise(s)
	return d.least
}

func (d *Backward) through(layer *network.Layer, rows []int32) {
	d.reach.extend(&layer.Weights, rows, d.after.Lanes)
	layer.Weights.Backward(d.after, d.before.Rows(layer.Start, layer.End), rows, matrix.Signed)
}

// cutOff puts a layer's ranges in the place of its neurons.
func (d *Backward) cutOff(s *State, layer *network.Layer) {
	for i := layer.Start; i < layer.End; i++ {
		matrix.Relax(d.before.Rows(i, i+1), d.after.Rows(i, i+1), []matrix.Band{s.box(i, layer.Activation)}, d.least)
	}
}

func (d *Backward) concretise(s *State) {
	d.boxed = append(d.boxed[:0], d.least...)
	matrix.Relax(d.before, d.after, d.bands[:s.Net.Inputs], d.boxed)
	for lane, constant := range d.least {
		if d.least[lane] = d.boxed[lane]; s.Ball != nil {
			least := d.leastInBall(s, lane)
			if least += constant - s.rounding(math.Abs(constant)+math.Abs(least)); least > d.least[lane] {
				d.least[lane] = least
			}
		}
		if !(d.least[lane] <= math.MaxFloat64) {
			d.least[lane], d.boxed[lane] = math.Inf(-1), math.Inf(-1)
		}
	}
}

func (d *Backward) leastInBall(s *State, lane int) float64 {
	d.form, d.corner = matrix.Resized(d.form, s.Net.Inputs), matrix.Resized(d.corner, s.Net.Inputs)
	return s.Space().Least(d.after.Lane(lane, d.form), d.corner)
}
