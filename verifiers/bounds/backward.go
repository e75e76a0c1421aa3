package bounds

import (
	"math"
	"slices"

	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

// Backward bounds a neuron by substituting, layer by layer down to the inputs, the lines around those that it reads.
// With LeastArea that is DeepPoly. With Parallel it gives the very bounds of zonotopes, and with Flat those of symbolic
// constant propagation. It needs a first bound on each neuron, such as that of Intervals.
type Backward struct {
	Relaxation Relaxation
	Depth      int         // through how many layers to substitute; 0 for all
	Budget     int         // if it is not 0, the rest of a layer is left as it is after so many multiplications
	Stop       func() bool // if it is not nil, it tells when to leave the remaining neurons as they are

	bands          []matrix.Band
	live, unstable [][]int32 // for each layer: the rows whose band has a slope, and the neurons that are not linear
	batch, rows    []int32

	// Each lane is a linear function: of the neurons after their activation, and before it.
	after, before matrix.Panel
	least, boxed  []float64 // its lower bound, and that without the ball
	reach         reach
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
	d.reach.work = 0
	for neurons := range slices.Chunk(d.batch, lanesFor(s.Net)/2) {
		if d.Budget > 0 && d.reach.work > d.Budget || d.isStopped() {
			return
		}
		bound(neurons)
	}
}

func (d *Backward) isStopped() bool { return d.Stop != nil && d.Stop() }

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
