package dataflow

import (
	"nbcheck/analyses/library"
	"nbcheck/cfg"
	"nbcheck/frontend"
)

func (in *interpreter) defineClass(s *frontend.ClassDef) {
	c := &class{scope: in.newScope(in.scope)}
	c.scope.class, c.magic = true, len(s.Decorators)+len(s.Keywords) > 0
	for _, decorator := range s.Decorators {
		in.passDecorator(decorator)
	}
	for _, expression := range s.Bases {
		switch base := in.eval(expression).(type) {
		case *class:
			if c.bases = append(c.bases, base); c.base == nil {
				c.base = base.base
			}
			c.magic = c.magic || base.magic
		case *symbol:
			if row := base.table.Lookup(base.name); row != nil && row.Op == library.Construct {
				c.base = row
			} else if base.name != "object" && base.name != "Dataset" && base.name != "BaseEstimator" && base.name != "TransformerMixin" {
				c.magic = true
			}
		default:
			c.magic = true
		}
	}
	c.foreign = len(c.bases) < len(s.Bases)
	outer := in.scope
	in.scope = c.scope
	in.run(cfg.New(s.Body))
	in.scope = outer
	for _, at := range c.scope.places {
		if f, ok := in.state.store.Get(at).(*function); ok {
			f.owner = c
		} else {
			in.share(in.state.store.Get(at))
		}
	}
	for _, statement := range s.Body {
		if field, ok := statement.(*frontend.Assign); ok && field.Annotation != nil {
			if name, ok := field.Targets[0].(*frontend.Name); ok {
				c.fields = append(c.fields, name.ID)
			}
		}
	}
	in.set(outer, s.Name, c)
}

// inherited returns the first attribute of that name in classes or their bases, or nil.
func (in *interpreter) inherited(classes []*class, name string) value {
	for _, c := range classes {
		if in.steps++; in.exhausted() {
			break
		}
		if v := in.get(c.scope, name); v != nil {
			return v
		}
		if v := in.inherited(c.bases, name); v != nil {
			return v
		}
	}
	return nil
}

func (in *interpreter) defines(c *class, name string) bool {
	return in.inherited([]*class{c}, name) != nil
}

func (in *interpreter) instantiate(c *class, args arguments) value {
	self := in.emit(library.Construct, library.Unknown).with(library.Unsure | library.Mixes)
	switch {
	case c.base != nil:
		self.Type = c.base.Returns
	case in.defines(c, "fit") && in.defines(c, "predict"):
		self.Type = library.Model
	case in.defines(c, "transform"):
		self.Type = library.Transformer
	}
	made := &instance{class: c, scope: in.newScope(nil), self: in.newObject(self)}
	if in.defines(c, "__init__") {
		in.callMethod(made, "__init__", args)
		return made
	}
	for i, arg := range args.list { // as a dataclass takes them
		in.share(arg.value)
		if arg.name != "" {
			in.set(made.scope, arg.name, arg.value)
		} else if i < len(c.fields) {
			in.set(made.scope, c.fields[i], arg.value)
		}
	}
	return made
}

// bindTo returns a class's attribute as owner, the class or an instance of it, sees it.
func (in *interpreter) bindTo(owner, attribute value) value {
	f, ok := attribute.(*function)
	self, isInstance := owner.(*instance)
	switch {
	case !ok || f.decorator == "staticmethod":
		return attribute
	case f.decorator == "classmethod" && isInstance:
		owner = self.class
	case f.decorator == "property" && isInstance:
		return in.callFunction(f, owner, arguments{})
	case f.decorator != "classmethod" && !isInstance:
		return attribute
	}
	return &method{receiver: owner, function: f}
}

func (in *interpreter) instanceAttribute(self *instance, name string) value {
	if v := in.get(self.scope, name); v != nil {
		return v
	}
	return in.bindTo(self, in.inherited([]*class{self.class}, name))
}

// instanceMethod calls a method that is looked up from the given classes on.
func (in *interpreter) instanceMethod(self *instance, classes []*class, name string, args arguments) value {
	t := in.node(self.self).Type
	row := t.Methods().Listed(name)
	if v := in.get(self.scope, name); v != nil {
		return in.call(v, args)
	}
	own := in.inherited(classes, name)
	switch {
	case t == library.Module && row != nil && row.Op == library.Evaluate: // its layers tell nothing more
		return in.invoke(row, name, self.self, args)
	case own != nil:
		return in.ownMethod(self, in.bindTo(self, own), row, name, args)
	case name == "__init__":
		in.escape(args.values()...)
		return none
	case name == "fit_transform" && in.defines(self.class, "fit") && in.defines(self.class, "transform"):
		in.callMethod(self, "fit", args)
		return in.callMethod(self, "transform", arguments{list: args.list[:min(1, len(args.list))]})
	}
	result := in.objectMethod(self.self, name, args)
	if result == value(self.self) {
		return self
	}
	return result
}

// ownMethod calls the user's method. If that is the fit or the predict of a model written from scratch,
// and so uses no library's, the call itself is the training or the evaluation.
func (in *interpreter) ownMethod(self *instance, method value, row *library.Row, name string, args arguments) value {
	if t := in.node(self.self).Type; t != library.Model || row == nil || row.Op != library.Train && row.Op != library.Evaluate {
		return in.call(method, args)
	}
	before := len(in.graph.Nodes)
	result := in.call(method, args)
	for _, n := range in.graph.Nodes[before:] {
		if n.Op == row.Op {
			return result
		}
	}
	if v := in.invoke(row, name, self.self, args); row.Op == library.Evaluate {
		return v
	}
	return result
}
