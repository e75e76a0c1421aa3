package frontend

import "strings"

// Binding is a place where code makes a name its own, or declares that it is not.
type Binding struct {
	Name string
	Span
	Kind BindingKind
	By   Node // the statement, or the part of one, that does it
}

// BindingKind says what a Binding does.
type BindingKind uint8

// The kinds of binding.
const (
	Gives   BindingKind = iota // a value
	Updates                    // as += does
	Deletes
	Annotates // and gives no value
	DeclaresGlobal
	DeclaresNonlocal
)

// Targets visits the names that an assignment to target binds. It may be nil.
func Targets(target Expr, visit func(*Name)) {
	switch e := target.(type) {
	case *Name:
		visit(e)
	case *Starred:
		Targets(e.Value, visit)
	case *Collection:
		for _, item := range e.Items {
			Targets(item, visit)
		}
	}
}

// Bindings visits the names that statements bind in their own scope: those that make a name local to a function.
// A star import binds "*".
func Bindings(body []Stmt, visit func(Binding)) {
	inScope := func(node Node) bool {
		named := func(kind BindingKind, name string) {
			if name != "" {
				visit(Binding{name, node.Pos(), kind, node})
			}
		}
		targets := func(kind BindingKind, all ...Expr) {
			for _, e := range all {
				Targets(e, func(name *Name) { visit(Binding{name.ID, name.Span, kind, node}) })
			}
		}
		switch n := node.(type) {
		case *Assign:
			if n.Value == nil {
				targets(Annotates, n.Targets...)
			} else {
				targets(Gives, n.Targets...)
			}
		case *AugAssign:
			targets(Updates, n.Target)
		case *Delete:
			targets(Deletes, n.Targets...)
		case *For:
			targets(Gives, n.Target)
		case *With:
			for _, item := range n.Items {
				targets(Gives, item.Target)
			}
		case *Walrus:
			targets(Gives, n.Target)
		case *TypeAlias:
			targets(Gives, n.Name)
		case *Handler:
			named(Gives, n.Name)
		case *Pattern:
			named(Gives, n.Name)
		case *Alias:
			name, _, _ := strings.Cut(n.Name, ".")
			if n.As != "" {
				name = n.As
			}
			named(Gives, name)
		case *Global:
			for _, name := range n.Names {
				if n.Nonlocal {
					named(DeclaresNonlocal, name)
				} else {
					named(DeclaresGlobal, name)
				}
			}
		case *Magic:
			for _, name := range n.Binds {
				targets(Gives, name)
			}
			return false
		case *FunctionDef:
			named(Gives, n.Name)
			return false
		case *ClassDef:
			named(Gives, n.Name)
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
		outer := b.Kind >= DeclaresGlobal
		if _, seen := locals[b.Name]; outer || !seen {
			locals[b.Name] = !outer
		}
	})
	return locals
}
