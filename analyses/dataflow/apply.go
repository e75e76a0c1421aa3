package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

// apply calls the function that is handed to apply, map, transform or pipe.
func (in *interpreter) apply(c *invocation) value {
	data, f := in.node(c.receiver), c.get(library.Function)
	var extra arguments
	for _, arg := range c.list[1:] {
		if items, ok := in.items(arg.value); ok && arg.name == "args" {
			extra.list = append(positional(items...).list, extra.list...)
		} else if arg.role == library.Operand || arg.value != f && c.Traits.Has(library.OnWhole) {
			extra.list = append(extra.list, arg)
		}
	}
	table := data.Type
	if c.Returns != library.Alike {
		table = c.Returns
	}
	whole := in.derive(library.Map, data).as(table)
	if getter, ok := f.(*method); ok && getter.name == "get" && c.Traits.Has(library.OnElements) && len(extra.list) == 0 {
		f = getter.receiver
	}
	if _, isDict := f.(*container); isDict || in.typeOf(f) >= library.Array && in.typeOf(f).IsData() {
		return in.newObject(in.lookUp(c, whole, f))
	}
	byRow := c.Traits.Has(library.OnElements) || in.axis(c, downRows) == acrossColumns
	argument := whole
	if byRow && data.HasRows() && data.Type != library.Element {
		argument = in.eachRow(whole)
	}
	// Otherwise the function gets each value, or each column.
	if t := in.table(data); t != nil && !t.Single && !c.Traits.Has(library.OnElements|library.Broadcasts) && (argument != whole || data.Type == library.Groups) {
		whole.laidOut(t.Grouped(nil), Intact)
		argument.laidOut(whole.Schema, Intact)
	}
	// A further argument may say what to do with odd values. Of categories, only each kind is passed.
	if t := in.table(data); len(c.list) == 2 && data.Type == library.Series && argument != whole && t.Type() != schema.Category {
		whole.Flow, argument.Flow = Intact, Intact
	} else if _, isLibrary := f.(*symbol); len(c.list) == 2 && data.Type == library.Frame && argument == whole && isLibrary && !c.Traits.Has(library.OnWhole) {
		whole.laidOut(t, Intact)
	}
	var result value
	if name, ok := asText(f); ok {
		result = in.callMethod(in.newObject(argument), name, extra)
	} else if c.Traits.Has(library.OnWhole) {
		return in.call(f, extra.after(c.receiver))
	} else {
		result = in.call(f, extra.after(in.newObject(argument)))
	}
	computed := in.nodeOf(result)
	if !byRow && !c.Traits.Has(library.Broadcasts) && computed.Type > library.Unknown {
		return in.newObject(in.derive(library.Map, computed).as(table))
	}
	n := in.derive(library.Collect, whole, computed).laidOut(nil, KeysOnly)
	if t := in.table(data); t != nil && c.Traits.Has(library.OnElements) && data.Type == library.Frame {
		n.Schema = t.Typed(schema.Unknown)
	}
	if !c.Traits.Has(library.OnElements) && byRow && table == library.Frame && computed.Op != library.SetColumns {
		n.Type = library.Series
	}
	return in.newObject(n)
}

// lookUp maps each value through a dict or a series. A value that it lacks becomes missing.
func (in *interpreter) lookUp(c *invocation, data *Node, mapping value) *Node {
	n := in.derive(library.Map, data, in.nodeOf(mapping)).with(library.Lookup)
	n.Name, n.Row = c.name, c.Row
	in.steer(n, mapping)
	if !c.Traits.Has(library.OnElements) || in.keep(data).Schema == nil {
		return n
	}
	n.laidOut(data.Schema.Typed(schema.Unknown), ByName)
	if series, ok := mapping.(*object); ok && in.node(series).Type == library.Series {
		n.expectUnique(in.node(series), schema.Names(in.table(in.node(series)).Index), Raises)
	}
	if dict, ok := mapping.(*container); ok && dict.kind == frontend.Mapping {
		if step := in.mapping(schema.Lookup, dict); step != nil {
			n.change(Change{Step: step})
		}
		if keys, known := in.scalars(dict); known {
			n.expect(data, nil, schema.Test{Kind: schema.OneOf, Values: slices.DeleteFunc(keys, func(key any) bool { return key == nil })}, Loses)
		}
	}
	return n
}
