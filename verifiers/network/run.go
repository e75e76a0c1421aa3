package network

import (
	"math"

	"nbcheck/verifiers"
	"nbcheck/verifiers/matrix"
)

// Run takes a batch of points through a network, one in each lane. It keeps its memory from one use to the next.
type Run struct {
	Values   matrix.Panel // of each neuron
	Gradient matrix.Panel

	net  *Network
	live []int32
}

// Start makes room for points, which the caller puts into the first rows of Values.
func (r *Run) Start(net *Network, points int) {
	r.net = net
	r.Values.Shape(net.Size(), points)
	clear(r.Values.Rows(0, net.Inputs).Data)
}

// Forward computes all neurons from the inputs.
func (r *Run) Forward() {
	for i := range r.net.Layers {
		layer := &r.net.Layers[i]
		values := r.Values.Rows(layer.Start, layer.End)
		for row, bias := range r.net.Bias[layer.Start:layer.End] {
			for lanes := values.Row(row); len(lanes) >= 4; lanes = lanes[4:] {
				lanes[0], lanes[1], lanes[2], lanes[3] = bias, bias, bias, bias
			}
		}
		layer.Weights.Forward(values, r.Values, matrix.Signed)
		switch layer.Activation {
		case Identity:
		case ReLU:
			for i, z := range values.Data {
				values.Data[i] = keepIf(z, math.Float64bits(z)-1 < 1<<63 || z != z)
			}
		default:
			for i, z := range values.Data {
				values.Data[i] = layer.Activation.Of(z)
			}
		}
	}
}

// keepIf does without a branch, which the signs of neurons would defeat.
func keepIf(x float64, keep bool) float64 {
	bits := math.Float64bits(x)
	if !keep {
		bits = 0
	}
	return math.Float64frombits(bits)
}

// Backward turns Gradient, in which the caller has put a weight for each neuron, into the derivative of their
// weighted sum. That by the inputs is in its first rows.
func (r *Run) Backward() {
	for i := len(r.net.Layers) - 1; i >= 0; i-- {
		layer := &r.net.Layers[i]
		values, gradient := r.Values.Rows(layer.Start, layer.End), r.Gradient.Rows(layer.Start, layer.End)
		r.live = r.live[:0]
		for row := range layer.End - layer.Start {
			var bits uint64
			slopes := gradient.Row(row)
			for lane, value := range values.Row(row) {
				if layer.Activation == ReLU {
					slopes[lane] = keepIf(slopes[lane], math.Float64bits(value) != 0)
				} else {
					slopes[lane] *= layer.Activation.SlopeAt(value)
				}
				bits |= math.Float64bits(slopes[lane])
			}
			if bits != 0 {
				r.live = append(r.live, int32(row))
			}
		}
		layer.Weights.Backward(r.Gradient, gradient, r.live, matrix.Signed)
	}
}

// Read returns the values of some neurons in one lane.
func (r *Run) Read(neurons []int32, lane int) []float64 {
	values := make([]float64, len(neurons))
	for i, neuron := range neurons {
		values[i] = r.Values.Row(int(neuron))[lane]
	}
	return values
}

// Predict runs the network on each point.
func (n *Network) Predict(points ...[]float64) []verifiers.Prediction {
	predictions := make([]verifiers.Prediction, 0, len(points))
	var run Run
	for len(predictions) < len(points) {
		batch := points[len(predictions):min(len(predictions)+24, len(points))]
		run.Start(n, len(batch))
		for lane, point := range batch {
			run.Values.SetLane(lane, point)
		}
		run.Forward()
		for lane := range batch {
			predictions = append(predictions, verifiers.Prediction{Output: run.Read(n.Outputs, lane), Class: classOf(run.Read(n.Scores, lane))})
		}
	}
	return predictions
}

func classOf(scores []float64) int {
	if len(scores) == 1 {
		scores = []float64{0, scores[0]}
	}
	class := -1
	for i, score := range scores {
		if class < 0 || score > scores[class] {
			class = i
		}
	}
	return class
}
