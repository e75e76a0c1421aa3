package bounds

import (
	"math"

	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

// Slopes is DeepPoly in which each bound has its own slope below each unstable ReLU, found by gradient ascent.
// Any slope from 0 to 1 is sound, so the ascent need not converge.
type Slopes struct {
	Backward
	Steps int

	state                 *State
	slopes, trend, values matrix.Panel
	best                  []float64
}

// Tighten implements Domain.
func (d *Slopes) Tighten(s *State, k int) {
	d.Prepare(s, k)
	d.eachBatch(s, k, func(neurons []int32) {
		d.bothSides(s, k, neurons)
		d.Ascend(s, k)
		d.collect(s, neurons)
	})
}

// eachReLU yields the unstable ReLUs of a layer.
func (d *Slopes) eachReLU(k int, visit func(neuron int)) {
	if d.state.Net.Layers[k].Activation == network.ReLU {
		for _, neuron := range d.unstable[k] {
			visit(int(neuron))
		}
	}
}

// Ascend improves on the bounds that Substitute has just given for layer k.
func (d *Slopes) Ascend(s *State, k int) []float64 {
	d.state, d.best = s, append(d.best[:0], d.least...)
	d.slopes.Shape(s.Net.Layers[k].Start, len(d.least))
	d.trend.Zero(s.Net.Layers[k].Start, len(d.least))
	steps := 0
	for below := range k {
		d.eachReLU(below, func(neuron int) {
			for lane := range d.least {
				d.slopes.Row(neuron)[lane], steps = d.bands[neuron].LowSlope, d.Steps
			}
		})
	}
	d.adjust = d.turn
	for step := 0; step < steps && !d.isStopped(); step++ {
		d.climb(k, 0.5*math.Pow(0.04, float64(step)/float64(steps)))
		for lane, least := range d.Substitute(s, k) {
			d.best[lane] = max(d.best[lane], least)
		}
	}
	d.adjust = nil
	copy(d.least, d.best)
	return d.least
}

// turn replaces the lower lines that Substitute has taken for a layer.
func (d *Slopes) turn(k int) {
	s := d.state
	d.eachReLU(k, func(neuron int) {
		before, slopes, bias, noise := d.before.Row(neuron), d.slopes.Row(neuron), s.Net.Bias[neuron], s.noise[neuron]
		for lane, weight := range d.after.Row(neuron) {
			if turned := weight * slopes[lane]; weight > 0 {
				// The noise is paid anew, and that of the line before is kept for the rounding of the exchange.
				d.least[lane] += (turned-before[lane])*bias - (turned+before[lane])*noise
				before[lane] = turned
			}
		}
	})
}

// climb takes each bound's lowest input through the lines that it has used. A steeper line gains where its neuron is positive.
func (d *Slopes) climb(k int, step float64) {
	s := d.state
	d.values.Zero(s.Net.Layers[k].Start, len(d.least))
	for lane := range d.least {
		d.values.SetLane(lane, d.Lowest(s, lane))
	}
	for below := range k {
		layer := &s.Net.Layers[below]
		layer.Weights.Forward(d.values.Rows(layer.Start, layer.End), d.values, matrix.Signed)
		for i := layer.Start; i < layer.End; i++ {
			band, values := d.bands[i], d.values.Row(i)
			tunable := layer.Activation == network.ReLU && band.LowSlope != band.HighSlope
			slopes, trend := d.slopes.Row(i), d.trend.Row(i)
			for lane, weight := range d.after.Row(i) {
				if weight < 0 || !tunable {
					values[lane] = band.HighSlope*values[lane] + band.HighOffset
					continue
				}
				z := values[lane] + s.Net.Bias[i]
				values[lane], trend[lane] = slopes[lane]*z, trend[lane]/2+z
				if slopes[lane] += math.Copysign(step, trend[lane]); slopes[lane] > 1 {
					slopes[lane] = 1
				} else if slopes[lane] < 0 {
					slopes[lane] = 0
				}
			}
		}
	}
}
