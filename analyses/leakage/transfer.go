package leakage

import (
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/lattices"
)

func (a *analysis) transfer(n *dataflow.Node) *facts {
	switch n.Op {
	case library.Opaque, library.Ask, library.Column, library.Metric, library.CrossValidate:
		return a.fresh(n, a.influence(doubt, n, nil))
	case library.Load, library.Generate:
		return a.fresh(n, nil)
	case library.Literal, library.Construct, library.Output, library.Split:
		return a.nothing
	case library.Describe:
		if len(n.Inputs) == 0 {
			return a.nothing
		}
	case library.Choice:
		return a.choice(n)
	case library.Join:
		return reshaped(n, a.join(n))
	case library.Concat:
		return a.concat(n)
	case library.Stack:
		return a.stack(n)
	case library.Fit, library.Train:
		return a.learnt(n)
	}
	data := a.facts[n.Inputs[0].ID]
	if data.rows == a.nothing.rows && n.HasRows() { // what held no rows is now taken as a table
		data = data.under(a.influence(doubt, n, nil)).over(a.source(n))
	} else if n.Type == library.Array && n.Inputs[0].Type < library.Index { // numbers or names are made an array
		data = data.over(a.source(n))
	}
	return reshaped(n, a.onData(n, data))
}

// reshaped applies the traits that say what becomes of columns and labels.
func reshaped(n *dataflow.Node, f *facts) *facts {
	if n.Traits.Has(library.Mixes) {
		f = f.mixed(n)
	} else if n.Traits.Has(library.Loosens) {
		f = f.loosened(n)
	}
	if n.Traits.Has(library.Renumbers) {
		f = f.clone()
		f.labels = n
	}
	return f
}

func (a *analysis) onData(n *dataflow.Node, data *facts) *facts {
	switch n.Op {
	case library.Map:
		return a.mapped(n, data)
	case library.Rescale:
		return a.mapped(n, data).under(a.influence(statistic, n, data.rows))
	case library.Encode:
		return a.encoded(n, data)
	case library.Window:
		result := data.loosened(n).under(a.influence(window, n, data.rows))
		if data.single && n.Traits.Has(library.Trailing) {
			result.rest.origins = data.rest.origins
		}
		return result
	case library.Borrow:
		return a.mapped(n, data).loosened(n).under(a.influence(borrowed, n, data.rows))
	case library.Touch:
		return data.loosened(n).under(a.influence(doubt, n, nil))
	case library.Transpose:
		return data.mixed(n).under(a.influence(doubt, n, nil)).over(a.source(n))
	case library.Collect:
		result := a.facts[n.Inputs[1].ID].clone()
		result.rows, result.labels = data.rows, data.labels
		return result
	case library.Bundle:
		return data
	case library.SelectColumns:
		return a.selectColumns(n, data)
	case library.DropColumns:
		return a.dropColumns(n, data)
	case library.SetColumns:
		return a.setColumns(n, data)
	case library.RenameColumns:
		return a.renameColumns(n, data)
	case library.Describe:
		return a.described(n, data)
	case library.Aggregate, library.Categories:
		return a.aggregated(n, data)
	case library.Transform:
		return a.transformed(n, data)
	case library.Evaluate:
		return a.transformed(n, data.mixed(n).loosened(n))
	}
	if n.Traits.Has(library.Member) {
		data = a.selectColumns(n, data)
	}
	return data.over(a.pick(n, data))
}

// aligned reports whether each row of an operand meets the same row of the data.
func (a *analysis) aligned(data *facts, main, operand *dataflow.Node) bool {
	other := a.facts[operand.ID].rows
	byLabel := main.Type >= library.Series && operand.Type >= library.Series && data.labels == a.facts[operand.ID].labels
	sibling := other.step == member && (other.parent == data.rows || data.rows.step == member && other.parent == data.rows.parent)
	return operand.HasRows() && (other == data.rows || sibling || byLabel && (a.covers(other, data.rows) || a.covers(data.rows, other)))
}

// borrowing returns the influence of an operand that is not aligned with the data.
func (a *analysis) borrowing(n, operand *dataflow.Node) lattices.Set[int32] {
	if !operand.HasRows() && operand.Type != library.Index {
		return nil
	}
	return a.influence(borrowed, n, a.facts[operand.ID].rows)
}

// operand returns what an operand brings to each row of the data.
func (a *analysis) operand(n *dataflow.Node, data *facts, operand *dataflow.Node) column {
	f := a.facts[operand.ID]
	switch {
	case operand.Type == library.Index && f.rows == data.rows:
		return column{}
	case n.Traits.Has(library.Lookup) || !a.aligned(data, n.Inputs[0], operand):
		return column{influences: f.all().Join(a.borrowing(n, operand))}
	case f.single:
		return f.rest
	}
	return column{influences: f.all()}
}

func (a *analysis) mapped(n *dataflow.Node, data *facts) *facts {
	result := data
	for _, input := range n.Inputs[1:] {
		if input.Op == library.Literal && !data.single || input == n.Inputs[0] {
			continue
		}
		operand := a.operand(n, data, input)
		result = result.changed(func(c column) column {
			c = c.under(operand.influences)
			c.own = 0
			if input.HasRows() {
				c.sole = c.sole.Meet(operand.sole)
			}
			if data.single {
				c.origins = c.origins.Join(operand.origins)
			}
			return c
		})
	}
	return result
}

func (a *analysis) encoded(n *dataflow.Node, data *facts) *facts {
	categories := a.influence(vocabulary, n, data.rows)
	if data.single {
		return data.under(categories)
	}
	// The new columns have names that are not known, so they are among the rest.
	result := data.clone()
	for _, name := range n.Columns {
		categories = categories.Join(a.columnOf(data, name).influences)
		result.set(a.nameID(name), &column{name: name, dropped: true})
	}
	if n.Columns == nil {
		categories = categories.Join(a.weakened(n, data.all().Without(data.rest.influences)))
	}
	result.rest.influences, result.encoded = result.rest.influences.Join(categories), n.Columns == nil
	if result.base == nil {
		result.base = n
	}
	return result
}

// described returns a size or a name, which depends on no row. Names keep the statistics that ranked them.
func (a *analysis) described(n *dataflow.Node, data *facts) *facts {
	result := &facts{rows: data.rows, labels: data.labels, single: true}
	if n.Type == library.Array {
		result.origin = data.rows
	}
	if n.Type == library.Labels || n.Type == library.Index && n.Inputs[0].Summary {
		result.rest.influences = a.rankings(data.all())
	}
	return result
}

// fresh returns a table whose rows and columns begin at n.
func (a *analysis) fresh(n *dataflow.Node, influences lattices.Set[int32]) *facts {
	return &facts{rows: a.source(n), labels: n, base: n, rest: column{influences: influences}}
}

func (a *analysis) aggregated(n *dataflow.Node, data *facts) *facts {
	influences := data.all()
	for _, input := range n.Inputs {
		if f := a.facts[input.ID]; input.Type >= library.Index && input.Type.IsData() && f.rows != a.nothing.rows {
			r := statistic
			if n.Op == library.Categories {
				r = vocabulary
			}
			influences = influences.Join(f.all()).Join(a.influence(r, n, f.rows))
		}
	}
	result := a.fresh(n, influences)
	if len(n.Inputs) == 1 {
		result.rows.members = []*rows{data.rows}
	}
	return result
}

// learnt returns what a fitted estimator knows.
func (a *analysis) learnt(n *dataflow.Node) *facts {
	data := a.facts[n.Inputs[1].ID]
	var influences lattices.Set[int32]
	switch {
	case n.Inputs[1].Type == library.Element:
	case n.Op == library.Fit && n.Traits.Has(library.Stateless):
	case n.Op == library.Fit && n.Traits.Has(library.Vocabulary):
		influences = a.influence(vocabulary, n, data.rows)
	case n.Traits.Has(library.Unsure) && n.Row == nil || n.Type == library.Unknown:
		influences = a.influence(borrowed, n, data.rows)
	default:
		influences = a.influence(statistic, n, data.rows)
	}
	if n.Traits.Has(library.Unsure) {
		influences = influences.Join(a.influence(doubt, n, nil))
	}
	if n.Traits.Has(library.Incremental) {
		influences = influences.Join(a.facts[n.Inputs[0].ID].all())
	}
	return a.fresh(n, influences)
}

func (a *analysis) transformed(n *dataflow.Node, data *facts) *facts {
	estimator := n.Inputs[1]
	if estimator.Op == library.Construct && !estimator.Traits.Has(library.Stateless) { // its fit was not seen
		return data.under(a.influence(doubt, n, nil))
	}
	return data.under(a.facts[estimator.ID].all())
}
