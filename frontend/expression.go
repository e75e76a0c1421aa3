package frontend

import "github.com/go-python/gpython/ast"

// expression parses and converts the expression, or the tuple without parentheses, that comes next.
func (p *parser) expression() Expr {
	return p.expr(fragment[*ast.ExprStmt](p, expressionForm).Value)
}

// expr converts a node of gpython's, and consumes the tokens that it was lowered from.
func (p *parser) expr(node ast.Expr) Expr {
	if p.depth++; p.depth > MaxDepth {
		p.failHere(tooDeep)
	}
	converted := p.item(node)
	p.depth--
	return converted
}

// exprAfter converts a node that follows a keyword or an operator. The node may be nil.
func (p *parser) exprAfter(node ast.Expr) Expr {
	if node == nil {
		return nil
	}
	p.next()
	return p.expr(node)
}

// item restores the prefixes that lowering dropped. They belong to the outermost node that begins there.
func (p *parser) item(node ast.Expr) Expr {
	first := p.peek()
	if tuple, ok := node.(*ast.Tuple); ok {
		items := p.items(tuple.Elts)
		return &Collection{Span: p.since(first.Start), Kind: Tuple, Items: items}
	}
	switch {
	case p.accept('*'):
		value := p.expr(node)
		return &Starred{Span: p.since(first.Start), Value: value}
	case first.kind == identifier && p.tokens[p.index+1].kind == walrus:
		target := p.nameNode()
		value := p.exprAfter(node)
		return &Walrus{Span: p.since(first.Start), Target: target, Value: value}
	}
	return p.operation(node)
}

// items converts nodes between commas, and consumes a comma after the last.
func (p *parser) items(nodes []ast.Expr) []Expr {
	items := p.exprs.take(len(nodes))
	for _, node := range nodes {
		items = append(items, p.expr(node))
		p.accept(',')
	}
	return items
}

func (p *parser) operation(node ast.Expr) Expr {
	start := p.peek().Start
	switch n := node.(type) {
	case *ast.BinOp:
		left, op, right := p.expr(n.Left), p.operator(), p.expr(n.Right)
		return &Binary{Span: p.since(start), Op: op, Left: left, Right: right}
	case *ast.UnaryOp:
		op, operand := p.operator(), p.expr(n.Operand)
		return &Unary{Span: p.since(start), Op: op, Operand: operand}
	case *ast.BoolOp:
		return p.logical(n)
	case *ast.Compare:
		return p.comparison(n)
	case *ast.IfExp:
		then, test, otherwise := p.expr(n.Body), p.exprAfter(n.Test), p.exprAfter(n.Orelse)
		return &Conditional{Span: p.since(start), Test: test, Then: then, Else: otherwise}
	case *ast.Lambda:
		p.next()
		params, body := p.params(n.Args), p.exprAfter(n.Body)
		return &Lambda{Span: p.since(start), Params: params, Body: body}
	case *ast.Yield:
		p.next()
		value := p.optional(n.Value)
		return &Yield{Span: p.since(start), Value: value}
	case *ast.YieldFrom:
		p.next()
		value := p.exprAfter(n.Value)
		return &Yield{Span: p.since(start), From: true, Value: value}
	}
	if p.isAwait(p.index) {
		value := p.exprAfter(node)
		return &Await{Span: p.since(start), Value: value}
	}
	return p.primary(node)
}

func (p *parser) optional(node ast.Expr) Expr {
	if node == nil {
		return nil
	}
	return p.expr(node)
}

func (p *parser) operator() Operator { return Operator(p.text(p.next().Span)) }

func (p *parser) logical(n *ast.BoolOp) Expr {
	start := p.peek().Start
	logical := &Logical{Values: append(p.exprs.take(len(n.Values)), p.expr(n.Values[0]))}
	for _, value := range n.Values[1:] {
		logical.Op = p.operator()
		logical.Values = append(logical.Values, p.expr(value))
	}
	logical.Span = p.since(start)
	return logical
}

func (p *parser) comparison(n *ast.Compare) Expr {
	start := p.peek().Start
	compare := &Compare{Left: p.expr(n.Left), Rights: p.exprs.take(len(n.Ops))}
	for _, right := range n.Comparators {
		op := p.operator()
		switch {
		case op == "<>":
			op = "!="
		case op == "not" && p.acceptWord("in"):
			op = "not in"
		case op == "is" && p.acceptWord("not"):
			op = "is not"
		}
		compare.Ops = append(compare.Ops, op)
		compare.Rights = append(compare.Rights, p.expr(right))
	}
	compare.Span = p.since(start)
	return compare
}

// primary converts an operand with its calls, subscripts and attributes.
func (p *parser) primary(node ast.Expr) Expr {
	start := p.peek().Start
	var value Expr
	switch n := node.(type) {
	case *ast.Name, *ast.Ellipsis:
		value = p.atom()
	case *ast.Attribute:
		value = p.expr(n.Value)
	case *ast.Call:
		function := p.expr(n.Func)
		p.expect('(')
		args, keywords := p.arguments(n.Args, n.Keywords)
		value = p.calls.new(Call{Span: p.since(start), Func: function, Args: args, Keywords: keywords})
	case *ast.Subscript:
		container, index := p.expr(n.Value), p.subscript(n.Slice)
		value = p.subscripts.new(Subscript{Span: p.since(start), Value: container, Index: index})
	default:
		value = p.display(node)
	}
	for p.accept('.') {
		name := p.name()
		value = p.attributes.new(Attribute{Span: p.since(start), Value: value, Name: name})
	}
	return value
}

func (p *parser) nameNode() *Name {
	span := p.peek().Span
	return p.names.new(Name{Span: span, ID: p.name()})
}

func (p *parser) atom() Expr {
	constant := Constant{Span: p.peek().Span}
	switch p.peek().kind {
	case plainString, fStringStart:
		return p.stringLiteral()
	case magicLine:
		return valueOf(constant.Span, p.magic())
	case number:
		constant.Kind, constant.Number = numberValue(p.word())
	case ellipsis:
		constant.Kind = Ellipsis
	case singleton:
		switch p.word() {
		case "True":
			constant.Kind = True
		case "False":
			constant.Kind = False
		}
	default:
		return p.nameNode()
	}
	p.next()
	return p.constants.new(constant)
}

// arguments converts what follows the opening parenthesis of a call or a class, with the closing one.
// Lowering has made each valid argument a positional one.
func (p *parser) arguments(nodes []ast.Expr, invalid []*ast.Keyword) (args []Expr, keywords []Keyword) {
	opening := p.tokens[p.index-1].Start
	if len(invalid) > 0 {
		p.failHere(`expression cannot contain assignment, perhaps you meant "=="?`)
	}
	for i, node := range nodes {
		generator, isGenerator := node.(*ast.GeneratorExp)
		switch named := p.at(doubleStar) || p.at(identifier) && p.tokens[p.index+1].kind == '='; {
		case isGenerator && (named || len(nodes) > 1):
			p.failHere("Generator expression must be parenthesized")
		case isGenerator:
			return []Expr{p.comprehension(opening, Generator, nil, generator.Elt, generator.Generators)}, nil
		case named:
			if keywords == nil {
				keywords = p.keywords.take(len(nodes) - i)
			}
			keywords = append(keywords, p.keyword(node))
		case keywords != nil && !p.at('*'):
			p.failHere("positional argument follows keyword argument")
		default:
			if args == nil {
				args = p.exprs.take(len(nodes) - i)
			}
			args = append(args, p.expr(node))
		}
		p.accept(',')
	}
	p.expect(')')
	return args, keywords
}

func (p *parser) keyword(node ast.Expr) Keyword {
	start, name := p.peek().Start, ""
	if p.at(identifier) {
		name = p.name()
	}
	value := p.exprAfter(node)
	return Keyword{Span: p.since(start), Name: name, Value: value}
}

func (p *parser) subscript(node ast.Slicer) Expr {
	p.expect('[')
	index := p.slice(node)
	if starred, ok := index.(*Starred); ok {
		index = &Collection{Span: starred.Span, Kind: Tuple, Items: []Expr{starred}}
	}
	p.expect(']')
	return index
}

func (p *parser) slice(node ast.Slicer) Expr {
	start := p.peek().Start
	switch n := node.(type) {
	case *ast.Index:
		return p.expr(n.Value)
	case *ast.Slice:
		slice := &Slice{Lower: p.optional(n.Lower)}
		p.expect(':')
		slice.Upper = p.optional(n.Upper)
		p.accept(':')
		slice.Step = p.optional(n.Step)
		slice.Span = p.since(start)
		return slice
	case *ast.ExtSlice:
		items := p.exprs.take(len(n.Dims))
		for _, dimension := range n.Dims {
			items = append(items, p.slice(dimension))
			p.accept(',')
		}
		return &Collection{Span: p.since(start), Kind: Tuple, Items: items}
	}
	return nil
}
