package dataflow

import "nbcheck/analyses/library"

// polars does pl.col, which names columns of a frame that is yet to come, and the calls that bring the frame.
func (in *interpreter) polars(c *invocation) *Node {
	if c.Op == library.Column {
		n := in.emit(library.Column, library.Expression)
		if !c.Traits.Has(library.Loosens) {
			n.Columns = in.names(in.tuple(in.flatten(c.positionals())...))
		}
		return n
	}
	frame := in.node(c.receiver)
	result := in.derive(library.Map, frame)
	if !c.Traits.Has(library.Adds) {
		result.Op, result.Columns = library.SelectColumns, []string{}
	}
	for _, arg := range c.list[1:] {
		for _, v := range in.flatten([]value{arg.value}) {
			var column *Node
			if in.typeOf(v) == library.Expression || c.Traits.Has(library.Adds) && !isConstant(v) {
				column = in.operand(frame, v)
			} else {
				column = in.pickColumns(library.SelectColumns, frame, v)
			}
			result = in.derive(library.SetColumns, result, column)
			if result.Columns = outputNames(column); arg.name != "" {
				result.Columns = []string{arg.name}
			}
			if result.Columns == nil && !c.Traits.Has(library.Adds) {
				result.Op = library.Join
			}
		}
	}
	return result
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
		if len(n.Inputs) == 0 || n.Traits.Has(library.Mixes) {
			return nil
		}
	}
	return n.Columns
}

// operand returns v as data for an operation on frame, with an expression bound to frame's columns.
func (in *interpreter) operand(frame *Node, v value) *Node {
	n := in.nodeOf(v)
	if n.Type != library.Expression || frame == nil || frame.Type != library.PolarsFrame {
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
	if expression.Op == library.Column && len(n.Columns) == 1 {
		n.Traits |= library.Single
	}
	bound[expression] = n
	return n
}
