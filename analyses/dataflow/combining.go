package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/frontend"
)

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
					table = in.derive(library.Stack, table).with(library.Loops | library.Tables)
					table.Since = list.born
				}
				tables = append(tables, table)
			}
		} else {
			tables = append(tables, in.nodeOf(arg.value))
		}
	}
	if left, ok := c.named("left").(*object); ok && len(tables) == 2 && tables[0] != in.node(left) { // the keywords have any order
		slices.Reverse(tables)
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
	if op == library.Join && t == library.Series || t == library.Unknown && c.Returns == library.Alike && !in.mayBePolars(first) {
		t = library.Frame
	}
	if op == library.Join && c.Returns == library.Array {
		traits |= library.Mixes
	} else if op == library.Concat {
		traits = library.Renumbers
	}
	n := in.emit(op, t, tables...).with(traits).as(c.Returns)
	in.layCombined(c, n)
	return n
}

// convert makes a frame or an array from what it is given.
func (in *interpreter) convert(c *invocation) *Node {
	v := c.get(library.Data)
	n := in.converted(c, v)
	if c.Layout == library.Builds {
		in.build(c, n, v)
	} else if data, ok := v.(*object); ok {
		in.lay(c, n, in.node(data))
	}
	return n
}

func (in *interpreter) converted(c *invocation, v value) *Node {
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
