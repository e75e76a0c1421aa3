package verifiers_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"nbcheck/verifiers"
	"nbcheck/verifiers/network/specimen"
)

func TestLeastIsBelowAllPointsAndNearlyAttained(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		space := specimen.Space(random, 1+random.IntN(8), verifiers.L1+verifiers.Norm(seed%2))
		space.High = specimen.Point(random, space) // the centre may now be outside the box
		weights, lowest := make([]float64, len(space.Low)), make([]float64, len(space.Low))
		for i := range weights {
			weights[i] = float64(random.IntN(5) - 2)
		}
		value := func(x []float64) (sum float64) {
			for i := range x {
				sum += weights[i] * x[i]
			}
			return sum
		}
		least := space.Least(weights, lowest)
		if space.Project(lowest); space.IsEmpty() || !(math.Abs(value(lowest)-least) < 1e-3) {
			t.Fatalf("seed %d: the bound is %g, and its point gives %g", seed, least, value(lowest))
		}
		for range 50 {
			if x := specimen.Point(random, space); space.Contains(x) && value(x) < least {
				t.Fatalf("seed %d: the bound is %g, and a point gives %g", seed, least, value(x))
			}
		}
	}
}

func TestRoundingLosesNoPointOnTheBorderOfABall(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 1))
		x, weights := specimen.Normal(random, 8), specimen.Normal(random, 8)
		signs := make([]float64, len(x))
		for i := range x {
			signs[i] = math.Copysign(1, x[i])
		}
		_, radius := specimen.Enclose(specimen.Dot(signs, x))
		space := verifiers.Space{Low: x, High: x, Ball: &verifiers.Ball{Centre: make([]float64, len(x)), Radius: radius, Norm: verifiers.L1}}
		if least := space.Least(weights, slices.Clone(x)); space.IsEmpty() || !specimen.IsBelow(least, specimen.Dot(weights, x)) {
			t.Fatalf("seed %d: the point is lost, or below the bound %v", seed, least)
		}
	}
}
