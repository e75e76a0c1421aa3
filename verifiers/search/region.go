package search

// Region is a part of a query that is still open. It is a plain value, which any worker can take up.
type Region struct {
	Low, High []float64 // empty unless inputs are split
	Signs     []Sign
	Cases     []int32 // those of the query that it may still meet
	Bound     float64 // on its margin, from below
	Depth     int     // it is that many halvings of the query
}

// Sign is a decision on the input of a ReLU.
type Sign struct {
	Neuron int32
	Sign   int8
}

// Set makes r a copy of another, in its own memory.
func (r *Region) Set(other *Region) *Region {
	r.Low, r.High = append(r.Low[:0], other.Low...), append(r.High[:0], other.High...)
	r.Signs, r.Cases = append(r.Signs[:0], other.Signs...), append(r.Cases[:0], other.Cases...)
	r.Bound, r.Depth = other.Bound, other.Depth
	return r
}

func (r *Region) bytes() int64 {
	return int64(128 + 16*len(r.Low) + 8*len(r.Signs) + 4*len(r.Cases))
}

// queue is a heap with the worst bound first.
type queue []*Region

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].Bound < q[j].Bound }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(region any)   { *q = append(*q, region.(*Region)) }

func (q *queue) Pop() any {
	last := len(*q) - 1
	region := (*q)[last]
	(*q)[last], *q = nil, (*q)[:last]
	return region
}
