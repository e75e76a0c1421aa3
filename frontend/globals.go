package frontend

import "slices"

// Resolver finds the names in code that stand for globals, by Python's rules of scope. The zero value is ready, and
// allocates little when it is used again.
type Resolver struct {
	Annotations bool // they are evaluated

	locals  []local
	class   int // where the names of the class whose body is being read start, if inClass
	inClass bool
	nested  int // the functions around
	visit   func(*Name)
	walker  func(Node) bool
}

type local struct {
	name   string
	outer  bool // it is declared global or nonlocal
	member bool // of a class, so no inner scope sees it
}

// Globals visits each name in node, read or bound, that no scope within node binds.
func (r *Resolver) Globals(node Node, visit func(*Name)) {
	if r.visit = visit; r.walker == nil {
		r.walker = r.enter
	}
	Walk(node, r.walker)
}

func (r *Resolver) enter(node Node) bool {
	w := walker(r.walker)
	switch n := node.(type) {
	case *Name:
		if !r.isLocal(n.ID) {
			r.visit(n)
		}
	case *Assign:
		walkAll(w, n.Targets)
		if w.walk(n.Value); r.Annotations && (r.nested == 0 || r.inClass) {
			w.walk(n.Annotation)
		}
	case *Magic: // IPython leaves to the shell what it cannot evaluate
		r.scope(false, func() {
			r.bind(n.Body, false)
			walkAll(w, n.Body)
		})
	case *Lambda:
		r.function(n.Params, nil, []Stmt{&ExprStmt{Value: n.Body}})
	case *FunctionDef:
		walkAll(w, n.Decorators)
		r.generic(n.TypeParams, func() { r.function(n.Params, n.Returns, n.Body) })
	case *ClassDef:
		walkAll(w, n.Decorators)
		r.generic(n.TypeParams, func() { r.classBody(n) })
	case *TypeAlias:
		r.generic(n.TypeParams, func() { w.walk(n.Name, n.Value) })
	case *Comprehension:
		r.comprehension(n)
	default:
		return true
	}
	return false
}

func (r *Resolver) isLocal(name string) bool {
	found := false
	for i, l := range slices.Backward(r.locals) {
		if l.name == name && (!l.member || r.inClass && i >= r.class) {
			if found = true; l.outer {
				return false
			}
		}
	}
	return found
}

// scope reads code whose local names end with it.
func (r *Resolver) scope(isClass bool, read func()) {
	size, class, inClass := len(r.locals), r.class, r.inClass
	r.class, r.inClass = size, isClass
	read()
	r.locals, r.class, r.inClass = r.locals[:size], class, inClass
}

func (r *Resolver) bind(body []Stmt, member bool) {
	Bindings(body, func(b Binding) { r.locals = append(r.locals, local{b.Name, b.Kind == DeclaresGlobal, member}) })
}

func (r *Resolver) generic(params []TypeParam, read func()) {
	size := len(r.locals)
	for _, param := range params {
		r.locals = append(r.locals, local{name: param.Name})
	}
	read()
	r.locals = r.locals[:size]
}

func (r *Resolver) function(params []Param, returns Expr, body []Stmt) {
	w := walker(r.walker)
	for _, param := range params {
		if w.walk(param.Default); r.Annotations {
			w.walk(param.Annotation)
		}
	}
	if r.Annotations {
		w.walk(returns)
	}
	r.scope(false, func() {
		for _, param := range params {
			r.locals = append(r.locals, local{name: param.Name})
		}
		r.bind(body, false)
		r.nested++
		walkAll(w, body)
		r.nested--
	})
}

func (r *Resolver) classBody(c *ClassDef) {
	w := walker(r.walker)
	walkAll(w, c.Bases)
	walkValues(w, c.Keywords)
	r.scope(true, func() {
		r.bind(c.Body, true)
		walkAll(w, c.Body)
	})
}

func (r *Resolver) comprehension(c *Comprehension) {
	w := walker(r.walker)
	w.walk(c.Clauses[0].Iter)
	r.scope(false, func() {
		for _, clause := range c.Clauses {
			Targets(clause.Target, func(name *Name) { r.locals = append(r.locals, local{name: name.ID}) })
		}
		for i, clause := range c.Clauses {
			if walkAll(w, clause.Ifs); i > 0 {
				w.walk(clause.Iter)
			}
		}
		w.walk(c.Key, c.Value)
	})
}
