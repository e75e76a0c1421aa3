package prover

import (
	"context"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"nbcheck/verifiers"
	"nbcheck/verifiers/bounds"
	"nbcheck/verifiers/network"
	"nbcheck/verifiers/network/specimen"
	"nbcheck/verifiers/search"
)

var networks = flag.Uint64("networks", 60, "how many random networks to try")

func atMost(output int, limit float64) verifiers.Condition {
	return verifiers.Condition{Terms: []verifiers.Term{{Of: verifiers.Output, Index: output, Weight: 1}}, Constant: -limit}
}

func decide(net *network.Network, query verifiers.Query, method Method, regions int64) verifiers.Answer {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	return Prover{net, limited(method, regions, cancel), new(search.Progress)}.Decide(ctx, query, 2)
}

func limited(method Method, regions int64, cancel func()) Method {
	if plan := method.plan; plan != nil {
		method.plan = func(r *run) []*search.Search {
			searches := plan(r)
			for _, s := range searches {
				strategy := s.Strategy
				s.Strategy = func(stop func() bool) search.Strategy { return counted{strategy(stop), r.progress, regions, cancel} }
			}
			return searches
		}
	}
	return method
}

// counted ends a search after some regions, so that tests need no clock.
type counted struct {
	search.Strategy
	progress *search.Progress
	regions  int64
	cancel   func()
}

func (c counted) Visit(region *search.Region, depth int, halves *[2]search.Region) search.Outcome {
	if c.progress.Visits.Load() > c.regions {
		c.cancel()
	}
	return c.Strategy.Visit(region, depth, halves)
}

// edge finds by bisection a limit at which some cases are only just met, and the input that meets them.
func edge(net *network.Network, query func(limit float64) verifiers.Query, steps int) (limit float64, witness []float64) {
	low, high := -1e3, 1e3
	for range steps {
		if answer := decide(net, query((low+high)/2), Methods[0], 300); answer.Verdict == verifiers.Violated {
			high, witness = (low+high)/2, answer.Witness
		} else {
			low = (low + high) / 2
		}
	}
	return high, witness
}

func TestCompleteMethodsAgree(t *testing.T) {
	decided := map[string]int{}
	for seed := range *networks {
		random := rand.New(rand.NewPCG(seed, 0))
		net := specimen.Random(random, specimen.Kind{Inputs: 1 + random.IntN(3), Width: 8})
		space := specimen.Space(random, net.Inputs, verifiers.Norm(seed%3))
		query := func(limit float64) verifiers.Query {
			return verifiers.Query{Space: space, Cases: []verifiers.Case{{atMost(0, limit), atMost(1, limit)}, {atMost(2, limit-1)}}}
		}
		limit, _ := edge(net, query, 20)
		for limit, want := range map[float64]verifiers.Verdict{limit + 0.01: verifiers.Violated, limit - 0.05: verifiers.Holds} {
			for _, method := range Methods {
				answer := decide(net, query(limit), method, 20_000)
				if answer.Verdict == want {
					decided[method.Name]++
				} else if answer.Verdict != verifiers.Unknown {
					t.Errorf("seed %d: %s says %s", seed, method.Name, answer.Verdict)
				}
				if answer.Witness != nil && !space.Contains(answer.Witness) {
					t.Errorf("seed %d: the witness of %s is outside the space", seed, method.Name)
				}
			}
		}
	}
	for _, method := range Methods[:slices.IndexFunc(Methods, func(m Method) bool { return m.Name == "attack" })] {
		// Those that only halve can need more regions than they are given.
		if missed := 2*int(*networks) - decided[method.Name]; missed > 0 && (method.domain == nil || missed > int(*networks)/10) {
			t.Errorf("%s leaves %d queries open", method.Name, missed)
		}
	}
}

// Each query here is violated by a hair, in real arithmetic. A witness would hide a false proof, so there are none.
func TestNothingHoldsThatAnExactValueViolates(t *testing.T) {
	for seed := range 2 * *networks {
		random := rand.New(rand.NewPCG(seed, 1))
		net := specimen.Random(random, specimen.Kind{Inputs: 1 + random.IntN(4), Width: 6, Smooth: seed%4 == 1, Wild: seed%2 == 0})
		space := specimen.Space(random, net.Inputs, verifiers.Norm(seed%3))
		query := func(limit float64) verifiers.Query {
			return verifiers.Query{Space: space, Cases: []verifiers.Case{{atMost(0, limit)}}}
		}
		_, x := edge(net, query, 44)
		if x == nil {
			x = specimen.Point(random, space)
		}
		_, limit := specimen.Enclose(specimen.Exact(net, x)[net.Outputs[0]])
		for _, method := range Methods {
			if provesBlindly(net, query(limit), method) {
				t.Errorf("seed %d: %s proves that %v gives more than %v", seed, method.Name, x, limit)
			}
		}
	}
}

// provesBlindly reports whether a method proves a query, with no point counting as a witness.
func provesBlindly(net *network.Network, query verifiers.Query, method Method) bool {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	return blindRun(ctx, net, query, limited(method, 150, cancel)).decide(ctx, 2).Verdict == verifiers.Holds
}

func blindRun(ctx context.Context, net *network.Network, query verifiers.Query, method Method) *run {
	r := Prover{net, method, new(search.Progress)}.newRun(ctx, query)
	r.High = slices.Repeat([]float64{math.NaN()}, net.Inputs) // the bounds have their own copy
	return r
}

func TestANarrowMarginIsDecided(t *testing.T) {
	// |x - 0.3| + |y - x|, which is 0 in one point that no halving hits.
	net := specimen.Dense([][]float64{{1, 0, -0.3}, {-1, 0, 0.3}, {-1, 1, 0}, {1, -1, 0}}, [][]float64{{1, 1, 1, 1, 0}})
	space := verifiers.Space{Low: []float64{-1, -1}, High: []float64{1, 1}}
	for _, method := range Methods[:4] {
		for limit, want := range map[float64]verifiers.Verdict{-1e-9: verifiers.Holds, 1e-9: verifiers.Violated} {
			if got := decide(net, verifiers.Query{Space: space, Cases: []verifiers.Case{{atMost(0, limit)}}}, method, 1000).Verdict; got != want {
				t.Errorf("at %g, %s says %s", limit, method.Name, got)
			}
		}
	}
}

func TestOverflowProvesNothing(t *testing.T) {
	for _, weight := range []float64{1e30, 1e90, 1e160, 1e300} {
		// The output is x, but for what is lost on the way.
		net := specimen.Dense([][]float64{{weight, 0}, {weight, 0}, {1, 2}}, [][]float64{{weight, 0, 0, 0}, {0, weight, 0, 0}, {0, 0, 1, 0}}, [][]float64{{1, -1, 1, -2}})
		query := verifiers.Query{Space: verifiers.Space{Low: []float64{-1}, High: []float64{1}}, Cases: []verifiers.Case{{atMost(0, -0.999)}}}
		for _, method := range Methods {
			if provesBlindly(net, query, method) {
				t.Errorf("with weights of %g, %s says that it holds", weight, method.Name)
			}
		}
	}
}

func TestAVisitAllocatesNothing(t *testing.T) {
	net := specimen.Random(rand.New(rand.NewPCG(3, 0)), specimen.Kind{Inputs: 4, Width: 40})
	space := verifiers.Around(make([]float64, 4), 1, verifiers.LInf, -1, 1)
	query := func(limit float64) verifiers.Query {
		return verifiers.Query{Space: space, Cases: []verifiers.Case{{atMost(0, limit)}}}
	}
	limit, _ := edge(net, query, 20)
	r := Prover{Network: net}.newRun(context.Background(), query(limit-0.01))
	r.root.Bound(bounds.Product{new(bounds.Intervals), &r.deepPoly.Backward})
	r.reduce()
	whole := &search.Region{Low: space.Low, High: space.High, Cases: []int32{0}}
	for _, strategy := range []search.Strategy{newClipper(r.hunter), newDecider(r.hunter, r.root, false)} {
		var region search.Region
		var halves, quarters [2]search.Region
		allocations := testing.AllocsPerRun(10, func() {
			if strategy.Visit(region.Set(whole), 0, &halves) != search.Split {
				t.Fatal("the region is not split")
			}
			strategy.Visit(&halves[0], 1, &quarters)
		})
		if allocations > 0 {
			t.Errorf("%T allocates %g times", strategy, allocations)
		}
	}
}
