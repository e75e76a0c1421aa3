package frontend

import "github.com/go-python/gpython/ast"

// target converts what is assigned to. gpython cannot judge it alone, since to it a literal is a name.
func (p *parser) target(node ast.Expr) Expr {
	target := p.expr(node)
	checkTarget(target, "assign to")
	return target
}

// blameTarget fails at the bad target of the assignment that comes next, since gpython gives no place.
func (p *parser) blameTarget() {
	start := p.index
	if target, ok := p.tryFragment(expressionForm).tree.(*ast.ExprStmt); ok {
		for p.target(target.Value); p.accept('='); {
			checkTarget(p.expression(), "assign to")
		}
	}
	p.index = start
}

func checkTarget(target Expr, verb string) {
	what := "expression"
	switch t := target.(type) {
	case *Name, *Attribute, *Subscript:
		return
	case *Starred:
		checkTarget(t.Value, verb)
		return
	case *Collection:
		if t.Kind != Set {
			for _, item := range t.Items {
				checkTarget(item, verb)
			}
			return
		}
	case *Call:
		what = "function call"
	case *Constant, *FString:
		what = "literal"
	case *Compare:
		what = "comparison"
	}
	fail(target.Pos(), "cannot %s %s", verb, what)
}

func checkSingleTarget(target Expr, message string) {
	switch target.(type) {
	case *Name, *Attribute, *Subscript:
	default:
		fail(target.Pos(), "%s", message)
	}
}
