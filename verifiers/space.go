package verifiers

import "math"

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

// Around returns the points within a distance of centre, of those whose coordinates lie from low to high.
func Around(centre []float64, radius float64, norm Norm, low, high float64) Space {
	space := Space{Low: make([]float64, len(centre)), High: make([]float64, len(centre))}
	for i, x := range centre {
		space.Low[i], space.High[i] = max(toward(x, -radius), low), min(toward(x, radius), high)
	}
	if norm != LInf && radius > 0 {
		space.Ball = &Ball{centre, radius, norm}
	}
	return space
}

// toward takes a step from x that rounding does not lengthen. Bounds leave room for what it may fall short by.
func toward(x, step float64) float64 {
	if math.Abs(x+step-x) > math.Abs(step) {
		return math.Nextafter(x+step, x)
	}
	return x + step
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

// Project moves x to a point of the space near it, or of the box if the ball misses that.
func (s Space) Project(x []float64) {
	if s.Ball != nil {
		s.pullIn(x)
		return
	}
	for i := range x {
		x[i] = clamp(x[i], s.Low[i], s.High[i])
	}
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
