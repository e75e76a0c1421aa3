package leakage

import (
	"slices"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/lattices"
)

// columnOf returns what is known of a column that the code names, and so takes to be there.
func (a *analysis) columnOf(f *facts, name string) *column {
	if f.single {
		return &f.rest
	}
	c := f.named.Get(a.nameID(name))
	switch {
	case c != nil && (c.own != 0 || len(c.origins) > 0 || c.dropped):
		return c
	case c == nil && f.base == nil:
		return &column{influences: f.all(), name: name}
	case c == nil:
		c = &f.rest
	}
	if f.base == nil {
		return c
	}
	id := a.identityID(f.base, name)
	return &column{influences: c.influences, origins: lattices.Set[int32]{id}, sole: lattices.Set[int32]{id}, own: id, name: name}
}

// ranking returns the statistics that chose the columns of n.
func (a *analysis) ranking(n *dataflow.Node) (chosen lattices.Set[int32]) {
	for _, key := range n.Inputs[1:] {
		chosen = chosen.Join(a.rankings(a.facts[key.ID].all()))
	}
	return chosen
}

// rankings keeps the statistics that can rank features, as correlations with the target do. A choice by
// types or by counts of missing values is no leak.
func (a *analysis) rankings(influences lattices.Set[int32]) lattices.Set[int32] {
	return slices.DeleteFunc(slices.Clone(influences), func(id int32) bool {
		i := a.influences[id]
		return i.reach != statistic || !i.node.Traits.Has(library.Relates) && i.node.Op != library.Train
	})
}

func (a *analysis) selectColumns(n *dataflow.Node, data *facts) *facts {
	result := &facts{rows: data.rows, labels: data.labels}
	switch {
	case n.Columns != nil && len(n.Columns) == 0:
	case data.single:
		return data
	case len(n.Columns) == 1 && n.Traits.Has(library.Single|library.Member):
		result.single, result.rest = true, *a.columnOf(data, n.Columns[0])
		result.rest.dropped = false
	case n.Columns != nil:
		for _, name := range n.Columns {
			result.set(a.nameID(name), a.columnOf(data, name))
		}
	case n.Traits.Has(library.Narrow):
		result.base, result.rest.influences = n, a.common(n, data)
	case n.Traits.Has(library.Single):
		result.single, result.rest.influences = true, a.guessed(n, data).all()
	case n.Traits.Has(library.DropsLast) && data.last != "":
		result = a.dropNamed(n, a.guessed(n, data), data.last)
	default:
		result = a.guessed(n, data)
	}
	return result.under(a.ranking(n))
}

// common returns the influences on every column, and weakens those on only some.
func (a *analysis) common(n *dataflow.Node, f *facts) lattices.Set[int32] {
	common := f.all()
	if f.base != nil {
		common = f.rest.influences
	}
	for _, c := range f.named.All() {
		if !c.dropped {
			common = common.Meet(c.influences)
		}
	}
	return common.Join(a.weakened(n, f.all().Without(common)))
}

func (a *analysis) dropColumns(n *dataflow.Node, data *facts) *facts {
	if n.Columns == nil {
		return data.loosened(n).under(a.ranking(n))
	}
	if data.encoded { // the name can be that of a dummy
		data = data.loosened(n)
	}
	return a.dropNamed(n, data, n.Columns...)
}

// dropNamed also gives up the guess that those columns were among some others.
func (a *analysis) dropNamed(n *dataflow.Node, data *facts, names ...string) *facts {
	result := data.clone()
	for _, name := range names {
		result.set(a.nameID(name), &column{name: name, dropped: true})
	}
	if !slices.ContainsFunc(result.all(), func(id int32) bool { return a.influences[id].guess != "" }) {
		return result
	}
	return a.rewritten(result, func(i *influence) {
		if i.guess != "" && slices.Contains(names, i.guess) {
			*i = i.weakened(n)
		}
	})
}

// guessed returns some columns of f that are not known. Lists of features tend to hold most of them.
func (a *analysis) guessed(n *dataflow.Node, f *facts) *facts {
	result := f.loosened(n)
	for key, c := range f.named.All() {
		if !c.influences.Leq(f.rest.influences) {
			result.set(key, &a.rewritten(&facts{rest: *result.named.Get(key)}, func(i *influence) {
				if !f.rest.influences.Has(a.influenceID(*i)) && i.guess == "" {
					i.guess = a.names[key]
				}
			}).rest)
		}
	}
	return result
}

// asTable returns f as a table, if it is one column.
func (a *analysis) asTable(f *facts, by *dataflow.Node) *facts {
	result := f.clone()
	if result.single = false; f.single && f.rest.name != "" {
		result.set(a.nameID(f.rest.name), &f.rest)
		result.rest = column{}
	} else if f.single {
		result.rest, result.base = column{influences: f.rest.influences}, by
	}
	return result
}

func (a *analysis) setColumns(n *dataflow.Node, data *facts) *facts {
	source, partial := n.Inputs[1], len(n.Inputs) > 2
	value := a.facts[source.ID]
	if data.rows.step == invented && source.HasRows() && value.rows.root.step != invented { // an empty table is filled
		data = data.clone()
		if data.rows = value.rows; partial {
			data.rows = a.own(nil, foreign, n)
		}
	}
	written := a.operand(n, data, source)
	if partial {
		picker := a.operand(n, data, n.Inputs[2])
		written = column{influences: written.influences.Join(picker.influences), origins: written.origins.Join(picker.origins)}
	}
	if n.Columns == nil {
		return a.setUnknownColumns(n, data, written)
	}
	result := a.asTable(data, n)
	for _, name := range n.Columns {
		c := written
		if same := value.named.Get(a.nameID(name)); same != nil && !partial && len(n.Columns) > 1 && value.rows == data.rows {
			c = *same
		}
		if old := a.columnOf(result, name); partial {
			c.influences, c.origins = c.influences.Join(old.influences), c.origins.Join(old.origins)
			if written.origins.Leq(old.origins) {
				c.sole = old.sole
			}
		}
		if result.named.Get(a.nameID(name)) == nil && !partial && !slices.ContainsFunc(c.origins, func(id int32) bool { return a.identities[id].name == name }) {
			result.last = name
		}
		c.own, c.name, c.dropped = a.identityID(n, name), name, false
		c.origins, c.sole = c.origins.With(c.own), c.sole.With(c.own)
		result.set(a.nameID(name), &c)
	}
	return result
}

// setUnknownColumns spreads what is new in a value over all columns. What it only took from some column of the
// same table, as in df[c] = f(df[c]), is not spread.
func (a *analysis) setUnknownColumns(n *dataflow.Node, data *facts, written column) *facts {
	added := slices.DeleteFunc(slices.Clone(written.influences), func(id int32) bool {
		return a.influences[id].guess != "" || data.all().Has(id)
	})
	result := data.under(added).clone()
	result.rest.influences = result.rest.influences.Join(a.weakened(n, written.influences.Without(result.rest.influences)))
	if result.base == nil && !result.single {
		result.base = n
	}
	return result
}

func (a *analysis) renameColumns(n *dataflow.Node, data *facts) *facts {
	result := data.clone()
	if data.single || len(n.Columns)%2 == 1 {
		return result
	}
	for pair := range slices.Chunk(n.Columns, 2) {
		result.set(a.nameID(pair[0]), &column{name: pair[0], dropped: true})
	}
	for pair := range slices.Chunk(n.Columns, 2) {
		if old := *a.columnOf(data, pair[0]); !old.dropped {
			old.name = pair[1]
			result.set(a.nameID(pair[1]), &old)
		}
	}
	return result
}
