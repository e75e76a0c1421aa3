package prover

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"nbcheck/verifiers"
	"nbcheck/verifiers/network/specimen"
	"nbcheck/verifiers/search"
)

// oddSpace has any size from a point to beyond what is bounded, and any number of fixed inputs.
func oddSpace(random *rand.Rand, inputs int) verifiers.Space {
	radii := []float64{0, 1e-300, 1e-170, 1e-16, 1e-3, 1, 1, 1, 1e9, 1e99, 1e160, 1e308}
	centre := specimen.Space(random, inputs, verifiers.LInf).Low
	space := verifiers.Around(centre, radii[random.IntN(len(radii))], verifiers.Norm(random.IntN(3)), math.Inf(-1), math.Inf(1))
	for _, i := range random.Perm(inputs)[:random.IntN(inputs+1)] {
		space.Low[i] = centre[i] + min(space.High[i]-centre[i], 1)*random.Float64()/float64(2*inputs)
		space.High[i] = space.Low[i]
	}
	return space
}

// oddCases may be empty, constant, strict, or about the inputs alone. The last is met at x, with little to spare.
func oddCases(random *rand.Rand, x, y []float64) []verifiers.Case {
	cases := make([]verifiers.Case, 1+random.IntN(3)*random.IntN(15))
	for k := range cases {
		for range random.IntN(3)*random.IntN(20) + random.IntN(2) {
			condition, size := verifiers.Condition{Strict: random.IntN(2) == 0}, 1e-9
			for range random.IntN(3) {
				side := verifiers.Side(random.IntN(2))
				values := [][]float64{x, y}[side]
				term := verifiers.Term{Of: side, Index: random.IntN(len(values)), Weight: random.NormFloat64()}
				condition.Terms = append(condition.Terms, term)
				condition.Constant, size = condition.Constant-term.Weight*values[term.Index], size+math.Abs(term.Weight*values[term.Index])
			}
			if condition.Constant -= 1e-9 * size; k < len(cases)-1 {
				condition.Constant += random.Float64() * size
			}
			cases[k] = append(cases[k], condition)
		}
	}
	return cases
}

func TestOddQueriesGetNoFalseAnswer(t *testing.T) {
	for seed := range *networks {
		random := rand.New(rand.NewPCG(seed, 2))
		net := specimen.Random(random, specimen.Kind{Inputs: 1 + random.IntN(3)*random.IntN(10), Width: 6, Smooth: seed%3 == 1})
		if seed%8 == 0 {
			net = specimen.Dense([][]float64{slices.Repeat([]float64{1}, net.Inputs+1)})
		}
		space := oddSpace(random, net.Inputs)
		x := specimen.Point(random, space)
		if !space.Contains(x) {
			continue
		}
		query := verifiers.Query{Space: space, Cases: oddCases(random, x, net.Predict(x)[0].Output)}
		for _, method := range Methods {
			if method.Name == "attack" { // slow, and it bounds as intervals does
				continue
			}
			if provesBlindly(net, query, method) {
				t.Errorf("seed %d: %s says that it holds", seed, method.Name)
			}
			answer := decide(net, query, method, 20)
			if answer.Witness != nil && !space.Contains(answer.Witness) || math.IsNaN(answer.Proved) || math.IsNaN(answer.Reached) {
				t.Errorf("seed %d: %s gives %+v", seed, method.Name, answer)
			}
		}
	}
}

// Wherever the work is cut short, what it leaves behind must prove nothing false.
func TestAStopAtAnyPointIsSound(t *testing.T) {
	for seed := range *networks / 10 {
		random := rand.New(rand.NewPCG(seed, 3))
		net := specimen.Random(random, specimen.Kind{Inputs: 3, Width: 12})
		space := specimen.Space(random, net.Inputs, verifiers.LInf)
		limit := net.Predict(specimen.Point(random, space))[0].Output[0] + 1e-9
		query := verifiers.Query{Space: space, Cases: []verifiers.Case{{atMost(0, limit-9)}, {atMost(0, limit)}}}
		for _, method := range Methods {
			for calls := range 40 {
				stop := func() bool { calls--; return calls < 0 }
				r := blindRun(t.Context(), net, query, method)
				r.stop = stop
				for _, s := range r.start() {
					strategy := s.Strategy
					s.Strategy = func(func() bool) search.Strategy { return untilStopped{strategy(stop), stop} }
					if s.Run(t.Context(), 1).Verdict == verifiers.Holds {
						r.region.Cases = nil
					}
				}
				if len(r.region.Cases) == 0 {
					t.Fatalf("seed %d: %s says that it holds", seed, method.Name)
				}
			}
		}
	}
}

type untilStopped struct {
	search.Strategy
	stop func() bool
}

func (u untilStopped) Visit(region *search.Region, depth int, halves *[2]search.Region) search.Outcome {
	if u.stop() {
		return search.Later
	}
	return u.Strategy.Visit(region, depth, halves)
}

func TestALongConjunctionTakesLittleMemory(t *testing.T) {
	const conditions = 3000
	net := specimen.Dense([][]float64{{1, 0}, {1, 0}}, [][]float64{{1, -1, 0}})
	query := verifiers.Query{Space: verifiers.Space{Low: []float64{-1}, High: []float64{1}}, Cases: []verifiers.Case{nil}}
	for i := range conditions {
		query.Cases[0] = append(query.Cases[0], atMost(0, conditions-1.01-float64(i))) // only the last cannot be met
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	verdict := decide(net, query, Methods[0], 100).Verdict
	runtime.ReadMemStats(&after)
	if bytes := after.TotalAlloc - before.TotalAlloc; verdict != verifiers.Holds || bytes > 8*conditions*conditions/2 {
		t.Errorf("it is %s, after %d bytes", verdict, bytes)
	}
}
