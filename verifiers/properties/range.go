package properties

import (
	"context"
	"math"
	"slices"

	"nbcheck/verifiers"
)

// smallest stands for the size of a bound near zero, of which no share could be reached.
const smallest = 1e-3

// Range encloses an output. High is the minimum of its negation.
type Range struct{ Low, High Minimum }

// Ranges bounds each output over the inputs of some queries, whose conditions on outputs are left aside. A bound is tight
// within a share of its size, or of smallest.
func (c *Checker) Ranges(ctx context.Context, queries []verifiers.Query, tolerance float64) []Range {
	minima := slices.Repeat([]Minimum{{Proved: math.Inf(-1), Attained: math.Inf(1)}}, 2*c.Model.Sizes().Outputs)
	c.schedule(ctx, len(minima), func(ctx context.Context, i, jobs int) bool {
		m, term := &minima[i], verifiers.Term{Of: verifiers.Output, Index: i / 2, Weight: float64(1 - i%2*2)}
		goal := goal{
			tolerance: func() float64 { return tolerance * max(math.Abs(m.Attained), smallest) },
			value:     func(x []float64) float64 { return term.Weight * c.Model.Predict(x)[0].Output[term.Index] },
			ask: func(limit float64) verifiers.Answer {
				inner := Checker{Model: c.Model, Jobs: jobs}
				bounded := atMost(queries, term, limit)
				answer := inner.Safety(ctx, bounded)
				if slices.ContainsFunc(bounded, hasConjunction) {
					answer.Proved = math.Inf(-1) // it may be the margin of a condition on the inputs
				}
				return answer
			},
		}
		if m.Witness == nil {
			m.try(goal, math.Inf(1))
		}
		return m.Witness != nil && m.narrow(ctx, goal)
	})
	ranges := make([]Range, len(minima)/2)
	for i := range ranges {
		ranges[i] = Range{minima[2*i], minima[2*i+1]}
	}
	return ranges
}

func hasConjunction(query verifiers.Query) bool {
	return slices.ContainsFunc(query.Cases, func(c verifiers.Case) bool { return len(c) > 1 })
}

// atMost puts one condition in the place of all those on outputs, or none if the limit is +Inf.
func atMost(queries []verifiers.Query, term verifiers.Term, limit float64) []verifiers.Query {
	bounded, within := slices.Clone(queries), verifiers.Case{{Terms: []verifiers.Term{term}, Constant: -limit}}
	if math.IsInf(limit, 1) {
		within = nil
	}
	for i, query := range queries {
		bounded[i].Cases = nil
		for _, c := range query.Cases {
			if c = append(slices.DeleteFunc(slices.Clone(c), verifiers.Condition.ReadsModel), within...); len(c) == len(within) {
				bounded[i].Cases = []verifiers.Case{c} // it covers the others
				break
			}
			bounded[i].Cases = append(bounded[i].Cases, c)
		}
	}
	return bounded
}
