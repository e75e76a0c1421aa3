package leakage

import (
	"slices"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/lattices"
)

func (a *analysis) concat(n *dataflow.Node) *facts {
	var members []*rows
	var result *facts
	var extra lattices.Set[int32]
	for _, input := range n.Inputs {
		f := a.facts[input.ID]
		if !input.HasRows() || isEmpty(input) {
			extra = extra.Join(f.all())
			continue
		}
		members = append(members, f.rows)
		f = a.rewritten(f, func(i *influence) {
			if i.onto == nil {
				i.onto = members[len(members)-1]
			}
		})
		if result != nil {
			f = a.either(n, result, f)
		}
		result = f
	}
	if result == nil {
		return &facts{rows: a.own(nil, invented, n), base: n, rest: column{influences: extra}}
	}
	result = result.under(extra).clone()
	result.rows, result.labels = a.unite(n, members), n
	if !result.rows.copied && result.base != n && result.base != nil && a.repeats(members) { // the same rows with the same columns
		result.rows = a.own(result.rows, copied, n)
		result.rows.copies, result.rows.copied = n, true
	}
	return result
}

// stack returns a list as a table.
func (a *analysis) stack(n *dataflow.Node) *facts {
	f := a.facts[leading(n).ID]
	var influences lattices.Set[int32]
	for _, input := range n.Inputs {
		influences = influences.Join(a.facts[input.ID].all())
	}
	switch {
	case !n.Traits.Has(library.Loops):
		return a.fresh(n, influences.Join(a.influence(doubt, n, nil)))
	case n.Traits.Has(library.Tables):
		return a.moved(f, a.gathered(n, f.rows))
	}
	result := &facts{rows: a.gathered(n, f.rows), labels: n, base: n, rest: column{influences: influences}}
	if slides(f.rows) {
		return result.under(a.influence(window, f.rows.node, f.rows.parent))
	}
	return result
}

// slides reports whether r is a slice that a loop moves on by one row in each round.
func slides(r *rows) bool {
	return r.step == sliced && counts(r.node.Inputs[1], maxTermDepth/4) && counts(r.node.Inputs[2], maxTermDepth/4)
}

// counts reports whether n is a loop's counter, plus or minus something.
func counts(n *dataflow.Node, depth int) bool {
	if n.Op == library.Item {
		return n.Inputs[0].Traits.Has(library.Positions)
	}
	return depth > 0 && (n.Name == "+" || n.Name == "-") && slices.ContainsFunc(n.Inputs, func(input *dataflow.Node) bool { return counts(input, depth-1) })
}

// join puts tables side by side. The first that has rows gives them.
func (a *analysis) join(n *dataflow.Node) *facts {
	main := leading(n)
	result := a.asTable(a.facts[main.ID], n)
	for _, input := range n.Inputs {
		if input == main {
			continue
		}
		other := a.asTable(a.facts[input.ID], n)
		if !a.aligned(result, main, input) {
			other = other.loosened(n).under(a.borrowing(n, input))
		}
		result.rest.influences = result.rest.influences.Join(other.rest.influences)
		if other.base != nil && (result.base == nil || result.base != other.base && result.base.Op != library.Load) {
			result.base = n
		}
		for key, c := range other.named.All() {
			if old := result.named.Get(key); !c.dropped && (old == nil || old.dropped) {
				result.set(key, c)
			} else if !c.dropped {
				result.set(key, &column{influences: c.influences.Join(old.influences), name: c.name})
			}
		}
	}
	return result
}

// leading returns the first input that has rows, or else the first.
func leading(n *dataflow.Node) *dataflow.Node {
	return n.Inputs[max(0, slices.IndexFunc(n.Inputs, (*dataflow.Node).HasRows))]
}

// isEmpty reports whether n is a table made from nothing, as the one that a loop starts from is.
func isEmpty(n *dataflow.Node) bool { return n.Op == library.Generate && len(n.Inputs) == 0 }

// repeats reports whether one of the tables holds all rows of another, as when a class is oversampled by hand.
func (a *analysis) repeats(tables []*rows) bool {
	for i, table := range tables[:min(len(tables), maxMembers)] {
		if slices.ContainsFunc(tables[:i], func(other *rows) bool {
			return a.covers(other, table) && !table.few() || a.covers(table, other) && !other.few()
		}) {
			return true
		}
	}
	return false
}
