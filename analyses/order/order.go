// Package order finds what goes wrong because cells can run in any order: names that Run All does not define in time,
// and stored results that are older than what they depend on.
//
// Not modelled: the order in which a library calls back, and state that lives in a library, such as a figure.
package order

import (
	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
)

// Analysis reports the order family.
var Analysis = &analyses.Analysis{
	Name:  "order",
	Rules: []*analyses.Rule{undefinedRule, outOfOrderRule, staleRule, idleRule, isolatedRule},
	Run:   run,

	TopToBottom: true,
	Traces: func(program *dataflow.Program, selected map[*analyses.Rule]bool) bool {
		return selected[idleRule] || selected[staleRule] && mayBeStale(program.Cells)
	},
}

func run(pass *analyses.Pass) {
	if pass.Graph.Abandoned != nil {
		return
	}
	cells := cellsOf(pass.Graph)
	if pass.Selected[undefinedRule] || pass.Selected[outOfOrderRule] {
		reportNames(pass, cells)
	}
	if pass.Selected[staleRule] && pass.Graph.Statements != nil && mayBeStale(cells) {
		reportStale(pass, cells)
	}
	if pass.Selected[idleRule] {
		reportIdle(pass, cells)
	}
	if pass.Selected[isolatedRule] {
		reportIsolated(pass, cells)
	}
}
