package leakage

import (
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// features returns the influences on what a model is trained on.
func (a *analysis) features(p *pair) []influence {
	f, target := a.facts[p.trainData.ID], a.facts[p.train.Inputs[2].ID]
	if y := a.onlyColumn(target); y != nil { // if it is still listed, a selection that is not known has left it out
		f = a.dropNamed(p.train, f, y.name)
	}
	influences, model := f.all(), p.train
	for i := 0; i < maxTrainings && model.Op != library.Construct && len(model.Inputs) > 0; i++ {
		model = model.Inputs[0]
	}
	for _, layer := range adaptedLayers(model) {
		influences = influences.Join(a.facts[layer.ID].all())
	}
	var reached []influence
	for _, id := range influences {
		if i := a.influences[id]; i.onto == nil || a.relate(i.onto, p.trainRows).kinship != disjoint {
			reached = append(reached, i)
		}
	}
	return reached
}

// adaptedLayers returns the layers of a network that learnt before it was built. Training does not fit them anew.
func adaptedLayers(network *dataflow.Node) []*dataflow.Node {
	if network.Op != library.Construct || network.Type != library.Network {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(network.Inputs), func(n *dataflow.Node) bool { return n.Op != library.Fit })
}

// judge gives a pair its verdicts.
func (a *analysis) judge(p *pair) {
	for _, data := range []*dataflow.Node{p.testData, p.trainData} {
		if i := a.first(a.facts[data.ID].all(), doubt); i != nil {
			p.doubt = i.node
		}
	}
	sure := p.doubt == nil && a.Graph.Abandoned == nil && !a.Graph.Unsettled
	switch kin := p.relation.kinship; {
	case kin == shared || kin == cloned || kin == rotated && p.carried:
		p.overlap = analyses.Leak
	case kin == disjoint && sure:
		p.overlap = analyses.Clean
	default:
		p.overlap = analyses.Unknown
	}

	p.preprocessing = analyses.Clean
	for _, i := range a.features(p) {
		if i.reach == doubt || a.covers(p.trainRows, p.testRows) || a.covers(p.trainRows, i.over) {
			continue // no row that is kept from training is involved
		}
		switch kin := a.relate(i.over, p.testRows).kinship; {
		case kin == disjoint:
		case i.onto != nil && a.relate(i.onto, p.trainRows).kinship != shared && i.reach != vocabulary:
			p.blocker = &i
		case kin == shared && i.reach <= window && p.relation.kinship != unknown && p.relation.kinship != rotated:
			if p.leaks = append(p.leaks, i); i.reach == statistic {
				p.preprocessing = analyses.Leak
			} else if i.reach == window {
				p.blocker = &i
			}
		case i.reach != vocabulary:
			p.blocker = &i
		}
	}
	if p.refit = a.fittedOnTest(p); p.refit != nil {
		p.preprocessing = analyses.Leak
	}
	if p.preprocessing == analyses.Clean && (p.blocker != nil || !sure) {
		p.preprocessing = analyses.Unknown
	}
}

// fittedOnTest returns a transformer that learnt from held-out rows and then prepared them, or nil.
// The training data need not depend on it, so it is a fact for the verdict, and no finding of this family.
func (a *analysis) fittedOnTest(p *pair) *dataflow.Node {
	for _, id := range a.facts[p.testData.ID].all() {
		i := a.influences[id]
		if i.reach == statistic && (i.node.Op == library.Fit || i.node.Op == library.Rescale) && p.relation.kinship == disjoint &&
			a.covers(i.over, p.testRows) {
			return i.node
		}
	}
	return nil
}

// verdicts merges the pairs of the same two calls: they leak if one run of them does, and are clean if all are.
func verdicts(pairs []*pair) (merged []analyses.Pair) {
	worse := func(a, b analyses.Verdict) analyses.Verdict {
		if a == analyses.Clean || b == analyses.Leak {
			return b
		}
		return a
	}
	seen := map[[2]dataflow.Place]int{}
	for _, p := range pairs {
		key := [2]dataflow.Place{p.train.Place, p.test.Place}
		i, ok := seen[key]
		if !ok {
			i, seen[key] = len(merged), len(merged)
			merged = append(merged, analyses.Pair{Train: key[0], Test: key[1], Preprocessing: analyses.Clean, Overlap: analyses.Clean})
		}
		merged[i].Preprocessing, merged[i].Overlap = worse(merged[i].Preprocessing, p.preprocessing), worse(merged[i].Overlap, p.overlap)
	}
	return merged
}
