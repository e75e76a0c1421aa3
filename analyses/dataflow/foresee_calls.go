package dataflow

import (
	"slices"

	"nbcheck/analyses/library/exact"
	"nbcheck/frontend"
)

func (in *interpreter) foreseeCall(e *frontend.Call, callee value, args arguments) forecast {
	switch callee := callee.(type) {
	case *symbol:
		return in.foreseeFunction(e, callee, args)
	case *function:
		in.foreseeBinding(e, callee, 0)
	case *class:
		if !callee.magic && !in.mayDefine(callee, "__new__") {
			in.foreseeBinding(e, in.certainMethod(callee, "__init__"), 1)
		}
	default:
		if self := in.operandOf(callee, e.Func, 0); self.IsKnown() && self.Class != exact.Pandas {
			return in.askCall(exact.Invoke, e, "()", self, args)
		}
		if in.typeOf(callee).IsData() { // what was taken for data is some function
			for _, arg := range args.list {
				in.forget(arg.value)
			}
		}
	}
	return forecast{}
}

func (in *interpreter) mayDefine(c *class, name string) bool {
	return in.peek(c.scope, name) != nil || len(c.bases) > 1 || len(c.bases) == 1 && in.mayDefine(c.bases[0], name)
}

func (in *interpreter) foreseeFunction(e *frontend.Call, s *symbol, args arguments) forecast {
	if !s.looked {
		s.model, s.looked = exact.Function(s.path), true
		in.frames = in.frames || s.name == "set_config" || s.name == "config_context"
	}
	if name, ok := e.Func.(*frontend.Name); ok && len(in.scope.module.stars) > 1 && in.variable(name.ID) == nil {
		return forecast{} // another star may have brought the same name
	}
	switch {
	case s.path == "random.shuffle" || s.path == "numpy.random.shuffle":
		return forecast{void: s.name}
	case s.model == nil:
		return forecast{}
	}
	if c, ok := args.at(0).(*container); ok && s.path == "builtins.len" { // a callback may have filled an empty one
		known := in.exactly(c, 0)
		return forecast{guessed: known.Length() == 0}
	}
	return in.askCall(s.model, e, s.name, exact.Value{}, args)
}

func (in *interpreter) foreseeMethod(e *frontend.Call, of *frontend.Attribute, receiver value, args arguments) (f forecast) {
	in.frames = in.frames || of.Name == "set_output"
	switch r := receiver.(type) {
	case *symbol:
		return in.foreseeFunction(e, r.child(of.Name), args)
	case *instance:
		if held := in.peek(r.scope, of.Name); held != nil {
			if layer := in.operandOf(held, of, 0); layer.Class == exact.Module {
				return in.askCall(exact.Invoke, e, "()", layer, args)
			}
			break
		}
		in.foreseeBinding(e, in.certainMethod(r.class, of.Name), 1)
		if of.Name == "forward" {
			return in.askCall(exact.Invoke, e, "()", in.asModule(r), args)
		}
		if r.class.base != nil && !exact.KeepsLayers(of.Name) && !in.mayDefine(r.class, of.Name) {
			in.forget(r)
		}
	case *container:
		f.guessed = (of.Name == "get" || of.Name == "pop" || of.Name == "setdefault") && in.guesses(r, args.at(0))
		if args.spread || r.kind == frontend.Mapping && (of.Name == "clear" || of.Name == "popitem") {
			in.lend(r)
		}
	case *object:
		if model := certain(r, of.Name).Method(of.Name); model != nil {
			f = in.askCall(model, e, of.Name, in.operandOf(r, of.Value, 0), args)
			f.fitted = r
		}
	}
	if in.voidMethod(receiver, of.Name, args) {
		f.void = of.Name
	}
	return f
}

// askCall puts a call to its model, if all of its arguments are in sight.
func (in *interpreter) askCall(model exact.Model, e *frontend.Call, name string, self exact.Value, args arguments) forecast {
	if !isSpeltOut(e) {
		if self.Class == exact.Network { // it may get a layer
			self.Forget()
		}
		return forecast{}
	}
	c := in.question(name, self)
	c.Once = in.state.path == nil && in.trying == 0 && !in.repeats() && in.firstLoads == nil
	c.Callee = in.siteOf(e.Func)
	for i, arg := range args.list {
		c.Args = append(c.Args, exact.Argument{Name: arg.name, Value: in.operandOf(arg.value, argumentOf(e, i), maxNesting)})
	}
	return in.ask(model, c)
}

func isSpeltOut(e *frontend.Call) bool {
	return !hasStar(e.Args) && !slices.ContainsFunc(e.Keywords, func(k frontend.Keyword) bool { return k.Name == "" })
}

func hasStar(list []frontend.Expr) bool {
	return slices.ContainsFunc(list, func(e frontend.Expr) bool { _, starred := e.(*frontend.Starred); return starred })
}

func argumentOf(e *frontend.Call, i int) frontend.Expr {
	if i < len(e.Args) {
		return e.Args[i]
	}
	return e.Keywords[i-len(e.Args)].Value
}
