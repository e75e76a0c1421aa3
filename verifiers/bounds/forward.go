package bounds

import (
	"math"

	"nbcheck/verifiers"
	"nbcheck/verifiers/matrix"
)

// maxForms bounds the numbers in all forms together. Beyond it, Forward leaves the bounds as they are.
const maxForms = 1 << 23

// Forward keeps for each neuron a linear function of the inputs below it, and one above it. Its cost grows with the
// number of inputs that are free, and not with that of unstable neurons. It takes no account of a ball.
type Forward struct {
	Relaxation Relaxation

	// The two functions are middle - radius and middle + radius. Lane 0 is the constant, and each other one is an input
	// that runs from -1 to 1.
	middles, radii matrix.Panel
}

// Tighten implements Domain.
func (d *Forward) Tighten(s *State, k int) {
	if k == 0 {
		d.start(s)
	}
	if len(d.middles.Data) == 0 {
		return
	}
	d.activate(s, k)
	layer := &s.Net.Layers[k]
	layer.Weights.Forward(d.middles.Rows(layer.Start, layer.End), d.middles, matrix.Signed)
	layer.Weights.Forward(d.radii.Rows(layer.Start, layer.End), d.radii, matrix.Absolute)
	for i := layer.Start; i < layer.End; i++ {
		under, over := d.ranges(s, i)
		s.narrow(i, under.low, over.high)
	}
}

func (d *Forward) start(s *State) {
	lanes, rows := 1, s.Net.Size()
	for i := range s.Net.Inputs {
		if s.Low[i] < s.High[i] {
			lanes++
		}
	}
	if rows*lanes > maxForms {
		rows = 0
	}
	d.middles.Zero(rows, lanes)
	d.radii.Zero(rows, lanes)
	for i := range min(rows, s.Net.Inputs) {
		middle := d.middles.Row(i)
		middle[0], d.radii.Row(i)[0] = (s.Low[i]+s.High[i])/2, s.rounding(max(-s.Low[i], s.High[i]))
		if s.Low[i] < s.High[i] {
			lanes--
			middle[lanes] = (s.High[i] - s.Low[i]) / 2
		}
	}
}

type interval struct{ low, high float64 }

// ranges bounds both functions of a neuron that is not yet activated.
func (d *Forward) ranges(s *State, neuron int) (under, over interval) {
	middle, radius := d.middles.Row(neuron), d.radii.Row(neuron)
	var underReach, overReach float64
	for lane := 1; lane < len(middle); lane++ {
		underReach, overReach = underReach+math.Abs(middle[lane]-radius[lane]), overReach+math.Abs(middle[lane]+radius[lane])
	}
	centre := middle[0] + s.Net.Bias[neuron]
	slack := s.noise[neuron] + s.rounding(math.Abs(middle[0])+math.Abs(radius[0])+underReach+overReach) + verifiers.Underflow
	underReach, overReach = underReach+slack, overReach+slack
	return interval{centre - radius[0] - underReach, centre - radius[0] + underReach},
		interval{centre + radius[0] - overReach, centre + radius[0] + overReach}
}

// activate takes the layer before k through its activation. Since that never falls, each function needs a line only
// over its own range.
func (d *Forward) activate(s *State, k int) {
	layer := s.below(k)
	for i := layer.Start; i < layer.End && k > 0; i++ {
		band, linear := d.Relaxation.band(layer.Activation, s.Low[i], s.High[i], s.noise[i])
		if !linear {
			under, over := d.ranges(s, i)
			band, _ = d.Relaxation.band(layer.Activation, s.Low[i], min(s.High[i], under.high), s.noise[i])
			above, _ := d.Relaxation.band(layer.Activation, max(s.Low[i], over.low), s.High[i], s.noise[i])
			band.HighSlope, band.HighOffset = above.HighSlope, above.HighOffset
		}
		band = s.shifted(i, band)
		middle, radius := d.middles.Row(i), d.radii.Row(i)
		magnitude := math.Abs(band.LowOffset) + math.Abs(band.HighOffset)
		for lane := range middle {
			under, over := band.LowSlope*(middle[lane]-radius[lane]), band.HighSlope*(middle[lane]+radius[lane])
			middle[lane], radius[lane], magnitude = (over+under)/2, (over-under)/2, magnitude+math.Abs(under)+math.Abs(over)
		}
		// The functions can be larger than the neuron, and so can their errors in the layers that read them.
		middle[0] += (band.HighOffset + band.LowOffset) / 2
		radius[0] += (band.HighOffset-band.LowOffset)/2 + s.rounding(magnitude)
	}
}
