package lp

import (
	"math"
)

// The tolerances are in the tableau's units, in which each variable ranges over about 1.
const (
	feasible     = 1e-9
	leastPivot   = 1e-9
	negligible   = 1e-12 // a reduced cost
	agreeing     = 1e-6  // between the tableau and the proof
	maxRounds    = 1000  // of new columns
	maxAge       = 20    // pivots for each row and column, after which the tableau is made anew
	pivotsForRow = 50    // at most, in one solve
)

// candidate is a column that can bring a row nearer to its bound.
type candidate struct {
	column       int32
	ratio, pivot float64
}

// ending is how a solve has ended.
type ending uint8

const (
	optimal ending = iota // or far enough
	infeasible
	troubled // by rounding, or stopped
)

// Minimize returns a proved lower bound on the cost, which is +Inf if no point is feasible. It is the minimum, unless it
// passes enough first, numbers overflow, or stop says so. Within a convex set, it may also end once it cannot pass enough.
func (p *Program) Minimize(enough float64, stop func() bool) float64 {
	for _, bounds := range p.bounds {
		if bounds.low > bounds.high {
			return math.Inf(1)
		}
	}
	if p.age > maxAge*(p.rows+p.columns) {
		p.restart()
	}
	best, restarted := math.Inf(-1), false
	for range maxRounds {
		bound, end := p.solve(enough, stop)
		if bound > best {
			best = bound
		}
		switch gap := p.Value(p.Row(p.rows)) - best; {
		case best > enough || stop():
			return best
		case end != troubled && p.body != nil:
			if end == optimal && p.isCloseEnough(gap, enough) || !p.extend() {
				return best
			}
		case restarted || end == optimal && gap < agreeing*p.unit[p.Row(p.rows)]:
			return best
		default:
			p.restart()
			restarted = true
		}
	}
	return best
}

func (p *Program) solve(enough float64, stop func() bool) (bound float64, end ending) {
	p.settle()
	for i := range p.reference {
		p.reference[i] = 1
	}
	cost, tried := p.Row(p.rows), false
	for range pivotsForRow * (p.rows + 1) {
		if !tried && p.Value(cost) > enough+feasible*p.unit[cost] {
			if bound, tried = p.provedCost(), true; bound > enough {
				return bound, optimal
			}
		}
		row, excess := p.leaving()
		if row < 0 {
			return p.provedCost(), optimal
		}
		column := p.entering(row, excess)
		if column < 0 && p.provedEmpty(row, excess) {
			return math.Inf(1), infeasible
		}
		if column < 0 {
			return math.Inf(-1), infeasible
		}
		if p.pivot(row, column, excess > 0); stop() {
			break
		}
	}
	return p.provedCost(), troubled
}

func (p *Program) ends(v int32) (low, high float64) {
	return p.bounds[v].low / p.unit[v], p.bounds[v].high / p.unit[v]
}

// settle puts each variable outside the basis at the bound that its reduced cost asks for.
func (p *Program) settle() {
	costs := p.tableau.Row(p.rows)
	for column, v := range p.other {
		low, high := p.ends(v)
		if costs[column] < -negligible || costs[column] <= negligible && p.value[v]-low > high-p.value[v] {
			low = high
		}
		p.move(column, low)
	}
}

// move gives a variable outside the basis a new value, and the basic ones follow.
func (p *Program) move(column int, to float64) {
	step := to - p.value[p.other[column]]
	if p.value[p.other[column]] = to; step == 0 {
		return
	}
	for i, v := range p.basic {
		p.value[v] += step * p.tableau.Data[i*p.tableau.Lanes+column]
	}
}

// leaving returns the row that is furthest beyond a bound, and by how much it is above; or -1.
func (p *Program) leaving() (row int, excess float64) {
	row, worst := -1, 0.0
	for i, v := range p.basic[:p.rows] {
		value, beyond := p.value[v]*p.unit[v], 0.0
		if value < p.bounds[v].low {
			beyond = (value - p.bounds[v].low) / p.unit[v]
		} else if value > p.bounds[v].high {
			beyond = (value - p.bounds[v].high) / p.unit[v]
		}
		if beyond*beyond > worst*p.reference[i] && math.Abs(beyond) > feasible {
			row, excess, worst = i, beyond, beyond*beyond/p.reference[i]
		}
	}
	return row, excess
}

// entering returns the column to pivot on, or -1 if the row cannot reach its bound. Columns that are cheaper, but too
// short to do it alone, go to their other bound on the way.
func (p *Program) entering(row int, excess float64) int {
	pivots, costs := p.tableau.Row(row), p.tableau.Row(p.rows)
	queue := p.candidates[:0]
	for column, v := range p.other {
		gain := -math.Copysign(1, excess) * pivots[column]
		bounds, cost := p.bounds[v], costs[column]
		if 2*p.value[v]*p.unit[v] > bounds.low+bounds.high {
			gain, cost = -gain, -cost
		}
		if gain > leastPivot && bounds.low < bounds.high {
			queue = append(queue, candidate{int32(column), max(cost, 0) / gain, gain})
		}
	}
	p.candidates = queue
	for i := len(queue)/2 - 1; i >= 0; i-- {
		siftDown(queue, i)
	}
	left, largest := math.Abs(excess), 0.0
	for ; left > feasible; queue = queue[:len(queue)-1] { // the passed ones gather behind the heap
		if len(queue) == 0 {
			return -1
		}
		low, high := p.ends(p.other[queue[0].column])
		left, largest = left-queue[0].pivot*(high-low), max(largest, queue[0].pivot)
		queue[0], queue[len(queue)-1] = queue[len(queue)-1], queue[0]
		siftDown(queue[:len(queue)-1], 0)
	}
	passed := p.candidates[len(queue):]
	for passed[0].pivot < largest/100 { // a shorter step is better than a pivot that magnifies errors
		passed = passed[1:]
	}
	for _, c := range passed[1:] {
		v := p.other[c.column]
		low, high := p.ends(v)
		if 2*p.value[v] < low+high {
			low = high
		}
		p.move(int(c.column), low)
	}
	return int(passed[0].column)
}

func siftDown(heap []candidate, i int) {
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(heap[i]) {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}

func (c candidate) before(d candidate) bool {
	return c.ratio < d.ratio || c.ratio == d.ratio && c.pivot > d.pivot
}

// pivot exchanges the variables of a row and a column. The row's goes to its upper or lower bound.
func (p *Program) pivot(row, column int, upper bool) {
	leaving, entering, own := p.basic[row], p.other[column], p.tableau.Row(row)
	target, high := p.ends(leaving)
	if upper {
		target = high
	}
	inverse := 1 / own[column]
	step, reference := (target-p.value[leaving])*inverse, min(p.reference[row]*inverse*inverse, 1e30)
	for j := range own {
		own[j] *= -inverse
	}
	own[column] = inverse
	p.indices, p.factors = p.indices[:0], p.factors[:0]
	for i, v := range p.basic {
		if entry := &p.tableau.Data[i*p.tableau.Lanes+column]; i != row && *entry != 0 {
			p.value[v] += step * *entry
			if i < p.rows && *entry**entry*reference > p.reference[i] {
				p.reference[i] = *entry * *entry * reference
			}
			p.indices, p.factors, *entry = append(p.indices, int32(i)), append(p.factors, *entry), 0
		}
	}
	p.tableau.Scatter(p.indices, p.factors, own)
	p.value[entering], p.value[leaving], p.reference[row] = p.value[entering]+step, target, max(reference, 1)
	p.basic[row], p.other[column], p.place[entering], p.place[leaving] = entering, leaving, int32(row), ^int32(column)
	p.age++
	p.Pivots++
}
