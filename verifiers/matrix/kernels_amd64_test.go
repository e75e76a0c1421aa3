//go:build !purego

package matrix

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// whole returns small whole numbers, on which both twins are exact.
func whole(random *rand.Rand, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = float64(random.IntN(19) - 9)
	}
	return values
}

func TestVectorsAgreeWithTheirTwins(t *testing.T) {
	if !hasVectors {
		t.Skip("the processor lacks AVX2")
	}
	defer func() { hasVectors = true }()
	for seed := range uint64(300) {
		var results [2][]float64
		for i := range results {
			hasVectors = i == 0
			random := rand.New(rand.NewPCG(seed, 0))
			w := randomWeights(random, 1+random.IntN(300), 1+random.IntN(300), random.Float64())
			lanes, sign := 4+4*random.IntN(10), Sign(seed%2 == 0)
			below, above := Panel{whole(random, w.To*lanes), lanes}, Panel{whole(random, w.Rows*lanes), lanes}
			w.Forward(above, below, sign)
			bands, constant := make([]Band, w.Rows), whole(random, lanes)
			var live []int32
			for row := range bands {
				v := whole(random, 5)
				if bands[row] = (Band{v[0], v[1], v[2], v[3]}); v[4] > 0 {
					live = append(live, int32(row))
				}
			}
			Relax(above, above, bands, constant)
			w.Backward(below, above, live, sign)
			results[i] = slices.Concat(below.Data, above.Data, constant)
		}
		if !slices.Equal(results[0], results[1]) {
			t.Fatalf("seed %d: the results differ", seed)
		}
	}
}

// BenchmarkBackward gives the speed of a product, and its share of the processor's peak in the same run.
func BenchmarkBackward(b *testing.B) {
	if !hasVectors {
		b.Skip("the processor lacks AVX2")
	}
	defer func() { hasVectors = true }()
	const rounds, lanes = 1 << 26, 48
	start := time.Now()
	peak(rounds)
	top := rounds * 12 * 8 / float64(time.Since(start))
	for _, hasVectors = range []bool{true, false} {
		for _, size := range []int{50, 256, 784} {
			b.Run(fmt.Sprintf("AVX2=%t/%d", hasVectors, size), func(b *testing.B) {
				random := rand.New(rand.NewPCG(1, 0))
				w, live := randomWeights(random, size, size, 1), make([]int32, size)
				for i := range live {
					live[i] = int32(i)
				}
				below, above := Panel{whole(random, w.To*lanes), lanes}, Panel{whole(random, size*lanes), lanes}
				for b.Loop() {
					w.Backward(below, above, live, Signed)
				}
				speed := float64(2*len(w.Values)*lanes*b.N) / float64(b.Elapsed())
				b.ReportMetric(speed, "GFLOP/s")
				b.ReportMetric(top, "peak-GFLOP/s")
			})
		}
	}
}
