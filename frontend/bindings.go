package frontend

import "strings"

// Binding is a place where code gives a name a value, or deletes it.
type Binding struct {
	Name string
	Span
	Outer bool // it is a global or nonlocal declaration, and binds nothing itself
}

// Bindings visits the names that statements bind in their own scope: those that make a name local to a function.
// A star import binds "*".
func Bindings(body []Stmt, visit func(Binding)) {
	var target func(Expr)
	target = func(e Expr) {
		switch e := e.(type) {
		case *Name:
			visit(Binding{Name: e.ID, Span: e.Span})
		case *Starred:
			target(e.Value)
		case *Collection:
			for _, item := range e.Items {
				target(item)
			}
		}
	}
	targets := func(all ...Expr) {
		for _, e := range all {
			target(e)
		}
	}
	named := func(name string, at Span) {
		if name != "" {
			visit(Binding{Name: name, Span: at})
		}
	}
	inScope := func(node Node) bool {
		switch n := node.(type) {
		case *Assign:
			targets(n.Targets...)
		case *AugAssign:
			target(n.Target)
		case *Delete:
			targets(n.Targets...)
		case *For:
			target(n.Target)
		case *With:
			for _, item := range n.Items {
				target(item.Target)
			}
		case *Walrus:
			target(n.Target)
		case *TypeAlias:
			target(n.Name)
		case *Handler:
			named(n.Name, n.Span)
		case *Pattern:
			named(n.Name, n.Span)
		case *Alias:
			name, _, _ := strings.Cut(n.Name, ".")
			if n.As != "" {
				name = n.As
			}
			named(name, n.Span)
		case *Global:
			for _, name := range n.Names {
				visit(Binding{name, n.Span, true})
			}
		case *Magic:
			for _, name := range n.Binds {
				target(name)
			}
			return false
		case *FunctionDef:
			named(n.Name, n.Span)
			return false
		case *ClassDef:
			named(n.Name, n.Span)
			return false
		case *Lambda:
			return false
		}
		return true
	}
	for _, statement := range body {
		Walk(statement, inScope)
	}
}

// Locals returns the names that are local to a function.
func Locals(params []Param, body []Stmt) map[string]bool {
	locals := make(map[string]bool, len(params))
	for _, param := range params {
		locals[param.Name] = true
	}
	Bindings(body, func(b Binding) {
		if _, seen := locals[b.Name]; b.Outer || !seen {
			locals[b.Name] = !b.Outer
		}
	})
	return locals
}
