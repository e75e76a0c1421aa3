// Package leakage finds test data that reaches training.
//
// Each value is given the rows that it holds, as a path of selections from a source, and for each column the
// rows that influenced it and the columns of the same row that it is computed from.
//
// Not modelled: rows that are alike in the data itself, such as duplicates in a file or in two files, or several
// rows of one patient; and what was done to a file before the notebook loads it.
package leakage

import (
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// Analysis reports the leak family, and a verdict for each training call with each evaluation of its model.
var Analysis = &analyses.Analysis{
	Name:  "leakage",
	Rules: []*analyses.Rule{preprocessingRule, overlapRule, targetRule, temporalRule, multiTestRule, vocabularyRule},
	Run:   run,
}

type analysis struct {
	*analyses.Pass
	facts     []*facts // by node
	nothing   *facts   // of a value that depends on no row
	unsettled map[*dataflow.Node]bool

	rowSets   map[selector]*rows
	covering  map[[2]*rows]bool
	relations map[[2]*rows]relation
	terms     map[term]int
	numbers   map[*dataflow.Node]int

	influences   []influence
	influenceIDs map[influence]int32
	identities   []identity
	identityIDs  map[identity]int32
	names        []string
	nameIDs      map[string]int32

	pairs    []*pair
	reported map[cause]bool
	blamed   map[identity]bool
}

// modelCalls returns the operations that train or evaluate.
func modelCalls(g *dataflow.Graph) (calls []*dataflow.Node) {
	for _, n := range g.Nodes {
		if n.Op == library.Train || n.Op == library.Evaluate || n.Op == library.CrossValidate {
			calls = append(calls, n)
		}
	}
	return calls
}

// solved returns an analysis that has the facts of some nodes, of which there is at least one.
func solved(pass *analyses.Pass, wanted []*dataflow.Node) *analysis {
	a := &analysis{
		Pass: pass, facts: make([]*facts, len(pass.Graph.Nodes)), unsettled: map[*dataflow.Node]bool{},
		rowSets: map[selector]*rows{}, covering: map[[2]*rows]bool{}, relations: map[[2]*rows]relation{},
		terms: map[term]int{}, numbers: map[*dataflow.Node]int{}, influenceIDs: map[influence]int32{},
		identities: []identity{{}}, identityIDs: map[identity]int32{}, nameIDs: map[string]int32{}, reported: map[cause]bool{},
		blamed: map[identity]bool{},
	}
	a.influenceID(influence{reach: doubt, node: wanted[0]}) // the overflow
	a.nothing = &facts{rows: a.own(nil, invented, wanted[0]), single: true}
	a.solve(slices.Clone(wanted))
	return a
}

func run(pass *analyses.Pass) {
	calls := modelCalls(pass.Graph)
	if len(calls) == 0 {
		return
	}
	a := solved(pass, calls)
	a.pairs = a.pairUp(calls)
	for _, tuning := range []bool{false, true} { // a cause is shown with a real test, if it has one
		for _, p := range a.pairs {
			if p.tunes() == tuning {
				a.reportPreprocessing(p)
				a.reportOverlap(p)
				a.reportTemporal(p)
			}
		}
	}
	for _, n := range calls {
		a.reportTarget(n)
	}
	a.reportMultiTest()
	if pass.Strict {
		a.reportUnproved()
	}
	a.Pairs = verdicts(a.pairs)
}
