package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

func (in *interpreter) group(c *invocation, n *Node, t *schema.Table, keys []string, known bool) {
	asIndex, sure := in.option(c, "as_index", n.Type == library.Groups)
	by := &schema.Grouping{AsIndex: asIndex && sure}
	if known && sure && c.named("by") != nil && c.named("level") == nil && (n.Type == library.Groups || len(keys) > 0 && !slices.ContainsFunc(c.list[1:], isNamedKey)) {
		by.Keys = t.Select(keys).Columns
	}
	n.laidOut(t.Grouped(by), Intact)
}

// isNamedKey reports whether an argument of polars' group_by is a key that is computed under a new name.
func isNamedKey(arg argument) bool { return arg.param != "by" && arg.param != "maintain_order" }

// summarise lays out the statistics of groups.
func (in *interpreter) summarise(c *invocation, n, data *Node, t *schema.Table) {
	by := t.Grouping
	if by == nil {
		return
	}
	var result *schema.Table
	switch _, named := asText(c.named("func")); {
	case c.Layout == library.Counts && by.AsIndex:
		result, n.Flow = anySeries.Typed(schema.Number), KeysOnly
	case c.Layout == library.Counts:
		result, n.Flow = schema.Closed([]schema.Column{{Name: "size", Type: schema.Number}}), KeysOnly
	case data.Type == library.PolarsGroups:
		result = in.polarsStatistics(c, n)
	case c.Layout == library.Reduces || named && len(c.list) == 2 && isReduction(c.named("func")):
		result, n.Flow = in.reduced(c, t), ByName
	default:
		result = in.statistics(c, n, data, t)
	}
	switch {
	case result == nil && by.AsIndex:
		n.Schema = schema.Open(in.place.Cell).Indexed(by.Keys)
	case result == nil || by.Keys == nil && !by.AsIndex:
	case by.AsIndex:
		n.Schema = result.Grouped(nil).Indexed(by.Keys)
	case !slices.ContainsFunc(by.Keys, func(key schema.Column) bool { return result.Has(key.Name) || t.HasLevel(key.Name) }):
		n.Schema = result.Grouped(nil).Indexed(by.Keys).ResetIndex(in.place.Cell)
	}
}

func isReduction(name value) bool {
	s, _ := asText(name)
	row := library.Groups.Methods().Listed(s)
	return row != nil && row.Layout == library.Reduces
}

// reduced returns the columns that one statistic of each leaves. Old versions of pandas, and numeric_only, leave out
// those that it does not fit.
func (in *interpreter) reduced(c *invocation, t *schema.Table) *schema.Table {
	if t.Single {
		return t.Typed(c.Gives)
	}
	some := in.some(t)
	if keys := t.Grouping.Keys; keys != nil && !t.Grouping.Selected {
		t = t.Without(schema.Removal{Fate: schema.Indexed, Node: int32(len(in.graph.Nodes) - 1)}, schema.Names(keys)...)
		some = in.some(t)
	}
	for _, column := range t.Columns {
		sure := t.Grouping.Keys != nil && (column.Type == schema.Number || c.Gives != schema.Unknown)
		if column.Maybe = column.Maybe || !sure; column.Type != schema.Number || c.name == "any" || c.name == "all" || c.Layout != library.Reduces {
			column.Type = c.Gives
		}
		some.Columns = append(some.Columns, column)
	}
	if t.Complete() && !slices.ContainsFunc(some.Columns, func(column schema.Column) bool { return column.Maybe }) {
		some.Rest, some.Ordered = nil, t.Ordered
	}
	return some
}

// statistics returns the columns that agg makes from a dict, a list or keywords, or nil.
func (in *interpreter) statistics(c *invocation, n, data *Node, t *schema.Table) *schema.Table {
	var names, sources []string
	flat, traced := true, true
	source := func(column value) {
		name, ok := asText(column)
		sources, traced = append(sources, name), traced && ok
		in.read(n, data, column, false)
	}
	switch plan, _ := c.named("func").(*container); {
	case c.spread:
		return nil
	case plan != nil && plan.kind == frontend.Mapping && !t.Single && in.names(plan) != nil:
		for i, key := range in.contents(plan).keys {
			_, several := in.contents(plan).items[i].(*container)
			flat = flat && !several && in.typeOf(in.contents(plan).items[i]) == library.Alike && !equal(in.contents(plan).items[i], text("describe"))
			source(key)
		}
		names = sources
	case plan != nil && plan.kind != frontend.Mapping && t.Single:
		names = in.names(plan)
	case isNone(c.named("func")):
		for _, arg := range c.list[1:] {
			names = append(names, arg.name)
			if pair, known := in.items(arg.value); known && len(pair) == 2 {
				source(pair[0])
			} else {
				traced = false
			}
		}
	}
	if traced && sources != nil {
		n.edit().Keys, n.Flow = sources, KeysOnly
	}
	if names == nil || !flat {
		return nil
	}
	return schema.Closed(schema.Named(names))
}
