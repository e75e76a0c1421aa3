package dataflow

import (
	"nbcheck/analyses/library"
	"nbcheck/frontend"
)

// invocation is a call that a row describes, with the role of each argument.
type invocation struct {
	*library.Row
	arguments
	name     string
	receiver *object // nil for a function
}

// get returns the first argument in a role, or nil. A method's receiver is its data, or else its Receiver.
func (c *invocation) get(role library.Role) value {
	for _, arg := range c.list {
		if arg.role == role {
			return arg.value
		}
	}
	return nil
}

// named returns the argument for a parameter, or nil.
func (c *invocation) named(param string) value {
	for _, arg := range c.list {
		if arg.param == param {
			return arg.value
		}
	}
	return nil
}

// invoke does what a row says. Every call of a library comes through here.
func (in *interpreter) invoke(row *library.Row, name string, receiver *object, args arguments) value {
	in.noteCall(row, receiver, args)
	if row.Op == library.Output && row.Layout == 0 { // the commonest by far, and it needs no roles
		return in.output(row, name, receiver, args)
	}
	c := &invocation{row, arguments{make([]argument, 0, len(args.list)+1), args.spread}, name, receiver}
	if receiver != nil {
		role := library.Receiver
		if in.node(receiver).Type.IsData() && !takesData(row.Op) {
			role = library.Data
		}
		c.list = append(c.list, argument{"self", "self", receiver, role})
	}
	for i, arg := range args.list {
		if arg.name == "" {
			arg.param, arg.role = row.Param(i)
		} else {
			arg.param, arg.role = arg.name, row.Keyword(arg.name)
		}
		c.list = append(c.list, arg)
	}
	in.noteDraw(c)
	first := len(in.graph.Nodes)
	if v := in.structured(c); v != nil {
		in.steerAll(c, first, v)
		return v
	}
	n := in.operation(c)
	if c.Op != library.Assign && c.Op != library.Compute { // these make a column of each argument
		data := c.get(library.Data)
		for _, arg := range c.list {
			if _, isObject := data.(*object); arg.value != data || !isObject {
				in.steer(n, arg.value)
			}
		}
	}
	if in.mayAct(c) {
		n.Escapes = true
	}
	if n.Row == nil {
		n.Row = row
	}
	if n.Name == "" {
		n.Name = name
	}
	return in.deliver(c, n)
}

// takesData reports whether an operation's receiver is an estimator, even one of unknown type.
func takesData(op library.Op) bool { return op == library.Train || op == library.Evaluate }

func (in *interpreter) output(row *library.Row, name string, receiver *object, args arguments) value {
	var buffer [8]*Node
	nodes := buffer[:0]
	if receiver != nil && receiver != in.inert {
		nodes = append(nodes, in.node(receiver))
	}
	for _, arg := range args.list {
		if !isConstant(arg.value) {
			in.reach(arg.value, maxNesting+1, func(n *Node) { nodes = append(nodes, n) })
		}
	}
	n := in.emit(library.Output, library.Inert, nodes...).with(row.Traits)
	n.Name, n.Row = name, row
	return in.inert
}

// deliver returns a call's result, or puts it in the place of the call's data.
func (in *interpreter) deliver(c *invocation, n *Node) value {
	mutate, known := in.flag(c, library.Mutate, false)
	if !c.Traits.Has(library.InPlace) && known && !mutate {
		return in.returned(c, n)
	}
	target := c.get(library.Data)
	if c.receiver != nil {
		target = c.receiver
	}
	switch target := target.(type) {
	case *object:
		if !known {
			in.update(target, in.touched(in.node(target), c.name))
			return in.newObject(n)
		}
		in.update(target, n)
	case *container:
		in.reorder(target, n.Traits)
	}
	return none
}

// returned returns the value of a call that changes nothing.
func (in *interpreter) returned(c *invocation, n *Node) value {
	switch {
	case n.Type == library.Inert && n.Op == library.Output:
		return in.inert
	case n.Type != library.Labels && n.Type != library.Index:
	case n.Columns != nil && n.Op != library.RenameColumns && (c.name == "list" || c.name == "tolist" || c.name == "to_list" || n.Inputs[0].Type == library.PolarsFrame):
		n.Escapes = true
		return in.labelList(n.Columns)
	case c.Traits.Has(library.Attribute) && c.receiver != nil: // a change to it reaches the frame
		if in.typeOf(c.receiver) < library.Unknown {
			return in.view(c.receiver.whole, n)
		}
		return in.view(c.receiver, n)
	}
	return in.newObject(n)
}

// flag returns a switch among the arguments, if it is known.
func (in *interpreter) flag(c *invocation, role library.Role, otherwise bool) (on, known bool) {
	if v := c.get(role); v != nil {
		return in.truth(v)
	}
	return otherwise, true
}

type axis uint8

const (
	downRows axis = iota
	acrossColumns
	unknownAxis
)

func (in *interpreter) axis(c *invocation, otherwise axis) axis {
	v := c.get(library.Axis)
	if axes, known := in.items(v); known && len(axes) > 0 {
		v = axes[0]
	}
	name, _ := spell(v)
	switch {
	case isNone(v):
		return otherwise
	case !isConstant(v):
		return unknownAxis
	case name == "0" || name == "index" || name == "rows" || name == "vertical" || name == "diagonal" || equal(v, no):
		return downRows
	}
	return acrossColumns
}

// data returns what a call works on, and its other operands.
func (in *interpreter) data(c *invocation) (data *Node, operands []*Node) {
	if v := c.get(library.Data); v != nil {
		data = in.nodeOf(v)
	}
	seen := data == nil
	for _, arg := range c.list {
		switch {
		case arg.role == library.Data && !seen:
			seen = true
		case arg.role == library.Data || arg.role == library.Operand || arg.role == library.Target:
			operands = append(operands, in.operand(data, arg.value))
		case arg.role == library.Receiver:
			operands = append(operands, in.nodeOf(arg.value))
		}
	}
	if best := highest(operands); data == nil && best == nil {
		return in.nodeOf(none), nil
	} else if data == nil || data.Summary && best != nil && best.HasRows() && c.Op == library.Map {
		if data != nil {
			operands = append(operands, data)
		}
		for i, n := range operands {
			if n == best {
				return best, append(operands[:i], operands[i+1:]...)
			}
		}
	}
	return data, operands
}

// structured does the calls whose result is not one new node. It returns nil for the others.
func (in *interpreter) structured(c *invocation) value {
	switch c.Op {
	case library.Same:
		return in.same(c)
	case library.Seed:
		in.seed = c.get(library.RandomSeed)
		return none
	case library.LoadSplit:
		return in.loadSplit(c)
	case library.Apply:
		return in.apply(c)
	case library.Pop:
		data := in.node(c.receiver)
		in.update(c.receiver, in.pickColumns(library.DropColumns, data, c.get(library.Columns)))
		in.read(in.node(c.receiver), data, c.get(library.Columns), false)
		return in.newObject(in.pickColumns(library.SelectColumns, data, c.get(library.Columns)))
	case library.Split:
		return in.split(c)
	case library.Cut:
		return in.cut(c)
	case library.Folds:
		return in.folds(c)
	case library.Resample:
		return in.resample(c)
	case library.Construct:
		return in.construct(c)
	case library.Fit, library.Train:
		return in.fit(c)
	case library.Backward:
		in.backward(in.node(c.receiver))
		return none
	case library.Describe:
		if list, ok := c.get(library.Operand).(*instance); ok && in.defines(list.class, "__len__") {
			return in.callMethod(list, "__len__", arguments{})
		}
	}
	if c.Traits.Has(library.Each) {
		return in.each(c)
	}
	return nil
}

func (in *interpreter) same(c *invocation) value {
	switch {
	case c.receiver == nil && len(c.list) > 0:
		return guess(c.list[0].value) // it is wrapped, as in a progress bar
	case c.receiver == nil:
		return in.inert
	case c.Returns == library.Alike:
		return c.receiver
	}
	data := in.node(c.receiver)
	n := in.derive(library.Map, data).as(c.Returns)
	if c.Layout != 0 {
		in.lay(c, n, data)
	}
	return in.view(c.receiver, n)
}

// operation does the calls whose result is one new node.
func (in *interpreter) operation(c *invocation) *Node {
	switch c.Op {
	case library.Load:
		return in.load(c)
	case library.Save:
		return in.save(c)
	case library.Concat, library.Join:
		return in.combine(c)
	case library.Convert:
		return in.convert(c)
	case library.Bundle:
		return in.bundle(c)
	case library.Transform, library.FitTransform:
		return in.transform(c)
	case library.Evaluate, library.FitEvaluate:
		return in.evaluate(c)
	case library.CrossValidate:
		return in.crossValidate(c)
	case library.Column, library.Compute:
		return in.polars(c)
	case library.Assign: // it calls the functions that it is given, so they are no operands
		return in.assignColumns(c, in.node(c.receiver))
	case library.Touch:
		return in.derive(library.Touch, in.node(c.receiver)).with(in.node(c.receiver).Traits)
	case library.Output:
		return in.plot(c)
	case library.Opaque, library.Ask, library.Generate, library.Metric:
		n := in.fresh(c)
		if c.Op == library.Ask { // it shows its prompt
			in.escape(c.values()...)
		}
		if data := c.get(library.Data); c.Layout != 0 && data != nil {
			return in.lay(c, n, in.nodeOf(data))
		}
		return n
	}
	in.spreadExpressions(c)
	data, operands := in.data(c)
	return in.lay(c, in.onData(c, data, operands), data)
}

func (in *interpreter) onData(c *invocation, data *Node, operands []*Node) *Node {
	if n := in.onColumns(c, data); n != nil {
		return n.as(c.Returns)
	}
	if data.Type == library.Element || data.Type == library.Number && !c.Traits.Has(library.Positions) {
		n := in.derive(library.Map, data, operands...).with(c.Traits & (library.Mixes | library.Boolean))
		if c.Returns == library.Expression {
			n.Type = c.Returns
		}
		return n
	}
	if n := in.onRows(c, data, operands); n != nil {
		return n.with(c.Traits&(library.Positions|library.Random) | data.Traits&library.Positions).as(c.Returns)
	}
	return in.compute(c, data, operands)
}

// constantOf returns v if it is a constant, or nil.
func constantOf(v value) *frontend.Constant {
	c, _ := v.(*frontend.Constant)
	return c
}
