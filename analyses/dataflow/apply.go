package dataflow

import "nbcheck/analyses/library"

// apply calls the function that is handed to apply, map, transform or pipe.
func (in *interpreter) apply(c *invocation) value {
	data, f := in.node(c.receiver), c.get(library.Function)
	var extra arguments
	for _, arg := range c.list[1:] {
		if items, ok := in.items(arg.value); ok && arg.name == "args" {
			extra.list = append(positional(items...).list, extra.list...)
		} else if arg.role == library.Operand {
			extra.list = append(extra.list, arg)
		}
	}
	table := data.Type
	if c.Returns != library.Alike {
		table = c.Returns
	}
	whole := in.derive(library.Map, data).as(table)
	if _, isDict := f.(*container); isDict || in.typeOf(f) >= library.Array && in.typeOf(f).IsData() {
		return in.newObject(in.derive(library.Map, whole, in.nodeOf(f)).with(library.Lookup))
	}
	byRow := c.Traits.Has(library.OnElements) || in.axis(c, downRows) == acrossColumns
	argument := whole
	if byRow && data.HasRows() && data.Type != library.Element {
		argument = in.eachRow(whole)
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
	n := in.derive(library.Collect, whole, computed)
	if !c.Traits.Has(library.OnElements) && byRow && table == library.Frame && computed.Op != library.SetColumns {
		n.Type = library.Series
	}
	return in.newObject(n)
}
