// Package prover decides queries about a network, by attacks, bounds, and strategies of the one search.
//
// The splitting methods are complete for piecewise linear networks, but for a margin within rounding of zero.
package prover

import (
	"context"
	"math"
	"slices"
	"time"

	"nbcheck/verifiers"
	"nbcheck/verifiers/attack"
	"nbcheck/verifiers/bounds"
	"nbcheck/verifiers/network"
	"nbcheck/verifiers/search"
)

// memory is what the workers on all queries may take together.
const memory = 512 << 20

// Prover is a network as a verifiers.Model.
type Prover struct {
	*network.Network
	Method   Method
	Progress *search.Progress
}

// Sizes implements verifiers.Model.
func (p Prover) Sizes() verifiers.Sizes {
	program := min(bounds.ProgramBytes(p.Inputs, p.Size()-p.Inputs, 0), bounds.MaxProgramBytes)
	atOnce := memory / (program*3/2 + workerBytes(p.Network))
	return verifiers.Sizes{Inputs: p.Inputs, Outputs: len(p.Outputs), Scores: len(p.Scores), AtOnce: max(atOnce, 1)}
}

// workerBytes estimates what a worker that splits inputs takes.
func workerBytes(net *network.Network) int {
	size := net.Size()
	states, panels, forms := min(16*maxDepth*size, 32<<20), 1300*size, 16*min(size*(net.Inputs+4), 1<<23)
	reduced := 27 * min(net.Cost(), 1<<20) // each is at most 0.7 of the one before
	return 1<<20 + states + panels + forms + reduced
}

// run is the work on one query.
type run struct {
	hunter
	method   Method
	progress *search.Progress
	region   search.Region // the whole query
	deepPoly bounds.Slopes // has prepared root
}

// Decide implements verifiers.Model.
func (p Prover) Decide(ctx context.Context, query verifiers.Query, jobs int) verifiers.Answer {
	if len(query.Cases) == 0 {
		return verifiers.Answer{Verdict: verifiers.Holds}
	}
	return p.newRun(ctx, query).decide(ctx, jobs)
}

func (p Prover) newRun(ctx context.Context, query verifiers.Query) *run {
	problem := newProblem(p.Network, query)
	return &run{
		hunter: problem.hunter(func() bool { return ctx.Err() != nil }), method: p.Method, progress: p.Progress,
		region: search.Region{Cases: network.Span(0, len(problem.cases)), Bound: math.Inf(-1)},
	}
}

func (r *run) decide(ctx context.Context, jobs int) verifiers.Answer {
	var searches []*search.Search
	if !r.try(r.root, r.region.Cases, attack.Effort{Lanes: 8, Samples: 1, Steps: 5}) {
		searches = r.start()
	}
	answer := verifiers.Answer{Verdict: verifiers.Unknown, Proved: r.region.Bound}
	switch {
	case r.witness != nil:
		return verifiers.Answer{Verdict: verifiers.Violated, Witness: r.witness}
	case len(r.region.Cases) == 0:
		return verifiers.Answer{Verdict: verifiers.Holds}
	case len(searches) > 0:
		answer = inTurns(ctx, searches, jobs, r.region.Bound)
	}
	answer.Reached = r.reached
	return answer
}

func (r *run) start() []*search.Search {
	if r.method.domain != nil && !r.staysOpen(r.method.domain(r.stop)) || r.method.plan == nil {
		return nil
	}
	return r.method.plan(r)
}

// staysOpen bounds the whole query, and then attacks it. It reports whether neither has decided it.
func (r *run) staysOpen(domain bounds.Domain) bool {
	r.root.Bound(domain)
	return r.leavesOpen(r.root, &r.region) && !r.try(r.root, r.region.Cases, effortFor(r.root))
}

// inTurns runs searches of one query, each for a while, until one decides it. They improve on a proved margin.
func inTurns(ctx context.Context, searches []*search.Search, jobs int, proved float64) verifiers.Answer {
	for turn := 20 * time.Millisecond; len(searches) > 0 && ctx.Err() == nil; turn = min(turn*3/2, time.Minute) {
		for _, s := range searches {
			if len(searches) == 1 {
				turn = math.MaxInt64 / 3
			}
			during, cancel := context.WithTimeout(ctx, turn)
			answer := s.Run(during, jobs)
			if cancel(); answer.Verdict != verifiers.Unknown {
				return answer
			}
			proved = max(proved, answer.Proved)
		}
		searches = slices.DeleteFunc(searches, (*search.Search).IsOver)
	}
	return verifiers.Answer{Verdict: verifiers.Unknown, Proved: proved}
}
