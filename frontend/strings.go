package frontend

import (
	"strings"
	"unicode/utf8"
)

// decode returns the value of the text between a literal's quotes or fields.
func (p *parser) decode(q quoting, content Span) string {
	text := p.text(content)
	if !q.needsDecoding(text) {
		return text
	}
	value := make([]byte, 0, len(text))
	for i := int(content.Start); i < int(content.End); {
		value, i = q.decodeAt(value, p.source[:content.End], i)
	}
	return string(value)
}

func (q quoting) needsDecoding(text string) bool {
	for i := range len(text) {
		if c := text[i]; c == '\r' || c == '\\' && !q.raw || q.formatted && (c == '{' || c == '}') {
			return true
		}
	}
	return false
}

// decodeAt appends what the byte or the escape at i stands for, and returns the offset after it.
func (q quoting) decodeAt(value []byte, text string, i int) ([]byte, int) {
	c, next := text[i], byteAt(text, i+1)
	switch {
	case c == '\r':
		return append(value, '\n'), skipNewline(text, i)
	case q.formatted && (c == '{' || c == '}') && next == c:
		return append(value, c), i + 2
	case c != '\\' || q.raw:
		return append(value, c), i + 1
	case isNewline(next):
		return value, skipNewline(text, i+1)
	}
	if simple := strings.IndexByte(`\'"abfnrtv`, next); simple >= 0 {
		return append(value, "\\'\"\a\b\f\n\r\t\v"[simple]), i + 2
	}
	code, end := q.numericEscape(text, i+1)
	switch {
	case end == 0:
		return append(value, c), i + 1
	case q.bytes:
		return append(value, byte(code)), end
	}
	return utf8.AppendRune(value, code), end
}

// numericEscape reads what follows a backslash. The end is 0 if that is no number, which includes
// the "C:\Users" that Python 3 rejects and Python 2 reads as it stands.
func (q quoting) numericEscape(text string, start int) (code rune, end int) {
	base, least, most := 16, 0, 0
	switch c := byteAt(text, start); {
	case c == 'x':
		start, least, most = start+1, 2, 2
	case c == 'u' && !q.bytes:
		start, least, most = start+1, 4, 4
	case c == 'U' && !q.bytes:
		start, least, most = start+1, 8, 8
	default:
		base, least, most = 8, 1, 3
	}
	for end = start; end < start+most && digitValue(byteAt(text, end)) < base; end++ {
		code = code*rune(base) + rune(digitValue(text[end]))
	}
	if end < start+least {
		return 0, 0
	}
	return code, end
}

// stringParts gathers the parts of adjacent literals, and joins text that has no field between.
type stringParts struct {
	parts  []Expr
	span   Span
	pieces []string
}

func (s *stringParts) addText(text string, span Span) {
	if len(s.pieces) == 0 {
		s.span = span
	}
	s.span.End = span.End
	s.pieces = append(s.pieces, text)
}

func (s *stringParts) finish() []Expr {
	if text := strings.Join(s.pieces, ""); text != "" {
		s.parts = append(s.parts, &Constant{Span: s.span, Kind: String, Text: text})
	}
	s.pieces = s.pieces[:0]
	return s.parts
}

// stringLiteral converts a run of adjacent string literals.
func (p *parser) stringLiteral() Expr {
	first := p.peek()
	opening := quotingOf(p.text(first.Span))
	kind := String
	if opening.bytes {
		kind = Bytes
	}
	if first.kind == plainString && !p.tokens[p.index+1].kind.isString() {
		p.next()
		return p.constants.new(Constant{Span: first.Span, Kind: kind, Text: p.decode(opening, opening.content(first.Span))})
	}
	var parts stringParts
	formatted := false
	for p.peek().kind.isString() {
		literal := p.next()
		q := quotingOf(p.text(literal.Span))
		if q.template != opening.template {
			fail(literal.Span, "cannot mix t-string literals with string or bytes literals")
		}
		if q.formatted {
			formatted = true
			p.formattedParts(q, &parts)
			p.expect(fStringEnd)
		} else {
			parts.addText(p.decode(q, q.content(literal.Span)), literal.Span)
		}
	}
	if formatted {
		return &FString{Span: p.since(first.Start), Template: opening.template, Parts: parts.finish()}
	}
	return &Constant{Span: p.since(first.Start), Kind: kind, Text: strings.Join(parts.pieces, "")}
}

func (p *parser) formattedParts(q quoting, parts *stringParts) {
	for {
		switch p.peek().kind {
		case fStringText:
			span := p.next().Span
			if text := p.decode(q, span); text != "" {
				parts.addText(text, span)
			}
		case '{':
			field := p.field(q, parts)
			parts.parts = append(parts.finish(), field)
		default:
			return
		}
	}
}

// field converts a replacement field. The text that {x=} shows goes to before.
func (p *parser) field(q quoting, before *stringParts) *Field {
	brace := p.next()
	if p.at('}') {
		p.failHere("f-string: valid expression required before '}'")
	}
	field := &Field{Value: p.expression()}
	shown := p.accept('=')
	if shown {
		span := Span{brace.End, p.peek().Start}
		before.addText(p.decode(quoting{raw: true}, span), span)
	}
	if p.accept('!') {
		if !hasWord("r s a", p.word()) {
			p.failHere("f-string: invalid conversion character: expected 's', 'r', or 'a'")
		}
		field.Conversion = p.name()[0]
	}
	if colon := p.peek(); p.accept(':') {
		var parts stringParts
		p.formattedParts(q, &parts)
		field.Format = &FString{Span: p.since(colon.Start), Parts: parts.finish()}
	}
	if shown && field.Conversion == 0 && field.Format == nil {
		field.Conversion = 'r'
	}
	p.expect('}')
	field.Span = p.since(brace.Start)
	return field
}
