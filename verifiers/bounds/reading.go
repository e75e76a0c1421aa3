package bounds

import (
	"math"

	"nbcheck/verifiers/matrix"
)

// These read the linear functions that Substitute has left.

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
