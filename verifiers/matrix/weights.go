package matrix

import "math"

// Weights is a matrix that is zero outside the columns From up to To. It is dense in those, unless it has Starts.
type Weights struct {
	Rows, From, To int
	Values         []float64

	Starts  []int32 // of each row in Values and Columns, and their end
	Columns []int32
}

// Sign says whether a product takes the weights or their magnitudes.
type Sign bool

// The signs.
const (
	Signed   Sign = false
	Absolute Sign = true
)

// sparseCost is how many dense weights take the time of a sparse one.
const sparseCost = 6

// A product goes by so many terms, whose rows stay in the first cache, and by so many rows.
const (
	block = 128
	slab  = 128
)

var counting = func() (all [block]int32) {
	for i := range all {
		all[i] = int32(i)
	}
	return all
}()

// Append adds a weight to the last row of a sparse matrix.
func (w *Weights) Append(column int32, value float64) {
	if value != 0 {
		w.Columns, w.Values = append(w.Columns, column), append(w.Values, value)
	}
}

// EndRow ends a row of a sparse matrix.
func (w *Weights) EndRow() {
	if w.Rows++; w.Starts == nil {
		w.Starts = []int32{0}
	}
	w.Starts = append(w.Starts, int32(len(w.Values)))
}

// Pack finishes a sparse matrix, and makes it dense where that is faster and exact.
func (w *Weights) Pack() { w.PackWithin(math.MaxInt) }

// PackWithin is like Pack, but adds no more than so many zeros.
func (w *Weights) PackWithin(zeros int) {
	w.From, w.To = math.MaxInt, 0
	for _, column := range w.Columns {
		w.From, w.To = min(w.From, int(column)), max(w.To, int(column)+1)
	}
	w.From = min(w.From, w.To)
	width := w.To - w.From
	if w.Rows*width > sparseCost*len(w.Values) || w.Rows*width-len(w.Values) > zeros {
		return
	}
	dense := make([]float64, w.Rows*width)
	for row := range w.Rows {
		columns, values := w.sparseRow(row)
		for i, column := range columns {
			at := &dense[row*width+int(column)-w.From]
			if *at != 0 {
				return
			}
			*at = values[i]
		}
	}
	w.Values, w.Starts, w.Columns = dense, nil, nil
}

// Cost returns the time of a product, in dense weights.
func (w *Weights) Cost() int { return len(w.Values) + (sparseCost-1)*len(w.Columns) }

func (w *Weights) sparseRow(row int) ([]int32, []float64) {
	return w.Columns[w.Starts[row]:w.Starts[row+1]], w.Values[w.Starts[row]:w.Starts[row+1]]
}

// DenseRow returns a row of a dense matrix.
func (w *Weights) DenseRow(row int) []float64 { return w.Values[row*(w.To-w.From):][:w.To-w.From] }

// Row yields the columns and weights of a row. A column can come more than once.
func (w *Weights) Row(row int) func(yield func(int, float64) bool) {
	return func(yield func(int, float64) bool) {
		var columns []int32
		var values []float64
		if w.Starts == nil {
			values = w.DenseRow(row)
		} else {
			columns, values = w.sparseRow(row)
		}
		for i, value := range values {
			column := w.From + i
			if columns != nil {
				column = int(columns[i])
			}
			if !yield(column, value) {
				return
			}
		}
	}
}

// Mark sets to 1 the marks of the columns that Backward writes to.
func (w *Weights) Mark(marks []byte, live []int32) {
	if w.Starts == nil {
		for column := w.From; column < w.To; column++ {
			marks[column] = 1
		}
		return
	}
	for _, row := range live {
		for _, column := range w.Columns[w.Starts[row]:w.Starts[row+1]] {
			marks[column] = 1
		}
	}
}

// Forward adds w times src to dst, whose first row is that of w.
func (w *Weights) Forward(dst, src Panel, sign Sign) {
	if w.Starts != nil {
		for row := range w.Rows {
			columns, values := w.sparseRow(row)
			combine(dst.Row(row), src.Data[:w.To*src.Lanes], values, columns, 0, src.Lanes, src.Lanes, sign)
		}
		return
	}
	width := w.To - w.From
	for first := 0; first < width && w.Rows > 0; first += block {
		inSlabs(dst.Rows(0, w.Rows), w.Values[first:], src.Rows(w.From+first, w.To), counting[:min(block, width-first)], width, 1, sign)
	}
}

// inSlabs is product, for so few rows at a time that their weights stay in the second cache while all lanes pass.
func inSlabs(dst Panel, weights []float64, src Panel, live []int32, rowStep, liveStep int, sign Sign) {
	for size := slab * dst.Lanes; len(dst.Data) > size; dst.Data, weights = dst.Data[size:], weights[slab*rowStep:] {
		product(Panel{dst.Data[:size], dst.Lanes}, weights, src, live, rowStep, liveStep, sign)
	}
	product(dst, weights, src, live, rowStep, liveStep, sign)
}

// Backward adds the transpose of w times src to dst. Only the live rows of src count.
func (w *Weights) Backward(dst, src Panel, live []int32, sign Sign) {
	if w.Starts != nil {
		for _, row := range live {
			columns, values := w.sparseRow(int(row))
			combine(dst.Data[:w.To*dst.Lanes], src.Row(int(row)), values, columns, dst.Lanes, 0, dst.Lanes, sign)
		}
		return
	}
	for ; len(live) > 0 && w.To > w.From; live = live[min(block, len(live)):] {
		inSlabs(dst.Rows(w.From, w.To), w.Values, src.Rows(0, w.Rows), live[:min(block, len(live))], 1, w.To-w.From, sign)
	}
}
