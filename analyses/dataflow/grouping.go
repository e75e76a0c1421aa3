package dataflow

import (
	"slices"
	"strings"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

func (in *interpreter) group(c *invocation, n *Node, t *schema.Table, keys []string, known bool) {
	asIndex, sure := in.option(c, "as_index", n.Type == library.Groups)
	by := &schema.Grouping{AsIndex: asIndex && sure}
	if known && sure && len(keys) > 0 && c.named("by") != nil && c.named("level") == nil && !hasNamedKey(c, n) {
		by.Keys = t.Select(keys).Columns
		for i, key := range keys { // pandas 2 makes no column of a level of the index
			by.Keys[i].Maybe = !asIndex && n.Type == library.Groups && t.OtherIndex && !t.Has(key)
		}
	}
	n.laidOut(t.Grouped(by), Intact)
}

// hasNamedKey reports whether polars' group_by computes a key under a new name. Even "by" is such a name.
func hasNamedKey(c *invocation, n *Node) bool {
	return n.Type == library.PolarsGroups && slices.ContainsFunc(c.list[1:], func(arg argument) bool {
		return arg.param == "" || arg.name != "" && arg.name != "maintain_order"
	})
}

// summarise lays out the statistics of groups.
func (in *interpreter) summarise(c *invocation, n, data *Node, t *schema.Table) {
	by := t.Grouping
	if by == nil {
		return
	}
	var result *schema.Table
	switch {
	case data.Type == library.PolarsGroups:
		result = in.polarsStatistics(c, n, t)
	case c.Layout == library.Counts && by.AsIndex:
		result, n.Flow = anySeries.Typed(schema.Number), KeysOnly
	case c.Layout == library.Counts:
		result, n.Flow = schema.Closed([]schema.Column{{Name: "size"}}), KeysOnly
	case c.Layout == library.Reduces || len(c.list) == 2 && groupLayout(c.named("func")) == library.Reduces:
		result, n.Flow = in.reduced(c, t), ByName
	default:
		result = in.statistics(c, n, data, t)
	}
	if result == nil {
		return
	}
	result = result.Grouped(nil).Indexed(by.Keys)
	if !by.AsIndex {
		clashes := func(key schema.Column) bool { return result.Has(key.Name) || t.HasLevel(key.Name) }
		if by.Keys == nil || slices.ContainsFunc(by.Keys, clashes) {
			if result.Single {
				n.Type = library.Frame
			}
			return
		}
		result = result.ResetIndex(in.place.Cell)
	}
	if n.Schema = result; result.Single {
		n.Type = library.Series
	}
}

// groupLayout returns the layout of the method of groups that v names, or 0.
func groupLayout(v value) library.Layout {
	name, _ := asText(v)
	if row := library.Groups.Methods().Listed(name); row != nil {
		return row.Layout
	}
	return 0
}

// isStatistic reports whether v, given to agg, makes one value of each group.
func isStatistic(v value) bool {
	switch v.(type) {
	case *function, *symbol:
		return true
	}
	return groupLayout(v) == library.Reduces || groupLayout(v) == library.Counts
}

// keepsRows reports whether v names a method that agg runs without making one row of each group, such as cumsum.
func keepsRows(v value) bool {
	row := library.Groups.Methods().Listed(typeName(v))
	return row != nil && row.Op != library.Aggregate
}

// reduced returns the columns that one statistic of each leaves. Old versions of pandas, and numeric_only, leave out
// those that it does not fit.
func (in *interpreter) reduced(c *invocation, t *schema.Table) *schema.Table {
	if t.Single {
		return t.Typed(c.Gives)
	}
	keys := t.Grouping.Keys
	if keys != nil && !t.Grouping.Selected {
		t = t.Without(schema.Removal{Fate: schema.Indexed, Node: int32(len(in.graph.Nodes) - 1)}, schema.Names(keys)...)
	}
	some, allStay := in.some(t), t.Complete()
	keepsNumbers := c.Layout == library.Reduces && c.name != "any" && c.name != "all"
	for _, column := range t.Columns {
		stays := keys != nil && (column.Type == schema.Number || c.Gives != schema.Unknown)
		if column.Type != schema.Number || !keepsNumbers {
			column.Type = c.Gives
		}
		column.Maybe, allStay = column.Maybe || !stays, allStay && stays
		some.Columns = append(some.Columns, column)
	}
	if allStay {
		some.Rest, some.Ordered = nil, t.Ordered
	}
	return some
}

// statistics returns the columns that agg makes from a dict, a list or keywords, or nil.
func (in *interpreter) statistics(c *invocation, n, data *Node, t *schema.Table) *schema.Table {
	var names, sources []string
	flat, traced := true, true
	source := func(column, statistic value) {
		name, ok := asText(column)
		n.expectStatistic(data, in.names(column), statistic)
		sources, traced = append(sources, name), traced && ok
		in.read(n, data, column, false)
	}
	switch plan, _ := c.named("func").(*container); {
	case plan != nil && plan.kind == frontend.Mapping && !t.Single && in.names(plan) != nil:
		for i, key := range in.contents(plan).keys {
			flat = flat && isStatistic(in.contents(plan).items[i])
			source(key, in.contents(plan).items[i])
		}
		names = sources
	case plan != nil && plan.kind != frontend.Mapping && t.Single:
		listed, _ := in.items(plan)
		names, flat = in.names(plan), !slices.ContainsFunc(listed, func(v value) bool { return !isStatistic(v) })
	case isNone(c.named("func")):
		for _, arg := range c.list[1:] {
			names, flat = append(names, arg.name), flat && !strings.HasPrefix(arg.name, "engine") && arg.name != "func"
			if pair, known := in.items(arg.value); known && len(pair) == 2 {
				source(pair[0], pair[1])
				flat = flat && !keepsRows(pair[1])
			} else {
				traced, flat = false, flat && !keepsRows(arg.value)
			}
		}
	}
	if traced && sources != nil {
		n.edit().Keys, n.Flow = sources, KeysOnly
	}
	if names == nil || !flat {
		if !t.Single {
			n.Schema = schema.Nested(in.place.Cell)
		}
		return nil
	}
	return t.With(schema.Named(names))
}
