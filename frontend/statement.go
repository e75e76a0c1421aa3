package frontend

import (
	"strings"

	"github.com/go-python/gpython/ast"
)

// simpleStatements converts the rest of a line, and adds its statements to the open block.
func (p *parser) simpleStatements() {
	for {
		if p.at(magicLine) || p.at(magicCell) {
			p.pending = append(p.pending, p.magic()...)
		} else {
			p.addUnexported(p.simpleStatement())
		}
		if !p.accept(';') || p.at(lineStart) {
			break
		}
	}
	p.expectLineEnd()
}

func (p *parser) expectLineEnd() {
	if !p.at(lineStart) {
		p.failHere(invalidSyntax)
	}
}

func (p *parser) simpleStatement() Stmt {
	f, word := statementForm, p.word()
	switch {
	case word == "type" && p.tokens[p.index+1].kind == identifier:
		return p.typeAlias()
	case word == "raise":
		f = raiseForm
	}
	result := p.tryFragment(f)
	switch {
	case result.tree != nil:
		return p.statement(result.tree)
	case (word == "print" || word == "exec") && p.atPython2Call():
		return p.python2Call()
	case result.badTarget && !p.at(keyword):
		p.blameTarget()
	}
	p.failFragment(f, result)
	return nil
}

func (p *parser) statement(node ast.Stmt) Stmt {
	start := p.peek().Start
	switch n := node.(type) {
	case *ast.ExprStmt:
		value := p.expr(n.Value)
		if p.at(':') {
			return p.annotated(start, value)
		}
		return &ExprStmt{Span: p.since(start), Value: value}
	case *ast.Assign:
		targets := p.exprs.take(len(n.Targets))
		for _, target := range n.Targets {
			targets = append(targets, p.target(target))
			p.expect('=')
		}
		value := p.expr(n.Value)
		return &Assign{Span: p.since(start), Targets: targets, Value: value}
	case *ast.AugAssign:
		target := p.expr(n.Target)
		checkSingleTarget(target, "illegal expression for augmented assignment")
		op, value := p.operator(), p.expr(n.Value)
		return &AugAssign{Span: p.since(start), Op: op[:len(op)-1], Target: target, Value: value}
	}
	return p.keywordStatement(node)
}

func (p *parser) keywordStatement(node ast.Stmt) Stmt {
	first := p.next()
	switch n := node.(type) {
	case *ast.Pass:
		return &Pass{first.Span}
	case *ast.Break:
		return &Break{first.Span}
	case *ast.Continue:
		return &Continue{first.Span}
	case *ast.Return:
		value := p.optional(n.Value)
		return &Return{Span: p.since(first.Start), Value: value}
	case *ast.Raise:
		value, cause := p.python2Raised(n.Exc), p.exprAfter(n.Cause)
		return &Raise{Span: p.since(first.Start), Value: value, Cause: cause}
	case *ast.Assert:
		test, message := p.expr(n.Test), p.exprAfter(n.Msg)
		return &Assert{Span: p.since(first.Start), Test: test, Message: message}
	case *ast.Delete:
		targets := p.items(n.Targets)
		for _, target := range targets {
			checkTarget(target, "delete")
		}
		return &Delete{Span: p.since(first.Start), Targets: targets}
	case *ast.Import:
		names := p.aliases(len(n.Names))
		return &Import{Span: p.since(first.Start), Names: names}
	case *ast.ImportFrom:
		return p.importFrom(first.Start, n)
	case *ast.Global, *ast.Nonlocal:
		names := []string{p.name()}
		for p.accept(',') {
			names = append(names, p.name())
		}
		return &Global{Span: p.since(first.Start), Nonlocal: p.text(first.Span) == "nonlocal", Names: names}
	}
	fail(first.Span, invalidSyntax)
	return nil
}

func (p *parser) annotated(start int32, target Expr) Stmt {
	checkSingleTarget(target, "illegal target for annotation")
	p.next()
	assign := &Assign{Targets: []Expr{target}, Annotation: p.expression()}
	if p.accept('=') {
		assign.Value = p.expression()
	}
	assign.Span = p.since(start)
	return assign
}

func (p *parser) typeAlias() Stmt {
	start := p.next().Start
	name, params := p.nameNode(), p.typeParams()
	p.expect('=')
	value := p.expression()
	return &TypeAlias{Span: p.since(start), Name: name, TypeParams: params, Value: value}
}

func (p *parser) importFrom(start int32, n *ast.ImportFrom) Stmt {
	result := &ImportFrom{Level: n.Level}
	for p.at('.') || p.at(ellipsis) {
		p.next()
	}
	if n.Module != "" {
		result.Module = p.dottedName()
	}
	p.expect(keyword)
	parenthesised := p.accept('(')
	result.Names = p.aliases(len(n.Names))
	if parenthesised {
		p.accept(',')
		p.expect(')')
	} else if p.at(',') {
		p.failHere("trailing comma not allowed without surrounding parentheses")
	}
	result.Span = p.since(start)
	return result
}

func (p *parser) aliases(count int) []Alias {
	aliases := make([]Alias, count)
	for i := range aliases {
		if i > 0 {
			p.expect(',')
		}
		start, alias := p.peek().Start, Alias{Name: "*"}
		if !p.accept('*') {
			alias.Name = p.dottedName()
		}
		if p.acceptWord("as") {
			alias.As = p.name()
		}
		alias.Span = p.since(start)
		aliases[i] = alias
	}
	return aliases
}

func (p *parser) dottedName() string {
	parts := append(make([]string, 0, 4), p.name())
	for p.accept('.') {
		parts = append(parts, p.name())
	}
	return strings.Join(parts, ".")
}
