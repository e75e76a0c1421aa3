package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/frontend"
	"nbcheck/lattices"
)

// Unbound is a read of a name that has no value on any path to it. It may be a built-in one.
type Unbound struct {
	Name  string
	At    Place
	Calls *lattices.Stack[Place]
	Local bool // it is local to a function, which has not assigned it yet
	Sure  bool // the read is under no condition
	Lazy  bool // it is in a generator, and happens later than the interpreter does it
	Stars int  // how many of the graph's have run by then
}

func (in *interpreter) evalName(e *frontend.Name) value {
	in.reading(e)
	v, local := in.resolve(e.ID)
	if v == nil {
		in.noteUnbound(e, local)
		v = in.lookup(e.ID)
	}
	if in.volatile[e.ID] {
		v = guess(v)
	}
	switch v := v.(type) {
	case *object:
		for _, i := range v.results {
			in.graph.Results[i].Read = true
		}
		v.results = nil
		in.noteRead(v.at)
	case *container:
		in.noteRead(v.at)
	case *instance:
		if in.noteRead(v.self.at); v.class.base != nil { // the library calls its methods
			in.handOut(v)
		}
	}
	return v
}

func (in *interpreter) requireBound(e *frontend.Name) {
	in.reading(e)
	if v, local := in.resolve(e.ID); v == nil {
		in.noteUnbound(e, local)
	}
}

// passDecorator does no more with a decorator than look up its names.
func (in *interpreter) passDecorator(decorator frontend.Expr) {
	in.mention(decorator)
	frontend.Walk(decorator, func(node frontend.Node) bool {
		switch node := node.(type) {
		case *frontend.Name:
			in.requireBound(node)
		case *frontend.Lambda, *frontend.Comprehension:
			return false
		}
		return true
	})
}

// skip notes that code, which may be nil, is not interpreted.
func (in *interpreter) skip(code frontend.Node) {
	if code != nil && in.scope.cell != 0 {
		in.graph.Skipped = append(in.graph.Skipped, Place{in.scope.cell, code.Pos()})
	}
}

// resolve is like variable, but stops at a function in which the name is local, and reports that.
func (in *interpreter) resolve(name string) (v value, local bool) {
	for s := in.scope; s != nil; s = s.parent {
		if v := in.get(s, name); v != nil {
			return v, false
		}
		if s.code != nil && s.code.locals[name] {
			return nil, true
		}
	}
	return nil, false
}

func (in *interpreter) noteUnbound(e *frontend.Name, local bool) {
	if in.scope.cell != 0 && in.lenient == 0 && (local || !library.IsBuiltin(e.ID)) {
		in.graph.Unbound = append(in.graph.Unbound, Unbound{
			Name: e.ID, At: Place{in.scope.cell, e.Span}, Calls: in.calls,
			Local: local, Sure: in.state.path == nil, Lazy: in.lazy > 0, Stars: len(in.graph.Stars),
		})
	}
}

// Star is code that binds names which the interpreter does not see.
type Star struct {
	Module string // that it imports all names from; empty if it may bind any
	At     Place
}

func (in *interpreter) noteStar(module string) {
	if !slices.ContainsFunc(in.graph.Stars, func(s Star) bool { return s.Module == module }) {
		in.graph.Stars = append(in.graph.Stars, Star{module, in.outermost(in.place)})
	}
}
