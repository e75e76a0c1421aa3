package bounds

import (
	"nbcheck/verifiers"
	"nbcheck/verifiers/matrix"
)

// Intervals knows each neuron's range alone.
type Intervals struct{ middles, radii matrix.Panel }

// Tighten implements Domain.
func (d *Intervals) Tighten(s *State, k int) {
	if k == 0 {
		d.middles.Zero(s.Net.Size(), 1)
		d.radii.Zero(s.Net.Size(), 1)
	}
	below, layer := s.below(k), &s.Net.Layers[k]
	for i := below.Start; i < below.End; i++ {
		low, high := s.values(i, below.Activation)
		d.middles.Row(i)[0], d.radii.Row(i)[0] = (low+high)/2, (high-low)/2
	}
	layer.Weights.Forward(d.middles.Rows(layer.Start, layer.End), d.middles, matrix.Signed)
	layer.Weights.Forward(d.radii.Rows(layer.Start, layer.End), d.radii, matrix.Absolute)
	for i := layer.Start; i < layer.End; i++ {
		middle, radius := d.middles.Row(i)[0]+s.Net.Bias[i], d.radii.Row(i)[0]+s.noise[i]+verifiers.Underflow
		s.narrow(i, middle-radius, middle+radius)
	}
}
