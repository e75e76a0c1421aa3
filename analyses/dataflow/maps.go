package dataflow

import "nbcheck/analyses/library"

// fresh does a call whose result has none of its arguments' rows.
func (in *interpreter) fresh(c *invocation) *Node {
	nodes := in.gatherArguments(c.arguments)
	if first := highest(nodes); first != nil && first.Type == library.Element && c.Op != library.Metric {
		return in.derive(library.Map, first, nodes...).with(library.Mixes)
	}
	n := in.emit(c.Op, library.Unknown, nodes...).with(c.Traits)
	if c.Returns == library.Alike && len(nodes) > 0 {
		n.Type = nodes[0].Type
	}
	if n.Summary = c.Op == library.Metric; c.Returns == library.Element {
		n.round = n.ID
	}
	return n.as(c.Returns)
}

// compute does the maps and the statistics.
func (in *interpreter) compute(c *invocation, data *Node, operands []*Node) *Node {
	op, traits, returns := c.Op, c.Traits&^(library.Attribute|library.InPlace|library.OnElements), c.Returns
	along := downRows
	if c.Traits.Has(library.OnElements) {
		along = acrossColumns
	}
	switch along = in.axis(c, along); {
	case op == library.Map:
		if traits |= data.Traits & library.Positions; returns == library.Rolling && c.get(library.Strategy) != nil {
			op = library.Window // it may end before the row itself
		}
	case op == library.Transpose:
		return in.transpose(c, data)
	case op == library.Describe:
	case along == unknownAxis:
		op = library.Borrow
	case along == acrossColumns && !data.Summary:
		op, traits = library.Map, traits|library.Mixes
		if c.Op == library.Aggregate && data.Type == library.Frame {
			returns = library.Series
		}
	case op == library.Categories && c.get(library.Threshold) != nil:
		op = library.Aggregate
	case op == library.Rescale && c.get(library.Bins) != nil:
		// A number of bins is fitted to the data; edges and exponents are given.
		if _, count := asInt(c.get(library.Bins)); !count || returns == library.Bunch {
			op, operands = library.Map, in.gather(operands, c.get(library.Bins))
			if returns == library.Bunch {
				returns = library.Alike
			}
		}
	}
	if returns == library.Alike && data.Type == library.Accessor {
		returns = library.Series
	}
	n := in.derive(op, data, operands...).with(traits).as(returns)
	switch op {
	case library.Aggregate, library.Categories:
		n.Summary = true
	case library.Describe:
		n.Summary = n.Type != library.Index
	case library.Encode:
		n.Columns = in.names(c.get(library.Columns))
	}
	return n
}

func (in *interpreter) transpose(c *invocation, data *Node) *Node {
	axes := c.get(library.Axis)
	if axes == nil {
		axes = c.get(library.Operand)
	}
	if items, known := in.items(axes); known && len(items) > 0 {
		axes = items[0]
	}
	switch {
	case equal(axes, integer(0)) && len(c.list) != 3 || data.Type == library.Series || data.Summary: // the rows stay first
		return in.derive(library.Map, data).with(library.Mixes)
	case data.Op == library.Transpose:
		return in.derive(library.Map, data.Inputs[0])
	}
	for data.Op == library.Map && len(data.Inputs) == 1 && data.Inputs[0].Op == library.Stack {
		data = data.Inputs[0]
	}
	if data.Op == library.Stack && !data.Traits.Has(library.Loops) || data.Op == library.Concat && data.Type == library.Array {
		return in.emit(library.Join, data.Type, data.Inputs...).with(library.Mixes) // each input was a column
	}
	return in.derive(library.Transpose, data)
}
