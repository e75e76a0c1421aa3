package leakage

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/lattices"
)

// kinship says whether two sets of rows have any in common.
type kinship uint8

const (
	unknown  kinship = iota
	meant            // not known, but the code picks them from one table as two parts
	disjoint         // proved to have none
	cloned           // disjoint, but for copies made before they were divided
	rotated          // parts from different rounds of one split
	shared           // they have some
)

// relation is a kinship, with the step of the second set at which the two part ways, if there is one.
type relation struct {
	kinship
	at *rows
}

// heldOut reports whether the second set is kept apart from the first, as test rows are.
func (r relation) heldOut() bool {
	return r.kinship == meant || r.kinship == disjoint || r.kinship == cloned
}

// covers reports whether each row of y is certain to be in x.
func (a *analysis) covers(x, y *rows) bool {
	if x == y {
		return true
	}
	if x.root == y.root {
		fromX, fromY := diverge(x, y)
		if fromX == nil || keepsAll(x, fromX, fromY) {
			return true
		}
		return fromY != nil && fromX == x && sameAxis(fromX, fromY) && x.side == 0 && fromY.side == 0 && fromY.span.Leq(x.span)
	}
	key := [2]*rows{x, y}
	covered, known := a.covering[key]
	if !known {
		a.covering[key] = false // until it is settled, as in relate
		covered = x.root.step == united && keepsAll(x, x.root, nil) && slices.ContainsFunc(x.root.members, func(m *rows) bool { return a.covers(m, y) }) ||
			y.root.step == united && !slices.ContainsFunc(y.root.members, func(m *rows) bool { return !a.covers(x, m) })
		a.covering[key] = covered
	}
	return covered
}

// keepsAll reports whether no step from first down to r loses a row. other is the step that they are compared with.
func keepsAll(r, first, other *rows) bool {
	for ; ; r = r.parent {
		table := r.step == member && (other == nil || other.step != member)
		if r.step > copied && !table {
			return false
		}
		if r == first {
			return true
		}
	}
}

// sameAxis reports whether two steps from one parent divide it by the same thing.
func sameAxis(x, y *rows) bool {
	return x.step == y.step && x.key == y.key && (x.step == sliced || x.step == masked)
}

func (a *analysis) relate(x, y *rows) relation {
	key := [2]*rows{x, y}
	r, known := a.relations[key]
	if !known {
		a.relations[key] = r // a union that a loop builds can be among its own members
		switch {
		case a.covers(x, y) || a.covers(y, x):
			r.kinship = shared
		case x.root == y.root:
			r = a.relateSiblings(x, y)
		default:
			r = a.relateRoots(x, y)
		}
		a.relations[key] = r
	}
	return r
}

func (a *analysis) relateRoots(x, y *rows) relation {
	union, other := x, y
	if y.root.step == united && (x.root.step != united || y.root.node.ID > x.root.node.ID) {
		union, other = y, x
	}
	if union.root.step != united {
		p, q := x.root, y.root
		if p.step == invented || q.step == invented || p.step == loaded && q.step == loaded && p.node.Constant.Text != q.node.Constant.Text {
			return relation{kinship: disjoint}
		}
		if q.node.ID > p.node.ID {
			p, y = q, x
		}
		if p.step == foreign && len(p.members) == 1 && a.relate(p.members[0], y).kinship == disjoint {
			return relation{kinship: disjoint}
		}
		return relation{}
	}
	result := relation{kinship: disjoint}
	for i, m := range union.root.members {
		r := a.relate(m, other)
		if union == y {
			r = a.relate(other, m)
		}
		switch {
		case r.kinship == shared && reaches(union, i):
			return r
		case r.kinship == shared || !r.heldOut():
			result.kinship = unknown
		case result.kinship == disjoint:
			result = r
		}
	}
	if result.kinship == unknown && spreadOf(union, union.root) == deliberate {
		return relation{meant, y}
	}
	return result
}

// reaches reports whether r, which is picked from a union, is sure to have rows of one of its members.
func reaches(r *rows, member int) bool {
	first := childToward(r.root, r)
	if first == nil || spreadOf(r, first) <= random {
		return true
	}
	atEdge := member == 0 && first.span.Low == lattices.Whole.Low || member == len(r.root.members)-1 && first.span.High == lattices.Whole.High
	return first.step == sliced && atEdge && spreadBelow(r, first) <= random
}

func (a *analysis) relateSiblings(x, y *rows) relation {
	fromX, fromY := diverge(x, y)
	for _, pair := range [][3]*rows{{x, fromX, y}, {y, fromY, x}} {
		for r := pair[0]; r != pair[1].parent; r = r.parent {
			if r.step == excluded && len(r.members) > 0 && a.covers(r.members[0], pair[2]) {
				return divided(r)
			}
		}
	}
	if separates(fromX, fromY) {
		return divided(fromY)
	}
	spreadX, spreadY := spreadOf(x, fromX), spreadOf(y, fromY)
	switch {
	case fromX.step == part && fromY.step == part && fromX.key < 0 && fromX.node.Place == fromY.node.Place:
		if fromX.node.Traits.Has(library.Incremental) { // each round's training rows come before all later test rows
			return relation{meant, fromY}
		}
		return relation{rotated, fromY}
	case sameAxis(fromX, fromY) && fromX.key != byLabel && fromX.side+fromY.side == 0 && fromX.span.Intersects(fromY.span) &&
		max(spreadBelow(x, fromX), spreadBelow(y, fromY)) <= random:
		return relation{shared, fromY}
	case min(spreadX, spreadY) <= random && max(spreadX, spreadY) <= deliberate && !x.few() && !y.few():
		if r, independent := independence(x, fromX, y, fromY); !independent {
			return r
		}
		return relation{shared, fromY}
	case fromX.step == member && fromY.step == member:
		return relation{}
	case isChoice(x, fromX) && isChoice(y, fromY):
		return relation{meant, fromY}
	}
	return relation{}
}

func childToward(from, r *rows) *rows {
	child, _ := diverge(r, from)
	return child
}

// separates reports whether two steps from one parent are certain to pick different rows of it.
func separates(x, y *rows) bool {
	switch {
	case x.step == part && y.step == part:
		return x.key == y.key
	case !sameAxis(x, y):
		return false
	case x.side == y.side:
		return x.side == 0 && x.span.Disjoint(y.span)
	case x.side == 0:
		return x.span.Leq(y.span)
	}
	return y.span.Leq(x.span)
}

// divided returns the relation of two sides of a division.
func divided(at *rows) relation {
	switch {
	case at.parent.copies == nil:
		return relation{disjoint, at}
	case at.step == excluded && at.parent.copies.Op != library.Oversample: // dropping a label drops all its copies
	case at.parent.copied && shuffledBy(at, at.root) != nil:
		return relation{cloned, at}
	}
	return relation{meant, at}
}

// shuffledBy returns the step that makes the division at r a random one, looking no higher than top, or nil.
func shuffledBy(r, top *rows) *rows {
	if r.random {
		return r
	}
	if r.step != sliced && r.step != part {
		return nil
	}
	for up := r.parent; up != nil && up.depth > top.depth; up = up.parent {
		if up.random || up.step == reordered && up.node.Op == library.Reorder {
			if up.random {
				return up
			}
			break // sorted again
		}
	}
	return nil
}

// spread says how evenly a path of steps draws from the rows above it.
type spread uint8

const (
	whole      spread = iota // it keeps nearly all
	random                   // it keeps a random sample
	deliberate               // it keeps a known stretch or class
	arbitrary
)

func spreadOf(r, first *rows) (s spread) {
	for ; ; r = r.parent {
		switch {
		case r.step <= trimmed:
		case r.random:
			s = max(s, random)
		case r.step <= excluded && !r.steered:
			s = max(s, deliberate)
		default:
			return arbitrary
		}
		if r == first {
			return s
		}
	}
}

// spreadBelow returns the spread of the steps that follow top.
func spreadBelow(r, top *rows) spread {
	if r == top {
		return whole
	}
	return spreadOf(r, childToward(top, r))
}

// isChoice reports whether the user chose the rows on the path from first to r.
func isChoice(r, first *rows) bool {
	for ; r != first.parent; r = r.parent {
		if drawn <= r.step && r.step <= picked {
			return true
		}
	}
	return false
}

// independence reports whether the draws on two paths have nothing to do with each other, and else how they relate.
func independence(x, fromX, y, fromY *rows) (relation, bool) {
	for p := x; p != fromX.parent; p = p.parent {
		for q := y; q != fromY.parent; q = q.parent {
			switch {
			case p.step == part && q.step == part && p.node.Place == q.node.Place && p.seed == 0:
				return relation{rotated, q}, false
			case p.step == part && q.step == part && p.seed != 0 && p.seed == q.seed,
				p.node == q.node,
				p.step == trimmed && q.step == masked, p.step == masked && q.step == trimmed: // as dropna and isnull
				return relation{meant, q}, false
			}
		}
	}
	return relation{}, true
}
