package leakage

import (
	"nbcheck/analyses/dataflow"
	"nbcheck/lattices"
)

// step says how a set of rows comes from its parent.
type step uint8

const (
	loaded   step = iota // a root: the rows of a file
	invented             // a root: rows that are made up
	foreign              // a root: rows that could be any others
	united               // a root: the rows of all members

	reordered // all of them
	copied    // all of them, and copies
	member    // all of them if the parent is a table; any if it is a dict of tables
	trimmed   // nearly all
	drawn     // some at random
	part      // one side of a split
	sliced    // those at some positions
	masked    // those that pass a test
	excluded  // those that are not among some others
	picked    // those that the user listed, in a way that is not known
	single    // one
	some      // any
)

// selector identifies a set of rows. Equal selectors pick the same rows, in the same order.
type selector struct {
	parent *rows
	step   step
	key    int // what divides the parent: a split, or the subject of a test
	side   int // the part of the split; for a test, 1 if it is negated
	span   lattices.Interval
}

// rows is a set of rows, as a path of selections from a root. It is made once for each selector.
type rows struct {
	selector
	node    *dataflow.Node // the operation that picked them
	root    *rows
	depth   int
	size    int            // of a union: its members, and theirs
	members []*rows        // of a union; the rows that are excluded; or those that foreign rows sum up
	copies  *dataflow.Node // the operation that may have copied some of these rows
	copied  bool           // there are such copies for sure
	random  bool           // the step draws or shuffles at random
	seed    int            // what makes the draw repeatable; 0 for nothing
	steered bool           // the test uses other rows, so it can follow a random draw
}

// rowsOf returns the rows for a selector, and lets finish complete them when they are new.
func (a *analysis) rowsOf(s selector, n *dataflow.Node, finish func(*rows)) *rows {
	r := a.rowSets[s]
	if r != nil {
		return r
	}
	r = &rows{selector: s, node: n}
	if r.root = r; s.parent != nil {
		r.root, r.depth, r.copies, r.copied = s.parent.root, s.parent.depth+1, s.parent.copies, s.parent.copied
	}
	if finish != nil {
		finish(r)
	}
	a.rowSets[s] = r
	return r
}

// own returns rows that only the operation n picks.
func (a *analysis) own(parent *rows, s step, n *dataflow.Node) *rows {
	return a.rowsOf(selector{parent: parent, step: s, key: -int(n.ID)}, n, nil)
}

// diverge returns the first steps in which the paths to x and y differ. One is nil if its rows are an
// ancestor of the other's. x and y have the same root.
func diverge(x, y *rows) (fromX, fromY *rows) {
	for x != y {
		if x.depth >= y.depth {
			fromX, x = x, x.parent
		} else {
			fromY, y = y, y.parent
		}
	}
	return fromX, fromY
}

// ancestor returns the smallest set that x and y are both picked from, or nil.
func ancestor(x, y *rows) *rows {
	if x.root != y.root {
		return nil
	}
	if fromX, _ := diverge(x, y); fromX != nil {
		return fromX.parent
	}
	return x
}

// graft repeats on base the selections that lead from origin to r.
func (a *analysis) graft(base, origin, r *rows) *rows {
	var path []*rows
	for ; r != origin && r.parent != nil; r = r.parent {
		path = append(path, r)
	}
	grafted := base
	for i := len(path) - 1; i >= 0; i-- {
		from, s := path[i], path[i].selector
		s.parent = grafted
		grafted = a.rowsOf(s, from.node, func(r *rows) {
			r.random, r.seed, r.steered = from.random, from.seed, from.steered
			if s.step == excluded && len(from.members) > 0 {
				r.members = []*rows{a.graft(base, origin, from.members[0])}
			}
		})
	}
	return grafted
}

// alike reports whether the same calls picked x and y, as they do for features and their target.
func alike(x, y *rows) bool {
	for ; x != y; x, y = x.parent, y.parent {
		if x == nil || y == nil || x.step != y.step || x.side != y.side || x.node.Place != y.node.Place {
			return false
		}
	}
	return true
}

// fewRows is the most rows that count as a look at the data, and not as a test set.
const fewRows = 20

// few reports whether r is known to be a handful of rows.
func (r *rows) few() bool {
	for ; r != nil; r = r.parent {
		span := r.span
		if r.step == single || r.step == sliced && span.Low.Symbol == span.High.Symbol && span.High.Offset-span.Low.Offset <= fewRows {
			return true
		}
	}
	return false
}
