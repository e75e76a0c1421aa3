package onnx

import (
	"math"
	"slices"

	"nbcheck/verifiers/network"
)

func (g *graph) activate(t *tensor, activation network.Activation) *tensor {
	return &tensor{shape: t.shape, neurons: g.builder.Activate(g.neuronsOf(t), activation)}
}

func (n *node) sigmoid() *tensor {
	t := n.activate(n.input(0), network.Sigmoid)
	t.logits = n.input(0).neurons
	return t
}

func (n *node) leaky(slopes *tensor) *tensor {
	t := n.input(0)
	need(slopes.roundings == 0, "computed slopes are not supported")
	return &tensor{shape: t.shape, neurons: n.builder.Leaky(n.neuronsOf(t), slopes.broadcast(t.shape).at)}
}

// clip takes the largest float, which exporters write for an open end, as no limit.
func (n *node) clip(low, high float64) *tensor {
	t := n.input(0)
	low = min(low, high)
	if !(low <= -math.MaxFloat32) {
		t = n.greater(t, scalar(low))
	}
	if !(high >= math.MaxFloat32) {
		t = n.add(t, -1, n.excess(n.input(0), scalar(high)))
	}
	return t
}

func (g *graph) greater(a, b *tensor) *tensor { return g.add(b, 1, g.excess(a, b)) }

func (g *graph) lesser(a, b *tensor) *tensor { return g.add(a, -1, g.excess(a, b)) }

// excess returns how far a is above b, or zero.
func (g *graph) excess(a, b *tensor) *tensor { return g.activate(g.add(a, -1, b), network.ReLU) }

func (n *node) softmax(logarithm bool) *tensor {
	t := n.input(0)
	axes := []int{n.int("axis", -1)}
	if n.opset < 13 { // it then took all axes from that one on together
		for axes[0] = t.axis(n.int("axis", 1)); axes[len(axes)-1] < len(t.shape)-1; {
			axes = append(axes, axes[len(axes)-1]+1)
		}
	}
	groups, shape := n.groups(t, axes)
	result := n.add(t, -1, &tensor{shape: shape, neurons: n.builder.Greatest(groups, network.Softplus)})
	if !logarithm {
		result = n.activate(result, network.Probability)
	}
	if len(groups) == 1 && t.size() > 1 {
		result.logits = slices.Clone(t.neurons)
	}
	return result
}
