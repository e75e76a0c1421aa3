package bounds

import (
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"nbcheck/verifiers"
	"nbcheck/verifiers/network"
	"nbcheck/verifiers/network/specimen"
)

var networks = flag.Uint64("networks", 240, "how many random networks to try")

func never() bool { return false }

func domains() map[string]Domain {
	all := map[string]Domain{
		"merged": &Merged{Size: 3}, "lipschitz": Product{new(Intervals), new(Lipschitz)},
		"slopes": Product{new(Intervals), &Slopes{Steps: 8}}, "joint": Product{new(Intervals), &Joint{Backward: Backward{Stop: never}}},
		"partial": Product{new(Intervals), &Backward{Depth: 1}}, "intervals": new(Intervals),
		"product": Product{&Merged{Size: 2}, new(Intervals), new(Forward), &Backward{Relaxation: Parallel}, &Slopes{Steps: 3}},
	}
	for name, relaxation := range map[string]Relaxation{"least area": LeastArea, "parallel": Parallel, "flat": Flat} {
		all["forward, "+name] = &Forward{Relaxation: relaxation}
		all["backward, "+name] = Product{new(Intervals), &Backward{Relaxation: relaxation}}
	}
	return all
}

func randomCase(seed uint64) (*rand.Rand, *network.Network, verifiers.Space) {
	random := rand.New(rand.NewPCG(seed, 0))
	net := specimen.Random(random, specimen.Kind{Inputs: 1 + random.IntN(6), Width: 12, Smooth: seed%4 == 1, Wild: seed%4 == 2})
	return random, net, specimen.Space(random, net.Inputs, verifiers.Norm(seed%3))
}

func holds(s *State, neuron int, value *big.Rat) bool {
	return specimen.IsBelow(s.Low[neuron], value) && specimen.IsBelow(-s.High[neuron], new(big.Rat).Neg(value))
}

// Each domain serves all networks in turn, and then a part of each space, as it does in a search.
func TestEveryDomainHoldsTheExactValues(t *testing.T) {
	all := domains()
	for seed := range *networks {
		random, net, space := randomCase(seed)
		part := space
		part.Low = specimen.Point(random, space)
		var exact [2][][]*big.Rat
		for range 6 {
			exact[0] = append(exact[0], specimen.Exact(net, specimen.Point(random, space)))
			if x := specimen.Point(random, part); part.Contains(x) {
				exact[1] = append(exact[1], specimen.Exact(net, x))
			}
		}
		for name, domain := range all {
			states := [2]*State{NewState(net, space), new(State)}
			states[0].Bound(domain)
			states[1].Enter(states[0], part.Low, part.High)
			states[1].Bound(domain)
			for i, s := range states {
				for _, values := range exact[i] {
					for neuron, value := range values {
						if !holds(s, neuron, value) || math.IsInf(s.Low[neuron], 0) && seed%4 != 2 {
							t.Fatalf("seed %d, %s: neuron %d is %s, and bounded by [%g, %g]", seed, name, neuron, value.FloatString(20), s.Low[neuron], s.High[neuron])
						}
					}
				}
			}
		}
	}
}

func TestAReducedNetworkHoldsTheExactValues(t *testing.T) {
	var reduced Reduced
	var d Backward
	for seed := range *networks {
		random, net, space := randomCase(seed)
		s := NewState(net, space)
		s.Bound(Product{new(Intervals), &d})
		d.Reduce(s, network.Span(0, net.Inputs), &reduced)
		x := specimen.Point(random, space)
		var point State
		point.Enter(&reduced.State, x, x)
		for i := net.Inputs; i < len(point.Low); i++ {
			point.Low[i], point.High[i] = math.Inf(-1), math.Inf(1)
		}
		point.Bound(new(Intervals))
		exact := specimen.Exact(net, x)
		for i, origin := range reduced.Origin {
			if !holds(&point, i, exact[origin]) || point.High[i]-point.Low[i] > 1e-6 && seed%4 != 2 {
				t.Fatalf("seed %d: neuron %d is %s, and bounded by [%g, %g]", seed, origin, exact[origin].FloatString(20), point.Low[i], point.High[i])
			}
		}
	}
}

func expect(t *testing.T, name string, s *State, neuron int32, low, high float64) {
	t.Helper()
	if math.Abs(s.Low[neuron]-low)+math.Abs(s.High[neuron]-high) > 1e-9 {
		t.Errorf("%s gives [%g, %g], and not [%g, %g]", name, s.Low[neuron], s.High[neuron], low, high)
	}
}

func square(low, high float64) verifiers.Space {
	return verifiers.Space{Low: []float64{low, low}, High: []float64{high, high}}
}

// The networks of the next two tests are from C. Urban's lectures Formal Methods for Machine Learning Pipelines.
func TestBackSubstitutionOfTheLectures(t *testing.T) {
	net := specimen.Dense(
		[][]float64{{1, 1, 4}, {0.5, 0.5, 3}}, [][]float64{{2, 3, 0}, {1, -1, 0}},
		[][]float64{{1, -1, -14}, {0.5, -1.5, -8}}, [][]float64{{0.5, -2, 1}, {0, 1, 0}})
	x40, x41 := net.Outputs[0], net.Outputs[1]
	s := NewState(net, square(0, 1))
	s.Bound(Product{new(Intervals), new(Backward)})
	expect(t, "DeepPoly", s, x40, 2, 5)
	expect(t, "DeepPoly", s, x41, 0, 1)

	s.Bound(&Backward{Depth: 4}) // the stable neurons too
	for depth, want := range [][2]float64{{0, 5}, {2, 5.5}, {1, 5}, {2, 5}} {
		s.Low[x40], s.High[x40] = math.Inf(-1), math.Inf(1)
		if depth == 0 {
			s.Bound(new(Intervals))
		} else {
			s.Bound(&Backward{Depth: depth})
		}
		expect(t, "partial back-substitution", s, x40, want[0], want[1])
	}
}

func TestBoundsInTheInputsOfTheLectures(t *testing.T) {
	mix := [][]float64{{1, 1, 0}, {1, -1, 0}}
	net := specimen.Dense(mix, mix, [][]float64{{1, 1, 1}})
	for high, domain := range map[float64]Domain{7: new(Intervals), 6: new(Forward), 5.5: new(Backward)} {
		s := NewState(net, square(-1, 1))
		s.Bound(Product{new(Intervals), domain})
		expect(t, "the domain", s, net.Outputs[0], 1, high)
	}
}

func TestJointConstraintsBeatTheChords(t *testing.T) {
	net := specimen.Dense([][]float64{{1, 1, 0}, {1, -1, 0}}, [][]float64{{1, 1, 0}})
	for high, domain := range map[float64]Domain{3: &Slopes{Steps: 20}, 2: &Joint{Backward: Backward{Stop: never}}} {
		s := NewState(net, square(-1, 1))
		s.Bound(Product{new(Intervals), domain})
		expect(t, "the domain", s, net.Outputs[0], 0, high)
	}
}

func TestFinerDomainsAreTighterOnTheWhole(t *testing.T) {
	widths := map[string]float64{}
	for seed := range uint64(40) {
		net := specimen.Random(rand.New(rand.NewPCG(seed, 1)), specimen.Kind{Inputs: 2, Width: 12})
		for name, domain := range domains() {
			s := NewState(net, square(-1, 1))
			s.Bound(domain)
			widths[name] += math.Log1p(s.High[net.Outputs[0]] - s.Low[net.Outputs[0]])
		}
	}
	for _, order := range [][]string{
		{"merged", "intervals", "backward, flat", "backward, parallel", "slopes"},
		{"intervals", "partial", "backward, least area", "joint"}, {"intervals", "forward, flat", "forward, parallel"},
	} {
		if !slices.IsSortedFunc(order, func(a, b string) int { return int(math.Copysign(1, widths[b]-widths[a]+1e-6)) }) {
			t.Errorf("%q is not from loose to tight: %v", order, widths)
		}
	}
}

func TestAStoppedDomainSubstitutesNothing(t *testing.T) {
	net := specimen.Dense([][]float64{{1, 1, 0}, {1, -1, 0}}, [][]float64{{1, 1, 0}})
	s, d := NewState(net, square(-1, 1)), &Slopes{Steps: 20}
	s.Bound(Product{new(Intervals), d})
	work := d.reach.work
	d.Stop = func() bool { return true }
	if d.Ascend(s, 1); d.Reduce(s, network.Span(0, 2), new(Reduced)) || d.reach.work != work {
		t.Errorf("it goes on for %d multiplications", d.reach.work-work)
	}
}
