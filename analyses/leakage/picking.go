package leakage

import (
	"slices"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/lattices"
)

// The keys of slices.
const (
	byPosition = iota
	byLabel
)

// pick returns the rows that an operation keeps of its data's.
func (a *analysis) pick(n *dataflow.Node, data *facts) *rows {
	from := data.rows
	switch n.Op {
	case library.Reorder:
		r := a.own(from, reordered, n)
		r.random = n.Traits.Has(library.Random)
		return r
	case library.Trim:
		return a.own(from, trimmed, n)
	case library.Oversample:
		r := a.own(from, copied, n)
		r.copies, r.copied = n, true
		return r
	case library.Sample:
		r := a.own(from, drawn, n)
		if r.random = true; n.Traits.Has(library.Copies) {
			r.copies, r.copied = n, true
		}
		return r
	case library.Part:
		return a.side(n, from)
	case library.Slice:
		return a.slice(n, from)
	case library.Mask:
		s := a.test(n.Inputs[1])
		s.parent = from
		mask := a.facts[n.Inputs[1].ID]
		return a.rowsOf(s, n, func(r *rows) {
			r.steered = a.first(mask.all(), borrowed, doubt) != nil
			r.random = mask.rows.step == invented && mask.rows.node.Traits.Has(library.Random)
		})
	case library.Take:
		return a.take(n, data)
	case library.Without:
		return a.without(n, data)
	case library.Item:
		if len(n.Inputs) == 1 {
			return from
		}
		return a.rowsOf(selector{parent: from, step: single, key: a.number(n.Inputs[1])}, n, nil)
	}
	switch {
	case n.Traits.Has(library.Member):
		return a.rowsOf(selector{parent: from, step: member, key: a.intern(term{name: n.Columns[0]})}, n, nil)
	case n.Type == library.Bunch && n.Inputs[0].Type == library.Batches: // all batches, in turn
		return from
	}
	return a.own(from, picked, n)
}

func (a *analysis) side(n *dataflow.Node, from *rows) *rows {
	split := n.Inputs[1]
	key, seed := -int(split.ID), 0
	shuffled := split.Traits.Has(library.Random)
	if seeded := !split.Inputs[0].IsNone(); !split.Traits.Has(library.Unsure|library.Loops) && (seeded || !shuffled) {
		if key = a.signature(split.Name, split); shuffled {
			seed = a.number(split.Inputs[0])
			key = a.intern(term{name: "shuffled", left: key})
		}
		if split.Traits.Has(library.Reseeded) { // it may or may not repeat another with its seed
			key = -int(split.ID)
		}
	}
	return a.rowsOf(selector{parent: from, step: part, key: key, side: int(n.Part)}, split, func(r *rows) {
		r.random, r.seed, r.steered = shuffled, seed, split.Traits.Has(library.Unsure)
	})
}

func (a *analysis) slice(n *dataflow.Node, from *rows) *rows {
	s := selector{parent: from, step: sliced, key: byPosition, span: lattices.Interval{
		Low:  a.position(n.Inputs[1], from, lattices.Whole.Low),
		High: a.position(n.Inputs[2], from, lattices.Whole.High),
	}}
	if n.Traits.Has(library.Inclusive) {
		if s.key = byLabel; s.span.High != lattices.Whole.High {
			s.span.High.Offset++
		}
	}
	if s.span == lattices.Whole {
		return from
	}
	if from.step == united && len(from.members) == 2 { // two tables that were put together are cut apart again
		seam := lattices.Bound{Symbol: a.length(from.members[0])}
		switch s.span {
		case lattices.Interval{Low: lattices.Whole.Low, High: seam}:
			return from.members[0]
		case lattices.Interval{Low: seam, High: lattices.Whole.High}:
			return from.members[1]
		}
	}
	return a.rowsOf(s, n, nil)
}

// listed returns the rows of data that a list of labels or positions stands for, or nil.
func (a *analysis) listed(list *dataflow.Node, data *facts) *rows {
	f := a.facts[list.ID]
	switch {
	case !list.Traits.Has(library.Positions):
		return nil
	case f.origin == data.rows:
		return f.rows
	case f.origin != nil && ancestor(f.origin, f.rows) == f.origin:
		return a.graft(data.rows, f.origin, f.rows)
	case f.rows.root.step == invented && f.rows.root != data.rows.root:
		return a.graft(data.rows, f.rows.root, f.rows)
	case f.origin == nil && f.labels == data.labels && a.covers(data.rows, f.rows):
		return f.rows
	}
	return nil
}

func (a *analysis) take(n *dataflow.Node, data *facts) *rows {
	if r := a.listed(n.Inputs[1], data); r != nil {
		return r
	}
	return a.rowsOf(selector{parent: data.rows, step: picked, key: a.number(n.Inputs[1])}, n, nil)
}

func (a *analysis) without(n *dataflow.Node, data *facts) *rows {
	left := a.listed(n.Inputs[1], data)
	if left == nil {
		return a.own(data.rows, picked, n)
	}
	return a.rowsOf(selector{parent: data.rows, step: excluded, key: a.length(left)}, n, func(r *rows) {
		r.members, r.random = []*rows{left}, left.random && left.step != reordered
		if r.steered = left.step != masked && !r.random; r.random {
			r.node = left.node
		}
	})
}

// source returns the rows that an operation brings into the notebook.
func (a *analysis) source(n *dataflow.Node) *rows {
	switch {
	case n.Op == library.Generate:
		return a.own(nil, invented, n)
	case n.Op != library.Load || n.Traits.Has(library.Unsure):
		return a.own(nil, foreign, n)
	}
	return a.rowsOf(selector{step: loaded, key: a.signature(n.Constant.Text, n)}, n, nil)
}

// gathered returns rows that stand for what all rounds of a loop put into a list, given those of one round.
func (a *analysis) gathered(list *dataflow.Node, r *rows) *rows {
	for ; r != nil; r = r.parent {
		if r.node.ID < list.Since {
			return a.own(r, some, list)
		}
	}
	return a.own(nil, foreign, list)
}

// maxMembers bounds the tables that a union keeps apart, since each is compared with each.
const maxMembers = 64

func (a *analysis) unite(n *dataflow.Node, members []*rows) *rows {
	if len(members) == 1 {
		return members[0]
	}
	key, size := 0, 0
	for _, m := range members {
		size += max(1, m.root.size)
		key = a.intern(term{name: "union", rows: m, left: key})
	}
	if size > maxMembers {
		r := a.own(nil, foreign, n)
		r.copies = n
		return r
	}
	return a.rowsOf(selector{step: united, key: key}, n, func(r *rows) {
		r.members, r.size = members, size
		for i, m := range members {
			if m.copies != nil && !r.copied {
				r.copies, r.copied = m.copies, m.copied
			} else if r.copies == nil && slices.ContainsFunc(members[:i], func(o *rows) bool { return a.relate(o, m).kinship != disjoint }) {
				r.copies = n // a row may be in it twice
			}
		}
	})
}
