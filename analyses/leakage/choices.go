package leakage

import (
	"slices"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/lattices"
)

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
		default:
			if i := a.first(f.all(), statistic); i != nil {
				tests.influences = tests.influences.Join(a.influence(borrowed, test.Top, i.over))
			}
		}
	}
	for _, input := range n.Inputs {
		switch f := a.facts[input.ID]; {
		case input.ID > n.ID:
		case input.HasRows() && (len(n.Inputs) == 1 || !isEmpty(input)) || input.Type == library.Index:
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
	return a.fresh(n, influences)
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

// either returns what holds of a value that is x or y: what may influence it, and what it is sure to come from.
func (a *analysis) either(n *dataflow.Node, x, y *facts) *facts {
	if x.single != y.single {
		x, y = a.asTable(x, n), a.asTable(y, n)
	}
	both := func(p, q *column) column {
		c := column{influences: p.influences.Join(q.influences), dropped: p.dropped && q.dropped}
		if c.origins, c.sole = p.origins.Meet(q.origins), p.sole.Meet(q.sole); p.name == q.name {
			c.name = p.name
		}
		if p.own == q.own {
			c.own = p.own
		}
		return c
	}
	result := x.clone()
	result.rest = both(&x.rest, &y.rest)
	result.named = x.named.Join(&y.named, func(key int, p, q *column) *column {
		side := func(f *facts, c *column) *column {
			if c == nil && f.base == nil {
				return &column{dropped: true}
			}
			return a.columnOf(f, a.names[key])
		}
		c := both(side(x, p), side(y, q))
		if c.name = a.names[key]; len(c.origins) == 0 && !c.dropped { // it may or may not be there
			c.own = a.identityID(n, c.name)
			c.origins, c.sole = lattices.Set[int32]{c.own}, lattices.Set[int32]{c.own}
		}
		return &c
	})
	if x.base != y.base {
		result.base = n
	}
	if x.labels != y.labels {
		result.labels = n
	}
	return result
}
