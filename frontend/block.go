package frontend

import "github.com/go-python/gpython/ast"

// block converts the lines that have the given indentation, with the blocks under them.
func (p *parser) block(indentation int32) []Stmt {
	first := len(p.pending)
	for p.startLine(indentation) {
		if compound := p.compound(indentation); compound != nil {
			p.pending = append(p.pending, compound)
		} else {
			p.simpleStatements()
		}
	}
	return p.closeBlock(first)
}

func (p *parser) closeBlock(first int) []Stmt {
	body := append(p.stmts.take(len(p.pending)-first), p.pending[first:]...)
	p.pending = p.pending[:first]
	return body
}

// startLine enters the next line, unless that belongs to an outer block.
func (p *parser) startLine(indentation int32) bool {
	found := p.peek().link
	if found < indentation {
		return false
	}
	p.index++
	if found > indentation {
		p.failIndentation(found)
	}
	return true
}

// failIndentation blames the line that has just been entered.
func (p *parser) failIndentation(found int32) {
	previous := p.index - 2
	for p.tokens[previous].kind != lineStart {
		previous--
	}
	if p.tokens[previous].link > found {
		p.failHere("unindent does not match any outer indentation level")
	}
	p.failHere("unexpected indent")
}

// atClause reports whether the next line continues a statement with the given keyword, and if so enters it.
func (p *parser) atClause(indentation int32, word string) bool {
	return p.peek().link == indentation && p.text(p.tokens[p.index+1].Span) == word && p.startLine(indentation)
}

// suite converts the colon that ends a header, and the body under or after it.
func (p *parser) suite(indentation int32) []Stmt {
	p.expect(':')
	if !p.at(lineStart) {
		first := len(p.pending)
		p.simpleStatements()
		return p.closeBlock(first)
	}
	body := p.block(p.indent(indentation))
	p.blocks--
	return body
}

// indent counts one more open block, and returns its indentation.
func (p *parser) indent(outer int32) int32 {
	inner := p.peek().link
	if inner <= outer {
		if inner != endOfCell {
			p.index++
		}
		p.failHere("expected an indented block")
	}
	if p.blocks++; p.blocks > maxBlocks {
		p.failHere("too many levels of indentation")
	}
	return inner
}

// clause converts an else or a finally clause, if one comes next.
func (p *parser) clause(indentation int32, word string) []Stmt {
	if !p.atClause(indentation, word) {
		return nil
	}
	p.next()
	return p.suite(indentation)
}

// compound converts a statement that has a body. It returns nil if the line begins no such statement.
func (p *parser) compound(indentation int32) Stmt {
	start := p.peek().Start
	async := p.word() == "async" && hasWord("def for with", p.text(p.tokens[p.index+1].Span)) && p.accept(identifier)
	switch p.word() {
	case "if":
		return p.ifStatement(indentation)
	case "while":
		test, body, otherwise := p.condition(), p.suite(indentation), p.clause(indentation, "else")
		return &While{Span: p.since(start), Test: test, Body: body, Else: otherwise}
	case "for":
		target, iter := p.forHeader()
		body, otherwise := p.suite(indentation), p.clause(indentation, "else")
		return &For{Span: p.since(start), Async: async, Target: target, Iter: iter, Body: body, Else: otherwise}
	case "with":
		items, body := p.withHeader(), p.suite(indentation)
		return &With{Span: p.since(start), Async: async, Items: items, Body: body}
	case "try":
		return p.tryStatement(indentation)
	case "def":
		return p.function(start, async, indentation)
	case "class":
		return p.class(indentation)
	case "@":
		return p.decorated(indentation)
	case "match":
		if p.lineEndsInColon() {
			return p.match(indentation)
		}
	}
	return nil
}

// condition converts a keyword and the test after it.
func (p *parser) condition() Expr {
	p.next()
	test := p.expr(fragment[*ast.If](p, conditionForm).Test)
	if p.at('=') {
		p.failHere(invalidSyntax + ". Maybe you meant '==' or ':=' instead of '='?")
	}
	return test
}

func (p *parser) ifStatement(indentation int32) Stmt {
	branches := make([]*If, 0, 4)
	for len(branches) == 0 || p.atClause(indentation, "elif") {
		span := p.peek().Span
		branches = append(branches, &If{Span: span, Test: p.condition(), Body: p.suite(indentation)})
	}
	otherwise := p.clause(indentation, "else")
	for i := len(branches) - 1; i >= 0; i-- {
		branches[i].Span, branches[i].Else = p.since(branches[i].Start), otherwise
		otherwise = append(p.stmts.take(1), branches[i])
	}
	return branches[0]
}

func (p *parser) forHeader() (target, iter Expr) {
	p.next()
	start, header := p.peek().Start, fragment[*ast.For](p, forForm)
	target = p.target(header.Target)
	if p.accept(',') { // gpython loses the tuple in "for x, in"
		target = &Collection{Span: p.since(start), Kind: Tuple, Items: []Expr{target}}
	}
	return target, p.exprAfter(header.Iter)
}

func (p *parser) withHeader() []WithItem {
	p.next()
	parenthesised := p.enclosesWithItems() && p.accept('(')
	header := fragment[*ast.With](p, withForm)
	items := make([]WithItem, len(header.Items))
	for i, item := range header.Items {
		items[i].Context = p.expr(item.ContextExpr)
		if item.OptionalVars != nil {
			p.next()
			items[i].Target = p.target(item.OptionalVars)
		}
		p.accept(',')
	}
	if parenthesised {
		p.expect(')')
	}
	return items
}

// enclosesWithItems tells "with (a, b as c):" from parentheses that belong to an expression.
func (p *parser) enclosesWithItems() bool {
	closer := int(p.peek().link)
	if !p.at('(') || closer == p.index+1 || p.tokens[closer+1].kind != ':' {
		return false
	}
	for i := p.index + 1; i < closer; i++ {
		switch t := p.tokens[i]; {
		case t.kind.isOpener():
			i = int(t.link)
		case t.kind == walrus, t.kind == '*' && (i == p.index+1 || p.tokens[i-1].kind == ','), hasWord("for yield", p.text(t.Span)):
			return false
		}
	}
	return true
}

func (p *parser) tryStatement(indentation int32) Stmt {
	first := p.next()
	try := &Try{Body: p.suite(indentation)}
	for p.atClause(indentation, "except") {
		start := p.next().Start
		try.Star = p.accept('*')
		handler := p.handlerHeader()
		handler.Body = p.suite(indentation)
		handler.Span = p.since(start)
		try.Handlers = append(try.Handlers, handler)
	}
	if try.Handlers != nil {
		try.Else = p.clause(indentation, "else")
	}
	end := p.index
	if try.Finally = p.clause(indentation, "finally"); try.Handlers == nil && p.index == end {
		fail(first.Span, "expected 'except' or 'finally' block")
	}
	try.Span = p.since(first.Start)
	return try
}

func (p *parser) handlerHeader() *Handler {
	if p.at(':') {
		return &Handler{}
	}
	start, types := p.peek().Start, p.expressions()
	handler := &Handler{Type: types[0]}
	switch name, binds := python2Binding(types); {
	case binds:
		handler.Name = name
	case len(types) > 1 || p.tokens[p.index-1].kind == ',':
		handler.Type = &Collection{Span: p.since(start), Kind: Tuple, Items: types}
	case p.acceptWord("as"):
		handler.Name = p.name()
	}
	return handler
}

func (p *parser) function(start int32, async bool, indentation int32) Stmt {
	p.next()
	function := &FunctionDef{Async: async, Name: p.name(), TypeParams: p.typeParams()}
	p.signature('(', ')', func(node *ast.Arguments) { function.Params = p.params(node) })
	if p.accept(arrow) {
		function.Returns = p.expression()
	}
	function.Body = p.suite(indentation)
	function.Span = p.since(start)
	return function
}

func (p *parser) class(indentation int32) Stmt {
	start := p.next().Start
	class := &ClassDef{Name: p.name(), TypeParams: p.typeParams()}
	if p.accept('(') {
		header := fragment[*ast.ClassDef](p, basesForm)
		class.Bases, class.Keywords = p.arguments(header.Bases, header.Keywords)
	}
	class.Body = p.suite(indentation)
	class.Span = p.since(start)
	return class
}

func (p *parser) decorated(indentation int32) Stmt {
	const missing = "expected a function or a class after a decorator"
	var decorators []Expr
	for p.accept('@') {
		decorators = append(decorators, p.expression())
		p.expectLineEnd()
		if !p.startLine(indentation) {
			p.failHere(missing)
		}
	}
	first := p.peek()
	switch definition := p.compound(indentation).(type) {
	case *FunctionDef:
		definition.Decorators = decorators
		return definition
	case *ClassDef:
		definition.Decorators = decorators
		return definition
	}
	fail(first.Span, missing)
	return nil
}
