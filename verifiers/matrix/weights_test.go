package matrix

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomWeights(random *rand.Rand, rows, columns int, density float64) *Weights {
	w, first := new(Weights), random.IntN(5)
	for range rows {
		for column := range columns {
			if random.Float64() < density*density {
				w.Append(int32(first+column), float64(random.IntN(19)-9))
			}
		}
		w.EndRow()
	}
	w.Pack()
	return w
}

func TestProductsFollowTheRows(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		w := randomWeights(random, 1+random.IntN(20), 1+random.IntN(600), random.Float64())
		var below, above, back Panel
		below.Zero(w.To, 4)
		above.Zero(w.Rows, 4)
		back.Zero(w.To, 4)
		for i := range w.To {
			below.Row(i)[1] = float64(random.IntN(9))
		}
		w.Forward(above, below, Signed)
		last := w.Rows - 1
		w.Backward(back, above, []int32{int32(last)}, Signed)
		sum, want := 0.0, make([]float64, w.To)
		for column, weight := range w.Row(last) {
			sum += weight * below.Row(column)[1]
			want[column] += weight * above.Row(last)[1]
		}
		if sum != above.Row(last)[1] || !slices.Equal(want, back.Lane(1, make([]float64, w.To))) {
			t.Fatalf("seed %d: the product is wrong", seed)
		}
	}
}

func TestPackKeepsRepeatedColumnsApart(t *testing.T) {
	var w Weights
	w.Append(0, 1e20)
	w.Append(0, 1)
	w.EndRow()
	if w.Pack(); len(w.Values) != 2 {
		t.Errorf("the weights are %v", w.Values)
	}
}
