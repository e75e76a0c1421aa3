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
		if in.givesPattern(c, data) {
			return in.derive(library.Map, data).with(library.Loosens)
		}
		n := in.pickColumns(c.Op, data, columns)
		if c.Layout == library.SetsIndex {
			in.setIndex(c, n, data, columns)
		}
		if c.Traits.Has(library.Loosens) || c.named("default") != nil {
			n.Schema = nil // it gives a default for a column that is not there
			return n
		}
		return in.strictly(c, n, columns)
	case library.Drop:
		if columns != nil {
			return in.strictly(c, in.pickColumns(library.DropColumns, data, columns), columns)
		}
	case library.SetColumns:
		return in.insertColumn(c, data, columns)
	case library.RenameColumns:
		n := in.rename(c, data, columns)
		if n.Schema != nil && c.named("index") != nil {
			n.Schema = n.Schema.Relabelled()
		}
		return n
	case library.Eval:
		return in.evalColumns(c, data)
	case library.Map:
		return in.relabelAll(c, data)
	case library.Fill:
		return in.fillColumns(c, data)
	}
	return nil
}

func (in *interpreter) insertColumn(c *invocation, data *Node, name value) *Node {
	n := in.setColumns(data, name, nil, c.get(library.Operand))
	position, known := asInt(c.named("loc"))
	if !known {
		position = -1
	}
	if c.named("allow_duplicates") != nil {
		n.Schema = nil
	} else if n.Schema != nil && len(n.Columns) == 1 {
		n.Schema = n.Schema.Insert(position, n.Schema.Column(n.Columns[0]))
	}
	return n
}

// strictly notes that a call needs the columns which it selects or drops, unless it is told to go on without.
func (in *interpreter) strictly(c *invocation, n *Node, columns value) *Node {
	if errors, known := textOption(c, "errors", "raise"); known && errors == "raise" && c.named("strict") == nil && c.named("level") == nil {
		in.read(n, n.Inputs[0], columns, false)
	}
	return n
}

// rename lists old and new names in turn. With one name alone, it names the only column.
func (in *interpreter) rename(c *invocation, data *Node, mapping value) *Node {
	dict, isDict := mapping.(*container)
	t := in.table(data)
	switch name, isName := asText(mapping); {
	case c.spread || in.axis(c, downRows) == unknownAxis:
		return in.relabel(data, nil).as(data.Type)
	case mapping == nil && t != nil && !t.Single: // it relabels the rows
		return in.derive(library.Map, data).laidOut(t.Indexed(nil), Intact)
	case mapping == nil:
		return in.derive(library.Map, data)
	case isName:
		n := in.derive(library.RenameColumns, data)
		n.Columns = []string{name}
		return n
	case !isDict:
		return in.relabel(data, in.mapLabels(data, func(name value) value { return in.call(mapping, positional(name)) })).as(data.Type)
	}
	old, names := in.names(dict), in.names(in.tuple(in.contents(dict).items...))
	if old == nil || len(names) != len(old) {
		return in.relabel(data, nil).as(data.Type)
	}
	pairs := []string{}
	for i := range old {
		pairs = append(pairs, old[i], names[i])
	}
	n := in.renamed(data, pairs)
	if errors, _ := asText(c.named("errors")); errors == "raise" || data.Type == library.PolarsFrame && c.named("strict") == nil {
		in.read(n, data, dict, false)
	}
	return n
}

func (in *interpreter) renamed(data *Node, pairs []string) *Node {
	n := in.derive(library.RenameColumns, data)
	if n.Columns = pairs; in.table(data) != nil && !in.table(data).Single {
		n.Schema = data.Schema.Rename(n.ID, pairs)
	}
	return n
}

// relabelAll does the calls that give every column a new name, and returns nil for the others.
func (in *interpreter) relabelAll(c *invocation, data *Node) *Node {
	switch {
	case data.Type != library.Frame || c.spread:
	case c.Layout == library.Relabels && in.axis(c, downRows) == acrossColumns:
		return in.relabel(data, in.names(c.named("labels")))
	case c.Layout == library.Prefixes && len(c.list) == 2:
		return in.relabel(data, in.mapLabels(data, func(name value) value { return in.binary("+", c.list[1].value, name) }))
	case c.Layout == library.Suffixes && len(c.list) == 2:
		return in.relabel(data, in.mapLabels(data, func(name value) value { return in.binary("+", name, c.list[1].value) }))
	}
	return nil
}

func (in *interpreter) assignColumns(c *invocation, data *Node) *Node {
	data = in.keep(in.derive(library.Map, data))
	for _, arg := range c.list[1:] {
		v := arg.value
		if _, ok := v.(*function); ok {
			v = in.call(v, positional(in.newObject(data)))
		}
		data = in.setColumns(data, text(arg.name), nil, v).with(library.Adds)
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
	filled := in.lay(c, in.derive(library.Map, data), data)
	for i, name := range in.contents(dict).keys {
		if v := in.contents(dict).items[i]; !isConstant(v) {
			columns := filled.Schema // it adds none
			filled = in.setColumns(filled, name, none, v).with(library.Internal)
			filled.Schema = columns
		}
	}
	return filled
}
