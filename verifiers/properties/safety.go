package properties

import (
	"context"
	"math"

	"nbcheck/verifiers"
)

func untried() verifiers.Answer {
	return verifiers.Answer{Verdict: verifiers.Unknown, Proved: math.Inf(-1), Reached: math.Inf(1)}
}

// retry decides a query, and keeps what an earlier try knew of its margin.
func (c *Checker) retry(ctx context.Context, query verifiers.Query, jobs int, known *verifiers.Answer) (decided bool) {
	answer := c.Model.Decide(ctx, query, jobs)
	answer.Proved, answer.Reached = max(answer.Proved, known.Proved), min(answer.Reached, known.Reached)
	*known = answer
	return answer.Verdict != verifiers.Unknown
}

// Safety holds if all queries do.
func (c *Checker) Safety(ctx context.Context, queries []verifiers.Query) verifiers.Answer {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answers := make([]verifiers.Answer, len(queries))
	for i := range answers {
		answers[i] = untried()
	}
	c.schedule(ctx, len(queries), func(ctx context.Context, i, jobs int) bool {
		decided := c.retry(ctx, queries[i], jobs, &answers[i])
		if answers[i].Verdict == verifiers.Violated {
			cancel()
		}
		return decided
	})
	return Together(answers)
}

// Together returns the answer to whether all of some queries hold.
func Together(answers []verifiers.Answer) verifiers.Answer {
	all := verifiers.Answer{Verdict: verifiers.Holds, Reached: math.Inf(1)}
	for _, answer := range answers {
		switch answer.Verdict {
		case verifiers.Violated:
			return answer
		case verifiers.Unknown:
			all = verifiers.Answer{Verdict: verifiers.Unknown, Proved: min(all.Proved, answer.Proved), Reached: min(all.Reached, answer.Reached)}
		}
	}
	return all
}
