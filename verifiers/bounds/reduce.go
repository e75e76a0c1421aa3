package bounds

import (
	"math"
	"slices"

	"nbcheck/verifiers"
	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

// Reduced is a network of only the unstable neurons of another, and its last layer. Over the space that it was made for,
// it computes the same as that one, up to its noise. Each layer is dense, and reads all neurons before it.
type Reduced struct {
	State
	Origin []int32 // of each neuron in the other network

	net                 network.Network
	weights, magnitudes []float64
}

// ReducedCost returns the number of weights that Reduce would give a network with some inputs, and of its hidden neurons.
func (d *Backward) ReducedCost(s *State, inputs int) (weights, hidden int) {
	for _, unstable := range d.unstable[:len(s.Net.Layers)-1] {
		weights, hidden = weights+len(unstable)*(inputs+hidden), hidden+len(unstable)
	}
	return weights + s.Net.Last().Weights.Rows*(inputs+hidden), hidden
}

// Reduce reduces a state whose layers are all prepared, which they then no longer are. Of the inputs it keeps the listed
// ones; the others must be fixed. It reports false if it is stopped, and the result is then of no use.
func (d *Backward) Reduce(s *State, inputs []int32, into *Reduced) bool {
	last := len(s.Net.Layers) - 1
	d.unstable[last] = d.unstable[last][:0]
	for i := s.Net.Last().Start; i < s.Net.Last().End; i++ {
		d.unstable[last] = append(d.unstable[last], int32(i))
	}
	cost, _ := d.ReducedCost(s, len(inputs))
	into.Origin, into.weights = append(into.Origin[:0], inputs...), slices.Grow(into.weights[:0], cost)
	into.net = network.Network{Inputs: len(inputs), Layers: into.net.Layers[:0], Bias: into.net.Bias[:0], Outputs: into.net.Outputs[:0]}
	into.Net, into.Ball, into.noise = &into.net, within(s.Ball, inputs), into.noise[:0]
	for _, input := range inputs {
		d.bands[input], into.net.Bias, into.noise = matrix.Band{}, append(into.net.Bias, 0), append(into.noise, 0)
	}
	boxed := *s // the constants must not draw on the ball
	boxed.Ball = nil
	for k, unstable := range d.unstable[:last+1] {
		if len(unstable) > 0 && !d.reduceLayer(&boxed, k, into) {
			return false
		}
	}
	into.finish(s)
	return true
}

func within(ball *verifiers.Ball, inputs []int32) *verifiers.Ball {
	if ball == nil || len(inputs) == len(ball.Centre) {
		return ball
	}
	smaller := verifiers.Ball{Radius: ball.Radius, Norm: ball.Norm}
	for _, input := range inputs {
		smaller.Centre = append(smaller.Centre, ball.Centre[input])
	}
	return &smaller
}

// reduceLayer substitutes through the linear neurons alone. A band of zeros stops the others, and leaves their weights.
func (d *Backward) reduceLayer(s *State, k int, into *Reduced) bool {
	start, first := len(into.Origin), len(into.weights)
	for neurons := range slices.Chunk(d.unstable[k], lanesFor(s.Net)/2) {
		if d.isStopped() {
			return false
		}
		d.bothSides(s, k, neurons)
		for i := range neurons {
			for _, origin := range into.Origin {
				into.weights = append(into.weights, d.after.Data[int(origin)*d.after.Lanes+2*i])
			}
			low, high := d.least[2*i], -d.least[2*i+1]
			into.net.Bias, into.noise = append(into.net.Bias, (low+high)/2), append(into.noise, (high-low)/2)
		}
	}
	into.Origin = append(into.Origin, d.unstable[k]...)
	into.net.Layers = append(into.net.Layers, network.Layer{
		Start: start, End: len(into.Origin), Activation: s.Net.Layers[k].Activation,
		Weights: matrix.Weights{Rows: len(d.unstable[k]), To: start, Values: into.weights[first:]},
	})
	for _, neuron := range d.unstable[k] {
		d.bands[neuron] = matrix.Band{}
	}
	if k < len(s.Net.Layers)-1 {
		first := s.Net.Layers[k].Start
		d.live[k] = slices.DeleteFunc(d.live[k], func(row int32) bool { return d.bands[first+int(row)].HighSlope == 0 })
	}
	return true
}

// finish copies the bounds, and adds the new network's own rounding to the noise that it has taken over.
func (r *Reduced) finish(s *State) {
	r.Low, r.High = r.Low[:0], r.High[:0]
	for _, origin := range r.Origin {
		r.Low, r.High = append(r.Low, s.Low[origin]), append(r.High, s.High[origin])
	}
	r.magnitudes = r.magnitudes[:0]
	for k, layer := range r.net.Layers {
		r.magnitudes = r.addMagnitudes(k, r.magnitudes)
		for i := layer.Start; i < layer.End; i++ {
			sum := math.Abs(r.net.Bias[i]) + r.noise[i]
			for j, weight := range layer.Weights.DenseRow(i - layer.Start) {
				sum += math.Abs(weight) * r.magnitudes[j]
			}
			r.noise[i] += r.rounding(sum)
		}
	}
	for i := r.net.Last().Start; i < r.net.Last().End; i++ {
		r.net.Outputs = append(r.net.Outputs, int32(i))
	}
}
