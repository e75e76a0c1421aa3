package verifiers

import "math"

// Ball holds the points within a distance of its centre. Its norm is L1 or L2.
type Ball struct {
	Centre []float64
	Radius float64
	Norm   Norm
}

// cost is what a step along one axis takes of the ball. The radius costs as much as all steps together may.
func (b *Ball) cost(step float64) float64 {
	if b.Norm == L2 {
		return step * step
	}
	return math.Abs(step)
}

// IsEmpty reports whether the ball is proved to miss the box.
func (s Space) IsEmpty() bool {
	if s.Ball == nil {
		return false
	}
	var cost float64
	for i, centre := range s.Ball.Centre {
		cost += s.Ball.cost(clamp(centre, s.Low[i], s.High[i]) - centre)
	}
	return cost > s.Ball.cost(s.Ball.Radius)*(1+Roundoff(len(s.Low)))+Underflow
}

func (s Space) pullIn(x []float64) {
	ball, reach := s.Ball, LInf.Distance(x, s.Ball.Centre)
	pulled := func(i int, pull float64) float64 {
		step := (x[i] - ball.Centre[i]) * (1 - pull)
		if ball.Norm == L1 {
			step = math.Copysign(max(math.Abs(x[i]-ball.Centre[i])-pull*reach, 0), step)
		}
		return clamp(ball.Centre[i]+step, s.Low[i], s.High[i])
	}
	fits := func(pull float64) bool {
		var cost float64
		for i, centre := range ball.Centre {
			cost += ball.cost(pulled(i, pull) - centre)
		}
		return cost <= ball.cost(ball.Radius)*(1-0x1p-50)
	}
	var pull float64
	if !fits(0) {
		_, pull = bisect(0, 1, fits)
	}
	for i := range x {
		x[i] = pulled(i, pull)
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

// Least returns a lower bound on weights·x over a space that has a ball, and leaves in x about where that is reached.
// It puts a price on leaving the centre, and minimises over the box. The bound is valid however well the price is chosen.
func (s Space) Least(weights, x []float64) float64 {
	ball, allowed := s.Ball, s.Ball.cost(s.Ball.Radius)
	excess := func(price float64) float64 {
		var cost float64
		for i, weight := range weights {
			cost += ball.cost(s.step(i, weight, price))
		}
		return cost - allowed
	}
	price := s.freePrice(weights)
	for tries := 0; tries < 60 && excess(price) > 0; tries++ {
		price = 2*price + Underflow
	}
	cheap, price := bisect(0, price, func(price float64) bool { return excess(price) <= 0 })
	over, under, share := excess(cheap), excess(price), 0.0
	if over > 0 && under < 0 { // in L1 a coordinate jumps, and the best point lies on its way
		share = under / (under - over)
	}
	bound, magnitude := price*under, price*(under+2*allowed)
	for i, weight := range weights {
		step := s.step(i, weight, price)
		bound += weight * (ball.Centre[i] + step)
		magnitude += math.Abs(weight) * (math.Abs(ball.Centre[i]) + math.Abs(step))
		x[i] = ball.Centre[i] + step + share*(s.step(i, weight, cheap)-step)
	}
	return bound - Roundoff(len(x))*magnitude - Underflow
}

// freePrice returns the best price, were it not for the box.
func (s Space) freePrice(weights []float64) float64 {
	var largest, squares float64
	for _, weight := range weights {
		largest, squares = max(largest, math.Abs(weight)), squares+weight*weight
	}
	if s.Ball.Norm == L1 {
		return largest
	}
	return math.Sqrt(squares) / (2 * s.Ball.Radius)
}

// step returns the best way from the centre along one axis, at a price.
func (s Space) step(i int, weight, price float64) float64 {
	var step float64
	if s.Ball.Norm == L2 && weight != 0 {
		step = -weight / (2 * price)
	} else if math.Abs(weight) > price {
		step = math.Copysign(math.MaxFloat64, -weight)
	}
	return clamp(step, s.Low[i]-s.Ball.Centre[i], s.High[i]-s.Ball.Centre[i])
}
