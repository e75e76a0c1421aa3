package frontend

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	blanks     = " \t\f"
	whitespace = blanks + "\r\n"
)

func spanOf(start, end int) Span { return Span{int32(start), int32(end)} }

// byteAt returns text[i], or 0 past the end.
func byteAt(text string, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return 0
}

func isDigit(c byte) bool   { return '0' <= c && c <= '9' }
func isLetter(c byte) bool  { return 'a' <= lowerCase(c) && lowerCase(c) <= 'z' || c == '_' }
func isBlank(c byte) bool   { return c == ' ' || c == '\t' || c == '\f' }
func isNewline(c byte) bool { return c == '\n' || c == '\r' }
func isQuote(c byte) bool   { return c == '"' || c == '\'' }

// lowerCase is only meaningful for a comparison with a letter.
func lowerCase(c byte) byte { return c | 0x20 }

func skipBlanks(text string, i int) int {
	for i < len(text) && isBlank(text[i]) {
		i++
	}
	return i
}

// lineEnd returns the offset of the first line break from i on, or the length of text.
func lineEnd(text string, i int) int {
	for i < len(text) && !isNewline(text[i]) {
		i++
	}
	return i
}

// skipNewline steps over the line break at i, if there is one.
func skipNewline(text string, i int) int {
	if byteAt(text, i) == '\r' {
		i++
	}
	if byteAt(text, i) == '\n' {
		i++
	}
	return i
}

// nameEnd returns the end of the identifier at start, which is start itself if there is none.
func nameEnd(text string, start int) int {
	i := start
	for i < len(text) {
		c := text[i]
		if isLetter(c) || isDigit(c) && i > start {
			i++
			continue
		}
		if c < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if !isNameRune(r, i == start) {
			break
		}
		i += size
	}
	return i
}

func isNameRune(r rune, first bool) bool {
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) ||
		!first && unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
}

func isName(text string) bool { return text != "" && nameEnd(text, 0) == len(text) }

// normalName returns the form in which Python compares identifiers.
func normalName(name string) string {
	for i := range len(name) {
		if name[i] >= utf8.RuneSelf {
			return norm.NFKC.String(name)
		}
	}
	return name
}

// hasWord reports whether word is in a list that is separated by spaces.
// Such lists, unlike maps, cost nothing at start-up.
func hasWord(list, word string) bool {
	for candidate := range strings.FieldsSeq(list) {
		if candidate == word {
			return true
		}
	}
	return false
}
