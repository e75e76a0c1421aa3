package leakage

import (
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// pair is a training call with one evaluation of its model. For cross-validation they are one call.
type pair struct {
	train, test         *dataflow.Node
	trainData, testData *dataflow.Node
	trainRows, testRows *rows
	relation            relation

	carried bool    // a later training went on from this one
	scored  bool    // the evaluation ends in a score
	rivals  []*pair // the pairs with the same evaluation
	fellows []*pair // the pairs with the same fitted model

	preprocessing, overlap analyses.Verdict

	leaks   []influence    // on the features, from held-out test rows
	blocker *influence     // one that may be from such rows
	refit   *dataflow.Node // a transformer that was fitted on them
	doubt   *dataflow.Node // unknown code that the data or the model went through

	preprocessingSaid, overlapSaid bool // a finding covers the verdict
}

func (a *analysis) pairUp(calls []*dataflow.Node) (pairs []*pair) {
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
			byTraining[p.train] = append(byTraining[p.train], p)
		}
		pairs = append(pairs, found...)
	}
	for _, p := range pairs {
		p.fellows = byTraining[p.train]
	}
	return pairs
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
	if p.relation = a.relate(p.trainRows, p.testRows); p.relation.kinship == meant && p.testRows.copied {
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
