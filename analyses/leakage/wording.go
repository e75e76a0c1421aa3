package leakage

import (
	"strings"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// cause is a rule at a line. What has one cause is one finding.
type cause struct {
	rule       *analyses.Rule
	cell, line int32 // the line is given by its offset
}

// isNew reports whether a finding has a cause that none before it had. The rule is nil for a cause that is
// not where its finding stands.
func (a *analysis) isNew(rule *analyses.Rule, at dataflow.Place) bool {
	source := a.Graph.Sources[at.Cell]
	c := cause{rule, at.Cell, int32(strings.LastIndexByte(source[:at.Start], '\n'))}
	if a.reported[c] {
		return false
	}
	a.reported[c] = true
	return true
}

// report adds a finding at n.
func (a *analysis) report(n *dataflow.Node, f analyses.Finding) {
	f.At, f.Related = n.Place, append(analyses.Callers(n), f.Related...)
	a.Findings = append(a.Findings, f)
}

// nameOf returns the user's name for a value, or for the nearest one before it with the same rows.
func (a *analysis) nameOf(n *dataflow.Node, otherwise string) string {
	for start := n; ; n = n.Inputs[0] {
		if n.Variable != "" && n.Type != library.Formula {
			return "`" + n.Variable + "`"
		}
		if len(n.Inputs) == 0 || a.facts[n.Inputs[0].ID] == nil || start.HasRows() && a.facts[n.Inputs[0].ID].rows != a.facts[start.ID].rows {
			return otherwise
		}
	}
}

func (p *pair) modelName() string {
	if p.test.Op == library.CrossValidate {
		return analyses.EstimatorName(p.test.Inputs[0], "the model")
	}
	return analyses.EstimatorName(p.train, "the model")
}

func (a *analysis) testName(p *pair) string {
	if p.test.Op == library.CrossValidate && p.test.Inputs[0].Type == library.Network {
		return "the validation rows"
	} else if p.test.Op == library.CrossValidate {
		return "the test folds"
	}
	return a.nameOf(p.testData, "the test rows")
}

// path returns the notes that lead from a cause over the split to the evaluation.
func (a *analysis) path(p *pair) []analyses.Note {
	if at := p.relation.at; at != nil && at.node != p.test {
		return append([]analyses.Note{analyses.NoteAt(at.node, "the rows are split here")}, a.evaluation(p)...)
	}
	return a.evaluation(p)
}

func (a *analysis) evaluation(p *pair) []analyses.Note {
	verb := "predicts"
	if p.scored {
		verb = "is scored on"
	}
	evaluated := analyses.NoteAt(p.test, "%s %s %s here, so the result can look better than it is", p.modelName(), verb, a.testName(p))
	return append([]analyses.Note{evaluated}, analyses.Callers(p.test)...)
}
