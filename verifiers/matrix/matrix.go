// Package matrix holds the arithmetic that the verifiers spend their time in. Each kernel has a form for AVX2 with FMA,
// chosen at run time, and a portable twin. The two may round differently, and sum in any order.
package matrix

//go:generate go run -C generator . -pkg matrix -out ../kernels_amd64.s -stubs ../stubs_amd64.go

import "slices"

// Panel has a row for each neuron, and in it a lane for each of the points or forms that are worked on at once.
type Panel struct {
	Data  []float64
	Lanes int // a multiple of 4
}

// Padded rounds up to a whole number of vectors.
func Padded(lanes int) int { return (lanes + 3) &^ 3 }

// Resized returns a slice of length n, in the old memory if that will do. What it holds is not defined.
func Resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// Shape gives p a size, and leaves what it holds undefined.
func (p *Panel) Shape(rows, lanes int) {
	p.Lanes = Padded(lanes)
	p.Data = Resized(p.Data, rows*p.Lanes)
}

// Zero gives p a size, and fills it with zeros.
func (p *Panel) Zero(rows, lanes int) {
	p.Shape(rows, lanes)
	clear(p.Data)
}

// Row returns the lanes of one row.
func (p Panel) Row(i int) []float64 { return p.Data[i*p.Lanes:][:p.Lanes] }

// Rows returns a panel that shares the rows from one up to another.
func (p Panel) Rows(from, to int) Panel { return Panel{p.Data[from*p.Lanes : to*p.Lanes], p.Lanes} }

// Lane copies one lane of the first rows.
func (p Panel) Lane(lane int, into []float64) []float64 {
	for i := range into {
		into[i] = p.Data[i*p.Lanes+lane]
	}
	return into
}

// SetLane is the reverse of Lane.
func (p Panel) SetLane(lane int, values []float64) {
	for i, value := range values {
		p.Data[i*p.Lanes+lane] = value
	}
}

// Scatter adds to each listed row of p a multiple of one row.
func (p Panel) Scatter(rows []int32, weights, row []float64) {
	combine(p.Data, row, weights, rows, p.Lanes, 0, p.Lanes, false)
}

// Gather adds to one row a multiple of each listed row of p.
func (p Panel) Gather(rows []int32, weights, row []float64) {
	combine(row, p.Data, weights, rows, 0, p.Lanes, p.Lanes, false)
}

// Band is a line below and a line above a function.
type Band struct{ LowSlope, LowOffset, HighSlope, HighOffset float64 }

// Relax bounds from below, in each lane, the sum of src's rows times the functions that the bands enclose.
// It writes the slopes to dst, and adds the offsets to constant.
func Relax(dst, src Panel, bands []Band, constant []float64) {
	if size := len(bands) * src.Lanes; size > 0 {
		relax(dst.Data[:size], src.Data[:size], constant[:src.Lanes], bands)
	}
}
