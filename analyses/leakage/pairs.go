package leakage

import (
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// pair is a training call with one evaluation of its model. For cross-validation they are one call.
type pair struct {
	train, test       *dataflow.Node
	trainData         *dataflow.Node
	testData          *dataflow.Node
	trainRows         *rows
	testRows          *rows
	relation          relation
	carried           bool    // a later training went on from this one
	scored            bool    // the evaluation ends in a score
	rivals, fellows   []*pair // the pairs with the same evaluation, and those with the same training
	leaks             []influence
	preprocessing     analyses.Verdict
	overlap           analyses.Verdict
	blocker           *influence // what kept the preprocessing from being proved clean
	doubt, refit      *dataflow.Node
	preprocessingSaid bool
	overlapSaid       bool
}

func (a *analysis) pairs(calls []*dataflow.Node) (pairs []*pair) {
	scored := a.scoredPredictions()
	byTraining := map[*dataflow.Node][]*pair{}
	for _, n := range calls {
		var found []*pair
		switch n.Op {
		case library.CrossValidate:
			found = []*pair{a.crossValidation(n)}
		case library.Evaluate:
			found = a.evaluations(n)
		}
		for _, p := range found {
			p.scored, p.rivals = n.Op == library.CrossValidate || n.Traits.Has(library.Scores) || scored[n], found
			a.judge(p)
			byTraining[p.model()] = append(byTraining[p.model()], p)
		}
		pairs = append(pairs, found...)
	}
	for _, p := range pairs {
		p.fellows = byTraining[p.model()]
	}
	return pairs
}

// model returns the node of the fitted model. A search's own folds count toward the model that it gives.
func (p *pair) model() *dataflow.Node {
	if p.tunes() && p.train.Op == library.CrossValidate {
		return p.train.Inputs[0]
	}
	return p.train
}

// tunes reports whether the evaluation is part of the training call.
func (p *pair) tunes() bool { return p.test.Traits.Has(library.Searches) }

func (a *analysis) crossValidation(n *dataflow.Node) *pair {
	data, splitter := n.Inputs[1], n.Inputs[3]
	fold := func(side int) *rows {
		return a.rowsOf(selector{parent: a.facts[data.ID].rows, step: part, key: -int(n.ID), side: side}, n, func(r *rows) {
			r.random = splitter.Traits.Has(library.Random)
		})
	}
	p := &pair{train: n, test: n, trainData: data, testData: data, trainRows: fold(0), testRows: fold(1)}
	if p.relation = a.relate(p.trainRows, p.testRows); p.relation.kinship == meant && p.testRows.copies.Op != library.Concat {
		p.relation.kinship = cloned // whatever their order, the folds cannot keep a row with all its copies
	}
	return p
}

// maxTrainings bounds the search through a model's past.
const maxTrainings = 64

// evaluations pairs an evaluation with each training that its model may have had.
func (a *analysis) evaluations(test *dataflow.Node) (pairs []*pair) {
	type past struct {
		*dataflow.Node
		carried bool
	}
	var touched *dataflow.Node
	queue := []past{{test.Inputs[1], false}}
	add := func(n *dataflow.Node, carried bool) {
		if !slices.ContainsFunc(queue, func(p past) bool { return p.Node == n }) {
			queue = append(queue, past{n, carried})
		}
	}
	for i := 0; i < len(queue); i++ {
		switch n := queue[i]; {
		case i == maxTrainings:
			touched, queue = n.Node, nil
		case n.Op == library.Choice:
			for _, input := range n.Inputs {
				add(input, n.carried)
			}
		case n.Op == library.Touch && !n.carried:
			touched = n.Node
			add(n.Inputs[0], false)
		case n.Op == library.Train:
			p := &pair{train: n.Node, test: test, trainData: n.Inputs[1], testData: test.Inputs[0], carried: n.carried}
			p.trainRows, p.testRows = a.facts[p.trainData.ID].rows, a.facts[p.testData.ID].rows
			p.relation = a.relate(p.trainRows, p.testRows)
			if pairs = append(pairs, p); n.Traits.Has(library.Incremental) {
				add(n.Inputs[0], true)
			}
		}
	}
	for _, p := range pairs {
		p.doubt = touched
	}
	return pairs
}

// scoredPredictions returns the evaluations whose predictions go into a metric, or are compared.
func (a *analysis) scoredPredictions() map[*dataflow.Node]bool {
	scored := map[*dataflow.Node]bool{}
	for _, n := range slices.Backward(a.Graph.Nodes) {
		compares := n.Op == library.Map && (n.Name == "==" || n.Name == "!=" || n.Name == "-") && len(n.Inputs) == 2 && n.Inputs[1].HasRows()
		passes := scored[n] && n.Op != library.Evaluate && n.Op != library.Train && n.Op != library.Transform && n.Op != library.Part
		if n.Op == library.Metric || compares || passes {
			for _, input := range n.Inputs {
				scored[input] = true
			}
		}
	}
	return scored
}

// features returns the influences on what a model is trained on.
func (a *analysis) features(p *pair) []influence {
	f, target := a.facts[p.trainData.ID], a.facts[p.train.Inputs[2].ID]
	if y := a.onlyColumn(target); y != nil { // if it is still listed, a selection that is not known has left it out
		f = a.dropNamed(p.train, f, y.name)
	}
	var reached []influence
	for _, id := range f.all() {
		if i := a.influences[id]; i.onto == nil || a.relate(i.onto, p.trainRows).kinship != disjoint {
			reached = append(reached, i)
		}
	}
	return reached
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
