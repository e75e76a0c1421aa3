package expectations

import (
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// origin is the loaded column that some values come from.
type origin struct {
	cells
	rescaled *dataflow.Node // the last logarithm, root or division on the way
	shifted  bool           // other arithmetic is on the way
}

// originOf traces c through arithmetic that treats all rows alike. It fails at any other change of the values.
func (p *preparer) originOf(c cells) (o origin, known bool) {
	for ; c.node.Op != library.Load; p.steps++ {
		n := c.node
		switch before := sources(c); {
		case p.steps > maxSteps || n.Op == library.Transform:
			return o, false
		case isUniform(n):
			if c.node = n.Inputs[0]; o.rescaled == nil && (n.Name == "/" || n.Row != nil) {
				o.rescaled = n
			}
			o.shifted = true
		case n.Type == library.Array && !isTable(n) && keepsValues(n):
			c.node = n.Inputs[0]
		case len(before) == 1 && (n.Flow != dataflow.ByName || keepsValues(n)) && !slices.ContainsFunc(n.Details().Changes, isTranslation):
			c = before[0]
		default:
			return o, false
		}
	}
	o.cells = c
	return o, true
}

// isUniform reports whether n takes the logarithm or the root of its data, or does sums on it with a constant or a statistic.
func isUniform(n *dataflow.Node) bool {
	switch {
	case n.Op != library.Map || len(n.Inputs) == 0:
		return false
	case n.Row != nil:
		return n.Row.Sense == library.NeedsPositive || n.Row.Sense == library.NeedsNonNegative || n.Row.Sense == library.NeedsAboveMinusOne
	}
	return (n.Name == "/" || n.Name == "-") && len(n.Inputs) == 2 && n.Inputs[1].Summary
}

func keepsValues(n *dataflow.Node) bool {
	return n.Op == library.Part || n.Op == library.Slice ||
		n.Op == library.Map && n.Row != nil && (n.Row.Layout == library.Keeps || n.Row.Sense == library.Casts || n.Row.Sense == library.Fills)
}

func isTranslation(c dataflow.Change) bool { return c.Step != nil && !c.Fills }

// otherScale reports a column that is rescaled by hand for only one of the training and the prediction.
func (p *preparer) otherScale(data, fitted *dataflow.Node) *analyses.Finding {
	training, columns := fitted.Inputs[1], []string{""}
	if isTable(data) {
		columns = columnsOf(training)
	}
	for _, column := range columns {
		learnt, known := p.originOf(cells{training, column})
		if !known {
			continue
		}
		given, known := p.originOf(cells{data, column})
		if !known || given.column != learnt.column || given.shifted == learnt.shifted {
			continue
		}
		step, only := learnt.rescaled, "the training data"
		if given.shifted {
			step, only = given.rescaled, "this data"
		}
		// A constant may make up for the units of another file, or ask what if a value were lower.
		if step == nil || step.Row == nil && step.Inputs[1].Op == library.Literal && (given.node != learnt.node || given.shifted) {
			continue
		}
		what := "its features"
		if column != "" {
			what = "`" + column + "`"
		}
		return &analyses.Finding{
			Message: fmt.Sprintf("%s gets %s on another scale than it was trained on", modelName(fitted), what),
			Related: []analyses.Note{analyses.NoteAt(step, "only %s is rescaled here", only)},
			Help:    "compute both in the same way",
		}
	}
	return nil
}
