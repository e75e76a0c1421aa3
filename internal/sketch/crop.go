package sketch

import (
	"maps"
	"slices"
)

// A picture stays readable up to maxSteps. It may grow further to show leaks.
const (
	maxSteps          = 20
	maxStepsWithLeaks = 60
)

// crop keeps as many steps as there is room for, each with all that leads to it.
func crop(steps []*Step) (kept []*Step, omitted int) {
	shown := map[*Step]bool{}
	show := func(wanted []*Step, room int) {
		for _, step := range wanted {
			if len(shown) >= room {
				return
			}
			needed := upstream([]*Step{step}, (*Step).Inputs)
			if maps.Copy(needed, shown); len(needed) <= room {
				shown = needed
			}
		}
	}
	show(filter(steps, (*Step).isNamed), maxStepsWithLeaks)
	scores := filter(steps, is(Evaluation, Folds))
	show(filter(scores, func(s *Step) bool { return !slices.ContainsFunc(s.Rows, is(Made)) }), maxSteps) // the others are mostly for plots
	show(scores, maxSteps)
	show(filter(steps, is(Model)), maxSteps)
	kept = filter(steps, func(s *Step) bool { return shown[s] })
	return kept, len(steps) - len(kept)
}
