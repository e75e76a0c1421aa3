package properties

import (
	"context"
	"math"

	"nbcheck/verifiers"
)

// Neighbourhood says how far apart inputs are, and which there are.
type Neighbourhood struct {
	Norm      verifiers.Norm
	Low, High float64 // of each coordinate; they may be infinite
}

// Query asks whether an input within a distance of row gets another class than the given one, or a tie.
func (n Neighbourhood) Query(row []float64, distance float64, class, scores int) verifiers.Query {
	query := verifiers.Query{Space: verifiers.Around(row, distance, n.Norm, n.Low, n.High)}
	if scores == 1 {
		query.Cases = []verifiers.Case{{{Terms: []verifiers.Term{{Of: verifiers.Score, Weight: float64(2*class - 1)}}}}}
		return query
	}
	for other := range scores {
		if other != class {
			lead := []verifiers.Term{{Of: verifiers.Score, Index: class, Weight: 1}, {Of: verifiers.Score, Index: other, Weight: -1}}
			query.Cases = append(query.Cases, verifiers.Case{{Terms: lead}})
		}
	}
	return query
}

// Stability tells for each row whether it keeps the class that the model gives it.
func (c *Checker) Stability(ctx context.Context, rows [][]float64, within Neighbourhood, distance float64) []verifiers.Answer {
	answers, predictions := make([]verifiers.Answer, len(rows)), c.Model.Predict(rows...)
	for i := range answers {
		answers[i] = untried()
	}
	c.schedule(ctx, len(rows), func(ctx context.Context, i, jobs int) bool {
		return c.retry(ctx, within.Query(rows[i], distance, predictions[i].Class, c.Model.Sizes().Scores), jobs, &answers[i])
	})
	return answers
}

// farthest is how many times a row's own size the search for another class goes.
const farthest = 1e6

// Nearest bounds for each row the distance to an input of another class, or a tie, to within a share of that distance.
// Where there is none, both bounds are infinite.
func (c *Checker) Nearest(ctx context.Context, rows [][]float64, within Neighbourhood, tolerance float64) []Minimum {
	minima, predictions := make([]Minimum, len(rows)), c.Model.Predict(rows...)
	for i := range minima {
		minima[i].Attained = math.Inf(1)
	}
	c.schedule(ctx, len(rows), func(ctx context.Context, i, jobs int) bool {
		m, row := &minima[i], rows[i]
		size, whole := within.extent(row)
		goal := goal{
			tolerance: func() float64 { return tolerance * m.Attained },
			value:     func(x []float64) float64 { return within.Norm.Distance(x, row) },
			ask: func(distance float64) verifiers.Answer {
				answer := c.Model.Decide(ctx, within.Query(row, distance, predictions[i].Class, c.Model.Sizes().Scores), jobs)
				answer.Proved = math.Inf(-1) // a margin says nothing of a distance
				return answer
			},
		}
		for distance := 0.0; math.IsInf(m.Attained, 1); distance = max(4*distance, size/256) {
			if distance > farthest*size || ctx.Err() != nil {
				return false
			}
			if m.try(goal, distance); m.Proved >= whole {
				m.Proved, m.Tight = math.Inf(1), true
				return true
			}
		}
		return m.narrow(ctx, goal)
	})
	return minima
}

// extent returns a typical size of a row's values, and a distance from it that holds all inputs.
func (n Neighbourhood) extent(row []float64) (size, whole float64) {
	corner := make([]float64, len(row))
	for i, x := range row {
		if size, corner[i] = max(size, math.Abs(x)), n.Low; n.High-x > x-n.Low {
			corner[i] = n.High
		}
	}
	if size == 0 {
		size = 1
	}
	return size, n.Norm.Distance(corner, row) * (1 + 1e-9)
}
