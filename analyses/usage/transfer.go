package usage

import (
	"slices"
	"strings"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// pass adds to what is needed of a node.
func (u *Usage) pass(to *dataflow.Node, more *need) {
	if u.needs[to.ID].join(more) {
		u.changes++
	}
	u.scopes.set(to, usedHere)
}

func (u *Usage) use(n *dataflow.Node, level Level) { u.pass(n, &need{rest: level}) }

func (u *Usage) useColumn(n *dataflow.Node, column string, level Level) {
	if u.use(n, Unused); u.needs[n.ID].raise(u.number(column), level) {
		u.changes++
	}
}

func (u *Usage) useAll(nodes []*dataflow.Node, level Level) {
	for _, n := range nodes {
		u.use(n, level)
	}
}

// isTable reports whether n has columns that can be needed one by one.
func isTable(n *dataflow.Node) bool {
	return n.Schema != nil && !n.Schema.Single && n.Type != library.Labels && n.Type != library.Unknown
}

// transfer passes what is needed of n on to its inputs.
func (u *Usage) transfer(n *dataflow.Node) {
	details, tables := n.Details(), n.Inputs[:min(1, len(n.Inputs))]
	if n.Op == library.Choice || n.Op == library.Concat || n.Op == library.Join {
		tables = n.Inputs
	}
	u.useAll(details.Steering, Used)
	if details.Narrowed != nil && isTable(details.Narrowed) {
		u.transferNarrowed(n, details.Narrowed)
		return
	}
	for _, table := range tables {
		for _, key := range details.Keys {
			u.useColumn(table, key, Used)
		}
		if details.AllKeys {
			u.use(table, Used)
		}
	}
	if len(tables) == 0 || isTable(tables[0]) && u.transferNamed(n, tables[0]) {
		return
	}
	u.useAll(n.Inputs[len(tables):], u.levelOfWhole(n))
	for _, table := range tables {
		switch {
		case !isTable(table):
			u.use(table, Used)
		case n.Op == library.Join && n.Flow != dataflow.Whole:
			u.pass(table, u.beforeJoin(n))
		case n.Flow >= dataflow.ByName || n.Op == library.Choice || n.Op == library.Touch:
			u.pass(table, &u.needs[n.ID])
		case n.Flow == dataflow.KeysOnly:
			u.use(table, Unused)
		default:
			u.use(table, u.levelOfWhole(n))
		}
	}
}

func (u *Usage) transferNarrowed(n, table *dataflow.Node) {
	for _, key := range n.Details().Keys {
		u.useColumn(table, key, Used)
	}
	for _, input := range n.Inputs {
		if input != table {
			u.use(input, Used)
		}
	}
}

// levelOfWhole returns how much n needs of each column of a table that it takes as a whole.
func (u *Usage) levelOfWhole(n *dataflow.Node) Level {
	switch {
	case n.Op == library.Describe && (n.Name == "len" || n.Type == library.Index):
		return Unused
	case n.Op == library.Describe && n.Name != "":
		return Listed
	case n.Flow == dataflow.Whole && n.Traits.Has(library.Peeks), n.Op == library.Aggregate && n.Inputs[0].Traits.Has(library.Peeks):
		return Glanced
	}
	return Used
}

// transferNamed does the operations on named columns, and reports whether n is one.
func (u *Usage) transferNamed(n, table *dataflow.Node) bool {
	switch {
	case n.Op == library.SetColumns:
		u.transferSet(n, table)
		return true
	case n.Columns == nil:
		return false
	case n.Op == library.SelectColumns:
		u.use(table, Unused)
		for _, column := range n.Columns {
			if level := u.Of(n, column); level >= Glanced || !isTable(n) {
				u.useColumn(table, column, Used)
			} else {
				u.useColumn(table, column, level)
			}
		}
	case n.Op == library.DropColumns:
		u.pass(table, new(u.without(n, n.Columns)))
	case n.Op == library.RenameColumns && len(n.Columns)%2 == 0:
		before := u.needs[n.ID].fork()
		for pair := range slices.Chunk(n.Columns, 2) {
			before.named.Set(u.number(pair[0]), u.Of(n, pair[1]))
		}
		u.pass(table, &before)
	default:
		return false
	}
	u.useAll(n.Inputs[1:], Used)
	return true
}

func (u *Usage) transferSet(n, table *dataflow.Node) {
	level := Unused
	if n.Columns == nil {
		level = u.needs[n.ID].highest()
	}
	for _, column := range n.Columns {
		level = max(level, u.Of(n, column))
	}
	// Rows that are picked may be new ones, and an empty table takes its rows from its first column.
	partial := len(n.Inputs) > 2
	if level >= Glanced || partial && n.Inputs[2].Type < library.Array || len(table.Schema.Columns) == 0 && table.Schema.Complete() {
		u.useAll(n.Inputs[1:], Used)
	}
	if partial {
		u.pass(table, &u.needs[n.ID])
	} else {
		u.pass(table, new(u.without(n, n.Columns)))
	}
}

// without returns what is needed of n, less some columns.
func (u *Usage) without(n *dataflow.Node, columns []string) need {
	less := u.needs[n.ID].fork()
	for _, column := range columns {
		if u.Of(n, column) > Unused {
			less.named.Set(u.number(column), Unused)
		}
	}
	return less
}

// beforeJoin returns what is needed of each table in a join. A name may have got a suffix there.
func (u *Usage) beforeJoin(n *dataflow.Node) *need {
	own := &u.needs[n.ID]
	before := &need{rest: own.rest}
	for name, level := range own.named.All() {
		before.raise(name, level)
		for _, suffix := range n.Details().Suffixes {
			if stem, cut := strings.CutSuffix(u.spellings[name], suffix); cut {
				before.raise(u.number(stem), level)
			}
		}
	}
	return before
}
