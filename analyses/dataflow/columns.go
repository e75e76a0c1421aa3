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
			columns = in.tuple(in.flatten(arguments{list: c.list[1:]}.positionals())...)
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
	switch method, given := asText(c.get(library.Strategy)); {
	case method == "mean" || method == "min" || method == "max":
		return in.derive(library.Rescale, data)
	case given && data.Type != library.Element: // from the neighbours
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
