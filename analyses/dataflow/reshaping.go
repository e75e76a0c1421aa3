package dataflow

import (
	"cmp"
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
)

// dummies does get_dummies, which encodes the named columns, or else all that hold text or categories.
func (in *interpreter) dummies(c *invocation, n *Node, t *schema.Table, encoded []string, named bool) {
	if t.Single || n.Type == library.PolarsFrame && (!named || c.named("separator") != nil) {
		return
	}
	var doubtful []schema.Column
	if !named {
		for _, column := range t.Columns {
			switch {
			case !isNone(c.named("columns")) || column.Type == schema.Unknown:
				doubtful = append(doubtful, column)
			case column.Type == schema.Text || column.Type == schema.Category:
				encoded = append(encoded, column.Name)
			}
		}
		n.edit().AllKeys, n.detail.Numbers = true, isNone(c.named("columns"))
	}
	prefixes := append(schema.Names(doubtful), encoded...)
	separator, known := textOption(c, "prefix_sep", "_")
	for i := range prefixes {
		prefixes[i] += separator
	}
	if !named && t.Rest != nil || !isNone(c.named("prefix")) || !known {
		prefixes = []string{""}
	}
	n.laidOut(t.Encode(in.place.Cell, n.ID, encoded, prefixes), Intact)
	for i, column := range n.Schema.Columns {
		n.Schema.Columns[i].Maybe = column.Maybe || slices.Contains(doubtful, column)
	}
}

func (in *interpreter) melt(c *invocation, n *Node, t *schema.Table, known bool) {
	ids, values := c.named("id_vars"), c.named("value_vars")
	variable, named := textOption(c, "var_name", "variable")
	if n.Type == library.PolarsFrame {
		if c.name == "unpivot" {
			ids, values = c.named("index"), c.named("on")
		}
		variable, named = textOption(c, "variable_name", "variable")
	}
	valueName, both := textOption(c, "value_name", "value")
	if t.Single || !named || !both || !isNone(ids) && in.plainNames(ids) == nil {
		return
	}
	kept := t.Select(in.names(ids)).Indexed(nil)
	if variable == valueName || kept.Has(variable) || kept.Has(valueName) {
		return
	}
	if n.Type != library.PolarsFrame && isNone(c.named("var_name")) && (t.NamedAxis || t.Rest != nil) {
		n.Schema = kept.Widened(in.place.Cell) // a name of the axis takes the place of "variable"
	} else {
		n.Schema = kept.Set(schema.Column{Name: variable}, schema.Column{Name: valueName})
	}
	if known && !isNone(values) {
		n.Flow = KeysOnly
	}
}

// pivot makes columns of values. They are known only if it has none to spread.
func (in *interpreter) pivot(c *invocation, n *Node, t *schema.Table, known bool) {
	index, columns, values := in.names(c.named("index")), in.names(c.named("columns")), in.names(c.named("values"))
	statistic := c.named("aggfunc")
	flat := isNone(c.named("columns")) || isConstant(c.named("values")) && len(values) == 1 && len(columns) == 1
	if _, several := statistic.(*container); n.Type == library.Frame && (several || !flat) {
		n.Schema = schema.Nested(in.place.Cell)
	}
	if _, perColumn := statistic.(*container); known && values != nil && !perColumn && in.typeOf(statistic) == library.Alike {
		n.Flow = KeysOnly
	}
	if c.Op == library.Aggregate && !t.Single {
		n.expectStatistic(n.Inputs[0], values, cmp.Or[value](statistic, text("mean")))
	}
	if t.Single || index == nil || n.Type == library.PolarsFrame {
		return
	}
	if c.Op == library.Opaque && columns != nil {
		n.expectUnique(n.Inputs[0], slices.Concat(index, columns), Raises)
	}
	isKey := func(name string) bool { return slices.Contains(index, name) }
	if values == nil || !flat || slices.ContainsFunc(values, isKey) || statistic != nil && (!isStatistic(statistic) || equal(statistic, text("size"))) {
		return
	}
	pivoted := schema.Open(in.place.Cell)
	if isNone(c.named("columns")) {
		pivoted = &schema.Table{Columns: schema.Named(values)}
		for i := range pivoted.Columns {
			pivoted.Columns[i].Maybe = true // one without a number is left out
		}
		pivoted.NamedAxis = t.NamedAxis
	}
	n.Schema = pivoted.Without(schema.Removal{Fate: schema.Indexed, Node: n.ID}, index...).Indexed(schema.Named(index))
}
