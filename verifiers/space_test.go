package verifiers_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"nbcheck/verifiers"
)

func TestTheCornersAroundAPointAreWithinTheDistance(t *testing.T) {
	random := rand.New(rand.NewPCG(0, 0))
	for range 1000 {
		centre, radius := []float64{random.NormFloat64()}, math.Pow(10, 1-18*random.Float64())
		space := verifiers.Around(centre, radius, verifiers.LInf, math.Inf(-1), math.Inf(1))
		for _, corner := range [][]float64{space.Low, space.High} {
			if distance := verifiers.LInf.Distance(corner, centre); distance > radius || distance < radius-0x1p-51*(math.Abs(centre[0])+radius) {
				t.Fatalf("%v is %v from %v, and not %v", corner, distance, centre, radius)
			}
		}
	}
}
