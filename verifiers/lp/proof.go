package lp

import (
	"math"

	"nbcheck/verifiers"
)

// provedCost bounds the cost by the prices of the rows.
func (p *Program) provedCost() float64 {
	p.indices, p.factors = append(p.indices[:0], int32(p.rows)), append(p.factors[:0], 1)
	for i := range p.rows {
		p.subtract(i, p.Price(p.Row(i)))
	}
	return p.certify()
}

// provedEmpty checks that a row of the tableau cannot reach its bound.
func (p *Program) provedEmpty(row int, excess float64) bool {
	sign := math.Copysign(1, excess)
	p.indices, p.factors = p.indices[:0], p.factors[:0]
	for i := range p.rows {
		if v := p.Row(i); p.isTight(v) {
			p.subtract(i, sign*p.tableau.Row(row)[^p.place[v]]/p.unit[v])
		} else if int(p.place[v]) == row {
			p.subtract(i, -sign/p.unit[v])
		}
	}
	return p.certify() > 0
}

func (p *Program) subtract(row int, price float64) {
	if price != 0 && (p.body == nil || row != p.body.row) {
		p.indices, p.factors = append(p.indices, int32(row)), append(p.factors, -price)
	}
}

// certify returns a lower bound on the cost from the multipliers in indices and factors, whatever they are. Without the
// cost among them, it bounds zero.
func (p *Program) certify() float64 {
	clear(p.combined)
	p.weights.Gather(p.indices, p.factors, p.combined)
	var bound, magnitude float64
	first, end := 0, p.columns
	if p.body != nil {
		first, end = len(p.body.anchor), p.body.column
		bound = p.body.set.Least(p.combined[:first], p.body.lowest)
		magnitude = math.Abs(bound)
	}
	for j := first; j < end; j++ {
		bound += p.bounds[j].least(p.combined[j])
	}
	for k, i := range p.indices {
		row := p.Row(int(i))
		if int(i) < p.rows {
			bound += p.bounds[row].least(-p.factors[k])
		}
		magnitude += math.Abs(p.factors[k]) * (p.bounds[row].magnitude() + p.magnitudes[i])
	}
	return bound - verifiers.Roundoff(p.columns+2*len(p.indices))*magnitude - verifiers.Underflow
}
