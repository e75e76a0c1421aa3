package lp

import (
	"math"
	"slices"
)

// Set is a convex set within the bounds of the first columns.
type Set interface {
	// Least returns a lower bound on weights·x over the set, and leaves in x about where that is reached.
	Least(weights, x []float64) float64
}

// body brings a Set into a program by column generation. The columns that it confines stay at an anchor, and further
// ones each take a share of the way from there to a point of the set. So each solution lies in the set, and the proof
// alone needs all of it.
type body struct {
	set            Set
	anchor, lowest []float64
	ways           [][]float64
	column, row    int // of the first way, and of the sum of their shares
}

// Ways is how many columns a convex set adds.
const Ways = 96

// NewWithin is like New, with as many of the first columns as the anchor has confined to a set that holds it.
func NewWithin(set Set, anchor, low, high []float64, rows int) *Program {
	p := New(slices.Concat(low, make([]float64, Ways)), slices.Concat(high, slices.Repeat([]float64{1}, Ways)), rows+1)
	p.body = &body{set: set, anchor: anchor, lowest: make([]float64, len(anchor)), ways: make([][]float64, Ways), column: len(low), row: rows}
	p.SetRow(rows, append(make([]float64, len(low)), slices.Repeat([]float64{1}, Ways)...))
	p.Bound(p.Row(rows), math.Inf(-1), 1)
	for j, x := range anchor {
		p.Bound(j, x, x)
	}
	return p
}

// Point fills in the values of the first columns.
func (p *Program) Point(x []float64) {
	for j := range x {
		x[j] = p.Value(j)
	}
	for k := 0; p.body != nil && k < Ways; k++ {
		if share := p.Value(p.body.column + k); share != 0 {
			for j, step := range p.body.ways[k] {
				x[j] += share * step
			}
		}
	}
}

// isCloseEnough reports whether a solution is as good as its proof, or is clearly below enough.
func (p *Program) isCloseEnough(gap, enough float64) bool {
	cost := p.Row(p.rows)
	return !(gap > feasible*p.unit[cost]) || gap < 2*(enough-p.Value(cost))
}

// extend adds the way to the point that the last proof has found, in the place of the least useful one.
func (p *Program) extend() bool {
	b, chosen, dearest := p.body, -1, math.Inf(-1)
	for k, way := range b.ways {
		price := p.Price(b.column + k)
		if way == nil {
			price = math.MaxFloat64
		}
		if p.isTight(b.column+k) && price > dearest {
			chosen, dearest = k, price
		}
	}
	if chosen < 0 {
		return false
	}
	if b.ways[chosen] == nil {
		b.ways[chosen] = make([]float64, len(b.anchor))
	}
	way, change, column := b.ways[chosen], b.lowest, b.column+chosen
	for j := range way {
		step := b.lowest[j] - b.anchor[j]
		way[j], change[j] = step, (step-way[j])/p.unit[j]
	}
	p.move(int(^p.place[column]), 0)
	for i := range p.rows + 1 { // the confined columns keep their places in the tableau, and this one changes by a sum of theirs
		if i != b.row {
			p.weights.Row(i)[column] = dot(way, p.weights.Row(i))
		}
		p.tableau.Row(i)[^p.place[column]] += dot(change, p.tableau.Row(i))
	}
	return true
}

func dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}
