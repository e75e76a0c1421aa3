package frontend

import (
	"unicode"

	"github.com/go-python/gpython/ast"
)

// atPython2Call reports whether to read print or exec as a statement. If neither reading works,
// the error in print(...) is better told as Python 3's.
func (p *parser) atPython2Call() bool {
	p.index++
	found := p.peek().kind.isAtom() || p.tryFragment(expressionForm).tree != nil
	p.index--
	return found
}

// python2Call converts a print or an exec statement that is not also valid in Python 3.
func (p *parser) python2Call() Stmt {
	function := p.nameNode()
	call := &Call{Func: function, Args: p.expressions()}
	if in, ok := call.Args[0].(*Compare); ok && function.ID == "exec" && len(in.Ops) == 1 && in.Ops[0] == "in" {
		call.Args = append([]Expr{in.Left, in.Rights[0]}, call.Args[1:]...)
	}
	call.Span = p.since(function.Start)
	return &ExprStmt{Span: call.Span, Value: call}
}

// expressions parses and converts one expression, or several between commas.
func (p *parser) expressions() []Expr {
	node := fragment[*ast.ExprStmt](p, expressionForm).Value
	if tuple, ok := node.(*ast.Tuple); ok {
		return p.items(tuple.Elts)
	}
	return []Expr{p.expr(node)}
}

// python2Raised converts the value of a raise statement, and makes a call of E, message.
func (p *parser) python2Raised(node ast.Expr) Expr {
	start := p.peek().Start
	value := p.optional(node)
	if value == nil || !p.accept(',') {
		return value
	}
	args := p.expressions()[:1] // the rest is a traceback
	return &Call{Span: p.since(start), Func: value, Args: args}
}

// python2Binding reads "except E, name:". Python 3.14 takes that for two types, and the
// convention that classes begin with a capital tells them apart.
func python2Binding(types []Expr) (name string, ok bool) {
	if len(types) == 2 {
		if second, ok := types[1].(*Name); ok && !unicode.IsUpper([]rune(second.ID)[0]) {
			return second.ID, true
		}
	}
	return "", false
}
