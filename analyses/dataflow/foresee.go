package dataflow

import (
	"slices"

	"nbcheck/analyses/library/exact"
	"nbcheck/frontend"
)

// Each operation in the code is foreseen before it is interpreted: that notes its crash, or says what its result is
// certain to be.

// forecast is what is certain of an operation's result.
type forecast struct {
	known *exact.Value // may be nil
	born  int          // the size of the store before the operation
}

// ask puts an operation to its model.
func (in *interpreter) ask(model exact.Model, c *exact.Call) forecast {
	c.Frames = in.frames
	result := model(c)
	if c.Fault != nil {
		in.crash(*c.Fault)
	}
	if c.Fault != nil || !result.IsKnown() {
		return forecast{}
	}
	known := result
	known.Made = in.place.Site()
	return forecast{&known, len(in.owners)}
}

// confirm gives the result of an operation what was foreseen of it.
func (in *interpreter) confirm(f forecast, result value) value {
	if o, ok := result.(*object); ok && f.known != nil && o.at >= f.born {
		o.exact = f.known
	}
	return result
}

// callOf returns a call for a model, or nil if its arguments are not all in sight.
func (in *interpreter) callOf(e *frontend.Call, name string, args arguments) *exact.Call {
	if !isSpeltOut(e) {
		return nil
	}
	c := &exact.Call{Name: name, Args: make([]exact.Argument, len(args.list))}
	for i, arg := range args.list {
		c.Args[i] = exact.Argument{Name: arg.name, Value: in.operandOf(arg.value, argumentOf(e, i))}
	}
	return c
}

func isSpeltOut(e *frontend.Call) bool {
	return !slices.ContainsFunc(e.Args, isStarred) && !slices.ContainsFunc(e.Keywords, func(k frontend.Keyword) bool { return k.Name == "" })
}

func isStarred(e frontend.Expr) bool {
	_, starred := e.(*frontend.Starred)
	return starred
}

func argumentOf(e *frontend.Call, i int) frontend.Expr {
	if i < len(e.Args) {
		return e.Args[i]
	}
	return e.Keywords[i-len(e.Args)].Value
}

func (in *interpreter) foreseeCall(e *frontend.Call, callee value, args arguments) forecast {
	if s, ok := callee.(*symbol); ok {
		return in.foreseeFunction(e, s, args)
	}
	return forecast{}
}

func (in *interpreter) foreseeFunction(e *frontend.Call, s *symbol, args arguments) forecast {
	in.frames = in.frames || s.name == "set_config" || s.name == "config_context"
	if !s.looked {
		s.model, s.looked = exact.Function(s.path), true
	}
	if s.model == nil {
		return forecast{}
	}
	if name, ok := e.Func.(*frontend.Name); ok && len(in.scope.module.stars) > 1 && in.variable(name.ID) == nil {
		return forecast{} // another star may have brought the same name
	}
	if c := in.callOf(e, s.name, args); c != nil {
		return in.ask(s.model, c)
	}
	return forecast{}
}

func (in *interpreter) foreseeMethod(e *frontend.Call, of *frontend.Attribute, receiver value, args arguments) forecast {
	in.frames = in.frames || of.Name == "set_output"
	switch r := receiver.(type) {
	case *symbol:
		return in.foreseeFunction(e, r.child(of.Name), args)
	case *object:
		if r.exact == nil {
			break
		}
		if model := r.exact.Method(of.Name); model != nil {
			if c := in.callOf(e, of.Name, args); c != nil {
				c.Self = in.operandOf(r, of.Value)
				return in.ask(model, c)
			}
		}
	}
	return forecast{}
}

func (in *interpreter) foreseeAttribute(e *frontend.Attribute, owner value) forecast {
	switch o := owner.(type) {
	case *object:
		if o.exact == nil {
			break
		}
		if model := o.exact.Attribute(e.Name); model != nil {
			return in.ask(model, &exact.Call{Name: e.Name, Self: in.operandOf(o, e.Value)})
		}
	case *container:
		in.lend(o) // its method may be called any number of times
	}
	return forecast{}
}
