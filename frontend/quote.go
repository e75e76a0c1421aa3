package frontend

import "strings"

// quoting is what the prefix and the opening quotes of a string literal say.
type quoting struct {
	quotes                          string
	prefix                          int // its length
	raw, bytes, formatted, template bool
}

func isStringPrefix(word string) bool {
	return len(word) <= 2 && hasWord("f r b u t rb br fr rf tr rt ur", strings.ToLower(word))
}

func quotingOf(literal string) (q quoting) {
	for ; !isQuote(literal[q.prefix]); q.prefix++ {
		switch lowerCase(literal[q.prefix]) {
		case 'r':
			q.raw = true
		case 'b':
			q.bytes = true
		case 'f':
			q.formatted = true
		case 't':
			q.formatted, q.template = true, true
		}
	}
	rest := literal[q.prefix:]
	q.quotes = rest[:1]
	if byteAt(rest, 1) == rest[0] && byteAt(rest, 2) == rest[0] {
		q.quotes = rest[:3]
	}
	return q
}

// content returns the part of a whole literal that lies between its quotes.
func (q quoting) content(literal Span) Span {
	return spanOf(int(literal.Start)+q.prefix+len(q.quotes), int(literal.End)-len(q.quotes))
}

func (t *tokenizer) scanString() {
	q := quotingOf(t.source[t.offset:])
	opening := spanOf(t.offset, t.offset+q.prefix+len(q.quotes))
	if q.formatted {
		t.openBracket(fStringStart, int(opening.End))
		t.scanFormatted(q, opening, false)
		t.closeBracket(fStringStart, fStringEnd, t.offset+len(q.quotes))
		return
	}
	i := int(opening.End)
	for !t.endsString(q, opening, i) {
		i = t.stepInString(i)
	}
	t.emit(plainString, i+len(q.quotes))
}

// endsString reports whether the closing quotes stand at i, and fails if they can no longer come.
func (t *tokenizer) endsString(q quoting, opening Span, i int) bool {
	if i >= len(t.source) || isNewline(t.source[i]) && len(q.quotes) == 1 {
		t.failUnterminated(q, opening, i)
	}
	return t.source[i] == q.quotes[0] && strings.HasPrefix(t.source[i:], q.quotes)
}

func (t *tokenizer) failUnterminated(q quoting, opening Span, end int) {
	t.offset = min(end, len(t.source))
	if len(q.quotes) == 1 {
		fail(opening, "unterminated string literal")
	}
	fail(opening, "unterminated triple-quoted string literal")
}

// stepInString steps over the byte at i, and over what it escapes.
func (t *tokenizer) stepInString(i int) int {
	if t.source[i] == '\\' {
		return max(i+2, skipNewline(t.source, i+1))
	}
	return i + 1
}

// scanFormatted reads text and fields, up to the closing quotes or the brace that ends a format specification.
func (t *tokenizer) scanFormatted(q quoting, opening Span, inFormat bool) {
	for {
		if end := t.formattedTextEnd(q, opening, inFormat); end > t.offset {
			t.emit(fStringText, end)
		}
		switch c := t.source[t.offset]; {
		case c == '{':
			t.scanField(q, opening)
		case c == '}' && !inFormat:
			fail(spanOf(t.offset, t.offset+1), "f-string: single '}' is not allowed")
		case c != '}' && inFormat:
			t.failUnclosed()
		default:
			return
		}
	}
}

func (t *tokenizer) formattedTextEnd(q quoting, opening Span, inFormat bool) int {
	i, inName := t.offset, false
	for !t.endsString(q, opening, i) {
		switch c, next := t.source[i], byteAt(t.source, i+1); {
		case c == '}' && inName:
			i, inName = i+1, false
		case c == '{', c == '}':
			if next != c || inFormat {
				return i
			}
			i += 2
		case c == '\\' && (next == '{' || next == '}'):
			i++
		case !q.raw && strings.HasPrefix(t.source[i:], `\N{`):
			i, inName = i+len(`\N{`), true
		default:
			i = t.stepInString(i)
		}
	}
	return i
}

func (t *tokenizer) scanField(q quoting, opening Span) {
	outside := len(t.open)
	t.openBracket('{', t.offset+1)
	for len(t.open) > outside {
		t.skipSpace()
		switch {
		case t.offset == len(t.source):
			t.failUnclosed()
		case t.source[t.offset] == ':' && len(t.open) == outside+1:
			t.emit(':', t.offset+1)
			t.scanFormatted(q, opening, true)
		default:
			t.scanToken()
		}
	}
}
