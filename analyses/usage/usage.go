// Package usage finds data that reaches no output.
//
// It goes backward from the outputs, and gives each value the columns of it that they depend on, through data or
// through a condition. Whatever is handed to code that is not followed counts as an output.
//
// Not modelled: that an operation can raise or never end, and what a user types into a running kernel.
package usage

import (
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
)

// Analysis reports the unused family.
var Analysis = &analyses.Analysis{
	Name:  "usage",
	Rules: []*analyses.Rule{dataRule, columnRule, resultRule, inputColumnRule},
	Run:   run,

	TopToBottom: true,
}

type analysis struct {
	*analyses.Pass
	*Usage
	nodes   []*dataflow.Node
	sources []source // by node
}

// source says which loads a value comes from.
type source uint8

const (
	fromUsedLoad source = 1 << iota
	fromUnusedLoad
)

func run(pass *analyses.Pass) {
	g := pass.Graph
	if g.Partial || g.Unsettled || len(g.Results) == 0 && !slices.ContainsFunc(g.Nodes, isLoad) && !slices.ContainsFunc(g.Nodes, isAssignment) {
		return
	}
	a := &analysis{Pass: pass, Usage: Solve(g, Syntactic, IsOutput), nodes: g.Nodes[:g.Run]}
	if pass.Selected[inputColumnRule] {
		a.reportInputColumns()
	}
	a.reportLoads()
	if wasted := a.reportResults(); len(wasted) > 0 { // a column that is lost with a result is no second finding
		a.Usage = Solve(g, Syntactic, func(n *dataflow.Node) bool { return IsOutput(n) || wasted[n] })
	}
	a.reportColumns()
}

// onlyFromUnusedLoads reports whether a finding on n would repeat one on a load.
func (a *analysis) onlyFromUnusedLoads(n *dataflow.Node) bool {
	return a.sources != nil && a.sources[n.ID] == fromUnusedLoad
}

func (a *analysis) traceSources() {
	a.sources = make([]source, len(a.Graph.Nodes))
	for _, n := range a.nodes {
		if isLoad(n) && a.Reaches(n) {
			a.sources[n.ID] = fromUsedLoad
		} else if isLoad(n) {
			a.sources[n.ID] = fromUnusedLoad
		}
		for _, input := range n.Inputs {
			a.sources[n.ID] |= a.sources[input.ID]
		}
	}
}

// everyTime keeps, of the runs of each piece of code, the first one, if all of them are unused.
func everyTime[Run any, Code comparable](runs []Run, code func(Run) Code, unused func(Run) bool) []Run {
	if !slices.ContainsFunc(runs, unused) {
		return nil
	}
	settled := map[Code]bool{}
	for _, run := range runs {
		if !unused(run) {
			settled[code(run)] = true
		}
	}
	var first []Run
	for _, run := range runs {
		if !settled[code(run)] {
			first, settled[code(run)] = append(first, run), true
		}
	}
	return first
}

// own returns the nodes of a kind that the notebook's own code has made.
func (a *analysis) own(kind func(*dataflow.Node) bool) (nodes []*dataflow.Node) {
	for _, n := range a.nodes {
		if kind(n) && !n.Imported {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func quoted(name, otherwise string) string {
	if name == "" {
		return otherwise
	}
	return fmt.Sprintf("`%s`", name)
}
