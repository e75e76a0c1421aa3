package dataflow

import (
	"maps"
	"slices"

	"nbcheck/analyses/library"
)

// scope gives each variable of a module, a call, a class or an instance its place in the store.
type scope struct {
	places map[string]int
	parent *scope
	module *module
	code   *code // of the call that it is for, if any
	cell   int32 // where its code stands; 0 outside the notebook
	born   int   // the size of the store before it
	maker  int32 // the statement that made it, as tracker.current
	class  bool  // functions defined in it do not see its names

	comprehension bool // an assignment expression in it binds in the scope around it
}

// module is what all scopes of one file share.
type module struct {
	globals *scope
	folder  string
	stem    string    // its path less the suffix, if it was imported
	stars   []*symbol // libraries imported with *
}

func (in *interpreter) newScope(parent *scope) *scope {
	s := &scope{places: map[string]int{}, parent: parent, born: len(in.owners)}
	if in.tracker != nil {
		s.maker = in.tracker.current
	}
	if parent != nil {
		s.module, s.cell = parent.module, parent.cell
	}
	return s
}

// enclosing returns the scope that a function or a comprehension written in s sees.
func (s *scope) enclosing() *scope {
	for s.class {
		s = s.parent
	}
	return s
}

func (s *scope) sortedPlaces() []int { return slices.Sorted(maps.Values(s.places)) }

func (in *interpreter) newModule(name, folder string) *scope {
	s := in.newScope(nil)
	s.module = &module{globals: s, folder: folder}
	in.set(s, "__name__", text(name))
	return s
}

func (in *interpreter) placeOf(s *scope, name string) int {
	at, ok := s.places[name]
	if !ok {
		at = in.allocate(s)
		s.places[name] = at
	}
	return at
}

func (in *interpreter) set(s *scope, name string, v value) {
	if o, ok := v.(*object); ok && o != in.inert {
		o.whole = nil // by the time that a named view is changed, its table may have moved on
		if n := in.node(o); n.Variable == "" {
			n.Variable = name
		}
	}
	if v != nil && !isConstant(v) {
		in.bindings = append(in.bindings, binding{name, v})
	}
	at := in.placeOf(s, name)
	in.changed(in.owners[at].born)
	if in.tracking() {
		in.noteBinding(at, name, v)
	}
	in.state.store.Set(at, v)
}

// get returns a variable of s itself, or nil.
func (in *interpreter) get(s *scope, name string) value {
	at, ok := s.places[name]
	if !ok {
		return nil
	}
	in.noteRead(at)
	v := in.state.store.Get(at)
	if d, ok := v.(*deferred); ok {
		if d.busy { // two modules import it from each other
			return nil
		}
		d.busy = true
		v, d.busy = d.resolve(), false
	}
	return v
}

// isLive reports whether the code that is being run can see the variables of s, which may be nil.
func (in *interpreter) isLive(s *scope) bool { return s != nil && (s == in.scope || s.parent == nil) }

// declare makes name in the current scope the variable of an outer one.
func (in *interpreter) declare(name string, nonlocal bool) {
	outer := in.scope.module.globals
	for s := in.scope.parent; nonlocal && s != nil; s = s.parent {
		if _, ok := s.places[name]; ok {
			outer = s
			break
		}
	}
	in.scope.places[name] = in.placeOf(outer, name)
}

// variable returns the value of a name that the code has bound, or nil.
func (in *interpreter) variable(name string) value {
	for s := in.scope; s != nil; s = s.parent {
		if v := in.get(s, name); v != nil {
			return v
		}
	}
	return nil
}

func (in *interpreter) lookup(name string) value {
	if v := in.variable(name); v != nil {
		return v
	}
	if library.IsBuiltin(name) {
		return in.builtins.child(name)
	}
	for _, star := range in.scope.module.stars {
		if star.table.Listed(name) != nil || star.custom.Below(name) != nil {
			return star.child(name)
		}
	}
	if path := library.Conventional(name); path != "" {
		return in.symbols.descendant(path)
	}
	// It gets a variable, so that all its uses mean the same object.
	v := in.unknown(name)
	in.untracked(func() { in.set(in.scope.module.globals, name, v) })
	return v
}
