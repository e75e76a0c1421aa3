package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

type argument struct {
	name  string // empty for a positional one
	param string // its name, also if it is positional, where a row tells that
	value value
	role  library.Role
}

// arguments has the positional arguments first.
type arguments struct {
	list   []argument
	spread bool // a * or ** brought more, which are not known
}

func positional(values ...value) arguments {
	list := make([]argument, len(values))
	for i, v := range values {
		list[i].value = v
	}
	return arguments{list: list}
}

// at returns a positional argument, or nil.
func (a arguments) at(position int) value {
	if position < len(a.list) && a.list[position].name == "" {
		return a.list[position].value
	}
	return nil
}

// keyword returns the argument that is passed by a name, or nil.
func (a arguments) keyword(name string) value {
	for _, arg := range a.list {
		if arg.name == name {
			return arg.value
		}
	}
	return nil
}

func (a arguments) positionals() (values []value) {
	for i := 0; a.at(i) != nil; i++ {
		values = append(values, a.at(i))
	}
	return values
}

func (a arguments) values() []value {
	values := make([]value, len(a.list))
	for i, arg := range a.list {
		values[i] = arg.value
	}
	return values
}

func (a arguments) after(first value) arguments {
	return arguments{append([]argument{{value: first}}, a.list...), a.spread}
}

func (in *interpreter) gatherArguments(args arguments) (nodes []*Node) {
	for _, arg := range args.list {
		nodes = in.gather(nodes, arg.value)
	}
	return nodes
}

func (in *interpreter) evalCall(e *frontend.Call) value {
	if attribute, ok := e.Func.(*frontend.Attribute); ok {
		receiver, args := in.eval(attribute.Value), in.evalArguments(e)
		in.at(e)
		if _, isContainer := receiver.(*container); in.lacks(attribute, receiver) && isContainer { // so it changes nothing
			return in.unlisted(attribute.Name, args.after(receiver))
		}
		return in.confirm(in.foreseeMethod(e, attribute, receiver, args), in.callMethod(receiver, attribute.Name, args))
	}
	callee, args := in.eval(e.Func), in.evalArguments(e)
	in.at(e)
	return in.confirm(in.foreseeCall(e, callee, args), in.call(callee, args))
}

func (in *interpreter) evalArguments(e *frontend.Call) arguments {
	args := arguments{list: make([]argument, 0, len(e.Args)+len(e.Keywords))}
	for _, arg := range e.Args {
		v := in.eval(arg)
		if _, starred := arg.(*frontend.Starred); !starred {
			args.list = append(args.list, argument{value: v})
		} else if items, known := in.items(v); known {
			args.list = append(args.list, positional(items...).list...)
		} else if in.typeOf(v) == library.Bunch { // features and target
			args.list = append(args.list, positional(in.member(v, 0), in.member(v, 1)).list...)
		} else {
			in.escape(v)
			args.list, args.spread = append(args.list, argument{value: in.element(v)}), true
		}
	}
	for _, keyword := range e.Keywords {
		v := in.eval(keyword.Value)
		if keyword.Name != "" {
			args.list = append(args.list, argument{name: keyword.Name, value: v})
			continue
		}
		names := in.names(v)
		dict, ok := v.(*container)
		if !ok || names == nil || slices.Contains(names, "") {
			in.escape(v)
			args.spread = true
			continue
		}
		for i, name := range names {
			args.list = append(args.list, argument{name: name, value: in.contents(dict).items[i]})
		}
	}
	return args
}

func (in *interpreter) call(callee value, args arguments) value {
	switch callee := callee.(type) {
	case *symbol:
		return in.callSymbol(callee, args)
	case *function:
		return in.callFunction(callee, nil, args)
	case *class:
		return in.instantiate(callee, args)
	case *method:
		if callee.function != nil {
			return in.callFunction(callee.function, callee.receiver, args)
		}
		return in.callMethod(callee.receiver, callee.name, args)
	case *partial:
		own := len(callee.positionals())
		list := slices.Concat(callee.list[:own], args.list, callee.list[own:])
		return in.call(callee.callee, arguments{list, callee.spread || args.spread})
	case *object, *instance:
		return in.callMethod(callee, "__call__", args)
	}
	return in.opaque("", args)
}

func (in *interpreter) callMethod(receiver value, name string, args arguments) value {
	switch r := receiver.(type) {
	case *object:
		return in.objectMethod(r, name, args)
	case *container:
		return in.containerMethod(r, name, args)
	case *frontend.Constant:
		return in.textMethod(r, name, args)
	case *instance:
		return in.instanceMethod(r, []*class{r.class}, name, args)
	case *super:
		return in.instanceMethod(r.instance, r.class.bases, name, args)
	case *symbol, *scope, *class:
		return in.call(in.attribute(receiver, name), args)
	}
	return in.opaque(name, args.after(receiver))
}

func (in *interpreter) objectMethod(o *object, name string, args arguments) value {
	n := in.node(o)
	row := n.Type.Methods().Lookup(name)
	switch {
	case row == nil && n.Type == library.Unknown:
		if name == "__call__" {
			return in.opaque(n.Name, args.after(o))
		}
		return in.opaque(n.Name+"."+name, args.after(o))
	case row == nil:
		in.mayChange(o)
		return in.unlisted(n.Type.String()+"."+name, args.after(o))
	case row.Traits.Has(library.Attribute): // as in df.plot() and tensor.size(0)
		return in.callMethod(in.invoke(row, name, o, arguments{}), "__call__", args)
	}
	return in.invoke(row, name, o, args)
}

func (in *interpreter) callSymbol(s *symbol, args arguments) value {
	if v := in.callBuiltin(s, args); v != nil {
		return v
	}
	in.noteRandomness(s, args)
	if row := s.table.Lookup(s.name); row != nil {
		if row.Op == library.Same && s.table == library.Package("random") { // a generator has the module's functions
			return s
		}
		return in.invoke(row, s.name, nil, args)
	}
	if s.custom != nil { // a class whose methods are described
		in.opaque(s.path, args)
		return s
	}
	if s.table != nil {
		return in.unlisted(s.path, args)
	}
	return in.opaque(s.path, args)
}

// opaque calls code that no table knows, which may change its arguments.
func (in *interpreter) opaque(name string, args arguments) value {
	result := in.unlisted(name, args)
	for _, arg := range args.list {
		in.mayChange(arg.value)
		in.forget(arg.value)
		in.visitObjects(arg.value, maxNesting, func(o *object) {
			if n := in.node(o); n.Type != library.Element && (n.Op != library.Opaque || n.Schema != nil) {
				in.state.store.Set(o.at, in.touched(n, name))
			}
		})
	}
	return result
}

// unlisted calls a function that a known library's table lacks. Those that change their arguments are all listed.
func (in *interpreter) unlisted(name string, args arguments) value {
	for _, arg := range args.list {
		in.share(arg.value)
		in.lend(arg.value)
	}
	in.mentionStrings(args)
	nodes := in.gatherArguments(args)
	n := highest(nodes)
	if n != nil && n.Type == library.Element { // given one row, it cannot see the others
		n = in.derive(library.Map, n, nodes...).with(library.Mixes)
	} else {
		n = in.emit(library.Opaque, library.Unknown, nodes...)
	}
	n.Name = name
	return in.newObject(n.with(library.Unlisted))
}

func (in *interpreter) attribute(owner value, name string) value {
	var v value
	switch o := owner.(type) {
	case *symbol:
		return o.child(name)
	case *object:
		return in.objectAttribute(o, name)
	case *scope:
		v = in.moduleAttribute(o, name)
	case *class:
		v = in.bindTo(o, in.inherited([]*class{o}, name))
	case *instance:
		v = in.instanceAttribute(o, name)
	case *container, *frontend.Constant, *super:
		return &method{receiver: owner, name: name}
	}
	if v == nil {
		in.escape(owner)
		return in.unknown(name)
	}
	return heldBy(owner, v)
}

func (in *interpreter) objectAttribute(o *object, name string) value {
	t := in.node(o).Type
	row := t.Methods().Listed(name)
	switch {
	case row != nil && !row.Traits.Has(library.Attribute):
		if t != library.Frame {
			return &method{receiver: o, name: name}
		}
		// Whether it is a method or a column, all that follows depends on the frame.
		return in.newObject(in.derive(library.Map, in.node(o)).with(library.Mixes))
	case row != nil:
	case t == library.Frame || t == library.Groups || t == library.Rolling || t == library.Element ||
		t == library.Unknown || t == library.Array || t == library.Series || t == library.Bunch:
		return in.columnAttribute(o, name)
	default:
		if row = t.Methods().Lookup(name); row == nil {
			in.escape(o)
			return in.unknown(name)
		}
	}
	return in.invoke(row, name, o, arguments{})
}

// columnAttribute returns an attribute that no table lists: most likely a column.
func (in *interpreter) columnAttribute(o *object, name string) value {
	before, data := len(in.graph.Reads), in.node(o)
	column := in.getItem(o, text(name))
	if len(in.graph.Reads) == before {
		return column
	}
	if in.graph.Reads[before].Attribute = true; !data.Schema.Has(name) && library.IsFrameAttribute(name) {
		n := in.nodeOf(column)
		in.graph.Reads, n.Schema, n.edit().AllKeys = in.graph.Reads[:before], nil, true
	} else if in.attributes[name] {
		in.graph.Reads = in.graph.Reads[:before]
	}
	return column
}

func (in *interpreter) setAttribute(owner value, name string, v value) {
	switch o := owner.(type) {
	case *scope:
		in.set(o, name, v)
	case *class:
		in.set(o.scope, name, v)
	case *instance:
		in.noteWrite(o.self.at, MayChange)
		in.noteHolding(o.self.at, v)
		in.set(o.scope, name, v)
	case *object:
		in.mayChange(o)
		in.noteStoring(o, v)
		in.forgetAttribute(o, name, v)
		in.setObjectAttribute(o, name, v)
		in.escape(v)
		in.lend(v)
		return
	}
	in.lend(v)
	in.share(v)
}

func (in *interpreter) setObjectAttribute(o *object, name string, v value) {
	switch n := in.node(o); {
	case (n.Type == library.Labels || n.Type == library.Index) && o.whole != nil:
		in.relabelUnseen(o.whole, n.Type)
	case n.Type == library.Series && n.Schema != nil:
		in.update(o, in.derive(library.Map, n))
	case n.Type != library.Frame && n.Type != library.Unknown && (n.Type != library.Array && n.Type != library.PolarsFrame || name != "columns"):
	case name == "columns":
		in.update(o, in.relabel(n, in.names(v)))
	case name == "index":
		in.update(o, in.derive(library.Map, n).with(library.Renumbers).laidOut(in.table(n).Indexed(nil), Intact))
	case n.Type == library.Frame:
		in.setItem(o, text(name), v)
		if set := in.node(o); !in.table(n).Has(name) { // it makes no column that was not there
			set.Schema, set.Escapes = nil, true
			if in.attributes[name] = true; n.Schema.Excludes(name) {
				set.Schema = n.Schema
			} else if !n.Schema.Single {
				set.Schema = n.Schema.Set(schema.Column{Name: name, Maybe: true})
			}
		}
	}
}
