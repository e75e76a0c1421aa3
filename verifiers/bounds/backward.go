package bounds

import (
	"math"
	"slices"

	"nbcheck/verifiers"
	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

// Backward bounds a neuron by substituting, layer by layer down to the inputs, the lines around those that it reads.
// With LeastArea that is DeepPoly. With Parallel it gives the very bounds of zonotopes, and with Flat those of symbolic
// constant propagation. It needs a first bound on each neuron, such as that of Intervals.
type Backward struct {
	Relaxation Relaxation
	Depth      int         // through how many layers to substitute; 0 for all
	Budget     int         // if it is not 0, a layer that would take more multiplications is left as it is
	Stop       func() bool // if it is not nil, it tells when to leave the remaining neurons as they are

	bands          []matrix.Band
	live, unstable [][]int32 // for each layer: the rows whose band has a slope, and the neurons that are not linear
	batch, rows    []int32

	// Each lane is a linear function: of the neurons after their activation, and before it.
	after, before matrix.Panel
	least, boxed  []float64 // its lower bound, and that without the ball
	adjust        func(k int)

	shares       matrix.Panel // of each input in each unstable neuron's range, if inputs are few
	form, corner []float64
}

// maxTracked is the most inputs whose shares are kept.
const maxTracked = 64

// lanesFor keeps the panels of a large network small, and else in step with the kernels.
func lanesFor(net *network.Network) int { return min(48, matrix.Padded(1+(1<<21)/net.Size())) }

// Tighten implements Domain.
func (d *Backward) Tighten(s *State, k int) {
	d.Prepare(s, k)
	d.eachBatch(s, k, func(neurons []int32) {
		d.bothSides(s, k, neurons)
		d.collect(s, neurons)
	})
}

// Prepare must come before any other work on a layer. It draws the lines around the layer before.
func (d *Backward) Prepare(s *State, k int) {
	if k == 0 {
		d.bands = matrix.Resized(d.bands, s.Net.Size())
		d.live, d.unstable = matrix.Resized(d.live, len(s.Net.Layers)), matrix.Resized(d.unstable, len(s.Net.Layers))
		for i := range s.Net.Inputs {
			d.bands[i] = s.box(i, network.Identity)
		}
		if d.shares.Shape(0, 0); s.Net.Inputs <= maxTracked {
			d.shares.Zero(s.Net.Size(), s.Net.Inputs)
		}
		return
	}
	layer, live, unstable := &s.Net.Layers[k-1], d.live[k-1][:0], d.unstable[k-1][:0]
	for i := layer.Start; i < layer.End; i++ {
		band, linear := d.Relaxation.band(layer.Activation, s.Low[i], s.High[i], s.noise[i])
		if d.bands[i] = s.shifted(i, band); band.HighSlope != 0 {
			live = append(live, int32(i-layer.Start))
		}
		if !linear {
			unstable = append(unstable, int32(i))
		}
	}
	d.live[k-1], d.unstable[k-1] = live, unstable
}

// eachBatch yields the neurons of a layer whose bounds matter. Those of a stable one do only where substitution stops.
func (d *Backward) eachBatch(s *State, k int, bound func(neurons []int32)) {
	layer, all := &s.Net.Layers[k], d.Depth > 0 || k == len(s.Net.Layers)-1
	d.batch = d.batch[:0]
	for i := layer.Start; i < layer.End; i++ {
		if all || layer.Activation > network.ReLU || layer.Activation == network.ReLU && s.Low[i] < 0 && s.High[i] > 0 {
			d.batch = append(d.batch, int32(i))
		}
	}
	if d.Budget > 0 && 2*len(d.batch)*s.Net.CostBelow(k) > d.Budget {
		return
	}
	for neurons := range slices.Chunk(d.batch, lanesFor(s.Net)/2) {
		if d.Stop != nil && d.Stop() {
			return
		}
		bound(neurons)
	}
}

// bothSides bounds each neuron in one lane, and its negation in the next.
func (d *Backward) bothSides(s *State, k int, neurons []int32) {
	d.Begin(s, 2*len(neurons))
	for i, neuron := range neurons {
		weights := d.Seed(s, k, neuron)
		weights[2*i], weights[2*i+1] = 1, -1
	}
	d.Substitute(s, k)
}

func (d *Backward) collect(s *State, neurons []int32) {
	for i, neuron := range neurons {
		if s.narrow(int(neuron), d.least[2*i], -d.least[2*i+1]); len(d.shares.Data) == 0 {
			continue
		}
		shares := d.shares.Row(int(neuron))
		for input := range s.Net.Inputs {
			form := d.after.Row(input)
			shares[input] = (math.Abs(form[2*i]) + math.Abs(form[2*i+1])) * (s.High[input] - s.Low[input])
		}
	}
}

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
	d.after.Zero(top.Start, lanes)
	d.least = matrix.Resized(d.least, lanes)
	for lane := range d.least {
		d.least[lane] = -verifiers.Underflow
	}
	for _, row := range d.rows {
		neuron := top.Start + int(row)
		weights, itself := d.before.Rows(neuron, neuron+1), s.shifted(neuron, matrix.Band{LowSlope: 1, HighSlope: 1})
		matrix.Relax(weights, weights, []matrix.Band{itself}, d.least)
	}
	top.Weights.Backward(d.after, d.before.Rows(top.Start, top.End), d.rows, matrix.Signed)
	for below := k - 1; below >= 0; below-- {
		layer := &s.Net.Layers[below]
		if d.Depth > 0 && k-below > d.Depth {
			d.cutOff(s, layer)
			continue
		}
		before := d.before.Rows(layer.Start, layer.End)
		matrix.Relax(before, d.after.Rows(layer.Start, layer.End), d.bands[layer.Start:layer.End], d.least)
		if d.adjust != nil {
			d.adjust(below)
		}
		layer.Weights.Backward(d.after, before, d.live[below], matrix.Signed)
	}
	d.concretise(s)
	return d.least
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

// Lowest returns the input at which a function's bound is reached. It is overwritten by the next call.
func (d *Backward) Lowest(s *State, lane int) []float64 {
	if s.Ball != nil {
		d.leastInBall(s, lane)
		return d.corner
	}
	d.corner = matrix.Resized(d.corner, s.Net.Inputs)
	for i := range d.corner {
		if d.corner[i] = s.Low[i]; d.after.Row(i)[lane] < 0 {
			d.corner[i] = s.High[i]
		}
	}
	return d.corner
}

// Clip shrinks a box to where a function can be at most zero.
func (d *Backward) Clip(s *State, lane int, low, high []float64) {
	for i := range low {
		slope := d.after.Row(i)[lane]
		reach := -d.boxed[lane] / math.Abs(slope)
		reach += s.rounding(math.Abs(reach) + max(-s.Low[i], s.High[i]))
		if slope > 0 && s.Low[i]+reach < high[i] {
			high[i] = s.Low[i] + reach
		} else if slope < 0 && s.High[i]-reach > low[i] {
			low[i] = s.High[i] - reach
		}
	}
}

// Blame adds to each input its share in what the unstable neurons cost a function's bound.
func (d *Backward) Blame(s *State, lane int, blame []float64) {
	for _, unstable := range d.unstable[:len(s.Net.Layers)-1] {
		for _, neuron := range unstable {
			if len(d.shares.Data) == 0 {
				return
			}
			band, shares, total := d.bands[neuron], d.shares.Row(int(neuron))[:len(blame)], 0.0
			for _, share := range shares {
				total += share
			}
			bias := s.Net.Bias[neuron]
			gap := (band.HighOffset - band.HighSlope*bias) - (band.LowOffset - band.LowSlope*bias)
			loss := math.Abs(d.after.Row(int(neuron))[lane]) * gap / total
			for input := 0; input < len(shares) && total > 0; input++ {
				blame[input] += loss * shares[input]
			}
		}
	}
}
