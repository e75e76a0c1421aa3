package leakage

import (
	"fmt"

	"nbcheck/analyses"
	"nbcheck/analyses/library"
)

// reportUnproved reports each pair that is not proved clean and has no finding yet, with what blocked the proof.
func (a *analysis) reportUnproved() {
	for _, p := range a.pairs {
		model, test := p.modelName(), a.testName(p)
		if p.preprocessing != analyses.Clean && !p.preprocessingSaid {
			a.unproved(p, preprocessingRule, fmt.Sprintf("the training data of %s is independent of %s", model, test), a.preprocessingBlocker(p))
		}
		if p.overlap != analyses.Clean && !p.overlapSaid {
			a.unproved(p, overlapRule, fmt.Sprintf("%s was trained without %s", model, test), a.overlapBlocker(p))
		}
	}
}

func (a *analysis) unproved(p *pair, rule *analyses.Rule, claim string, blocker []analyses.Note) {
	if a.isNew(rule, p.test.Place) {
		a.report(p.test, analyses.Finding{
			Rule: rule, Message: "not proved that " + claim, Related: blocker,
			Help: fmt.Sprintf("check that step yourself, then add `# nbcheck: ignore[%s]` to this line", rule.Name),
		})
	}
}

func (a *analysis) preprocessingBlocker(p *pair) []analyses.Note {
	for _, i := range p.leaks {
		if i.reach == statistic {
			return []analyses.Note{analyses.NoteAt(i.node, "this is computed over some of those rows")}
		}
	}
	if p.refit != nil {
		return []analyses.Note{analyses.NoteAt(p.refit, "this is fitted on the test rows")}
	}
	if p.blocker != nil && p.doubt == nil {
		return []analyses.Note{analyses.NoteAt(p.blocker.node, "through this, the training data may depend on test rows")}
	}
	return a.doubtNotes(p)
}

func (a *analysis) overlapBlocker(p *pair) []analyses.Note {
	switch at := p.relation.at; {
	case p.overlap == analyses.Leak:
		return []analyses.Note{analyses.NoteAt(p.train, "it is trained on some of those rows here")}
	case p.doubt != nil || p.relation.kinship == disjoint:
		return a.doubtNotes(p)
	case at != nil && at.parent != nil && at.parent.copies != nil:
		return []analyses.Note{analyses.NoteAt(at.parent.copies, "a row may be in the table twice from here on")}
	}
	return []analyses.Note{
		analyses.NoteAt(p.trainRows.node, "the training rows are picked here"),
		analyses.NoteAt(p.testRows.node, "the test rows are picked here, and the two cannot be compared"),
	}
}

func (a *analysis) doubtNotes(p *pair) []analyses.Note {
	n := p.doubt
	switch {
	case n == nil:
		return []analyses.Note{analyses.NoteAt(p.train, "a loop elsewhere in the file could not be followed to its end")}
	case n.Op == library.Choice:
		return []analyses.Note{analyses.NoteAt(n, "this loop changes the data in each round")}
	case n.Op == library.Touch && n.Name == "":
		return []analyses.Note{analyses.NoteAt(n, "this may change the data through an alias, or in code that is not followed")}
	case n.Op == library.Touch:
		return []analyses.Note{analyses.NoteAt(n, "`%s` may change its arguments", n.Name)}
	case n.Op == library.Opaque && n.Name != "":
		return []analyses.Note{analyses.NoteAt(n, "what `%s` gives is not known", n.Name)}
	}
	return []analyses.Note{analyses.NoteAt(n, "which rows and columns this step uses is not known")}
}
