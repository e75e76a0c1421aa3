package leakage

import (
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// Role says what the rows of some data are for. Each field is the operation that shows it, or nil.
type Role struct {
	Training *dataflow.Node // a training on some of the rows, or else the split that set them aside for one
	Test     *dataflow.Node // an evaluation on some of them that was held out, or else the split
}

// Roles returns the role of each node.
func Roles(g *dataflow.Graph, data []*dataflow.Node) []Role {
	if len(data) == 0 {
		return nil
	}
	calls := modelCalls(g)
	a := solved(&analyses.Pass{Graph: g}, slices.Concat(calls, data))
	// Folds take turns, so cross-validation keeps no row for testing.
	heldOut := slices.DeleteFunc(a.pairUp(calls), func(p *pair) bool { return p.train == p.test || p.tunes() || !p.relation.heldOut() })
	roles := make([]Role, len(data))
	for i, n := range data {
		if n.HasRows() {
			roles[i] = a.role(a.facts[n.ID].rows, heldOut, calls)
		}
	}
	return roles
}

// role trusts the held-out pairs first, since a last training on all rows does not undo a split.
func (a *analysis) role(r *rows, heldOut []*pair, calls []*dataflow.Node) (role Role) {
	for _, p := range heldOut {
		if role.Training == nil && a.relate(p.trainRows, r).kinship == shared {
			role.Training = p.train
		}
		if role.Test == nil && a.relate(p.testRows, r).kinship == shared {
			role.Test = p.test
		}
	}
	if role != (Role{}) {
		return role
	}
	for side := r; side != nil; side = side.parent {
		if side.step == part && side.side == 0 {
			return Role{Training: side.node}
		} else if side.step == part {
			return Role{Test: side.node}
		}
	}
	for _, n := range calls {
		if n.Op != library.Evaluate && a.covers(a.facts[n.Inputs[1].ID].rows, r) {
			return Role{Training: n}
		}
	}
	return role
}
