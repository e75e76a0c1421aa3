package frontend

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const tabWidth = 8

// tokenizer splits Python and IPython into tokens. It reports an error by calling fail.
type tokenizer struct {
	source   string // cut off at the end of the code, so that offsets stay those of the cell
	offset   int
	tokens   []token
	open     []int // the indices of the brackets that are not yet closed
	line     int   // the index of the current lineStart
	comments []Span
}

func (t *tokenizer) text(s Span) string { return t.source[s.Start:s.End] }

// emit adds the token that reaches from the current offset to end.
func (t *tokenizer) emit(k kind, end int) {
	t.tokens = append(t.tokens, token{Span: spanOf(t.offset, end), kind: k})
	t.offset = end
}

func (t *tokenizer) emitLineStart(indentation int) {
	t.line = len(t.tokens)
	t.emit(lineStart, t.offset)
	t.tokens[t.line].link = int32(indentation)
}

func (t *tokenizer) tokenize(source string, start int) {
	*t = tokenizer{source: source, offset: start, tokens: t.tokens[:0], open: t.open[:0], comments: t.comments[:0]}
	margin := 0
	for {
		column := t.scanIndentation()
		t.skipSpace()
		if t.offset == len(source) {
			break
		}
		if !isNewline(source[t.offset]) {
			// IPython takes the first line's indentation off every line that has it.
			if len(t.tokens) == 0 {
				margin = column
			}
			if column >= margin {
				column -= margin
			}
			t.emitLineStart(column)
			t.scanLine()
		}
		t.offset = skipNewline(source, t.offset)
	}
	t.emitLineStart(endOfCell)
}

func (t *tokenizer) scanIndentation() (column int) {
	for ; ; t.offset++ {
		switch byteAt(t.source, t.offset) {
		case ' ':
			column++
		case '\t':
			column += tabWidth - column%tabWidth
		case '\f':
			column = 0
		default:
			return column
		}
	}
}

// skipSpace moves to the next token, or to the end of the logical line.
func (t *tokenizer) skipSpace() {
	for t.offset < len(t.source) {
		switch c := t.source[t.offset]; {
		case c > '#' && c != '\\':
			return
		case isBlank(c), isNewline(c) && len(t.open) > 0:
			t.offset++
		case c == '#':
			end := lineEnd(t.source, t.offset)
			t.comments = append(t.comments, spanOf(t.offset, end))
			t.offset = end
		case c == '\\':
			if t.offset+1 < len(t.source) && !isNewline(t.source[t.offset+1]) {
				fail(spanOf(t.offset, t.offset+1), "unexpected character after line continuation character")
			}
			t.offset = skipNewline(t.source, t.offset+1)
		default:
			return
		}
	}
}

func (t *tokenizer) scanLine() {
	if t.scanEscape() {
		return
	}
	for t.offset < len(t.source) && !isNewline(t.source[t.offset]) {
		t.scanToken()
		t.skipSpace()
	}
	if len(t.open) > 0 {
		t.failUnclosed()
	}
}

func (t *tokenizer) failUnclosed() {
	bracket := t.innermost()
	fail(bracket.Span, "'%s' was never closed", t.text(bracket.Span))
}

func (t *tokenizer) innermost() *token { return &t.tokens[t.open[len(t.open)-1]] }

func (t *tokenizer) scanToken() {
	switch c := t.source[t.offset]; {
	case isLetter(c), c >= utf8.RuneSelf:
		t.scanWord()
	case c == '(', c == '[', c == '{':
		t.openBracket(kind(c), t.offset+1)
	case c == ')':
		t.closeBracket('(', ')', t.offset+1)
	case c == ']':
		t.closeBracket('[', ']', t.offset+1)
	case c == '}':
		t.closeBracket('{', '}', t.offset+1)
	case isQuote(c):
		t.scanString()
	case isDigit(c), c == '.' && isDigit(byteAt(t.source, t.offset+1)):
		t.scanNumber()
	case c == '`':
		t.scanBacktick()
	case c == '?':
		t.scanHelp()
	default:
		t.scanOperator()
	}
}

func (t *tokenizer) scanWord() {
	end := nameEnd(t.source, t.offset)
	switch word := t.source[t.offset:end]; {
	case word == "":
		t.failCharacter()
	case isQuote(byteAt(t.source, end)) && isStringPrefix(word):
		t.scanString()
	default:
		t.emit(wordKind(word), end)
	}
}

func (t *tokenizer) scanOperator() {
	k, length := operatorAt(t.source[t.offset:])
	if length == 0 {
		t.failCharacter()
	}
	t.emit(k, t.offset+length)
	if k == '=' && len(t.open) == 0 {
		t.scanAssignedEscape()
	}
}

func (t *tokenizer) failCharacter() {
	r, size := utf8.DecodeRuneInString(t.source[t.offset:])
	span := spanOf(t.offset, t.offset+size)
	switch {
	case !unicode.IsPrint(r):
		fail(span, "invalid non-printable character %U", r)
	case r >= utf8.RuneSelf:
		fail(span, "invalid character '%c' (%U)", r, r)
	}
	fail(span, invalidSyntax)
}

func (t *tokenizer) openBracket(opener kind, end int) {
	if len(t.open) == maxBrackets {
		fail(spanOf(t.offset, end), "too many nested parentheses")
	}
	t.open = append(t.open, len(t.tokens))
	t.emit(opener, end)
}

func (t *tokenizer) closeBracket(opener, closer kind, end int) {
	span := spanOf(t.offset, end)
	if len(t.open) == 0 {
		fail(span, "unmatched '%s'", t.text(span))
	}
	bracket := t.innermost()
	if bracket.kind != opener {
		fail(span, "closing parenthesis '%s' does not match opening parenthesis '%s'", t.text(span), t.text(bracket.Span))
	}
	bracket.link = int32(len(t.tokens))
	t.open = t.open[:len(t.open)-1]
	t.emit(closer, end)
}

// scanBacktick reads either end of Python 2's `x`.
func (t *tokenizer) scanBacktick() {
	if len(t.open) > 0 && t.innermost().kind == backtickOpen && t.tokens[len(t.tokens)-1].kind.endsOperand() {
		t.closeBracket(backtickOpen, backtickClose, t.offset+1)
	} else {
		t.openBracket(backtickOpen, t.offset+1)
	}
}

// scanEscape reads a line that IPython takes for a command, and reports whether this is one.
func (t *tokenizer) scanEscape() bool {
	if !strings.Contains("%!?,;/", t.source[t.offset:t.offset+1]) {
		return false
	}
	if t.line == 0 && opensCellMagic(t.source[t.offset:lineEnd(t.source, t.offset)]) {
		t.emit(magicCell, len(t.source))
	} else {
		t.emit(magicLine, continuedLineEnd(t.source, t.offset))
	}
	return true
}

// scanAssignedEscape reads the command in x = !ls or x = %pwd.
func (t *tokenizer) scanAssignedEscape() {
	t.skipSpace()
	if c := byteAt(t.source, t.offset); c == '!' || c == '%' {
		t.emit(magicLine, continuedLineEnd(t.source, t.offset))
	}
}

// scanHelp makes one token of a line that ends in question marks.
func (t *tokenizer) scanHelp() {
	end := t.offset + 1
	if byteAt(t.source, end) == '?' {
		end++
	}
	last := t.tokens[len(t.tokens)-1].kind
	follows := last == identifier || last == keyword || last == singleton || last == '*' || last == ']'
	if !follows || len(t.open) > 0 || skipBlanks(t.source, end) != lineEnd(t.source, end) {
		t.failCharacter()
	}
	t.tokens = t.tokens[:t.line+1]
	t.offset = int(t.tokens[t.line].Start)
	t.emit(magicLine, end)
}

// continuedLineEnd is lineEnd for a line that backslashes may continue.
func continuedLineEnd(text string, start int) int {
	end := lineEnd(text, start)
	for end < len(text) && text[end-1] == '\\' {
		end = lineEnd(text, skipNewline(text, end))
	}
	return end
}
