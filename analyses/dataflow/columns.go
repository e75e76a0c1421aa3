package dataflow

import (
	"nbcheck/analyses/library"
	"nbcheck/frontend"
)

// onColumns does the calls that work on named columns, and returns nil for the others.
func (in *interpreter) onColumns(c *invocation, data *Node) *Node {
	columns := c.get(library.Columns)
	if keys := c.get(library.Keys); keys != nil && in.axis(c, downRows) != downRows {
		columns = keys
	}
	switch c.Op {
	case library.SelectColumns, library.DropColumns:
		if columns == nil {
			columns = in.tuple(arguments{list: c.list[1:]}.positionals()...)
			if c.at(0) == nil && len(c.list) == 2 {
				columns = c.list[1].value
			}
		}
		return in.pickColumns(c.Op, data, columns)
	case library.Drop:
		if columns != nil {
			return in.pickColumns(library.DropColumns, data, columns)
		}
	case library.SetColumns:
		return in.setColumns(data, columns, nil, c.get(library.Operand))
	case library.RenameColumns:
		return in.rename(data, columns)
	case library.Assign:
		return in.assignColumns(c, data)
	case library.Fill:
		return in.fillColumns(c, data)
	}
	return nil
}

// rename lists old and new names in turn. With one name alone, it names the only column.
func (in *interpreter) rename(data *Node, mapping value) *Node {
	if mapping == nil {
		return in.derive(library.Map, data)
	}
	n := in.derive(library.RenameColumns, data)
	n.Columns = in.names(mapping)
	if dict, ok := mapping.(*container); ok {
		old, renamed := n.Columns, in.names(in.tuple(in.contents(dict).items...))
		n.Columns = nil
		for i := 0; i < len(old) && renamed != nil; i++ {
			n.Columns = append(n.Columns, old[i], renamed[i])
		}
	}
	if n.Columns == nil {
		n.Op, n.Traits = library.Map, library.Mixes
	}
	return n
}

func (in *interpreter) assignColumns(c *invocation, data *Node) *Node {
	data = in.derive(library.Map, data)
	for _, arg := range c.list[1:] {
		v := arg.value
		if _, ok := v.(*function); ok {
			v = in.call(v, positional(in.newObject(data)))
		}
		data = in.setColumns(data, text(arg.name), nil, v)
	}
	if c.spread {
		return in.touched(data, c.name)
	}
	return data
}

func (in *interpreter) fillColumns(c *invocation, data *Node) *Node {
	filler := c.get(library.Operand)
	method, _ := asText(filler)
	if strategy, ok := asText(c.get(library.Strategy)); ok {
		method = strategy
	}
	byName := len(c.list) > 1 && (c.list[1].name == "method" || c.list[1].name == "strategy")
	if byName && (method == "mean" || method == "min" || method == "max") {
		return in.derive(library.Rescale, data)
	} else if byName && data.Type != library.Element {
		return in.derive(library.Borrow, data)
	}
	dict, ok := filler.(*container)
	if !ok || dict.kind != frontend.Mapping || in.names(dict) == nil {
		return in.derive(library.Map, data, in.operand(data, filler))
	}
	filled := in.derive(library.Map, data)
	for i, name := range in.contents(dict).keys {
		if v := in.contents(dict).items[i]; !isConstant(v) {
			filled = in.setColumns(filled, name, none, v)
		}
	}
	return filled
}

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
	if dict, ok := f.(*container); ok || in.typeOf(f) >= library.Array && in.typeOf(f).IsData() || dict != nil {
		return in.newObject(in.derive(library.Map, whole, in.nodeOf(f))) // a table to look values up in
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

// combine puts tables one below the other, or side by side.
func (in *interpreter) combine(c *invocation) *Node {
	var tables []*Node
	for _, arg := range c.list {
		if arg.role != library.Data && (arg.role != library.Operand || arg.name != "" && arg.name != "right" && arg.name != "other") {
			continue
		}
		if items, known := in.items(arg.value); known && arg.role == library.Data || known && c.receiver != nil {
			for _, item := range items {
				tables = append(tables, in.nodeOf(item))
			}
		} else if list, ok := arg.value.(*container); ok && !in.holdsRows(list) {
			for _, table := range in.gather(nil, list) {
				if table.ID >= list.born && table.HasRows() { // it stands for those of all rounds
					table = in.derive(library.Stack, table).with(library.Loops | library.Each)
					table.Since = list.born
				}
				tables = append(tables, table)
			}
		} else {
			tables = append(tables, in.nodeOf(arg.value))
		}
	}
	first := highest(tables)
	if first == nil {
		return in.emit(library.Generate, library.Array)
	}
	op, traits := c.Op, c.Traits
	switch along := in.axis(c, downRows); {
	case first.Type == library.Element || !first.HasRows():
		return in.derive(library.Map, first, tables...).with(library.Mixes)
	case along == unknownAxis:
		op = library.Opaque
	case along == acrossColumns:
		op = library.Join
	}
	t := first.Type
	if op == library.Join && t == library.Series || t == library.Unknown && c.Returns == library.Alike {
		t = library.Frame
	}
	if op == library.Join && c.Returns == library.Array {
		traits |= library.Mixes
	} else if op == library.Concat {
		traits = library.Renumbers
	}
	return in.emit(op, t, tables...).with(traits).as(c.Returns)
}

// convert makes a frame or an array from what it is given.
func (in *interpreter) convert(c *invocation) *Node {
	v := c.get(library.Data)
	if s, ok := v.(*stream); ok { // as in DataFrame(zip(a, b))
		list := in.newContainer(frontend.List, noItems)
		in.hold(list, &contents{open: true, rest: s.next()})
		v = list
	}
	data := in.nodeOf(v)
	switch {
	case data.Type == library.Element:
		return in.derive(library.Map, data)
	case data.Op == library.Literal || data.Op == library.Generate && data.Summary:
		return in.emit(library.Generate, c.Returns)
	case data.Type == library.Labels || data.Type == library.Index && c.Returns == library.Array:
		return in.derive(library.Map, data).with(data.Traits & library.Positions)
	case data.Op == library.Stack && in.axis(c, downRows) == acrossColumns:
		return in.emit(library.Join, c.Returns, data.Inputs...).with(library.Mixes)
	}
	n := in.derive(library.Map, data).with(data.Traits & (library.Positions | library.Boolean)).as(c.Returns)
	if columns := c.get(library.Columns); !isNone(columns) && data.Type == library.Frame {
		return in.pickColumns(library.SelectColumns, n, columns)
	} else if !isNone(columns) && in.nodeOf(columns).Op != library.Describe {
		n.Traits |= library.Mixes
	}
	if data.Type < library.Series && c.Returns >= library.Series && c.get(library.RowKeys) == nil {
		n.Traits |= library.Renumbers
	}
	return n
}
