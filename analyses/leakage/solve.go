package leakage

import (
	"slices"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/lattices"
)

// solve computes the facts of the given nodes, and of all that they depend on.
//
// A Choice at the head of a loop is computed from the first rounds. If a later round brings something new,
// the Choice is unsettled: it is given a doubt, and everything is computed again.
func (a *analysis) solve(wanted []*dataflow.Node) {
	needed := make([]bool, len(a.Graph.Nodes))
	for len(wanted) > 0 {
		n := wanted[len(wanted)-1]
		if wanted = wanted[:len(wanted)-1]; needed[n.ID] {
			continue
		}
		if needed[n.ID] = true; n.Op != library.Output && n.Op != library.Construct && n.Op != library.Opaque {
			wanted = append(wanted, n.Inputs...)
		}
		if n.Op == library.Construct {
			wanted = append(wanted, adaptedLayers(n)...)
		}
		for test := n.Guard; test != nil && n.Op == library.Choice; test = test.Below {
			wanted = append(wanted, test.Top)
		}
	}
	for round, again := 1, true; again; round++ {
		var heads []*dataflow.Node
		for _, n := range a.Graph.Nodes {
			if needed[n.ID] {
				if a.facts[n.ID] = a.transfer(n); n.Op == library.Choice && n.Traits.Has(library.Loops) && !a.unsettled[n] {
					heads = append(heads, n)
				}
			}
		}
		growing := slices.DeleteFunc(slices.Clone(heads), func(head *dataflow.Node) bool { return !a.grows(head) })
		if again = len(growing) > 0; again && round > 1 { // the second time, give up on all
			growing = heads
		}
		for _, head := range growing {
			a.unsettled[head] = true
		}
	}
}

// grows reports whether the later rounds of a loop bring something that the first have not.
func (a *analysis) grows(head *dataflow.Node) bool {
	f := a.facts[head.ID]
	for _, input := range head.Inputs {
		later := a.facts[input.ID]
		if input.ID < head.ID {
			continue
		}
		if head.HasRows() && later.rows != f.rows && (f.rows.step != some || !a.covers(f.rows.parent, later.rows)) ||
			a.exceeds(later.rest.influences, f.rest.influences) {
			return true
		}
		for key, c := range later.named.All() {
			if a.exceeds(c.influences, a.columnOf(f, a.names[key]).influences) {
				return true
			}
		}
	}
	return false
}

// exceeds reports whether later has an influence whose like, from an earlier round, is not in known.
func (a *analysis) exceeds(later, known lattices.Set[int32]) bool {
	return slices.ContainsFunc(later, func(id int32) bool {
		i := a.influences[id]
		return !known.Has(id) && !slices.ContainsFunc(known, func(other int32) bool {
			k := a.influences[other]
			return k.node.Place == i.node.Place && k.reach == i.reach && (k.over == i.over || k.over != nil && alike(k.over, i.over) && k.over.step == single)
		})
	})
}
