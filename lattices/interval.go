package lattices

// Bound is an unknown number, named by Symbol, plus Offset.
type Bound struct{ Symbol, Offset int }

// The symbols of the least and the greatest position. Any other symbol lies between them.
const (
	Start = 0
	End   = -1
)

// Leq reports whether b is certain to be at most c.
func (b Bound) Leq(c Bound) bool {
	if b.Symbol == c.Symbol {
		return b.Offset <= c.Offset
	}
	return b == Bound{Symbol: Start} || c == Bound{Symbol: End}
}

// Interval is the positions from Low up to, but without, High.
type Interval struct{ Low, High Bound }

// Whole is the interval of all positions.
var Whole = Interval{Bound{Symbol: Start}, Bound{Symbol: End}}

// Leq reports whether i is certain to lie within j.
func (i Interval) Leq(j Interval) bool { return j.Low.Leq(i.Low) && i.High.Leq(j.High) }

// Join returns the least interval that is certain to hold i and j.
func (i Interval) Join(j Interval) Interval {
	hull := Whole
	for _, pair := range [][2]Interval{{i, j}, {j, i}} {
		if pair[0].Low.Leq(pair[1].Low) {
			hull.Low = pair[0].Low
		}
		if pair[0].High.Leq(pair[1].High) {
			hull.High = pair[1].High
		}
	}
	return hull
}

// Disjoint reports whether i and j are certain to share no position.
func (i Interval) Disjoint(j Interval) bool { return i.High.Leq(j.Low) || j.High.Leq(i.Low) }

// Intersects reports whether i and j are certain to share a position, given that neither is empty.
func (i Interval) Intersects(j Interval) bool { return i.beginsIn(j) || j.beginsIn(i) }

func (i Interval) beginsIn(j Interval) bool {
	return i.Low == j.Low || j.Low.Leq(i.Low) && i.Low != j.High && i.Low.Leq(j.High)
}
