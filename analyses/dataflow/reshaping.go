package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
)

// seriesName returns the name of the column that a series becomes.
func (in *interpreter) seriesName(c *invocation, t *schema.Table) (string, bool) {
	if !t.Single {
		return "", false
	}
	name, known := textOption(c, "name", t.Columns[0].Name)
	return name, known && name != ""
}

func (in *interpreter) resetIndex(c *invocation, t *schema.Table) *schema.Table {
	drops, known := in.option(c, "drop", false)
	partly := !isNone(c.named("level")) || c.named("names") != nil
	switch {
	case known && drops && partly:
		return t.Indexed(nil)
	case known && drops:
		return t.Indexed([]schema.Column{})
	case !known || partly:
		return t.Indexed(nil).ResetIndex(in.place.Cell).Indexed(nil)
	case t.Single:
		name, _ := in.seriesName(c, t)
		t = t.Series(schema.Column{Name: name, Type: t.Type()})
	}
	return t.ResetIndex(in.place.Cell)
}

// setIndex lays out the node that drops the columns which become the index.
func (in *interpreter) setIndex(c *invocation, n, data *Node, keys value) {
	t := in.table(data)
	if t == nil || t.Single {
		return
	}
	drops, known := in.option(c, "drop", true)
	appends, both := in.option(c, "append", false)
	n.edit().Keys, n.detail.AllKeys = n.Columns, n.Columns == nil && in.typeOf(keys) != library.Series && in.typeOf(keys) != library.Index
	switch levels := t.Select(n.Columns).Columns; {
	case n.detail.AllKeys || !known:
		n.Schema = in.some(t).Indexed(nil)
	case n.Columns == nil:
		n.Schema = t.Indexed(nil)
	default:
		if drops {
			t = t.Without(schema.Removal{Fate: schema.Indexed, Node: n.ID}, n.Columns...)
		}
		if appends || !both {
			levels = nil
		}
		n.Schema = t.Indexed(levels)
	}
	if verifies, _ := in.option(c, "verify_integrity", false); verifies {
		n.expectUnique(data, n.Columns, Raises)
	}
}

func (n *Node) expectUnique(data *Node, key []string, effect Effect) {
	if len(key) > 0 && !slices.Contains(key, "") {
		n.expect(data, key[:1], schema.Test{Kind: schema.Unique, With: key[1:]}, effect)
	}
}

// typeName returns the name of a dtype that is given as a string or as a class.
func typeName(v value) string {
	if s, ok := v.(*symbol); ok {
		return s.name
	}
	name, _ := asText(v)
	return name
}

// pickTypes does select_dtypes. It follows only the choice of all numbers, which is the usual one.
func (in *interpreter) pickTypes(c *invocation, n *Node, t *schema.Table) {
	n.laidOut(in.some(t), Intact)
	include := in.flatten([]value{c.named("include")})
	if n.Schema == nil || len(include) != 1 || typeName(include[0]) != "number" || !isNone(c.named("exclude")) {
		return
	}
	n.edit().Numbers = true
	for _, column := range t.Columns {
		if column.Type == schema.Number || column.Type == schema.Unknown {
			column.Maybe = column.Maybe || column.Type == schema.Unknown
			n.Schema.Columns = append(n.Schema.Columns, column)
		}
	}
	if t.Rest == nil {
		n.Schema.Rest, n.Schema.Ordered = nil, t.Ordered
	}
}

// dummies does get_dummies, which encodes the named columns, or else all that hold text or categories.
func (in *interpreter) dummies(c *invocation, n *Node, t *schema.Table, encoded []string, named bool) {
	if t.Single {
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
		if ids == nil {
			ids, values = c.named("index"), c.named("on")
		}
		variable, named = textOption(c, "variable_name", "variable")
	}
	valueName, both := textOption(c, "value_name", "value")
	if t.Single || !named || !both || !isNone(ids) && in.names(ids) == nil {
		return
	}
	kept := t.Select(in.names(ids)).Indexed(nil)
	if n.Schema = kept.Set(schema.Column{Name: variable}, schema.Column{Name: valueName}); isNone(c.named("var_name")) && t.Rest != nil {
		n.Schema = kept.Widened(in.place.Cell) // the axis of columns may have a name
	}
	if known && !isNone(values) {
		n.Flow = KeysOnly
	}
}

// pivot makes columns of values, so only its index is known.
func (in *interpreter) pivot(c *invocation, n *Node, t *schema.Table, known bool) {
	index, columns := in.names(c.named("index")), in.names(c.named("columns"))
	if known && !isNone(c.named("values")) && in.typeOf(c.named("aggfunc")) == library.Alike && in.names(c.named("aggfunc")) == nil ||
		known && !isNone(c.named("values")) && isConstant(c.named("aggfunc")) {
		n.Flow = KeysOnly
	}
	if t.Single || index == nil || n.Type == library.PolarsFrame {
		return
	}
	if !isNone(c.named("values")) {
		n.Schema = schema.Open(in.place.Cell).Without(schema.Removal{Fate: schema.Indexed, Node: n.ID}, index...).Indexed(schema.Named(index))
		if values := in.names(c.named("values")); values == nil || slices.ContainsFunc(values, n.Schema.HasLevel) {
			n.Schema = nil
		}
	}
	if c.Op == library.Opaque && columns != nil {
		n.expectUnique(n.Inputs[0], slices.Concat(index, columns), Raises)
	}
}
