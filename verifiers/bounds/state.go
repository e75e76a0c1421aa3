// Package bounds holds the abstract domains, which bound each neuron of a network over a space of inputs.
//
// All bounds hold in real arithmetic. A neuron's noise is the most that rounding can change a sum that its weights take
// part in, so each domain treats the neuron as its weighted sum plus or minus its noise, and may then round freely.
// No comparison lets a NaN tighten a bound.
package bounds

import (
	"math"

	"nbcheck/verifiers"
	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

// State is what is known of a network's neurons.
type State struct {
	Net       *network.Network
	Low, High []float64 // of each input, and of each other neuron before its activation
	Ball      *verifiers.Ball

	noise []float64 // states of one network share it, once it is complete
}

// Domain is a way to bound neurons. It keeps memory between calls, so each goroutine needs its own.
type Domain interface {
	// Tighten bounds a layer. It is called for each in turn, from the first.
	Tighten(s *State, layer int)
}

// NewState knows the inputs alone.
func NewState(net *network.Network, space verifiers.Space) *State {
	s := &State{Net: net, Low: make([]float64, net.Size()), High: make([]float64, net.Size()), Ball: space.Ball}
	for i := range s.Low {
		s.Low[i], s.High[i] = math.Inf(-1), math.Inf(1)
	}
	copy(s.Low, space.Low)
	copy(s.High, space.High)
	s.noise = make([]float64, net.Inputs, net.Size())
	return s
}

// Bound runs a domain over all layers.
func (s *State) Bound(d Domain) {
	s.BoundHidden(d)
	d.Tighten(s, len(s.Net.Layers)-1)
}

// BoundHidden leaves out the last layer.
func (s *State) BoundHidden(d Domain) {
	var magnitudes []float64
	for k := range s.Net.Layers {
		if len(s.noise) < s.Net.Size() {
			magnitudes = s.addMagnitudes(k, magnitudes)
			s.addNoise(&s.Net.Layers[k], magnitudes)
		}
		if k < len(s.Net.Layers)-1 {
			d.Tighten(s, k)
		}
	}
}

// addMagnitudes appends those of the values of the layer before k.
func (s *State) addMagnitudes(k int, magnitudes []float64) []float64 {
	below := s.below(k)
	for i := below.Start; i < below.End; i++ {
		low, high := s.values(i, below.Activation)
		magnitudes = append(magnitudes, max(-low, high))
	}
	return magnitudes
}

func (s *State) addNoise(layer *network.Layer, magnitudes []float64) {
	for i := layer.Start; i < layer.End; i++ {
		sum := math.Abs(s.Net.Bias[i])
		for column, weight := range layer.Weights.Row(i - layer.Start) {
			sum += math.Abs(weight) * magnitudes[column]
		}
		s.noise = append(s.noise, s.rounding(sum))
	}
}

// rounding bounds the errors that terms of this magnitude cause in any sum over the network.
func (s *State) rounding(magnitude float64) float64 {
	if magnitude > verifiers.Largest {
		return math.Inf(1)
	}
	return verifiers.Roundoff(s.Net.Size()+s.Net.Fan) * magnitude
}

// below returns the layer before layer k, with the inputs as the first.
func (s *State) below(k int) network.Layer {
	if k == 0 {
		return network.Layer{End: s.Net.Inputs}
	}
	return s.Net.Layers[k-1]
}

// Enter makes s a copy of a bounded state, for a box within that one's.
func (s *State) Enter(parent *State, low, high []float64) {
	s.Net, s.Ball, s.noise = parent.Net, parent.Ball, parent.noise
	s.Low, s.High = append(s.Low[:0], parent.Low...), append(s.High[:0], parent.High...)
	copy(s.Low, low)
	copy(s.High, high)
}

// Space returns the inputs, in the state's own memory.
func (s *State) Space() verifiers.Space {
	return verifiers.Space{Low: s.Low[:s.Net.Inputs], High: s.High[:s.Net.Inputs], Ball: s.Ball}
}

func (s *State) narrow(neuron int, low, high float64) {
	// An infinity on the wrong side comes from an overflow.
	if low > s.Low[neuron] && low <= math.MaxFloat64 {
		s.Low[neuron] = low
	}
	if high < s.High[neuron] && high >= -math.MaxFloat64 {
		s.High[neuron] = high
	}
}

// values bounds a neuron after its activation.
func (s *State) values(neuron int, activation network.Activation) (low, high float64) {
	low, high = activation.Of(s.Low[neuron]), activation.Of(s.High[neuron])
	if activation > network.ReLU {
		return low - libraryError*math.Abs(low) - verifiers.Underflow, high + libraryError*math.Abs(high) + verifiers.Underflow
	}
	return low, high
}

// box returns the band of slope zero around a neuron's values.
func (s *State) box(neuron int, activation network.Activation) matrix.Band {
	low, high := s.values(neuron, activation)
	slack := s.rounding(max(-low, high))
	return matrix.Band{LowOffset: low - slack, HighOffset: high + slack}
}

// Product is the reduced product of domains: each goes on from the bounds that all have found.
type Product []Domain

// Tighten implements Domain.
func (p Product) Tighten(s *State, layer int) {
	for _, d := range p {
		d.Tighten(s, layer)
	}
}

// Until leaves the remaining layers as they are once Stop says so. It is for domains that have no Stop of their own.
type Until struct {
	Domain
	Stop func() bool
}

// Tighten implements Domain.
func (u Until) Tighten(s *State, layer int) {
	if !u.Stop() {
		u.Domain.Tighten(s, layer)
	}
}
