package dataflow

import (
	"slices"

	"nbcheck/cfg"
	"nbcheck/frontend"
)

func (in *interpreter) defineFunction(s *frontend.FunctionDef) {
	f := in.newFunction(s, s.Params, s.Body)
	for _, decorator := range s.Decorators {
		in.passDecorator(decorator)
		if name, ok := decorator.(*frontend.Name); ok {
			f.decorator = name.ID
		}
	}
	f.name, f.head = s.Name, frontend.Span{Start: s.Start, End: s.Start + int32(len("def ")+len(s.Name))}
	isPlain := f.decorator == "staticmethod" || f.decorator == "classmethod" || f.decorator == "property"
	f.wrapped = s.Async || len(s.Decorators) > 1 || len(s.Decorators) == 1 && !isPlain
	for _, param := range s.Params {
		in.skip(param.Annotation)
	}
	if in.skip(s.Returns); in.scope.parent == nil && in.scope.cell != 0 {
		in.functions = append(in.functions, f)
	}
	in.set(in.scope, s.Name, f)
}

func (in *interpreter) newFunction(definition frontend.Node, params []frontend.Param, body []frontend.Stmt) *function {
	c := in.codes[definition]
	if c == nil {
		c = &code{params: params, body: body, cell: in.scope.cell, head: definition.Pos()}
		in.codes[definition] = c
		in.noteVolatile(definition)
	}
	f := &function{code: c, scope: in.scope.enclosing(), defaults: make([]value, len(params))}
	for i, param := range params {
		if param.Default != nil {
			f.defaults[i] = in.eval(param.Default)
		}
	}
	return f
}

func (c *code) compile() {
	c.graph, c.locals = cfg.New(c.body), frontend.Locals(c.params, c.body)
	for _, statement := range c.body {
		frontend.Walk(statement, func(node frontend.Node) bool {
			switch node := node.(type) {
			case *frontend.Return:
				c.returns = c.returns || node.Value != nil
			case *frontend.Yield:
				c.generator = true
			case *frontend.FunctionDef, *frontend.Lambda:
				return false
			}
			return true
		})
	}
}

// callFunction interprets the user's function anew for each call. self, unless nil, is its first argument.
func (in *interpreter) callFunction(f *function, self value, args arguments) value {
	if self != nil {
		args = args.after(self)
	}
	if f.active || in.depth >= maxCallDepth || in.tired() {
		f.handedOut = true
		return in.opaque("", args)
	}
	if f.graph == nil {
		f.compile()
	}
	caller, place, calls, path := in.frame, in.place, in.calls, in.state.path
	if f.cell != 0 && place.Cell != 0 {
		in.calls = calls.Push(place)
	}
	callee := &frame{scope: in.newScope(f.scope), function: f, self: args.at(0), result: in.allocate(nil)}
	callee.scope.cell, callee.scope.code = f.cell, f.code
	in.frame, f.active = callee, true
	in.depth++
	in.bindParams(f, args)
	in.state.store.Set(callee.result, none)
	if f.generator {
		callee.yielded = in.newContainer(frontend.List, noItems)
		in.lazy++
		defer func() { in.lazy-- }()
	}
	excused := in.excuse(f.wrapped)
	in.run(f.graph)
	in.resume(excused)
	in.depth--
	in.frame, in.place, in.calls, in.state.path, f.active = caller, place, calls, path, false
	switch result := in.state.store.Get(callee.result); {
	case f.generator:
		return callee.yielded
	case f.wrapped && isNone(result):
		return none
	case f.wrapped:
		return guess(result)
	case f.isVoid() && f.cell != 0 && (f.owner == nil || !f.owner.magic):
		return in.returnedNone(f.name + "()")
	default:
		return result
	}
}

func (in *interpreter) bindParams(f *function, args arguments) {
	given := args.positionals()
	named := slices.Clone(args.list[len(given):])
	defer func() { in.escape(append(given, arguments{list: named}.values()...)...) }() // what no parameter took
	for i, param := range f.params {
		var v value
		switch {
		case param.Kind == frontend.ExtraPositional:
			v, given = in.newContainer(frontend.Tuple, &contents{items: given, open: args.spread}), nil
		case param.Kind == frontend.ExtraKeywords:
			dict := in.newContainer(frontend.Mapping, &contents{open: args.spread})
			in.fillDict(dict, arguments{list: named})
			v, named = dict, nil
		case param.Kind != frontend.KeywordOnly && len(given) > 0:
			v, given = given[0], given[1:]
		default:
			if j := slices.IndexFunc(named, func(arg argument) bool { return arg.name == param.Name }); j >= 0 {
				v = named[j].value
				named = slices.Delete(named, j, j+1)
			} else if v = f.defaults[i]; v == nil || args.spread {
				if f.cell != 0 {
					in.at(param)
				}
				v = in.unknown(param.Name)
			}
		}
		in.set(in.scope, param.Name, v)
	}
}
