package dataflow

import (
	"slices"
	"strings"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

// polars does pl.col, which names columns of a frame that is yet to come, and the calls that bring the frame.
func (in *interpreter) polars(c *invocation) *Node {
	if c.Op == library.Column {
		n := in.emit(library.Column, library.Expression)
		if !c.Traits.Has(library.Loosens) {
			n.Columns = in.plainNames(in.tuple(in.flatten(c.positionals())...))
		}
		if hasRepeats(n.Columns) {
			n.Columns = nil
		}
		return n
	}
	frame := in.node(c.receiver)
	if c.Layout == library.Splices {
		spliced := in.derive(library.Map, frame, in.gatherArguments(c.arguments)...).with(library.Mixes)
		in.update(c.receiver, spliced)
		return spliced
	}
	result := in.keep(in.derive(library.Map, frame))
	if !c.Traits.Has(library.Adds) {
		result.Op, result.Columns, result.Schema = library.SelectColumns, []string{}, schema.Closed(nil)
	}
	for _, arg := range c.list[1:] {
		values := []value{arg.value}
		if arg.name == "" && c.at(2) == nil { // beside other arguments, a list is a value
			values = in.flatten(values)
		}
		for _, v := range values {
			var column *Node
			switch {
			case in.typeOf(v) == library.Expression || isConstant(v) && in.names(v) == nil:
				column = in.operand(frame, v)
			case isConstant(v) && in.plainNames(v) != nil:
				column = in.pickColumns(library.SelectColumns, frame, v)
				in.read(column, frame, v, false)
			default: // a series, a selector or a pattern
				column = in.derive(library.Map, frame, in.nodeOf(v)).with(library.Mixes)
			}
			names := outputNames(column)
			if arg.name != "" {
				names = []string{arg.name}
			}
			if result = in.setNamed(result, names, column).with(library.Adds); column.Op == library.SelectColumns && arg.name == "" {
				result.Traits |= library.Internal
			}
			if len(names) == 1 && result.Schema != nil && in.mayMatchNothing(v) {
				result.Schema = result.Inputs[0].Schema.Set(schema.Column{Name: names[0], Maybe: true})
			}
			if names == nil && !c.Traits.Has(library.Adds) {
				result.Op = library.Join
			}
		}
	}
	if c.spread {
		return in.touched(result, c.name)
	}
	return result
}

// mayBePolars reports whether n, whose type is not known, must not be taken for a frame of pandas. The two
// libraries have methods of one name that do different things.
func (in *interpreter) mayBePolars(n *Node) bool {
	return n.Type == library.Unknown && in.symbols.children["polars"] != nil
}

// mayMatchNothing reports whether v can be an expression on a selector. It makes no column if that finds none.
func (in *interpreter) mayMatchNothing(v value) bool {
	var selects func(n *Node, depth int) bool
	selects = func(n *Node, depth int) bool {
		if n.Type != library.Expression {
			return n.Type == library.Unknown
		}
		return depth == 0 || n.Op == library.Column && n.Columns == nil || n.Name == "exclude" ||
			slices.ContainsFunc(n.Inputs, func(input *Node) bool { return selects(input, depth-1) })
	}
	if o, ok := v.(*object); ok {
		return selects(in.node(o), maxExpressionDepth)
	}
	return slices.ContainsFunc(in.names(v), isPattern)
}

const maxExpressionDepth = 10

// plainNames is like names, but nil if one of them is a pattern of polars.
func (in *interpreter) plainNames(v value) []string {
	names := in.names(v)
	if slices.ContainsFunc(names, isPattern) {
		return nil
	}
	return names
}

func isPattern(name string) bool { return name == "*" || strings.HasPrefix(name, "^") }

// givesPattern reports whether a call on a frame of polars has a pattern among its names.
func (in *interpreter) givesPattern(c *invocation, data *Node) bool {
	return data.Type == library.PolarsFrame && slices.ContainsFunc(c.list[1:], func(arg argument) bool {
		return slices.ContainsFunc(in.constants(arg.value), func(name *frontend.Constant) bool { return isPattern(name.Text) })
	})
}

// polarsStatistics returns the columns that a statistic of groups has beside the keys, or nil.
func (in *interpreter) polarsStatistics(c *invocation, n *Node, t *schema.Table) *schema.Table {
	switch name, named := textOption(c, "name", c.name); {
	case c.Layout == library.Summarises:
		return in.aggregated(c, n)
	case c.Layout == library.Counts && named:
		n.Flow = KeysOnly
		return schema.Closed([]schema.Column{{Name: name, Type: schema.Number}})
	case c.Layout == library.Reduces:
		n.Flow = ByName
		return t.Typed(schema.Unknown).Without(schema.Removal{Fate: schema.Indexed, Node: n.ID}, schema.Names(t.Grouping.Keys)...)
	}
	return nil
}

// spreadExpressions makes an argument of each expression in the list that agg is given.
func (in *interpreter) spreadExpressions(c *invocation) {
	if c.Layout != library.Summarises || len(c.list) != 2 || c.list[1].name != "" || in.typeOf(c.receiver) != library.PolarsGroups {
		return
	}
	if list, ok := c.list[1].value.(*container); ok && list.kind == frontend.List && !in.contents(list).open {
		c.list = append(c.list[:1], positional(in.contents(list).items...).list...)
	}
}

// aggregated returns the columns that the expressions of agg make, or nil.
func (in *interpreter) aggregated(c *invocation, n *Node) *schema.Table {
	var names []string
	if len(n.Inputs) != len(c.list) {
		return nil
	}
	for i, arg := range c.list[1:] {
		own := outputNames(n.Inputs[i+1])
		if arg.name != "" {
			own = []string{arg.name}
		}
		if own == nil || n.Inputs[i+1].Type != library.PolarsFrame || in.mayMatchNothing(arg.value) {
			return nil
		}
		names = append(names, own...)
	}
	n.Flow = KeysOnly
	return schema.Closed(schema.Named(names))
}

func (in *interpreter) flatten(values []value) (flat []value) {
	for _, v := range values {
		if items, known := in.items(v); known {
			flat = append(flat, items...)
		} else if list, ok := v.(*container); ok && in.typeOf(in.contents(list).rest) == library.Expression {
			flat = append(flat, in.element(list))
		} else {
			flat = append(flat, v)
		}
	}
	return flat
}

// outputNames returns the columns that a bound expression writes: its alias, or the first that it reads.
func outputNames(n *Node) []string {
	for ; n.Op != library.SelectColumns && n.Op != library.RenameColumns; n = n.Inputs[0] {
		begins := n.Row != nil && n.Row.Returns == library.Expression // as pl.lit and pl.when do
		if begins && n.Row.Layout == library.Counts && n.Inputs[0].IsNone() {
			return []string{n.Name}
		}
		if len(n.Inputs) == 0 || n.Traits.Has(library.Mixes) || n.Swapped || begins {
			return nil
		}
	}
	return n.Columns
}

// operand returns v as data for an operation on frame, with an expression bound to frame's columns.
func (in *interpreter) operand(frame *Node, v value) *Node {
	n := in.nodeOf(v)
	if n.Type != library.Expression || frame == nil || frame.Type != library.PolarsFrame && frame.Type != library.PolarsGroups {
		return n
	}
	return in.bind(n, frame, map[*Node]*Node{})
}

func (in *interpreter) bind(expression, frame *Node, bound map[*Node]*Node) *Node {
	if expression.Type != library.Expression {
		return expression
	}
	if n := bound[expression]; n != nil {
		return n
	}
	op, inputs := library.SelectColumns, []*Node{frame}
	if expression.Op != library.Column {
		op, inputs = expression.Op, nil
		for _, input := range expression.Inputs {
			if input.ID < expression.ID {
				inputs = append(inputs, in.bind(input, frame, bound))
			}
		}
	}
	n := in.emit(op, library.PolarsFrame, inputs...)
	id, guard := n.ID, n.Guard
	*n = *expression
	n.ID, n.Op, n.Type, n.Inputs, n.Guard = id, op, library.PolarsFrame, inputs, guard
	if n.detail = nil; expression.Op == library.Column && len(n.Columns) == 1 {
		n.Traits |= library.Single
	}
	for _, name := range n.Columns {
		if expression.Op == library.Column {
			in.read(n, frame, &frontend.Constant{Span: n.Place.Span, Kind: frontend.String, Text: name}, false)
		}
	}
	for _, expect := range expression.Details().Expects {
		if expect.Kind == schema.Integer { // a missing value stays so
			expect.Kind = schema.Float
		}
		n.expect(inputs[0], nil, expect.Test, expect.Effect)
	}
	if changes := expression.Details().Changes; changes != nil {
		n.change(changes...)
	}
	for _, data := range expression.Details().Steering {
		data.Escapes = true
	}
	bound[expression] = n
	return n
}
