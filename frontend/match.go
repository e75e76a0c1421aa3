package frontend

import (
	"slices"

	"github.com/go-python/gpython/ast"
)

// lineEndsInColon tells a match statement from a line that begins with the name match.
func (p *parser) lineEndsInColon() bool {
	i := p.index
	for p.tokens[i+1].kind != lineStart {
		i++
	}
	return p.tokens[i].kind == ':'
}

func (p *parser) match(indentation int32) Stmt {
	start := p.next().Start
	match := &Match{Subject: p.expression()}
	p.expect(':')
	p.expectLineEnd()
	for inner := p.indent(indentation); p.startLine(inner); {
		match.Cases = append(match.Cases, p.matchCase(inner))
	}
	p.blocks--
	match.Span = p.since(start)
	return match
}

func (p *parser) matchCase(indentation int32) *Case {
	start := p.peek().Start
	if !p.acceptWord("case") {
		p.failHere("expected 'case'")
	}
	arm := &Case{Pattern: patternOf(p.expr(fragment[*ast.ExprStmt](p, patternForm).Value))}
	if p.word() == "if" {
		arm.Guard = p.condition()
	}
	arm.Body = p.suite(indentation)
	arm.Span = p.since(start)
	return arm
}

// patternOf reinterprets a pattern that was read as an expression, with "as" for a comparison.
func patternOf(expr Expr) *Pattern {
	pattern := &Pattern{Span: expr.Pos()}
	switch e := expr.(type) {
	case *Constant, *Attribute, *Unary, *FString:
		pattern.Kind, pattern.Value = MatchValue, e
	case *Name:
		pattern.Kind, pattern.Name = MatchAs, captured(e)
	case *Starred:
		pattern.Kind, pattern.Name = MatchStar, captured(e.Value)
	case *Collection:
		pattern.Kind, pattern.Patterns = MatchSequence, patternsOf(e.Items)
	case *Compare:
		if len(e.Ops) > 1 || e.Ops[0] != "as" {
			fail(e.Span, "invalid pattern")
		}
		pattern.Kind, pattern.Name, pattern.Patterns = MatchAs, captured(e.Rights[0]), []*Pattern{patternOf(e.Left)}
	case *Binary:
		if e.Op == "|" {
			pattern.Kind, pattern.Patterns = MatchOr, patternsOf(alternatives(e))
		} else {
			pattern.Kind, pattern.Value = MatchValue, e // a complex number
		}
	case *Dict:
		pattern.Kind = MatchMapping
		for i, key := range e.Keys {
			if key == nil {
				pattern.Name = captured(e.Values[i])
				continue
			}
			pattern.Keys = append(pattern.Keys, key)
			pattern.Patterns = append(pattern.Patterns, patternOf(e.Values[i]))
		}
	case *Call:
		pattern.Kind, pattern.Value, pattern.Patterns = MatchClass, e.Func, patternsOf(e.Args)
		for _, keyword := range e.Keywords {
			pattern.Attributes = append(pattern.Attributes, keyword.Name)
			pattern.Patterns = append(pattern.Patterns, patternOf(keyword.Value))
		}
	default:
		fail(e.Pos(), "invalid pattern")
	}
	return pattern
}

func patternsOf(exprs []Expr) (patterns []*Pattern) {
	for _, expr := range exprs {
		patterns = append(patterns, patternOf(expr))
	}
	return patterns
}

// alternatives flattens a | b | c. A left side in parentheses starts later, and stays whole.
func alternatives(or *Binary) (exprs []Expr) {
	for {
		exprs = append(exprs, or.Right)
		left, ok := or.Left.(*Binary)
		if !ok || left.Op != "|" || left.Start != or.Start {
			exprs = append(exprs, or.Left)
			slices.Reverse(exprs)
			return exprs
		}
		or = left
	}
}

func captured(expr Expr) string {
	name, ok := expr.(*Name)
	if !ok {
		fail(expr.Pos(), "invalid pattern target")
	}
	if name.ID == "_" {
		return ""
	}
	return name.ID
}
