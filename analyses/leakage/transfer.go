package leakage

import (
	"slices"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/lattices"
)

// solve computes the facts of the given nodes, and of all that they depend on.
//
// A Choice at the head of a loop is computed from the first rounds. If a later round brings something new,
// the Choice is unsettled: it is given a doubt, and everything is computed again.
func (a *analysis) solve(wanted []*dataflow.Node) {
	needed := make([]bool, len(a.Graph.Nodes))
	for len(wanted) > 0 {
		n := wanted[len(wanted)-1]
		if wanted = wanted[:len(wanted)-1]; needed[n.ID] {
			continue
		}
		if needed[n.ID] = true; n.Op != library.Output && n.Op != library.Construct && n.Op != library.Opaque {
			wanted = append(wanted, n.Inputs...)
		}
		for test := n.Guard; test != nil && n.Op == library.Choice; test = test.Below {
			wanted = append(wanted, test.Top)
		}
	}
	for round, again := 1, true; again; round++ {
		var heads []*dataflow.Node
		for _, n := range a.Graph.Nodes {
			if needed[n.ID] {
				if a.facts[n.ID] = a.transfer(n); n.Op == library.Choice && n.Traits.Has(library.Loops) && !a.unsettled[n] {
					heads = append(heads, n)
				}
			}
		}
		again = slices.ContainsFunc(heads, a.grows)
		for _, head := range heads {
			a.unsettled[head] = again && (round > 1 || a.grows(head)) // the second time, give up on all
		}
	}
}

// grows reports whether the later rounds of a loop bring something that the first have not.
func (a *analysis) grows(head *dataflow.Node) bool {
	f := a.facts[head.ID]
	for _, input := range head.Inputs {
		later := a.facts[input.ID]
		if input.ID < head.ID {
			continue
		}
		if head.HasRows() && later.rows != f.rows && (f.rows.step != some || !a.covers(f.rows.parent, later.rows)) ||
			a.exceeds(later.rest.influences, f.rest.influences) {
			return true
		}
		for key, c := range later.named.All() {
			if a.exceeds(c.influences, a.columnOf(f, a.names[key]).influences) {
				return true
			}
		}
	}
	return false
}

// exceeds reports whether later has an influence whose like, from an earlier round, is not in known.
func (a *analysis) exceeds(later, known lattices.Set[int32]) bool {
	return slices.ContainsFunc(later, func(id int32) bool {
		i := a.influences[id]
		return !known.Has(id) && !slices.ContainsFunc(known, func(other int32) bool {
			k := a.influences[other]
			return k.node.Place == i.node.Place && k.reach == i.reach && (k.over == i.over || k.over != nil && alike(k.over, i.over) && k.over.step == single)
		})
	})
}

func (a *analysis) transfer(n *dataflow.Node) *facts {
	switch n.Op {
	case library.Opaque, library.Column:
		return &facts{rows: a.source(n), labels: n, base: n, rest: column{influences: a.influence(doubt, n, nil)}}
	case library.Load, library.Generate:
		return &facts{rows: a.source(n), labels: n, base: n}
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
	case library.Metric, library.CrossValidate:
		return a.summary(n, a.influence(doubt, n, nil))
	}
	data := a.facts[n.Inputs[0].ID]
	if data.rows == a.nothing.rows && n.HasRows() { // what held no rows is now taken as a table
		data = data.under(a.influence(doubt, n, nil)).clone()
		data.rows = a.source(n)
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
		return data.loosened(n).under(a.influence(window, n, data.rows))
	case library.Borrow:
		return a.mapped(n, data).loosened(n).under(a.influence(borrowed, n, data.rows))
	case library.Touch:
		return data.loosened(n).under(a.influence(doubt, n, nil))
	case library.Transpose:
		result := data.mixed(n).under(a.influence(doubt, n, nil)).clone()
		result.rows = a.source(n)
		return result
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
	if n.Op == library.Subset && n.Columns != nil {
		data = a.selectColumns(n, data)
	}
	result := data.clone()
	result.rows = a.pick(n, data)
	return result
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
	case !a.aligned(data, n.Inputs[0], operand):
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
	}
	if n.Columns == nil {
		categories = categories.Join(a.weakened(n, data.all().Without(data.rest.influences)))
	}
	result.rest.influences = result.rest.influences.Join(categories)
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

func (a *analysis) summary(n *dataflow.Node, influences lattices.Set[int32]) *facts {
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
	result := a.summary(n, influences)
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
	return a.summary(n, influences)
}

func (a *analysis) transformed(n *dataflow.Node, data *facts) *facts {
	estimator := n.Inputs[1]
	if estimator.Op == library.Construct && !estimator.Traits.Has(library.Stateless) { // its fit was not seen
		return data.under(a.influence(doubt, n, nil))
	}
	return data.under(a.facts[estimator.ID].all())
}

func (a *analysis) choice(n *dataflow.Node) *facts {
	if n.Traits.Has(library.Carried) {
		return a.carried(n)
	}
	var options []*facts
	var others, tests column
	var within *rows
	for test := n.Guard; test != nil; test = test.Below {
		switch f := a.facts[test.Top.ID]; {
		case test.Top.ID > n.ID:
		case test.Top.Type == library.Element && n.Type == library.Element:
			tests.influences, tests.origins, within = tests.influences.Join(f.all()), tests.origins.Join(f.rest.origins), f.rows
		case a.first(f.all(), statistic) != nil:
			tests.influences = tests.influences.Join(a.influence(borrowed, test.Top, a.first(f.all(), statistic).over))
		}
	}
	for _, input := range n.Inputs {
		switch f := a.facts[input.ID]; {
		case input.ID > n.ID:
		case input.HasRows() && !(input.Op == library.Generate && len(n.Inputs) > 1 && len(input.Inputs) == 0) || input.Type == library.Index:
			options = append(options, f)
		default:
			others.influences = others.influences.Join(f.all())
		}
	}
	if a.unsettled[n] {
		others.influences = others.influences.Join(a.influence(doubt, n, nil))
	}
	result := a.oneOf(n, options, within).under(others.influences.Join(tests.influences))
	if result.single && n.Type == library.Element {
		result = result.clone()
		result.rest.origins, result.rest.sole = result.rest.origins.Join(tests.origins), nil
	}
	return result
}

// carried returns a value that a loop has made from the rows that it went through.
func (a *analysis) carried(n *dataflow.Node) *facts {
	var influences lattices.Set[int32]
	sources := slices.Clone(n.Inputs)
	for test := n.Guard; test != nil; test = test.Below {
		sources = append(sources, test.Top)
	}
	for _, source := range sources {
		if f := a.facts[source.ID]; source.ID < n.ID {
			if influences = influences.Join(f.all()); source.HasRows() {
				all := f.rows
				if all.step == single {
					all = all.parent
				}
				influences = influences.Join(a.influence(borrowed, n, all))
			}
		}
	}
	if a.unsettled[n] {
		influences = influences.Join(a.influence(doubt, n, nil))
	}
	return a.summary(n, influences)
}

func (a *analysis) oneOf(n *dataflow.Node, options []*facts, within *rows) *facts {
	if len(options) == 0 {
		if within == nil {
			within = a.source(n)
		}
		return &facts{rows: within, labels: n, single: true}
	}
	joined, same := options[0].rows, true
	for _, option := range options[1:] {
		if same = same && option.rows == joined; joined != nil {
			joined = ancestor(joined, option.rows)
		}
	}
	switch {
	case joined == nil:
		joined = a.source(n)
	case !same:
		joined = a.own(joined, some, n)
	}
	result := a.moved(options[0], joined)
	for _, option := range options[1:] {
		result = a.either(n, result, a.moved(option, joined))
	}
	return result
}

func (a *analysis) concat(n *dataflow.Node) *facts {
	var members []*rows
	var result *facts
	var extra lattices.Set[int32]
	for _, input := range n.Inputs {
		f := a.facts[input.ID]
		if !input.HasRows() || input.Op == library.Generate && len(input.Inputs) == 0 {
			extra = extra.Join(f.all())
			continue
		}
		members = append(members, f.rows)
		f = a.rewritten(f, func(i *influence) {
			if i.onto == nil {
				i.onto = members[len(members)-1]
			}
		})
		if result != nil {
			f = a.either(n, result, f)
		}
		result = f
	}
	if result == nil {
		return &facts{rows: a.own(nil, invented, n), base: n, rest: column{influences: extra}}
	}
	result = result.under(extra).clone()
	result.rows, result.labels = a.unite(n, members), n
	return result
}

// stack returns a list as a table.
func (a *analysis) stack(n *dataflow.Node) *facts {
	item := n.Inputs[max(0, slices.IndexFunc(n.Inputs, (*dataflow.Node).HasRows))]
	f := a.facts[item.ID]
	var influences lattices.Set[int32]
	for _, input := range n.Inputs {
		influences = influences.Join(a.facts[input.ID].all())
	}
	switch {
	case !n.Traits.Has(library.Loops):
		return a.summary(n, influences.Join(a.influence(doubt, n, nil)))
	case n.Traits.Has(library.Each): // whole tables, one from each round
		return a.moved(f, a.gathered(n, f.rows))
	}
	result := &facts{rows: a.gathered(n, f.rows), labels: n, base: n, rest: column{influences: influences}}
	if slides(f.rows) {
		return result.under(a.influence(window, f.rows.node, f.rows.parent))
	}
	return result
}

// slides reports whether r is a slice that a loop moves on by one row in each round.
func slides(r *rows) bool {
	return r.step == sliced && counts(r.node.Inputs[1], maxTermDepth/4) && counts(r.node.Inputs[2], maxTermDepth/4)
}

// counts reports whether n is a loop's counter, plus or minus something.
func counts(n *dataflow.Node, depth int) bool {
	if n.Op == library.Item {
		return n.Inputs[0].Traits.Has(library.Positions)
	}
	return depth > 0 && (n.Name == "+" || n.Name == "-") && slices.ContainsFunc(n.Inputs, func(input *dataflow.Node) bool { return counts(input, depth-1) })
}
