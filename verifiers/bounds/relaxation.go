package bounds

import (
	"math"

	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

// Relaxation chooses the lines around a ReLU that is unstable, which is to say that its input can have either sign.
type Relaxation uint8

// The relaxations. Above it, all but Flat take the chord.
const (
	LeastArea Relaxation = iota // below it, 0 or the input, as in DeepPoly
	Parallel                    // the chord's slope, as in zonotopes and Neurify
	Flat                        // its range alone, as in symbolic intervals
)

// libraryError bounds the relative error of an activation, whose functions from package math are within a few roundings.
const libraryError = 0x1p-48

// settled is how many times its noise a neuron may be off a line, and still count as linear.
const settled = 64

// band encloses an activation from low to high, and reports whether it is as good as linear there.
func (r Relaxation) band(activation network.Activation, low, high, noise float64) (band matrix.Band, linear bool) {
	switch {
	case activation == network.Identity, activation == network.ReLU && low >= 0:
		return matrix.Band{LowSlope: 1, HighSlope: 1}, true
	case activation != network.ReLU:
		band = r.smooth(activation, low, high)
		return band, band.HighOffset-band.LowOffset <= settled*noise
	case high <= 0:
		return matrix.Band{}, true
	case high <= settled*noise:
		return matrix.Band{HighOffset: high}, true
	case -low <= settled*noise:
		return matrix.Band{LowSlope: 1, HighSlope: 1, HighOffset: -low}, true
	case r == Flat:
		return matrix.Band{HighOffset: high}, false
	}
	chord := high / (high - low)
	band = matrix.Band{HighSlope: chord, HighOffset: -chord*low + libraryError*(high-low)}
	if r == Parallel {
		band.LowSlope = chord
	} else if chord > 0.5+1e-9 { // a tie is not left to rounding
		band.LowSlope = 1
	}
	return band, false
}

// smooth takes the slope of the chord. The function is furthest from such a line at an end, or where it has that slope.
func (r Relaxation) smooth(activation network.Activation, low, high float64) matrix.Band {
	atLow, atHigh, slope := activation.Of(low), activation.Of(high), 0.0
	if r != Flat && high-low > 1e-12 && atHigh > atLow {
		slope = (atHigh - atLow) / (high - low)
	}
	least, most := atLow, atHigh
	if slope > 0 {
		least, most = min(atLow-slope*low, atHigh-slope*high), max(atLow-slope*low, atHigh-slope*high)
		for _, z := range touching(activation, slope) {
			if low < z && z < high {
				offset := activation.Of(z) - slope*z
				least, most = min(least, offset), max(most, offset)
			}
		}
		slack := libraryError * slope * max(-low, high)
		least, most = least-slack, most+slack
	}
	slack := libraryError * (1 + max(-atLow, atHigh))
	return matrix.Band{LowSlope: slope, LowOffset: least - slack, HighSlope: slope, HighOffset: most + slack}
}

// touching returns where an activation has a positive slope, or a kink. NaN stands for nowhere.
func touching(activation network.Activation, slope float64) [2]float64 {
	sigmoid := func(slope float64) float64 { return 2*math.Log1p(math.Sqrt(1-4*slope)) - math.Log(4*slope) }
	switch activation {
	case network.Sigmoid:
		z := sigmoid(slope)
		return [2]float64{-z, z}
	case network.Tanh:
		z := sigmoid(slope/4) / 2
		return [2]float64{-z, z}
	case network.Softplus:
		return [2]float64{math.Log(slope / (1 - slope)), math.NaN()}
	}
	return [2]float64{math.Log(slope), 0}
}

// shifted turns a band around a neuron's activation into one in terms of its weighted sum, without the bias.
func (s *State) shifted(neuron int, band matrix.Band) matrix.Band {
	bias, noise, share := s.Net.Bias[neuron], s.noise[neuron], s.rounding(1)
	band.LowOffset += band.LowSlope*(bias-noise) - share*math.Abs(band.LowOffset)
	band.HighOffset += band.HighSlope*(bias+noise) + share*math.Abs(band.HighOffset)
	return band
}
