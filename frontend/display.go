package frontend

import "github.com/go-python/gpython/ast"

// display converts an operand in brackets.
func (p *parser) display(node ast.Expr) Expr {
	opener := p.peek()
	if !opener.kind.isOpener() {
		p.failHere(invalidSyntax)
	}
	p.next()
	switch n := node.(type) {
	case *ast.List:
		return p.sequence(opener, n.Elts)
	case *ast.Set:
		items := p.items(n.Elts)
		p.expect('}')
		return &Collection{Span: p.since(opener.Start), Kind: Set, Items: items}
	case *ast.Dict:
		return p.dict(opener.Start, n)
	case *ast.ListComp:
		if opener.kind == '[' {
			return p.comprehension(opener.Start, List, nil, n.Elt, n.Generators)
		}
		return p.comprehension(opener.Start, Generator, nil, n.Elt, n.Generators)
	case *ast.SetComp:
		return p.comprehension(opener.Start, Set, nil, n.Elt, n.Generators)
	case *ast.DictComp:
		return p.comprehension(opener.Start, Mapping, n.Key, n.Value, n.Generators)
	}
	fail(opener.Span, invalidSyntax)
	return nil
}

func (p *parser) expectCloser() {
	if !p.peek().kind.isCloser() {
		p.failHere(invalidSyntax)
	}
	p.next()
}

// sequence converts what was lowered to a list: a list, a tuple, a group or Python 2's `x`.
func (p *parser) sequence(opener *token, nodes []ast.Expr) Expr {
	items := p.items(nodes)
	grouped := len(items) == 1 && p.tokens[p.index-1].kind != ','
	p.expectCloser()
	span := p.since(opener.Start)
	switch {
	case opener.kind == '[':
		return &Collection{Span: span, Kind: List, Items: items}
	case opener.kind == backtickOpen:
		return &Call{Span: span, Func: &Name{Span: opener.Span, ID: "repr"}, Args: items}
	case grouped:
		if _, ok := items[0].(*Starred); ok {
			fail(items[0].Pos(), "cannot use starred expression here")
		}
		return items[0]
	}
	return &Collection{Span: span, Kind: Tuple, Items: items}
}

func (p *parser) dict(start int32, n *ast.Dict) Expr {
	dict := &Dict{Keys: p.exprs.take(len(n.Keys)), Values: p.exprs.take(len(n.Keys))}
	for i, value := range n.Values {
		var key Expr
		if !p.at(doubleStar) {
			key = p.expr(n.Keys[i])
		}
		dict.Keys = append(dict.Keys, key)
		dict.Values = append(dict.Values, p.exprAfter(value))
		p.accept(',')
	}
	p.expect('}')
	dict.Span = p.since(start)
	return dict
}

// comprehension converts what follows the opening bracket, with the closing one.
func (p *parser) comprehension(start int32, kind CollectionKind, key, value ast.Expr, loops []ast.Comprehension) Expr {
	result := &Comprehension{Kind: kind, Key: p.optional(key), Clauses: make([]Clause, len(loops))}
	if key != nil {
		p.expect(':')
	}
	if p.at('*') {
		p.failHere("iterable unpacking cannot be used in comprehension")
	}
	result.Value = p.expr(value)
	for i, loop := range loops {
		clause := &result.Clauses[i]
		clause.Async = p.acceptWord("async")
		p.next()
		clause.Target, clause.Iter = p.target(loop.Target), p.exprAfter(loop.Iter)
		for _, condition := range loop.Ifs {
			clause.Ifs = append(clause.Ifs, p.exprAfter(condition))
		}
	}
	p.expectCloser()
	result.Span = p.since(start)
	return result
}
