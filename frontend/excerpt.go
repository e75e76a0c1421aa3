package frontend

// excerpt is code that does not stand in the cell byte for byte, with the origin of each of its bytes.
type excerpt struct {
	code    []byte
	origins []Span
}

func (e *excerpt) add(text string, origin Span) {
	e.code = append(e.code, text...)
	for range len(text) {
		e.origins = append(e.origins, origin)
	}
}

// parse gives the tree, or the error, with the spans of the cell.
func (e *excerpt) parse(outer scope) ([]Stmt, *SyntaxError) {
	if len(e.code) == 0 {
		return nil, nil
	}
	if outer.wrappers++; outer.wrappers > maxWrappers {
		return nil, &SyntaxError{e.origins[0], tooDeep}
	}
	body, err := parseCell(string(e.code), 0, outer)
	if err != nil {
		err.relocate(e.origins)
	}
	walkAll(func(node Node) bool {
		node.(interface{ relocate([]Span) }).relocate(e.origins)
		return true
	}, body)
	return body, err
}

// relocate maps a span, which is never empty, from an excerpt to the cell.
func (s *Span) relocate(origins []Span) {
	*s = Span{origins[s.Start].Start, origins[s.End-1].End}
}
