// Package lp solves linear programs by the dual simplex method on a dense tableau.
//
// Each variable and each row has two finite bounds. Any basis is then dual feasible, with each variable at the right one
// of its bounds, so every solve starts from where the last one ended, whatever has changed in between.
//
// The pivots are never trusted. A result is worked out anew from their multipliers, with rounding accounted for.
package lp

import (
	"math"

	"nbcheck/verifiers"
	"nbcheck/verifiers/matrix"
)

// Program is a linear program with the state of its solver. Variables are numbered by their column, and then come the rows.
type Program struct {
	columns, rows int
	weights       matrix.Panel // of each row, and last of the cost
	magnitudes    []float64    // of the terms of each, together

	// These are for each variable, and last for the cost.
	outer, bounds []interval // what the columns allow, and what is asked for
	unit          []float64  // the tableau's
	value         []float64  // in that unit
	place         []int32    // its row of the tableau, or the complement of its column

	tableau           matrix.Panel // each basic variable, and last the cost, in terms of the others
	basic, other      []int32
	reference         []float64 // Devex weights of the rows
	body              *body     // nil unless the first columns are confined
	age, Pivots       int
	candidates        []candidate
	indices           []int32
	factors, combined []float64
}

type interval struct{ low, high float64 }

func (i interval) magnitude() float64 { return max(math.Abs(i.low), math.Abs(i.high)) }

// least returns the minimum of weight times a value in i.
func (i interval) least(weight float64) float64 { return min(weight*i.low, weight*i.high) }

// New returns a program whose rows and cost are zero. Later bounds on the columns must be within these.
func New(low, high []float64, rows int) *Program {
	columns, all := len(low), len(low)+rows+1
	p := &Program{
		columns: columns, rows: rows,
		outer: make([]interval, all), bounds: make([]interval, all), unit: make([]float64, all), value: make([]float64, all),
		place: make([]int32, all), basic: make([]int32, rows+1), other: make([]int32, columns), reference: make([]float64, rows),
		magnitudes: make([]float64, rows+1), combined: make([]float64, matrix.Padded(columns)),
	}
	p.weights.Zero(rows+1, columns)
	for v := range p.unit {
		p.unit[v] = 1
	}
	for j := range columns {
		p.outer[j] = interval{low[j], high[j]}
		p.bounds[j], p.unit[j] = p.outer[j], unitFor(high[j]-low[j])
	}
	p.restart()
	return p
}

func unitFor(size float64) float64 {
	if size > 1e-150 && size < 1e150 {
		return size
	}
	return 1
}

// restart makes the rows basic again, which sheds the errors of all pivots.
func (p *Program) restart() {
	p.tableau.Zero(p.rows+1, p.columns)
	for j := range p.other {
		p.other[j], p.place[j], p.value[j] = int32(j), ^int32(j), p.bounds[j].low/p.unit[j]
	}
	for i := range p.basic {
		p.basic[i], p.place[p.columns+i] = int32(p.columns+i), int32(i)
		p.express(i)
	}
	p.age = 0
}

// Row returns the variable that stands for a row.
func (p *Program) Row(i int) int { return p.columns + i }

// isTight reports whether a variable is held at one of its bounds.
func (p *Program) isTight(v int) bool { return p.place[v] < 0 }

// SetRow gives a row its weights, which may be fewer than the columns, and frees it of its bounds. With a convex set, it
// must come before the first solve.
func (p *Program) SetRow(i int, weights []float64) {
	row, v := p.weights.Row(i), p.Row(i)
	clear(row[copy(row, weights):])
	var reach interval
	var magnitude, squares float64
	for j, weight := range weights {
		reach.low, reach.high = reach.low+p.outer[j].least(weight), reach.high-p.outer[j].least(-weight)
		magnitude += math.Abs(weight) * p.outer[j].magnitude()
		squares += weight * p.unit[j] * weight * p.unit[j]
	}
	slack := verifiers.Roundoff(p.columns)*magnitude + verifiers.Underflow
	p.outer[v], p.magnitudes[i] = interval{reach.low - slack, reach.high + slack}, magnitude
	if p.bounds[v], p.unit[v] = p.outer[v], unitFor(math.Sqrt(squares)); p.isTight(v) {
		p.restart()
	}
	p.express(i)
}

// SetCost sets what is minimised.
func (p *Program) SetCost(weights []float64) { p.SetRow(p.rows, weights) }

// express writes a row, whose variable is basic, into the tableau.
func (p *Program) express(i int) {
	v := p.Row(i)
	row := p.tableau.Row(int(p.place[v]))
	clear(row)
	p.indices, p.factors, p.value[v] = p.indices[:0], p.factors[:0], 0
	for j, weight := range p.weights.Row(i)[:p.columns] {
		weight *= p.unit[j] / p.unit[v]
		if p.value[v] += weight * p.value[j]; p.isTight(j) {
			row[^p.place[j]] = weight
		} else if weight != 0 {
			p.indices, p.factors = append(p.indices, p.place[j]), append(p.factors, weight)
		}
	}
	p.tableau.Gather(p.indices, p.factors, row)
}

// Bound replaces the bounds of a variable. Either may be infinite.
func (p *Program) Bound(v int, low, high float64) {
	if p.bounds[v] = p.outer[v]; low > p.outer[v].low {
		p.bounds[v].low = low
	}
	if high < p.outer[v].high {
		p.bounds[v].high = high
	}
}

// Value returns a variable's value in the last solution, which is not proved to be anything.
func (p *Program) Value(v int) float64 { return p.value[v] * p.unit[v] }

// Price returns how fast the minimum rises with the bound that holds a variable.
func (p *Program) Price(v int) float64 {
	if !p.isTight(v) {
		return 0
	}
	return p.tableau.Row(p.rows)[^p.place[v]] * p.unit[p.Row(p.rows)] / p.unit[v]
}
