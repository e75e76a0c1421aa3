package leakage

import (
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/library"
	"nbcheck/lattices"
)

var overlapRule = &analyses.Rule{
	Name: "leak-overlap", Family: "leak", Severity: analyses.Warning,
	Summary: "Test rows, or copies made of them by oversampling, were trained on.",
	Doc: `The model is evaluated on rows that it was fitted to: it was trained on the whole table, the two parts come
from different splits or from slices that overlap, the rows were oversampled before they were split, or a network
keeps its weights from one fold to the next. Its score then measures memory.

Not reported: a training score, a look at a few predictions, and a score over all rows beside a held-out one.`,
	Bad: exampleImports + `
df = pd.read_csv("houses.csv")
X, y = df[["area", "rooms"]], df["price"]
X_train, X_test, y_train, y_test = train_test_split(X, y)
Ridge().fit(X, y).score(X_test, y_test)`,
	Good: exampleImports + `
df = pd.read_csv("houses.csv")
X, y = df[["area", "rooms"]], df["price"]
X_train, X_test, y_train, y_test = train_test_split(X, y)
Ridge().fit(X_train, y_train).score(X_test, y_test)`,
}

func (a *analysis) reportOverlap(p *pair) {
	if p.overlap != analyses.Leak || !a.isTest(p) || !isSupervised(p) {
		return
	}
	// Where the model has one of several pasts, as after a loop, which one it is cannot be told.
	if !p.carried && slices.ContainsFunc(p.rivals, func(o *pair) bool { return !o.carried && o.overlap != analyses.Leak }) {
		return
	}
	cause := p.train
	if p.relation.kinship == cloned {
		cause = p.testRows.copies
	}
	if p.overlapSaid = true; !a.isNew(nil, cause.Place) || !a.isNew(overlapRule, p.test.Place) {
		return
	}
	model, test := p.modelName(), a.testName(p)
	f := analyses.Finding{
		Rule:    overlapRule,
		Message: fmt.Sprintf("%s is tested on rows that it was trained on", model),
		Label:   "rows of " + test + " are in the training data",
		Help:    "train on the training part alone, and test on the other part of the same split",
	}
	switch p.relation.kinship {
	case cloned:
		f.Message = fmt.Sprintf("%s is tested on rows whose copies it was trained on", model)
		f.Label = "the rows were oversampled before the split"
		f.Help = "split first and oversample only the training part; for cross-validation, use imbalanced-learn's Pipeline"
		f.Related = []analyses.Note{analyses.NoteAt(p.testRows.copies, "rows are copied or blended here")}
	case rotated:
		f.Message = fmt.Sprintf("%s keeps its weights from earlier rounds, whose training rows include %s", model, test)
		f.Help = "build a new model in each round"
	}
	if split := heldOutPart(p.testRows); split != nil && p.test.Op != library.CrossValidate {
		f.Related = append(f.Related, analyses.NoteAt(split.node, "%s is split off here", test))
	}
	if p.train != p.test {
		f.Related = append(f.Related, analyses.NoteAt(p.train, "%s is trained on %s here", model, a.nameOf(p.trainData, "its rows")))
	}
	a.report(p.test, f)
}

// isSupervised tells a model that is tested from one, such as a clustering, that only labels rows.
func isSupervised(p *pair) bool {
	return !p.train.Inputs[2].IsNone() || p.train.Type != library.Model && p.train.Type != library.Unknown || p.trainData.Op == library.Bundle
}

// isTest reports whether an evaluation on rows that were trained on is meant as a test.
func (a *analysis) isTest(p *pair) bool {
	if p.relation.kinship != shared {
		return true
	}
	honest := slices.ContainsFunc(p.fellows, func(o *pair) bool { return o.relation.heldOut() && o.test.Op == library.Evaluate })
	split := heldOutPart(p.testRows)
	switch {
	case p.testRows.few() || p.relation.at == nil && a.covers(p.testRows, p.trainRows) && honest:
		return false
	case a.covers(p.testRows, p.trainRows) && a.covers(p.trainRows, p.testRows): // a training score, unless on a test part
		return p.scored && (split != nil && split.step == part || a.loadedTwice(p))
	case a.covers(p.testRows, p.trainRows):
		return p.scored && setAside(p.trainRows, p.testRows)
	case split == nil && p.relation.at != nil:
		return p.scored && (p.relation.at.step == drawn || p.relation.at.step == masked)
	case split == nil: // some of the training rows, which are a test only if there is no other
		return p.scored && !honest && (p.testRows.step == drawn || p.testRows.step == sliced) && !setAside(p.trainRows, p.trainRows.root)
	}
	return split.step == part || p.scored
}

// loadedTwice reports whether the training and the test data are one file under two names.
func (a *analysis) loadedTwice(p *pair) bool {
	train, test := a.facts[p.trainData.ID].labels, a.facts[p.testData.ID].labels
	return train != nil && test != nil && train.Op == library.Load && test.Op == library.Load &&
		train.Type != library.Bunch && train.Variable != test.Variable
}

// heldOutPart returns the last step that sets r aside as test rows are: the later part of a split or of a table.
func heldOutPart(r *rows) *rows {
	for ; r != nil; r = r.parent {
		switch {
		case r.step == part && r.side > 0, r.step == sliced && r.span.Low != lattices.Whole.Low, r.step == excluded && r.random:
			return r
		case r.step == part, r.step == sliced:
			return nil
		}
	}
	return nil
}

// setAside reports whether some is one side of a split of all.
func setAside(some, all *rows) bool {
	for ; some != nil && some.depth > all.depth; some = some.parent {
		if some.step == part && !some.node.Traits.Has(library.Loops) {
			return true
		}
	}
	return false
}
