package sketch

import (
	"cmp"
	"slices"
)

// simplify merges and drops steps until each that is left tells something of its own.
func simplify(steps []*Step) []*Step {
	for count := 0; count != len(steps); {
		count = len(steps)
		for _, pass := range []func([]*Step) map[*Step][]*Step{dropFilters, mergeChains, mergeSiblings} {
			steps = replace(steps, pass(steps))
		}
	}
	return steps
}

// replace takes steps out of the graph, and leads their outputs from the substitutes, which must be earlier steps.
func replace(steps []*Step, substitutes map[*Step][]*Step) []*Step {
	resolve := func(inputs []*Step) (resolved []*Step) {
		for _, input := range inputs {
			if others, gone := substitutes[input]; gone {
				resolved = append(resolved, others...)
			} else {
				resolved = append(resolved, input)
			}
		}
		return sorted(resolved)
	}
	return filter(steps, func(s *Step) bool {
		if others, gone := substitutes[s]; gone {
			substitutes[s] = resolve(others)
			return false
		}
		s.Rows, s.Learnt = newest(resolve(s.Rows), preparedRows), resolve(s.Learnt)
		if len(s.Learnt) > 0 { // what gets here by way of another input needs no arrow
			direct := newest(sorted(s.Inputs()), (*Step).Inputs)
			s.Learnt = filter(s.Learnt, func(l *Step) bool { return slices.Contains(direct, l) && !slices.Contains(s.Rows, l) })
		}
		return true
	})
}

func outputsOf(steps []*Step) map[*Step][]*Step {
	outputs := map[*Step][]*Step{}
	for _, step := range steps {
		for _, input := range step.Inputs() {
			outputs[input] = append(outputs[input], step)
		}
	}
	return outputs
}

// dropFilters drops each selection that does not part some of the models' rows from others.
func dropFilters(steps []*Step) map[*Step][]*Step {
	fed := upstream(filter(steps, is(Model, Evaluation, Folds)), rowsOf)
	outputs, dropped := outputsOf(steps), map[*Step][]*Step{}
	forks := func(s *Step) bool { return len(filter(outputs[s], func(o *Step) bool { return fed[o] })) > 1 }
	for _, step := range filter(steps, is(Selection)) {
		if !step.isNamed() && len(step.Learnt) == 0 && (!fed[step] || !slices.ContainsFunc(step.Rows, forks)) {
			dropped[step] = step.Rows
		}
	}
	return dropped
}

// mergeChains makes one step of preparations that follow each other.
func mergeChains(steps []*Step) map[*Step][]*Step {
	outputs, merged := outputsOf(steps), map[*Step][]*Step{}
	for _, step := range slices.Backward(steps) {
		if inputs := step.Inputs(); step.Kind == Prepare && len(inputs) == 1 && inputs[0].Kind == Prepare && len(outputs[inputs[0]]) == 1 {
			merged[step] = inputs
			inputs[0].absorb(step)
		}
	}
	return merged
}

// mergeSiblings makes one step of models, or of evaluations, with the same inputs. Other steps must also have the
// same outputs, since it matters which of them a model's rows came through.
func mergeSiblings(steps []*Step) map[*Step][]*Step {
	outputs, merged, firsts := outputsOf(steps), map[*Step][]*Step{}, map[string]*Step{}
	for _, step := range steps {
		key := string(step.Kind) + signature(step.Rows, step.Learnt)
		if !is(Model, Evaluation, Folds)(step) {
			key += signature(outputs[step])
		}
		if first := firsts[key]; first != nil {
			merged[step] = []*Step{first}
			first.absorb(step)
		} else {
			firsts[key] = step
		}
	}
	return merged
}

func (s *Step) absorb(other *Step) {
	s.Items, s.calls = append(s.Items, other.Items...), append(s.calls, other.calls...)
}

// tidy gives each of a step's items a name, and puts them in the order of the code, each once.
func (s *Step) tidy() {
	for _, item := range s.Items {
		if item.Name == "" {
			item.Name, item.Detail = cmp.Or(item.Detail, string(s.Kind)), ""
		}
	}
	compare := func(a, b *Item) int {
		return cmp.Or(cmp.Compare(a.place.Cell, b.place.Cell), cmp.Compare(a.place.Start, b.place.Start), cmp.Compare(a.place.End, b.place.End),
			cmp.Compare(a.Name, b.Name), cmp.Compare(a.Detail, b.Detail))
	}
	slices.SortFunc(s.Items, compare)
	s.Items = slices.CompactFunc(s.Items, func(a, b *Item) bool { return compare(a, b) == 0 })
}
