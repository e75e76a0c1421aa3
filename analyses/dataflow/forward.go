package dataflow

import (
	"nbcheck/analyses/library"
	"nbcheck/analyses/library/exact"
	"nbcheck/frontend"
)

// The graph has one node for a call of the user's PyTorch module, so its forward is not interpreted. For the sake of
// shapes it is traced: straight code is put to the models of package exact, and leaves nothing in the graph.

// trace is one run of a forward method.
type trace struct {
	in       *interpreter
	self     *instance
	function *function
	locals   map[string]exact.Value
	failed   bool
}

// asModule returns the user's network as a module, if its forward is certain to be what a call runs.
func (in *interpreter) asModule(self *instance) exact.Value {
	if n, _ := in.state.store.Get(self.self.at).(*Node); n == nil || n.Type != library.Module || in.mayDefine(self.class, "__call__") {
		return exact.Value{}
	}
	f := in.certainMethod(self.class, "forward")
	if f == nil || f.wrapped || f.cell == 0 || len(f.params) != 2 || f.params[1].Kind != frontend.Positional {
		return exact.Value{}
	}
	return exact.NewModule(func(_ *exact.Call, x exact.Value) exact.Value {
		if self.changed || f.active || !in.spend() {
			return exact.Value{}
		}
		place, calls := in.place, in.calls
		in.calls, f.active = calls.Push(place), true
		t := trace{in: in, self: self, function: f, locals: map[string]exact.Value{f.params[1].Name: x}}
		result := t.run()
		in.place, in.calls, f.active = place, calls, false
		return result
	})
}

// spend counts one step, and reports whether there is time for it.
func (in *interpreter) spend() bool {
	in.steps++
	return !in.tired()
}

func (t *trace) run() exact.Value {
	for _, statement := range t.function.body {
		switch s := statement.(type) {
		case *frontend.Return:
			return t.eval(s.Value)
		case *frontend.Assign:
			name, ok := s.Targets[0].(*frontend.Name)
			if !ok || len(s.Targets) > 1 {
				return exact.Value{}
			}
			t.locals[name.ID] = t.eval(s.Value)
		case *frontend.ExprStmt:
			if !isRemark(s.Value) {
				return exact.Value{}
			}
		default:
			return exact.Value{}
		}
	}
	return exact.Value{}
}

// isRemark reports whether e is a docstring or a print.
func isRemark(e frontend.Expr) bool {
	if call, ok := e.(*frontend.Call); ok {
		name, _ := call.Func.(*frontend.Name)
		return name != nil && name.ID == "print"
	}
	return isConstant(e)
}

func (t *trace) eval(e frontend.Expr) exact.Value {
	if e == nil || t.failed || !t.in.spend() {
		return exact.Value{}
	}
	v := t.compute(e)
	v.Read = Place{t.function.cell, e.Pos()}.Site()
	return v
}

func (t *trace) compute(expression frontend.Expr) exact.Value {
	switch e := expression.(type) {
	case *frontend.Constant:
		return t.in.exactly(e, 0)
	case *frontend.Name:
		return t.variable(e.ID)
	case *frontend.Unary:
		if operand, ok := e.Operand.(*frontend.Constant); ok {
			return t.in.exactly(arithmetic(e.Op, integer(0), operand), 0)
		}
	case *frontend.Attribute:
		if t.isSelf(e.Value) {
			return t.in.exactly(heldBy(t.self, t.in.peek(t.self.scope, e.Name)), 0)
		}
		owner := t.eval(e.Value)
		if owner.Class == exact.Symbol {
			return exact.Value{Class: exact.Symbol, Name: owner.Name + "." + e.Name}
		}
		return t.ask(e, owner.Attribute(e.Name), &exact.Call{Name: e.Name, Self: owner})
	case *frontend.Binary:
		return t.ask(e, exact.Operator, &exact.Call{Name: string(e.Op), Self: t.eval(e.Left), Args: []exact.Argument{{Value: t.eval(e.Right)}}})
	case *frontend.Subscript:
		return t.ask(e, exact.Item, &exact.Call{Name: "[]", Self: t.eval(e.Value), Args: []exact.Argument{{Value: t.eval(e.Index)}}})
	case *frontend.Call:
		return t.call(e)
	}
	return exact.Value{}
}

func (t *trace) isSelf(e frontend.Expr) bool {
	name, ok := e.(*frontend.Name)
	return ok && name.ID == t.function.params[0].Name
}

// variable returns a local one, or a library that is imported.
func (t *trace) variable(name string) exact.Value {
	if v, ok := t.locals[name]; ok {
		return v
	}
	for s := t.function.scope; s != nil; s = s.parent {
		if v := t.in.peek(s, name); v != nil {
			if _, isLibrary := v.(*symbol); isLibrary {
				return t.in.exactly(v, 0)
			}
			break
		}
	}
	return exact.Value{}
}

func (t *trace) call(e *frontend.Call) exact.Value {
	if !isSpeltOut(e) {
		return exact.Value{}
	}
	c, model := &exact.Call{Name: "()"}, exact.Model(exact.Invoke)
	if of, ok := e.Func.(*frontend.Attribute); ok && !t.isSelf(of.Value) {
		if c.Name, c.Self = of.Name, t.eval(of.Value); c.Self.Class == exact.Symbol {
			model = exact.Function(c.Self.Name + "." + of.Name)
		} else {
			model = c.Self.Method(of.Name)
		}
	} else {
		c.Self = t.eval(e.Func)
	}
	for _, arg := range e.Args {
		c.Args = append(c.Args, exact.Argument{Value: t.eval(arg)})
	}
	for _, keyword := range e.Keywords {
		c.Args = append(c.Args, exact.Argument{Name: keyword.Name, Value: t.eval(keyword.Value)})
	}
	t.failed = t.failed || exact.MayReshape(c.Name)
	return t.ask(e, model, c)
}

func (t *trace) ask(e frontend.Expr, model exact.Model, c *exact.Call) exact.Value {
	if model == nil || t.failed {
		return exact.Value{}
	}
	t.in.place = Place{t.function.cell, e.Pos()}
	c.At, c.Spend = t.in.place.Site(), t.in.spend
	f := t.in.ask(model, c)
	if t.failed = c.Fault != nil; f.known == nil {
		return exact.Value{}
	}
	return *f.known
}
