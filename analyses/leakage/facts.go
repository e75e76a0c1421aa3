package leakage

import (
	"slices"

	"nbcheck/analyses/dataflow"
	"nbcheck/lattices"
)

// reach says how a value depends on rows other than its own.
type reach uint8

const (
	statistic  reach = iota
	vocabulary       // only on which values occur
	window           // on its neighbours in time
	borrowed         // in some other way
	doubt            // perhaps, through code that is not known
)

// influence is one dependence of a value on a set of rows.
type influence struct {
	reach
	node *dataflow.Node
	over *rows // the rows that it comes from
	onto *rows // the rows that it has reached, if they were then put together with others

	// guess is the column that it was in, if it then went through a selection that may have left that column out.
	guess string
}

// column is what is known of one column. It is not changed once it is shared.
type column struct {
	influences lattices.Set[int32]

	// Columns are identified by numbers, and each assignment makes a new one.
	origins lattices.Set[int32] // the columns of the same row that it is computed from, and itself
	sole    lattices.Set[int32] // those among them that decide it alone
	own     int32               // itself, as long as it is unchanged
	name    string
	dropped bool
}

// identity is a column of the table that a node made.
type identity struct {
	node *dataflow.Node
	name string
}

// facts is what is known of a value.
type facts struct {
	rows   *rows
	origin *rows          // for positions: the rows that they count in
	labels *dataflow.Node // what gave the rows their labels

	single  bool // it is one column: rest
	named   lattices.Map[*column]
	rest    column         // the columns that have not been named
	base    *dataflow.Node // whose columns the rest are; nil if there are none
	last    string         // the column that was added last
	encoded bool           // any column may have given way to dummies, named after it
	overall *column        // all columns as one, computed when first needed
}

func (f *facts) clone() *facts {
	c := *f
	c.named, c.overall = f.named.Fork(), nil
	return &c
}

// set changes a named column of facts that are not shared yet.
func (f *facts) set(key int, c *column) {
	f.named.Set(key, c)
	f.overall = nil
}

// over returns f with other rows.
func (f *facts) over(r *rows) *facts {
	c := f.clone()
	c.rows = r
	return c
}

// all returns the influences on any column.
func (f *facts) all() lattices.Set[int32] {
	if f.overall == nil {
		f.overall = &column{influences: f.rest.influences}
		var more []int32
		for _, c := range f.named.All() {
			if !c.influences.Leq(f.rest.influences) {
				more = append(more, c.influences...)
			}
		}
		slices.Sort(more)
		f.overall.influences = f.rest.influences.Join(slices.Clip(slices.Compact(more)))
	}
	return f.overall.influences
}

// changed returns f with each column that it has put through change.
func (f *facts) changed(change func(column) column) *facts {
	result := f.clone()
	result.rest = change(f.rest)
	for key, c := range f.named.All() {
		if c.dropped {
			continue
		}
		if changed := change(*c); !changed.same(c) {
			result.set(key, new(changed))
		}
	}
	return result
}

func (c *column) same(other *column) bool {
	return c.own == other.own && slices.Equal(c.influences, other.influences) && slices.Equal(c.origins, other.origins) &&
		slices.Equal(c.sole, other.sole)
}

// maxInfluences bounds what a step on a whole table adds to each column, or a long notebook would take cubic time.
const maxInfluences = 48

// overflow is the doubt that stands for the influences beyond that.
const overflow = 0

func (c column) under(influences lattices.Set[int32]) column {
	if len(c.influences) < maxInfluences {
		c.influences = c.influences.Join(influences)
	} else if len(influences) > 0 && !c.influences.Has(overflow) && !influences.Leq(c.influences) {
		c.influences = c.influences.With(overflow)
	}
	return c
}

// under returns f with more influences on each column.
func (f *facts) under(influences lattices.Set[int32]) *facts {
	if len(influences) == 0 {
		return f
	}
	return f.changed(func(c column) column { return c.under(influences) })
}

// mixed returns f with new columns, each made from all the old.
func (f *facts) mixed(by *dataflow.Node) *facts {
	if f.single {
		return f
	}
	return &facts{rows: f.rows, labels: f.labels, rest: column{influences: f.all()}, base: by}
}

// loosened returns f when it is no longer known which of its columns it has.
func (f *facts) loosened(by *dataflow.Node) *facts {
	result := f.changed(func(c column) column { return column{influences: c.influences, name: c.name} })
	result.base = by
	return result
}

func (a *analysis) influence(r reach, n *dataflow.Node, over *rows) lattices.Set[int32] {
	return lattices.Set[int32]{a.influenceID(influence{reach: r, node: n, over: over})}
}

func (a *analysis) influenceID(i influence) int32 { return internIn(&a.influences, a.influenceIDs, i) }

func (a *analysis) identityID(n *dataflow.Node, name string) int32 {
	return internIn(&a.identities, a.identityIDs, identity{n, name})
}

func (a *analysis) nameID(name string) int { return int(internIn(&a.names, a.nameIDs, name)) }

func internIn[T comparable](list *[]T, ids map[T]int32, item T) int32 {
	id, ok := ids[item]
	if !ok {
		id = int32(len(*list))
		*list, ids[item] = append(*list, item), id
	}
	return id
}

// first returns the first of the influences that has one of the given reaches, or nil.
func (a *analysis) first(influences lattices.Set[int32], reaches ...reach) *influence {
	for _, id := range influences {
		if slices.Contains(reaches, a.influences[id].reach) {
			return &a.influences[id]
		}
	}
	return nil
}

// rewritten returns f with each influence put through rewrite.
func (a *analysis) rewritten(f *facts, rewrite func(*influence)) *facts {
	return f.changed(func(c column) column {
		ids := make([]int32, len(c.influences))
		for k, id := range c.influences {
			i := a.influences[id]
			rewrite(&i)
			ids[k] = a.influenceID(i)
		}
		slices.Sort(ids)
		c.influences = slices.Compact(ids)
		return c
	})
}

// weakened returns influences that may or may not reach a column, since which columns n takes is not known.
// They can block a proof, but show no leak.
func (a *analysis) weakened(n *dataflow.Node, influences lattices.Set[int32]) (weak lattices.Set[int32]) {
	for _, id := range influences {
		weak = weak.With(a.influenceID(a.influences[id].weakened(n)))
	}
	return weak
}

func (i influence) weakened(n *dataflow.Node) influence {
	if i.reach == statistic || i.reach == window {
		return influence{reach: borrowed, node: n, over: i.over, onto: i.onto}
	}
	return i
}

// moved returns f with other rows that stand for its own, so that what covered the old covers the new.
func (a *analysis) moved(f *facts, to *rows) *facts {
	if f.rows == to {
		return f
	}
	result := a.rewritten(f, func(i *influence) {
		if i.over != nil && !a.covers(i.over, to) && a.covers(i.over, f.rows) && f.rows.root == to.root {
			i.over = to
		}
	})
	result.rows = to
	return result
}
