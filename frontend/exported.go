package frontend

// addUnexported adds a statement to the open block, after turning a call that nbconvert wrote
// for a magic back into that magic. A script is then read like the notebook that it came from.
func (p *parser) addUnexported(statement Stmt) {
	switch s := statement.(type) {
	case *ExprStmt:
		if body := p.unexport(s.Value); body != nil {
			p.pending = append(p.pending, body...)
			return
		}
	case *Assign:
		if body := p.unexport(s.Value); body != nil {
			s.Value = valueOf(s.Value.Pos(), body)
		}
	}
	p.pending = append(p.pending, statement)
}

// unexport returns nil for any other expression, and for a magic whose code is broken.
func (p *parser) unexport(expr Expr) []Stmt {
	method, call := shellCall(expr)
	separators := exportedSeparators(method)
	if p.verbatim || separators == nil || len(call.Args) != len(separators) {
		return nil
	}
	var magic excerpt
	for i, arg := range call.Args {
		literal, ok := arg.(*Constant)
		if !ok || literal.Kind != String || !p.isOneLiteral(literal.Span) {
			return nil
		}
		magic.add(separators[i], Span{literal.Start, literal.Start + 1})
		p.addDecoded(&magic, literal.Span)
	}
	body, _ := magic.parse(p.scope)
	return body
}

// exportedSeparators returns what stands before each argument of a method when it is written as a magic.
func exportedSeparators(method string) []string {
	switch method {
	case "run_cell_magic":
		return []string{"%%", " ", "\n"}
	case "run_line_magic":
		return []string{"%", " "}
	case "magic":
		return []string{"%"}
	case "system", "getoutput":
		return []string{"!"}
	}
	return nil
}

// shellCall matches get_ipython().method(...).
func shellCall(expr Expr) (method string, call *Call) {
	if call, ok := expr.(*Call); ok && len(call.Keywords) == 0 {
		if attribute, ok := call.Func.(*Attribute); ok {
			if shell, ok := attribute.Value.(*Call); ok {
				if name, ok := shell.Func.(*Name); ok && name.ID == "get_ipython" {
					return attribute.Name, call
				}
			}
		}
	}
	return "", nil
}

// isOneLiteral reports whether a span in the statement just converted is a single token.
func (p *parser) isOneLiteral(span Span) bool {
	i := p.index - 1
	for p.tokens[i].Start > span.Start {
		i--
	}
	return p.tokens[i].Span == span
}

func (p *parser) addDecoded(e *excerpt, literal Span) {
	q := quotingOf(p.text(literal))
	content := q.content(literal)
	var buffer [4]byte
	for i := int(content.Start); i < int(content.End); {
		value, end := q.decodeAt(buffer[:0], p.source[:content.End], i)
		e.add(string(value), spanOf(i, end))
		i = end
	}
}
