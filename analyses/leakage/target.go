package leakage

import (
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

var targetRule = &analyses.Rule{
	Name: "leak-target", Family: "leak", Severity: analyses.Warning,
	Summary: "The features hold the target, or a column computed from it.",
	Doc: `A feature gives away the same row's target. The model learns to read it off, and fails on new rows, whose
target is not known. The usual causes are a drop whose result is not kept, a ratio or a moving average with
the target in it, and a column that the target was made from and that was not dropped.

Not reported: a lag of the target, and a table whose columns are picked by position or by a step of a pipeline.`,
	Bad: exampleImports + `
df = pd.read_csv("houses.csv")
df.drop(columns="price")
X_train, X_test, y_train, y_test = train_test_split(df, df["price"])
Ridge().fit(X_train, y_train).score(X_test, y_test)`,
	Good: exampleImports + `
df = pd.read_csv("houses.csv")
X = df.drop(columns="price")
X_train, X_test, y_train, y_test = train_test_split(X, df["price"])
Ridge().fit(X_train, y_train).score(X_test, y_test)`,
}

func (a *analysis) reportTarget(n *dataflow.Node) {
	if n.Op == library.Evaluate || n.Traits.Has(library.Composite) || n.Inputs[0].Traits.Has(library.Loosens|library.Unsure) {
		return
	}
	features, target := a.facts[n.Inputs[1].ID], a.facts[n.Inputs[2].ID]
	y := a.onlyColumn(target)
	if y == nil || !alike(features.rows, target.rows) {
		return
	}
	culprit, id := a.giveaway(features, y)
	if culprit == nil {
		return
	}
	if a.first(culprit.influences, window) != nil && slices.ContainsFunc(a.Findings, func(f analyses.Finding) bool { return f.Rule == temporalRule }) {
		return // the window has been reported, at its split
	}
	// One column is one cause, however many models are trained on it.
	origin := a.identities[id].node
	if culprit.own != 0 {
		origin = a.identities[culprit.own].node
	}
	if a.blamed[identity{origin, culprit.name}] || !a.isNew(targetRule, n.Place) {
		return
	}
	a.blamed[identity{origin, culprit.name}] = true
	f := analyses.Finding{Rule: targetRule, Label: "trained here", Help: fmt.Sprintf("drop `%s` from the features, and keep the result", culprit.name)}
	switch data := a.nameOf(n.Inputs[1], "the training data"); {
	case culprit.name == y.name:
		f.Message = fmt.Sprintf("%s still holds the target `%s`", data, y.name)
	case a.identities[id].name == y.name:
		f.Message = fmt.Sprintf("%s holds `%s`, which is computed from the target `%s`", data, culprit.name, y.name)
		f.Related = []analyses.Note{analyses.NoteAt(origin, "`%s` is computed here", culprit.name)}
	default:
		f.Message = fmt.Sprintf("%s still holds `%s`, which the target `%s` is computed from", data, culprit.name, y.name)
		f.Related = []analyses.Note{analyses.NoteAt(a.identities[y.sole[len(y.sole)-1]].node, "`%s` is computed here", y.name)}
	}
	a.report(n, f)
}

// onlyColumn returns the column of a table that has just one, with a name; or nil.
func (a *analysis) onlyColumn(f *facts) (only *column) {
	if f.single && f.rest.name != "" {
		return &f.rest
	}
	for _, c := range f.named.All() {
		if only != nil || f.base != nil {
			return nil
		}
		only = c
	}
	return only
}

// giveaway returns a feature that tells the target y, with the column that links them.
func (a *analysis) giveaway(features *facts, y *column) (*column, int32) {
	for _, id := range y.sole {
		link := a.identities[id]
		if features.base == link.node && features.named.Get(a.nameID(link.name)) == nil { // it was never dropped
			return &column{name: link.name}, id
		}
		if features.single && features.rest.origins.Has(id) && link.name == y.name && features.rest.name != y.name {
			return &features.rest, id
		}
		for _, c := range features.named.All() {
			forgotten := (features.base != nil || link.node.Op == library.Load) && c.name == link.name && c.sole.Has(id)
			if c.origins.Has(id) && link.name == y.name || forgotten {
				return c, id
			}
		}
	}
	return nil, 0
}
