package properties

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"nbcheck/verifiers"
	"nbcheck/verifiers/network"
	"nbcheck/verifiers/network/specimen"
	"nbcheck/verifiers/prover"
	"nbcheck/verifiers/search"
)

func checker(net *network.Network) *Checker {
	return &Checker{Model: prover.Prover{Network: net, Method: prover.Methods[0], Progress: new(search.Progress)}, Jobs: 2}
}

func anywhere(norm verifiers.Norm) Neighbourhood {
	return Neighbourhood{norm, math.Inf(-1), math.Inf(1)}
}

// plane has class 0 where 3x + 4y is below 12, by way of ReLUs. Further inputs do nothing.
func plane(inputs int) *network.Network {
	row := func(x, y float64) []float64 { return append([]float64{x, y}, make([]float64, inputs-1)...) }
	return specimen.Dense([][]float64{row(1, 0), row(-1, 0), row(0, 1), row(0, -1)}, [][]float64{{0, 0, 0, 0, 12}, {3, -3, 4, -4, 0}})
}

func TestTheDistanceToAPlane(t *testing.T) {
	for _, inputs := range []int{2, 30} {
		c, rows := checker(plane(inputs)), [][]float64{make([]float64, inputs)}
		for norm, want := range map[verifiers.Norm]float64{verifiers.LInf: 12.0 / 7, verifiers.L1: 3, verifiers.L2: 2.4} {
			m := c.Nearest(t.Context(), rows, anywhere(norm), 1e-4)[0]
			if !m.Tight || m.Proved > want || m.Attained < want-1e-12 || m.Attained-m.Proved > 1e-4*m.Attained {
				t.Errorf("norm %d: the distance is %g, and not %+v", norm, want, m)
			}
			for distance, verdict := range map[float64]verifiers.Verdict{0: verifiers.Holds, want * 0.9999: verifiers.Holds, want * 1.0001: verifiers.Violated} {
				if got := c.Stability(t.Context(), rows, anywhere(norm), distance)[0].Verdict; got != verdict {
					t.Errorf("norm %d, distance %g: %s", norm, distance, got)
				}
			}
		}
	}
}

func TestClippingAndTies(t *testing.T) {
	c := checker(plane(2))
	minima := c.Nearest(t.Context(), [][]float64{{0, 0}}, Neighbourhood{verifiers.L2, -1, 1}, 1e-3)
	if m := minima[0]; !math.IsInf(m.Proved, 1) || m.Witness != nil || !m.Tight {
		t.Errorf("within the clip there is no other class, but it gives %+v", m)
	}
	if m := c.Nearest(t.Context(), [][]float64{{4, 0}}, anywhere(verifiers.LInf), 1e-3)[0]; m.Attained != 0 || !m.Tight {
		t.Errorf("a row on the border gives %+v", m)
	}
	if got := c.Stability(t.Context(), [][]float64{{1.5, 1}}, anywhere(verifiers.LInf), 0.5)[0].Verdict; got != verifiers.Violated {
		t.Errorf("a tie in a corner is %s", got)
	}
}

func TestRangesHoldAllSamplesAndAreTight(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		net := specimen.Random(random, specimen.Kind{Inputs: 1 + random.IntN(4), Width: 8, Smooth: seed%2 == 0})
		space := specimen.Space(random, net.Inputs, verifiers.LInf)
		ranges := checker(net).Ranges(t.Context(), []verifiers.Query{{Space: space, Cases: []verifiers.Case{nil}}}, 1e-3)
		for range 100 {
			for i, y := range net.Predict(specimen.Point(random, space))[0].Output {
				if r := ranges[i]; y < r.Low.Proved || -y < r.High.Proved || !r.Low.Tight || !r.High.Tight {
					t.Fatalf("seed %d: output %d is %g, and its range %+v", seed, i, y, r)
				}
			}
		}
	}
}

func TestNothingIsClaimedWithoutTime(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	c, rows := checker(plane(2)), [][]float64{{0, 0}}
	if got := c.Stability(ctx, rows, anywhere(verifiers.LInf), 0.1)[0].Verdict; got != verifiers.Unknown {
		t.Errorf("stability is %s", got)
	}
	if m := c.Nearest(ctx, rows, anywhere(verifiers.LInf), 0.1)[0]; m.Tight || m.Proved != 0 {
		t.Errorf("the distance is %+v", m)
	}
}

// The margin of such a query can be that of a condition on the inputs, which says nothing of the output.
func TestARangeUnderConditionsOnTheInputs(t *testing.T) {
	onALine := func(sign float64) verifiers.Condition {
		return verifiers.Condition{Terms: []verifiers.Term{{Index: 0, Weight: sign}, {Index: 1, Weight: -sign}}, Constant: -sign*0.3 - 1e-9}
	}
	queries := []verifiers.Query{{
		Space: verifiers.Space{Low: []float64{0, 0}, High: []float64{1, 1}},
		Cases: []verifiers.Case{{onALine(1), onALine(-1)}},
	}}
	for _, method := range prover.Methods {
		c := Checker{Model: prover.Prover{Network: plane(2), Method: method, Progress: new(search.Progress)}, Jobs: 1}
		if r := c.Ranges(t.Context(), queries, 0.1)[1]; r.Low.Proved > 0.9 || -r.High.Proved < 5.8 {
			t.Errorf("the range is [0.9, 5.8], and %s proves [%g, %g]", method.Name, r.Low.Proved, -r.High.Proved)
		} else if method.Name == "auto" && (!r.Low.Tight || !r.High.Tight) {
			t.Errorf("the range is not tight: %+v", r)
		}
	}
}
