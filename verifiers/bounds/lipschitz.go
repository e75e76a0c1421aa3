package bounds

import (
	"math"

	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

// Lipschitz bounds the last layer by its value at the centre of the box, and by how fast it can change along each input.
// It needs bounds on the other layers, and a network that is not Reduced.
type Lipschitz struct {
	intervals Intervals
	centre    State
	rates     matrix.Panel
	live      []int32
}

// Tighten implements Domain.
func (d *Lipschitz) Tighten(s *State, k int) {
	if k < len(s.Net.Layers)-1 {
		return
	}
	d.centre.Enter(s, nil, nil)
	for i := range s.Net.Inputs {
		middle := (s.Low[i] + s.High[i]) / 2
		d.centre.Low[i], d.centre.High[i] = middle, middle
	}
	for i := s.Net.Inputs; i < s.Net.Size(); i++ {
		d.centre.Low[i], d.centre.High[i] = math.Inf(-1), math.Inf(1)
	}
	d.centre.Bound(&d.intervals)
	for _, output := range s.Net.Outputs {
		reach := 0.0
		for i, rate := range d.Rates(s, output) {
			reach += rate * ((s.High[i]-s.Low[i])/2 + s.rounding(max(-s.Low[i], s.High[i])))
		}
		low, high := d.centre.Low[output], d.centre.High[output]
		reach += s.rounding(float64(len(s.Net.Layers))*reach + max(-low, high))
		s.narrow(int(output), low-reach, high+reach)
	}
}

// Rates yields for each input how fast a neuron can change along it.
func (d *Lipschitz) Rates(s *State, neuron int32) func(yield func(int, float64) bool) {
	d.rates.Zero(s.Net.Size(), 1)
	d.rates.Row(int(neuron))[0] = 1
	for k := len(s.Net.Layers) - 1; k >= 0; k-- {
		layer := &s.Net.Layers[k]
		d.live = d.live[:0]
		for i := layer.Start; i < layer.End; i++ {
			if rate := &d.rates.Row(i)[0]; *rate != 0 {
				*rate *= steepest(layer.Activation, s.Low[i], s.High[i])
				d.live = append(d.live, int32(i-layer.Start))
			}
		}
		layer.Weights.Backward(d.rates, d.rates.Rows(layer.Start, layer.End), d.live, matrix.Absolute)
	}
	return func(yield func(int, float64) bool) {
		for i := 0; i < s.Net.Inputs && yield(i, d.rates.Row(i)[0]); i++ {
			continue
		}
	}
}

// steepest bounds an activation's slope from low to high.
func steepest(activation network.Activation, low, high float64) float64 {
	switch activation {
	case network.Identity:
		return 1
	case network.ReLU:
		return activation.SlopeAt(activation.Of(high))
	case network.Sigmoid, network.Tanh:
		high = max(low, min(high, 0))
	}
	return activation.SlopeAt(activation.Of(high)) + libraryError
}
