package dataflow

import (
	"slices"

	"nbcheck/analyses/schema"
)

// typeName returns the name of a dtype that is given as a string or as a class.
func typeName(v value) string {
	if s, ok := v.(*symbol); ok {
		return s.name
	}
	name, _ := asText(v)
	return name
}

// dtypes is the include or the exclude of select_dtypes.
type dtypes []value

// match reports whether a column of a type can be one of them, and whether it must be.
func (list dtypes) match(t schema.Type) (can, must bool) {
	for _, dtype := range list {
		switch name := typeName(dtype); name {
		case "number":
			must = must || t == schema.Number
		case "category":
			must = must || t == schema.Category
		case "object", "O":
			can = can || t == schema.Text
		default: // it is narrower than a type, or not known
			can = can || schema.TypeOf(name) == t || schema.TypeOf(name) == schema.Unknown
		}
	}
	return can || must || len(list) > 0 && t == schema.Unknown, must
}

func (in *interpreter) dtypes(v value) dtypes {
	if isNone(v) {
		return nil
	}
	return in.flatten([]value{v})
}

// pickTypes does select_dtypes.
func (in *interpreter) pickTypes(c *invocation, n *Node, t *schema.Table) {
	if n.laidOut(in.some(t), Intact).Schema == nil {
		return
	}
	include, exclude := in.dtypes(c.named("include")), in.dtypes(c.named("exclude"))
	if len(include) == 1 && typeName(include[0]) == "number" && exclude == nil {
		n.edit().Numbers = true
	}
	for _, column := range t.Columns {
		mayPass, passes := include.match(column.Type)
		if include == nil {
			mayPass, passes = true, true
		}
		if mayFail, fails := exclude.match(column.Type); mayPass && !fails {
			column.Maybe = column.Maybe || !passes || mayFail
			n.Schema.Columns = append(n.Schema.Columns, column)
		}
	}
	if t.Rest == nil {
		n.Schema.Rest, n.Schema.Ordered = nil, t.Ordered
	}
}

// pickLabelled does filter, which picks columns unless it is told to pick rows.
func (in *interpreter) pickLabelled(c *invocation, n *Node, t *schema.Table) {
	_, isList := c.named("items").(*container)
	switch names := in.names(c.named("items")); {
	case t.Single || in.axis(c, acrossColumns) == downRows:
		n.laidOut(t.Indexed(nil), Intact)
	case names == nil || !isList:
		n.laidOut(in.some(t), Intact)
	default:
		picked := t.Select(slices.DeleteFunc(names, t.Excludes))
		for i, column := range picked.Columns {
			picked.Columns[i].Maybe = !t.Has(column.Name)
		}
		picked.Ordered = false // it depends on the version
		n.laidOut(picked, Intact)
	}
}

// conform does reindex, which fills in the rows and columns that were not there.
func (in *interpreter) conform(c *invocation, n *Node, t *schema.Table) {
	rows, columns := c.named("labels"), c.named("columns")
	if in.axis(c, downRows) == acrossColumns {
		rows, columns = nil, rows
	}
	if rows != nil || c.named("index") != nil {
		t = t.Indexed(nil)
	}
	switch names := in.names(columns); {
	case c.named("") != nil || c.named("level") != nil:
	case columns == nil:
		n.laidOut(t.Typed(schema.Unknown), ByName)
	case names != nil && !t.Single:
		n.laidOut(t.With(schema.Named(names)), ByName)
	}
}
