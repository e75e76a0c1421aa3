package bounds

import (
	"bytes"
	"slices"

	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

// reach keeps track of the neurons that a substitution has given a weight. Through sparse layers, such as convolutions,
// those are few, and all others can be passed over. In a dense network, all count as reached.
type reach struct {
	sparse bool
	marks  []byte // 1 for each that is reached
	rows   []int32
	work   int // in dense multiplications
}

// restart gives a panel a size, and zeros. All of its memory is zero but for the rows that were last reached.
func (r *reach) restart(panel *matrix.Panel, net *network.Network, rows, lanes int) {
	size := len(panel.Data) / max(panel.Lanes, 1)
	for from, to := r.next(0, size); from < to; from, to = r.next(to, size) {
		clear(panel.Rows(from, to).Data)
	}
	panel.Shape(rows, lanes)
	if r.sparse = net.IsSparse(); r.sparse {
		r.marks = matrix.Resized(r.marks, rows)
		clear(r.marks)
	}
}

// next returns the first run of reached neurons from one up to another.
func (r *reach) next(from, end int) (start, stop int) {
	if !r.sparse {
		return from, end
	}
	skipped := bytes.IndexByte(r.marks[from:end], 1)
	if skipped < 0 {
		return end, end
	}
	if length := bytes.IndexByte(r.marks[from+skipped:end], 0); length >= 0 {
		end = from + skipped + length
	}
	return from + skipped, end
}

// among returns the reached ones of a layer's rows. It is overwritten by the next call.
func (r *reach) among(layer *network.Layer, rows []int32) []int32 {
	if !r.sparse {
		return rows
	}
	r.rows = r.rows[:0]
	for from, to := r.next(layer.Start, layer.End); from < to; from, to = r.next(to, layer.End) {
		first, _ := slices.BinarySearch(rows, int32(from-layer.Start))
		for rows = rows[first:]; len(rows) > 0 && int(rows[0]) < to-layer.Start; rows = rows[1:] {
			r.rows = append(r.rows, rows[0])
		}
	}
	return r.rows
}

// extend takes in what some rows read.
func (r *reach) extend(weights *matrix.Weights, rows []int32, lanes int) {
	r.work += lanes * weights.Cost() * len(rows) / weights.Rows
	if r.sparse && len(rows) > 0 {
		weights.Mark(r.marks, rows)
	}
}
