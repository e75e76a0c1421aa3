// Package attack looks for inputs that violate a property, by sampling and by projected gradients. It proves nothing.
package attack

import (
	"math"
	"math/rand/v2"

	"nbcheck/verifiers"
	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

// Goal is to make all outputs of one case at most zero. A point's margin is the least, over the cases, of their greatest output.
type Goal struct {
	Net *network.Network
	verifiers.Space
	Cases [][]int32 // each lists outputs
	Open  []int32   // the cases to aim at
}

// Effort says how hard to try. Each lane starts from the best of its samples, and wanders for some steps.
type Effort struct{ Lanes, Samples, Wander, Steps int }

// Attack keeps its memory and its random numbers from one try to the next.
type Attack struct {
	Best   []float64 // the point with the least margin since Start
	Margin float64

	goal                   Goal
	random                 *rand.Rand
	run                    network.Run
	starts, heading, trend matrix.Panel
	aims                   []int32
	turn                   int
	margins                []float64
	point, gradient        []float64
}

// New returns an attack whose choices follow from a seed.
func New(seed uint64) *Attack { return &Attack{random: rand.New(rand.NewPCG(seed, 0))} }

// Start sets the goal, and makes room for some points.
func (a *Attack) Start(goal Goal, lanes int) {
	a.goal, a.Margin = goal, math.Inf(1)
	a.Best, a.point = matrix.Resized(a.Best, goal.Net.Inputs), matrix.Resized(a.point, goal.Net.Inputs)
	a.run.Start(goal.Net, lanes)
}

// Place puts a point into a lane.
func (a *Attack) Place(lane int, x []float64) { a.run.Values.SetLane(lane, x) }

// Probe runs the points in the first lanes, and judges them by some cases.
func (a *Attack) Probe(cases []int32, lanes int) {
	a.run.Forward()
	for lane := range lanes {
		for _, c := range cases {
			if margin, _ := a.worst(c, lane); margin < a.Margin {
				a.Margin = margin
				a.run.Values.Lane(lane, a.Best)
			}
		}
	}
}

// worst returns a case's greatest output, and its neuron.
func (a *Attack) worst(c int32, lane int) (margin float64, neuron int) {
	margin = math.Inf(-1)
	for _, output := range a.goal.Cases[c] {
		i := int(a.goal.Net.Outputs[output])
		if value := a.run.Values.Row(i)[lane]; !(value <= margin) && !math.IsNaN(margin) {
			margin, neuron = value, i
		}
	}
	return margin, neuron
}

// Try leaves what it finds in Best and Margin. The lanes take the cases in turn.
func (a *Attack) Try(goal Goal, effort Effort, stop func() bool) {
	a.Start(goal, effort.Lanes)
	a.aims = a.aims[:0]
	for range effort.Lanes {
		a.turn++
		a.aims = append(a.aims, goal.Open[a.turn%len(goal.Open)])
	}
	if a.sample(effort.Samples, stop); effort.Wander > 0 {
		a.wander(effort.Wander, stop)
	}
	a.trend.Zero(goal.Net.Inputs, effort.Lanes)
	const first, last = 0.4, 0.004 // of the box's width
	for step := 0; !stop(); step++ {
		if a.Probe(goal.Open, effort.Lanes); step == effort.Steps {
			return
		}
		a.run.Gradient.Zero(goal.Net.Size(), effort.Lanes)
		for lane, c := range a.aims {
			_, neuron := a.worst(c, lane)
			a.run.Gradient.Row(neuron)[lane] = 1
		}
		a.run.Backward()
		a.descend(first * math.Pow(last/first, float64(step)/float64(max(effort.Steps, 20))))
	}
}

// wander moves each point so that the neurons of some layer change, in a random way. In many dimensions, random points
// are all alike to a network, and would all end in the same local minimum.
func (a *Attack) wander(steps int, stop func() bool) {
	net := a.goal.Net
	a.heading.Zero(net.Size(), len(a.aims))
	for lane := range a.aims {
		layer := net.Layers[a.random.IntN(len(net.Layers))]
		for i := layer.Start; i < layer.End; i++ {
			a.heading.Row(i)[lane] = a.random.NormFloat64()
		}
	}
	a.trend.Zero(net.Inputs, len(a.aims))
	for ; steps > 0 && !stop(); steps-- {
		a.Probe(a.goal.Open, len(a.aims))
		a.run.Gradient.Shape(net.Size(), len(a.aims))
		copy(a.run.Gradient.Data, a.heading.Data)
		a.run.Backward()
		a.descend(0.25)
	}
}

func (a *Attack) sample(samples int, stop func() bool) {
	inputs := a.run.Values.Rows(0, a.goal.Net.Inputs)
	a.starts.Zero(a.goal.Net.Inputs, len(a.aims))
	a.margins = matrix.Resized(a.margins, len(a.aims))
	for round := 0; round < samples && (round == 0 || a.Margin > 0 && !stop()); round++ {
		for lane := range a.aims {
			a.Place(lane, a.draw(round+lane == 0))
		}
		a.Probe(a.goal.Open, len(a.aims))
		for lane, c := range a.aims {
			if margin, _ := a.worst(c, lane); round == 0 || margin < a.margins[lane] {
				a.margins[lane] = margin
				a.starts.SetLane(lane, inputs.Lane(lane, a.point))
			}
		}
	}
	copy(inputs.Data, a.starts.Data)
}

// draw favours the faces of the box, where a piecewise linear function has most of its minima.
func (a *Attack) draw(middle bool) []float64 {
	for i, low := range a.goal.Low {
		share := 0.5
		if !middle {
			share = min(max(1.4*a.random.Float64()-0.2, 0), 1)
		}
		a.point[i] = low + share*(a.goal.High[i]-low)
	}
	a.goal.Project(a.point)
	return a.point
}

// descend goes against a running mean of the gradient, which keeps a point from zigzagging between two outputs.
func (a *Attack) descend(step float64) {
	for i, low := range a.goal.Low {
		high, trend, x := a.goal.High[i], a.trend.Row(i), a.run.Values.Row(i)
		for lane, slope := range a.run.Gradient.Row(i) {
			if trend[lane] = trend[lane]/2 + slope; a.goal.Ball == nil {
				x[lane] = min(max(x[lane]-math.Copysign(step*(high-low), trend[lane]), low), high)
			}
		}
	}
	for lane := 0; lane < len(a.aims) && a.goal.Ball != nil; lane++ { // toward the ball's lowest point, so as to stay in it
		a.gradient = a.trend.Lane(lane, matrix.Resized(a.gradient, len(a.point)))
		a.goal.Least(a.gradient, a.point)
		for i, lowest := range a.point {
			x := &a.run.Values.Row(i)[lane]
			*x += 2 * step * (lowest - *x)
		}
	}
}
