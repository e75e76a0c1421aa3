package sketch

import "slices"

// sorted puts each step after its inputs, and drops repeats.
func sorted(steps []*Step) []*Step {
	slices.SortFunc(steps, func(a, b *Step) int { return a.id - b.id })
	return slices.Compact(steps)
}

// upstream returns some steps with all that next leads to from them.
func upstream(steps []*Step, next func(*Step) []*Step) map[*Step]bool {
	found := map[*Step]bool{}
	for queue := slices.Clone(steps); len(queue) > 0; queue = queue[1:] {
		if step := queue[0]; !found[step] {
			found[step], queue = true, append(queue, next(step)...)
		}
	}
	return found
}

func rowsOf(s *Step) []*Step { return s.Rows }

func filter(steps []*Step, keep func(*Step) bool) []*Step {
	return slices.DeleteFunc(slices.Clone(steps), func(s *Step) bool { return !keep(s) })
}

func is(kinds ...Kind) func(*Step) bool {
	return func(s *Step) bool { return slices.Contains(kinds, s.Kind) }
}
