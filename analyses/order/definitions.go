package order

import (
	"nbcheck/analyses/dataflow"
	"nbcheck/frontend"
)

// definition is a place in a notebook's text that binds or unbinds a name.
type definition struct {
	frontend.Binding
	cell  int32
	owner frontend.Node // the function, class or comprehension that it stands in, or nil
}

func (d definition) place() dataflow.Place { return dataflow.Place{Cell: d.cell, Span: d.Span} }

// effect returns where it has taken effect: an assignment does that after its value is computed.
func (d definition) effect() dataflow.Place {
	at := d.Start
	switch by := d.By.(type) {
	case *frontend.For:
		at = by.Iter.Pos().End
	case *frontend.Assign, *frontend.AugAssign, *frontend.Walrus, *frontend.Delete, *frontend.FunctionDef, *frontend.ClassDef:
		at = by.Pos().End - 1
	}
	return dataflow.Place{Cell: d.cell, Span: frontend.Span{Start: at, End: at}}
}

// creates reports whether it can give the name its first value.
func (d definition) creates() bool {
	assign, ok := d.By.(*frontend.Assign)
	return d.Kind == frontend.Gives && (!ok || !needs(assign.Value, d.Name))
}

// needs reports whether an expression cannot be evaluated without a global name.
func needs(e frontend.Expr, name string) (found bool) {
	frontend.Walk(e, func(node frontend.Node) bool {
		switch node := node.(type) {
		case *frontend.Name:
			found = found || node.ID == name
		case *frontend.Comprehension:
			found = found || needs(node.Clauses[0].Iter, name)
			return false
		case *frontend.Lambda, *frontend.Conditional, *frontend.Logical:
			return false
		}
		return !found
	})
	return found
}

// definitions holds those of a whole notebook, from top to bottom, by name.
type definitions struct {
	global map[string][]definition // with those that functions declare
	inner  map[string]definition   // the first of each name that some other scope binds
}

func definitionsIn(cells cells, python2 bool) *definitions {
	all := &definitions{map[string][]definition{}, map[string]definition{}}
	for _, cell := range cells {
		add := func(b frontend.Binding, owner frontend.Node, isGlobal bool) {
			d := definition{b, int32(cell.Number), owner}
			if _, seen := all.inner[b.Name]; isGlobal {
				all.global[b.Name] = append(all.global[b.Name], d)
			} else if !seen {
				all.inner[b.Name] = d
			}
		}
		within := func(owner frontend.Node, body []frontend.Stmt) {
			frontend.Bindings(body, func(b frontend.Binding) { add(b, owner, b.Kind == frontend.DeclaresGlobal) })
		}
		frontend.Bindings(cell.Body, func(b frontend.Binding) { add(b, nil, b.Kind < frontend.DeclaresGlobal) })
		for _, statement := range cell.Body {
			frontend.Walk(statement, func(node frontend.Node) bool {
				switch n := node.(type) {
				case *frontend.FunctionDef:
					within(n, n.Body)
				case *frontend.ClassDef:
					within(n, n.Body)
				case *frontend.Magic:
					within(n, n.Body)
				case *frontend.Comprehension:
					for _, clause := range n.Clauses {
						frontend.Targets(clause.Target, func(name *frontend.Name) {
							add(frontend.Binding{Name: name.ID, Span: name.Span, By: n}, n, python2 && n.Kind == frontend.List)
						})
					}
				}
				return true
			})
		}
	}
	return all
}

// localDefinitions returns those of a name in the innermost function around a place that has any.
func localDefinitions(cells cells, at dataflow.Place, name string) (found []definition) {
	for _, node := range cells.around(at) {
		var own []definition
		if f, ok := node.(*frontend.FunctionDef); ok {
			frontend.Bindings(f.Body, func(b frontend.Binding) {
				if b.Name == name {
					own = append(own, definition{b, at.Cell, f})
				}
			})
		}
		if own != nil {
			found = own
		}
	}
	return found
}
