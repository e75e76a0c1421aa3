package verifiers

import (
	"math"
	"slices"
)

// Space is a box of inputs, or its part within a ball.
type Space struct {
	Low, High []float64
	Ball      *Ball
}

// Norm is a way to measure distance.
type Norm uint8

// The norms.
const (
	LInf Norm = iota
	L1
	L2
)

// Ball holds the points within a distance of its centre. Its norm is L1 or L2.
type Ball struct {
	Centre []float64
	Radius float64
	Norm   Norm
}

// Around returns the points within a distance of centre, of those whose coordinates lie from low to high.
func Around(centre []float64, radius float64, norm Norm, low, high float64) Space {
	space := Space{Low: make([]float64, len(centre)), High: make([]float64, len(centre))}
	for i, x := range centre {
		space.Low[i], space.High[i] = max(x-radius, low), min(x+radius, high)
	}
	if norm != LInf && radius > 0 {
		space.Ball = &Ball{centre, radius, norm}
	}
	return space
}

// Distance measures from a to b.
func (n Norm) Distance(a, b []float64) (distance float64) {
	for i := range a {
		switch d := math.Abs(a[i] - b[i]); n {
		case LInf:
			distance = max(distance, d)
		case L1:
			distance += d
		case L2:
			distance += d * d
		}
	}
	if n == L2 {
		return math.Sqrt(distance)
	}
	return distance
}

// Contains reports whether x is in the space.
func (s Space) Contains(x []float64) bool {
	for i, value := range x {
		if !(s.Low[i] <= value && value <= s.High[i]) {
			return false
		}
	}
	return s.Ball == nil || s.Ball.Norm.Distance(x, s.Ball.Centre) <= s.Ball.Radius
}

// IsEmpty reports whether the ball is proved to miss the box.
func (s Space) IsEmpty() bool {
	if s.Ball == nil {
		return false
	}
	nearest := slices.Clone(s.Ball.Centre)
	Space{Low: s.Low, High: s.High}.Project(nearest)
	return s.Ball.Norm.Distance(nearest, s.Ball.Centre) > s.Ball.Radius*(1+Roundoff(len(nearest)))+Underflow
}

// Project moves x to a point of the space near it, or of the box if the ball misses that.
func (s Space) Project(x []float64) {
	ball := s.Ball
	if ball == nil {
		for i := range x {
			x[i] = clamp(x[i], s.Low[i], s.High[i])
		}
		return
	}
	from, reach := slices.Clone(x), LInf.Distance(x, ball.Centre)
	fits := func(pull float64) bool {
		for i, centre := range ball.Centre {
			d := (from[i] - centre) * (1 - pull)
			if ball.Norm == L1 {
				d = math.Copysign(max(math.Abs(from[i]-centre)-pull*reach, 0), d)
			}
			x[i] = clamp(centre+d, s.Low[i], s.High[i])
		}
		return ball.Norm.Distance(x, ball.Centre) <= ball.Radius
	}
	if !fits(0) {
		_, enough := bisect(0, 1, fits)
		fits(enough)
	}
}

// bisect returns two numbers close on either side of where a test turns true.
func bisect(low, high float64, test func(float64) bool) (float64, float64) {
	for range 24 {
		if middle := (low + high) / 2; test(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return low, high
}

func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// Least returns a lower bound on weights·x over a space that has a ball, and leaves in x about where that is reached.
// The bound is that of a Lagrange multiplier for the ball, and so is valid however well the multiplier is chosen.
func (s Space) Least(weights, x []float64) float64 {
	var price float64 // the best one, were it not for the box
	for _, weight := range weights {
		if s.Ball.Norm == L1 {
			price = max(price, math.Abs(weight))
		} else {
			price += weight * weight
		}
	}
	if s.Ball.Norm == L2 {
		price = math.Sqrt(price) / (2 * s.Ball.Radius)
	}
	excess := func(price float64) float64 {
		_, excess := s.priced(weights, x, price)
		return excess
	}
	for tries := 0; tries < 60 && excess(price) > 0; tries++ {
		price = 2*price + math.SmallestNonzeroFloat64
	}
	cheap, dear := bisect(0, price, func(price float64) bool { return excess(price) <= 0 })
	over := excess(cheap)
	outside := slices.Clone(x)
	bound, under := s.priced(weights, x, dear)
	if over > 0 && under < 0 { // in L1 a coordinate jumps, and the best point lies on its way
		for i := range x {
			x[i] += (outside[i] - x[i]) * under / (under - over)
		}
	}
	return bound
}

// priced minimises over the box with a price on leaving the centre, and also returns by how much the ball is left.
func (s Space) priced(weights, x []float64, price float64) (bound, excess float64) {
	ball, magnitude := s.Ball, 0.0
	for i, weight := range weights {
		var step, cost float64
		if ball.Norm == L2 && weight != 0 {
			step = -weight / (2 * price)
		} else if math.Abs(weight) > price {
			step = math.Copysign(math.MaxFloat64, -weight)
		}
		step = clamp(step, s.Low[i]-ball.Centre[i], s.High[i]-ball.Centre[i])
		if cost = math.Abs(step); ball.Norm == L2 {
			cost *= cost
		}
		x[i], excess = ball.Centre[i]+step, excess+cost
		bound += weight * x[i]
		magnitude += math.Abs(weight) * (math.Abs(ball.Centre[i]) + math.Abs(step))
	}
	allowed := ball.Radius
	if ball.Norm == L2 {
		allowed *= allowed
	}
	magnitude += price * (excess + allowed)
	return bound + price*(excess-allowed) - Roundoff(len(x))*magnitude - Underflow, excess - allowed
}
