package layout

import (
	"cmp"
	"slices"
)

const sweeps = 8

// untangle orders and spaces each layer by where its neighbours are, sweeping down and up in turn.
func untangle(layers [][]*slot) {
	above, below := func(s *slot) []*slot { return s.above }, func(s *slot) []*slot { return s.below }
	for range sweeps {
		for _, layer := range layers {
			settle(layer, above)
		}
		for _, layer := range slices.Backward(layers) {
			settle(layer, below)
		}
	}
	for _, layer := range layers {
		settle(layer, above)
	}
}

// settle moves each slot as near to the mean of its neighbours as the others in its layer allow.
func settle(layer []*slot, neighbours func(*slot) []*slot) {
	for _, s := range layer {
		if others := neighbours(s); len(others) > 0 {
			s.x = 0
			for _, other := range others {
				s.x += other.x / float64(len(others))
			}
		}
	}
	slices.SortStableFunc(layer, func(a, b *slot) int { return cmp.Compare(a.x, b.x) })

	// Slots that would overlap are pooled into a run, which is shifted as one by the mean of their wishes.
	type run struct {
		count  int
		wishes float64
	}
	shift := func(r run) float64 { return r.wishes / float64(r.count) }
	var runs []run
	packed := 0.0
	for _, s := range layer {
		wish := s.x
		s.x, packed = packed+s.width/2, packed+s.width+gap
		r := run{1, wish - s.x}
		for last := len(runs) - 1; last >= 0 && shift(runs[last]) > shift(r); last-- {
			r, runs = run{r.count + runs[last].count, r.wishes + runs[last].wishes}, runs[:last]
		}
		runs = append(runs, r)
	}
	for _, r := range runs {
		for _, s := range layer[:r.count] {
			s.x += shift(r)
		}
		layer = layer[r.count:]
	}
}
