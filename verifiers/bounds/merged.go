package bounds

import (
	"cmp"
	"math"
	"slices"

	"nbcheck/verifiers"
	"nbcheck/verifiers/network"
)

// Merged bounds an interval network: one in which groups of similar neurons are merged into one, and the weights
// between two groups into an interval. It is never tighter than Intervals. Neurons of a sparse or a last layer stay alone.
type Merged struct {
	Size int // of a group

	group []int32    // the first neuron of each neuron's group
	value []interval // of each neuron; the same within a group
}

// Tighten implements Domain.
func (d *Merged) Tighten(s *State, k int) {
	if k == 0 {
		d.group, d.value = network.Span(0, s.Net.Size()), d.value[:0]
	}
	below, layer := s.below(k), &s.Net.Layers[k]
	for i := below.Start; i < below.End; i++ {
		low, high := s.values(i, below.Activation)
		d.value = append(d.value, interval{low, high})
	}
	for i := below.Start; i < below.End; i++ { // another domain may have told the members apart
		d.value[d.group[i]] = d.value[d.group[i]].hull(d.value[i])
	}
	size := d.Size
	if k == len(s.Net.Layers)-1 || layer.Weights.Starts != nil {
		size = 1
	}
	for members := range slices.Chunk(d.bySimilarity(s, layer), size) {
		merged := d.bound(s, layer, members)
		for _, neuron := range members {
			d.group[neuron] = members[0]
			s.narrow(int(neuron), merged.low, merged.high)
		}
	}
}

func (i interval) hull(j interval) interval { return interval{min(i.low, j.low), max(i.high, j.high)} }

// bySimilarity sorts a layer by its values where all that it reads is in the middle of its range.
func (d *Merged) bySimilarity(s *State, layer *network.Layer) []int32 {
	typical := slices.Clone(s.Net.Bias[layer.Start:layer.End])
	for row := range typical {
		for column, weight := range layer.Weights.Row(row) {
			typical[row] += weight * (d.value[column].low + d.value[column].high) / 2
		}
	}
	return slices.SortedStableFunc(slices.Values(network.Span(layer.Start, layer.End)), func(a, b int32) int {
		return cmp.Compare(typical[int(a)-layer.Start], typical[int(b)-layer.Start])
	})
}

func (d *Merged) bound(s *State, layer *network.Layer, members []int32) interval {
	empty := interval{math.Inf(1), math.Inf(-1)}
	sum, weights := empty, map[int32]interval{}
	for _, neuron := range members {
		sum = sum.hull(interval{s.Net.Bias[neuron], s.Net.Bias[neuron]})
		for column, weight := range layer.Weights.Row(int(neuron) - layer.Start) {
			hull, seen := weights[d.group[column]]
			if !seen {
				hull = empty
			}
			weights[d.group[column]] = hull.hull(interval{weight, weight})
		}
	}
	magnitude := max(-sum.low, sum.high)
	for column := range layer.Weights.Row(int(members[0]) - layer.Start) {
		w, v := weights[d.group[column]], d.value[d.group[column]]
		low, high := min(w.low*v.low, w.low*v.high, w.high*v.low, w.high*v.high), max(w.low*v.low, w.low*v.high, w.high*v.low, w.high*v.high)
		sum, magnitude = interval{sum.low + low, sum.high + high}, magnitude+max(-low, high)
	}
	slack := s.rounding(magnitude) + verifiers.Underflow
	return interval{sum.low - slack, sum.high + slack}
}
