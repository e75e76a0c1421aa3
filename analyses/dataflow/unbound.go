package dataflow

import (
	"nbcheck/frontend"
	"nbcheck/lattices"
)

// Unbound is a read of a name that has no value on any path to it. It may be a built-in one.
type Unbound struct {
	Name  string
	At    Place
	Calls *lattices.Stack[Place]
	Local bool // it is local to a function, which has not assigned it yet
	Sure  bool // the read is under no condition, and happens when the interpreter does it

	// Stars are the modules that have been imported with * by then. An empty one stands for code that is not seen.
	Stars []string
}

func (in *interpreter) evalName(e *frontend.Name) value {
	in.reading(e)
	v, local := in.resolve(e.ID)
	if v == nil {
		in.noteUnbound(e, local)
		v = in.lookup(e.ID)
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
	}
	return v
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
	if in.scope.cell == 0 || in.lenient > 0 || !local && isBuiltin(e.ID) {
		return
	}
	u := Unbound{Name: e.ID, At: Place{in.scope.cell, e.Span}, Calls: in.calls, Local: local, Sure: in.state.path == nil && in.lazy == 0}
	for _, star := range in.scope.module.stars {
		u.Stars = append(u.Stars, star.path)
	}
	if in.unseenNames {
		u.Stars = append(u.Stars, "")
	}
	in.graph.Unbound = append(in.graph.Unbound, u)
}
