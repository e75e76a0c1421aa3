package dataflow

import (
	"nbcheck/analyses/library"
	"nbcheck/analyses/library/exact"
	"nbcheck/frontend"
	"nbcheck/lattices"
)

// void is the origin of a None that a call has returned.
type void struct {
	Made exact.Site
	path *lattices.Stack[*Node]
}

// returnedNone returns a None that remembers the present call.
func (in *interpreter) returnedNone(name string) value {
	if in.voids == nil {
		in.voids = map[*frontend.Constant]exact.Value{}
	}
	made := &frontend.Constant{Kind: frontend.None}
	in.voids[made] = exact.Value{Class: exact.None, Made: in.place.Site(), Name: name}
	in.lastVoid = void{in.place.Site(), in.state.path}
	return made
}

// voidMethod reports whether a method that the interpreter takes to return None is certain to.
func (in *interpreter) voidMethod(receiver value, name string, args arguments) bool {
	switch r := receiver.(type) {
	case *container:
		return exact.ReturnsNone(name)
	case *object:
		n, _ := in.state.store.Get(r.at).(*Node)
		if n == nil || n.Type != library.Frame && n.Type != library.Series && n.Type != library.Unknown {
			return false
		}
		return args.keyword("inplace") != nil && exact.ReturnsNoneInPlace(name, args.keyword("columns") != nil)
	}
	return false
}

// isVoid reports whether a function ends, and has no way to return a value.
func (c *code) isVoid() bool {
	if len(c.body) == 0 || c.wrapped || c.generator || c.returns {
		return false
	}
	_, raises := c.body[len(c.body)-1].(*frontend.Raise)
	return !raises
}
