package sketch

import (
	"maps"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
)

// pathOf returns the item at which a finding stands, and the steps from its cause to its effect.
func pathOf(finding analyses.Finding, steps []*Step) (*Item, []*Step) {
	var related []*Step
	for _, note := range finding.Related {
		related = append(related, filter(steps, func(s *Step) bool { return s.itemAt(note.At) != nil })...)
	}
	// A function that is called twice has two steps at one place. Take the one that agrees with most of the notes.
	var item *Item
	var path []*Step
	most := -1
	for _, step := range steps {
		if here := step.itemAt(finding.At); here != nil {
			linked := filter(related, func(other *Step) bool { return step.leadsTo(other) || other.leadsTo(step) })
			if fit := step.agreement(finding.Related, linked); fit > most {
				item, path, most = here, between(steps, append(step.sources(linked), step)), fit
			}
		}
	}
	return item, path
}

// agreement counts the notes that point at a call around s, or at a step that is linked to it.
func (s *Step) agreement(notes []analyses.Note, linked []*Step) (count int) {
	for _, note := range notes {
		if slices.Contains(s.calls, note.At) || slices.ContainsFunc(linked, func(other *Step) bool { return other.itemAt(note.At) != nil }) {
			count++
		}
	}
	return count
}

func (s *Step) itemAt(place dataflow.Place) *Item {
	for _, item := range s.Items {
		if item.place == place && item.Named {
			return item
		}
	}
	return nil
}

func (s *Step) leadsTo(other *Step) bool { return upstream([]*Step{other}, (*Step).Inputs)[s] }

// sources adds, for a finding that stands at its effect, the step at which the leaking rows start out.
func (s *Step) sources(related []*Step) []*Step {
	rows := upstream(s.Rows, rowsOf)
	switch {
	case s.Kind == Evaluation: // the last that both the training and the test rows come through
		trained := upstream(filter(related, is(Model)), rowsOf)
		shared := filter(slices.Collect(maps.Keys(rows)), func(step *Step) bool { return trained[step] })
		return append(related, newest(sorted(shared), rowsOf)...)
	case len(related) == 0 && (s.Kind == Model || s.Kind == Folds):
		return slices.Collect(maps.Keys(rows))
	}
	return related
}

// between returns the steps that lie on a way from one of the ends to another.
func between(steps, ends []*Step) []*Step {
	before, after := upstream(ends, (*Step).Inputs), map[*Step]bool{}
	return filter(steps, func(s *Step) bool {
		after[s] = slices.Contains(ends, s) || slices.ContainsFunc(s.Inputs(), func(input *Step) bool { return after[input] })
		return before[s] && after[s]
	})
}
