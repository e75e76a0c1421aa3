package properties

import (
	"context"
	"math"

	"nbcheck/verifiers"
)

// Minimum encloses the least value of something over a space.
type Minimum struct {
	Proved   float64 // no input has less
	Attained float64 // by the witness; +Inf without one
	Witness  []float64
	Tight    bool // the two are within the tolerance
}

// goal is something to minimise by questions alone, as Sherlock does.
type goal struct {
	ask       func(limit float64) verifiers.Answer // whether some input has at most that value; a margin is the excess
	value     func(x []float64) float64
	tolerance func() float64
}

func (m *Minimum) try(g goal, limit float64) verifiers.Verdict {
	answer := g.ask(limit)
	switch answer.Verdict {
	case verifiers.Holds:
		m.Proved = max(m.Proved, limit)
	case verifiers.Unknown:
		if bound := limit + answer.Proved - verifiers.Roundoff(0)*(math.Abs(limit)-answer.Proved); bound > m.Proved {
			m.Proved = bound
		}
	case verifiers.Violated:
		if value := g.value(answer.Witness); value < m.Attained {
			m.Attained, m.Witness = value, answer.Witness
		}
	}
	return answer.Verdict
}

// narrow needs a witness to start from, and reports whether it has come within the tolerance. Witnesses tend to be
// nearly the best, so after a proof it aims close to the last one.
func (m *Minimum) narrow(ctx context.Context, g goal) bool {
	const patience = 3 // questions without an answer, such as one that hits the minimum itself
	share, reach := 0.5, max(math.Abs(m.Attained), 1)
	for misses := 0; misses < patience && ctx.Err() == nil && m.Attained-m.Proved > g.tolerance(); {
		step := max(share*(m.Attained-m.Proved), 0.9*g.tolerance())
		if math.IsInf(m.Proved, -1) {
			step, reach = reach, 4*reach
		}
		before := *m
		verdict := m.try(g, m.Attained-step)
		if share = 0.5; verdict == verifiers.Holds {
			share = 1.0 / 16
		}
		if verdict == verifiers.Unknown || m.Attained == before.Attained && m.Proved == before.Proved {
			misses, share = misses+1, 0.7
		}
	}
	m.Tight = m.Attained-m.Proved <= g.tolerance()
	return m.Tight
}
