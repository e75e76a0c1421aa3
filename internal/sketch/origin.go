package sketch

import (
	"slices"
	"strconv"
)

// origin holds the last steps that a value has come through. It is never changed, and its lists are sorted.
type origin struct{ rows, learnt []*Step }

var nothing = &origin{}

// maxOrigins bounds the work for a value that is made from very many others.
const maxOrigins = 32

// with returns the origin of a value that is made from two others.
func (o *origin) with(other *origin) *origin {
	if len(other.rows)+len(other.learnt) == 0 || o == other {
		return o
	} else if o == nothing {
		return other
	}
	rows, learnt := slices.Concat(o.rows, other.rows), sorted(slices.Concat(o.learnt, other.learnt))
	// Rows that are changed by what was learnt from themselves are shown as passing through that step.
	passed := upstream(rows, preparedRows)
	learnt = filter(learnt, func(s *Step) bool {
		own := s.Kind == Prepare && len(s.Learnt) == 0 && !slices.ContainsFunc(s.Rows, func(r *Step) bool { return !passed[r] })
		if own {
			rows = append(rows, s)
		}
		return !own
	})
	if given := filter(rows, func(s *Step) bool { return s.Kind != Made }); len(given) > 0 {
		rows = given // the others are noise, or a column of constants
	} else if len(rows) > 0 {
		rows = rows[:1]
	}
	return &origin{bounded(newest(sorted(rows), preparedRows)), bounded(learnt)}
}

func (o *origin) latest() *origin { return &origin{newest(o.rows, rowsOf), o.learnt} }

// blamed keeps only the preparations that a leak names. It is for side ways, which would otherwise crowd the picture.
func (o *origin) blamed() *origin {
	return &origin{learnt: sorted(filter(slices.Concat(o.rows, o.learnt), func(s *Step) bool { return s.Kind == Prepare && s.isNamed() }))}
}

// preparedRows returns the steps that hold the same rows as s, before it prepares them.
func preparedRows(s *Step) []*Step {
	if s.Kind != Prepare {
		return nil
	}
	return s.Rows
}

// newest leaves out the steps that next leads to from the others.
func newest(steps []*Step, next func(*Step) []*Step) []*Step {
	if len(steps) < 2 {
		return steps
	}
	var inputs []*Step
	for _, step := range steps {
		inputs = append(inputs, next(step)...)
	}
	older := upstream(inputs, next)
	return filter(steps, func(s *Step) bool { return !older[s] })
}

// bounded keeps the first steps, and those that a leak names.
func bounded(steps []*Step) []*Step {
	if len(steps) <= maxOrigins {
		return steps
	}
	return slices.Concat(steps[:maxOrigins], filter(steps[maxOrigins:], (*Step).isNamed))
}

// signature is the same for lists of the same steps.
func signature(lists ...[]*Step) string {
	var text []byte
	for _, steps := range lists {
		for _, step := range steps {
			text = append(strconv.AppendInt(text, int64(step.id), 10), ' ')
		}
		text = append(text, ';')
	}
	return string(text)
}
