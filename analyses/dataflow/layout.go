package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

var anySeries = &schema.Table{Columns: []schema.Column{{}}, Single: true, OtherIndex: true}

// table returns the columns of n, or nil if it has none. A table that nothing is known about gets its own
// remainder here, so that all which are made from it can share that.
func (in *interpreter) table(n *Node) *schema.Table {
	if n.Schema != nil {
		in.steps += len(n.Schema.Columns) / columnsPerStep
		return n.Schema
	}
	if in.mayBePolars(n) {
		return nil
	}
	switch n.Type {
	case library.Frame, library.PolarsFrame, library.Unknown, library.Groups:
		n.Schema = schema.Open(n.Place.Cell)
	case library.Series:
		return anySeries
	}
	return n.Schema
}

const columnsPerStep = 64

// keep gives n the very columns and values of its first input, and returns it.
func (in *interpreter) keep(n *Node) *Node {
	if data := n.Inputs[0]; data.Type != library.Labels && data.Type != library.Element {
		n.laidOut(in.table(data), Intact)
	}
	return n
}

// lay works out the columns of the node that a call has made from data.
func (in *interpreter) lay(c *invocation, n, data *Node) *Node {
	if len(n.Inputs) == 0 || n.Inputs[0] != data || n.Schema != nil {
		return n
	}
	if data.Type == library.Labels {
		in.onLabels(c, n, data)
		return n
	}
	t := in.table(data)
	listsNames := c.Layout == library.Lists && t != nil && !t.Single && (data.Type >= library.PolarsFrame || n.Op == library.Describe)
	reshaped := data.Type == library.Array && c.Traits.Has(library.Mixes) && t != nil && !t.Single
	switch along := in.axis(c, downRows); {
	case data.Type == library.Bunch:
		layMember(c.name, n, data)
	case listsNames || n.Type == library.Labels && c.Traits.Has(library.PerColumn):
		n.Op, n.Type, n.Summary, n.Schema = library.Describe, library.Labels, true, t
		if c.Layout == library.Lists {
			n.Columns = t.Exact()
		}
	case c.Layout == library.Splits || c.Layout == library.Extracts:
		if expands, known := in.option(c, "expand", c.Layout == library.Extracts); expands || !known {
			n.with(library.Mixes).as(library.Frame)
		}
	case t == nil || data.Type == library.Element || reshaped || c.spread || along == unknownAxis:
	case c.receiver != nil && in.node(c.receiver) != data: // an operand gives the rows, but not the columns
	case c.Layout == library.Filters:
		in.pickLabelled(c, n, t)
	case c.Layout == library.Conforms:
		in.conform(c, n, t)
	case along == downRows:
		in.layColumns(c, n, data, t)
	case (c.Layout == library.Keeps || c.Layout == library.Alters) && !in.mayRenumber(c):
		n.Schema = in.some(t)
	}
	in.sense(c, n, data)
	return n
}

func (in *interpreter) mayRenumber(c *invocation) bool {
	renumbers, known := in.option(c, "ignore_index", false)
	return renumbers || !known
}

func (in *interpreter) some(t *schema.Table) *schema.Table {
	if t.Single {
		return nil
	}
	return t.Some(in.place.Cell)
}

func (in *interpreter) layColumns(c *invocation, n, data *Node, t *schema.Table) {
	keys, known := in.keysOf(c, n, data, t)
	gives := c.Gives
	// In polars, not_ also flips the bits of numbers. A test of strings can keep a missing value, and then gives objects.
	if c.Traits.Has(library.Boolean) && data.Type != library.PolarsFrame && data.Type != library.Accessor {
		gives = schema.Boolean
	}
	if in.mayRenumber(c) {
		t = t.Indexed(nil)
	}
	switch c.Layout {
	case library.Keeps:
		n.laidOut(t, Intact)
	case library.Reindexes:
		n.laidOut(t.Indexed(nil), Intact)
	case library.NamesIndex:
		in.nameIndex(c, n, t)
	case library.NumbersRows:
		if name, ok := textOption(c, "name", "index"); ok {
			n.laidOut(t.Insert(0, schema.Column{Name: name, Type: schema.Number}), Intact)
		}
	case library.Alters, library.Aligns:
		if _, severalLags := c.named("periods").(*container); severalLags {
			n.Type = library.Frame
		} else if in.typeOf(c.named("periods")) != library.Unknown {
			in.alter(n, t, gives, c.Layout == library.Aligns)
		}
	case library.Tallies:
		n.Schema = anySeries.Typed(schema.Number)
	case library.Thins:
		n.laidOut(in.some(t), Intact)
	case library.PicksTypes:
		in.pickTypes(c, n, t)
	case library.ResetsIndex:
		n.laidOut(in.resetIndex(c, data, t), Intact)
	case library.Frames:
		if name, ok := in.seriesName(c, t); ok {
			n.laidOut(t.With([]schema.Column{{Name: name, Type: t.Type()}}), Intact)
		}
	case library.Dummies:
		in.dummies(c, n, t, keys, known)
	case library.Melts:
		in.melt(c, n, t, known)
	case library.Pivots:
		in.pivot(c, n, t, known)
	case library.Nests:
		if !t.Single {
			n.Schema = schema.Nested(in.place.Cell)
		}
	case library.Queries:
		reads, _, ok := in.query(c, n.laidOut(t, Intact), data)
		if n.edit().Keys, n.detail.AllKeys = reads, !ok; ok {
			n.detail.Filter = in.queryMask(data, constantOf(c.named("expr")).Text)
		}
	case library.GroupsBy:
		in.group(c, n, t, keys, known)
	case library.Reduces, library.Counts, library.Summarises:
		in.summarise(c, n, data, t)
	default:
		if gives != schema.Unknown && t.Single {
			n.Schema = t.Series(schema.Column{Type: gives})
		}
	}
}

// keysOf notes the columns that a call looks at, and returns them if they are all known.
func (in *interpreter) keysOf(c *invocation, n, data *Node, t *schema.Table) (keys []string, known bool) {
	_, castsEach := c.named("dtype").(*container)
	switch {
	case c.Keys == "" || t.Single || c.Sense == library.Casts && (!castsEach || in.names(c.named("dtype")) == nil):
		return nil, false
	case in.givesPattern(c, data):
		n.edit().AllKeys = true
		return nil, false
	}
	return in.readKeys(c, n, data)
}

// alter lays out a call that computes each column from itself. Some calls line up their operands with the data.
func (in *interpreter) alter(n *Node, t *schema.Table, gives schema.Type, aligns bool) {
	scalar := !slices.ContainsFunc(n.Inputs[1:], func(operand *Node) bool { return operand.Op != library.Literal })
	switch {
	case scalar || !aligns:
		n.laidOut(t.Typed(gives), ByName)
	case t.Single && gives != schema.Unknown:
		n.Schema = anySeries.Typed(gives)
	}
}

// option returns a switch that is given by its name, if that is known.
func (in *interpreter) option(c *invocation, name string, otherwise bool) (on, known bool) {
	if v := c.named(name); v != nil {
		return in.truth(v)
	}
	return otherwise, !c.spread
}

// textOption returns a string that is given by its name, if that is known.
func textOption(c *invocation, name, otherwise string) (string, bool) {
	if v := c.named(name); !isNone(v) {
		return asText(v)
	}
	return otherwise, !c.spread
}

// valueType returns the type of the column that v makes.
func (in *interpreter) valueType(v value) schema.Type {
	if items, known := in.items(v); known && len(items) > 0 {
		if c, ok := v.(*container); !ok || c.kind == frontend.Mapping || !allConstant(items) {
			return schema.Unknown
		}
		first := in.valueType(items[0])
		if slices.ContainsFunc(items, func(item value) bool { return in.valueType(item) != first }) {
			return schema.Unknown
		}
		return first
	}
	switch v := v.(type) {
	case *object:
		return in.node(v).Schema.Type()
	case *frontend.Constant:
		return constantType(v)
	}
	return schema.Unknown
}

func constantType(c *frontend.Constant) schema.Type {
	switch {
	case c == nil:
	case c.Kind == frontend.Int || c.Kind == frontend.Float:
		return schema.Number
	case c.Kind == frontend.True || c.Kind == frontend.False:
		return schema.Boolean
	case c.Kind == frontend.String:
		return schema.Text
	}
	return schema.Unknown
}

// layOperator works out the columns of an operator's result.
func (in *interpreter) layOperator(n *Node, compares bool) {
	data, operand := n.Inputs[0], n.Inputs[1]
	n.expectOperands()
	if data.Type != library.Frame && data.Type != library.Series {
		return
	}
	t, gives := in.table(data), schema.Unknown
	number := constantType(operand.Constant) == schema.Number && operand.Op == library.Literal || operand.Schema.Type() == schema.Number
	if compares {
		gives = schema.Boolean
	} else if number && t.Type() == schema.Number {
		gives = schema.Number
	}
	in.alter(n, t, gives, true)
}
