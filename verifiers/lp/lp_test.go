package lp

import (
	"math"
	"math/rand/v2"
	"testing"

	"nbcheck/verifiers/network/specimen"
)

func never() bool { return false }

// problem keeps what a Program has been told.
type problem struct {
	rows      [][]float64 // the last is the cost
	low, high []float64   // of the columns, and then of the rows
}

func randomProblem(random *rand.Rand, size int) (*problem, *Program) {
	columns, rows, q := 1+random.IntN(size), 1+random.IntN(size), new(problem)
	for range columns {
		q.low, q.high = append(q.low, -float64(random.IntN(4))), append(q.high, float64(random.IntN(4)))
	}
	p := New(q.low, q.high, rows)
	for i := range rows + 1 {
		row := make([]float64, columns)
		for j := range row {
			row[j] = float64(random.IntN(7)-3) * float64(random.IntN(2)) // whole numbers make it degenerate
		}
		q.rows, q.low, q.high = append(q.rows, row), append(q.low, math.Inf(-1)), append(q.high, math.Inf(1))
		p.SetRow(i, row)
	}
	return q, p
}

// change moves some bounds of rows, and now and then the cost.
func (q *problem) change(random *rand.Rand, p *Program) {
	rows := len(q.rows) - 1
	for range 1 + random.IntN(rows) {
		v := p.Row(random.IntN(rows))
		if q.low[v], q.high[v] = float64(random.IntN(8)-6), math.Inf(1); random.IntN(2) == 0 {
			q.high[v] = q.low[v] + float64(random.IntN(12))
		}
		p.Bound(v, q.low[v], q.high[v])
	}
	if cost := q.rows[rows]; random.IntN(3) == 0 {
		cost[random.IntN(len(cost))] = random.NormFloat64()
		p.SetCost(cost)
	}
}

// A point that is feasible, and costs as much as the proved bound, shows both to be right.
func TestEachBoundIsAttained(t *testing.T) {
	solved, empty := 0, 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		q, p := randomProblem(random, 20)
		x := make([]float64, len(q.rows[0]))
		for range 10 {
			q.change(random, p)
			bound := p.Minimize(math.Inf(1), never)
			if math.IsInf(bound, 1) {
				empty++
				continue
			}
			p.Point(x)
			values := append([]float64{}, x...)
			for _, row := range q.rows {
				values = append(values, dot(x, row))
			}
			for v, value := range values {
				if value < q.low[v]-1e-6 || value > q.high[v]+1e-6 {
					t.Fatalf("seed %d: variable %d is %g, outside [%g, %g]", seed, v, value, q.low[v], q.high[v])
				}
			}
			if solved++; !(math.Abs(values[len(values)-1]-bound) < 1e-6) {
				t.Fatalf("seed %d: the cost is %g, and its bound %g", seed, values[len(values)-1], bound)
			}
		}
	}
	if solved < 500 || empty < 500 {
		t.Errorf("%d are solved and %d empty", solved, empty)
	}
}

// The rows leave little more than one corner of the box, so any rounding that is not allowed for cuts it off.
func TestNoBoundPassesAnExactCost(t *testing.T) {
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 1))
		corner, rows := specimen.Normal(random, 1+random.IntN(5)), 1+random.IntN(5)
		low, high := make([]float64, len(corner)), make([]float64, len(corner))
		for j, x := range corner {
			low[j], high[j] = min(x, x*random.Float64()), max(x, x*random.Float64())
		}
		p := New(low, high, rows)
		for i := range rows {
			row := specimen.Normal(random, len(corner))
			p.SetRow(i, row)
			least, most := specimen.Enclose(specimen.Dot(row, corner))
			p.Bound(p.Row(i), least, most)
		}
		cost := specimen.Normal(random, len(corner))
		p.SetCost(cost)
		if bound, exact := p.Minimize(math.Inf(1), never), specimen.Dot(cost, corner); !specimen.IsBelow(bound, exact) {
			t.Fatalf("seed %d: a point costs %s, and the bound is %v", seed, exact.FloatString(20), bound)
		}
	}
}

type disc struct{}

func (disc) Least(weights, x []float64) float64 {
	length := math.Hypot(weights[0], weights[1])
	x[0], x[1] = -weights[0]/max(length, 1e-300), -weights[1]/max(length, 1e-300)
	return -length
}

func TestColumnsCanBeConfinedToADisc(t *testing.T) {
	p := NewWithin(disc{}, []float64{0, 0}, []float64{-1, -1}, []float64{1, 1}, 1)
	p.SetRow(0, []float64{1, 0})
	p.SetCost([]float64{0, 1})
	for least, want := range map[float64]float64{-1: -1, 0.6: -0.8, 0.8: -0.6} {
		p.Bound(p.Row(0), least, math.Inf(1))
		if got := p.Minimize(want-1e-6, never); !(want-1e-6 < got && got <= want) {
			t.Errorf("with x at least %g, y is at least %g", least, got)
		}
	}
}
