package order

import (
	"slices"
	"strings"

	"nbcheck/analyses/dataflow"
	"nbcheck/frontend"
)

// isGuarded reports whether the code expects that a read may fail, at the read or at a call that leads to it.
func isGuarded(cells cells, read *dataflow.Unbound) bool {
	for call := read.Calls.Push(read.At); call != nil; call = call.Below {
		at := call.Top
		if tags := cells.numbered(at.Cell).Tags; slices.Contains(tags, "raises-exception") || slices.Contains(tags, "skip-execution") {
			return true
		}
		if slices.ContainsFunc(cells.around(at), func(node frontend.Node) bool { return guards(cells, node, at, read.Name) }) {
			return true
		}
	}
	return false
}

func guards(cells cells, node frontend.Node, at dataflow.Place, name string) bool {
	asksFor := func(test frontend.Node) bool { // as in: if 'df' in dir()
		text := cells.text(at.Cell, test)
		return !holds(test, at.Span) && (strings.Contains(text, "'"+name+"'") || strings.Contains(text, `"`+name+`"`))
	}
	switch n := node.(type) {
	case *frontend.Try:
		return bodyHolds(n.Body, at.Span) && slices.ContainsFunc(n.Handlers, func(h *frontend.Handler) bool { return h.Type == nil || catches(h.Type) })
	case *frontend.With: // suppress and pytest.raises
		return slices.ContainsFunc(n.Items, func(item frontend.WithItem) bool { return catches(item.Context) })
	case *frontend.If:
		return asksFor(n.Test) || among(python2Names, name) && !holds(n.Test, at.Span)
	case *frontend.Conditional:
		return asksFor(n.Test)
	case *frontend.Logical:
		return asksFor(n.Values[0])
	}
	return false
}

func catches(exceptions frontend.Expr) bool {
	return slices.ContainsFunc([]string{"NameError", "UnboundLocalError", "Exception", "BaseException"}, func(name string) bool { return names(exceptions, name) })
}

// isDeferred reports whether a read is in a generator, which runs when it is consumed.
func isDeferred(cells cells, read *dataflow.Unbound) bool {
	return read.Lazy || slices.ContainsFunc(cells.around(read.At), func(node frontend.Node) bool {
		assign, _ := node.(*frontend.Assign)
		if assign == nil {
			return false
		}
		generator, _ := assign.Value.(*frontend.Comprehension)
		return generator != nil && generator.Kind == frontend.Generator && !holds(generator.Clauses[0].Iter, read.At.Span)
	})
}

// shareLoop reports whether a later round of some loop can bring d's value to a place.
func shareLoop(cells cells, d definition, at dataflow.Place) bool {
	return d.cell == at.Cell && slices.ContainsFunc(cells.around(at), func(node frontend.Node) bool {
		switch node.(type) {
		case *frontend.For, *frontend.While, *frontend.Comprehension:
			return holds(node, d.Span)
		}
		return false
	})
}

// branchOf returns the outermost if statement around d, unless anything else decides whether d runs.
func branchOf(cells cells, d definition) (branch *frontend.If) {
	for _, node := range cells.around(d.place()) {
		switch node := node.(type) {
		case *frontend.If:
			if branch == nil {
				branch = node
			}
		case *frontend.For, *frontend.While, *frontend.Try, *frontend.Match:
			if branch == nil {
				return nil
			}
		}
	}
	return branch
}
