package notebooks

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// scanner walks over JSON once and validates its structure on the way, which gjson does not do.
// The first error sticks, and moves the scanner to the end so that every loop stops.
type scanner struct {
	data       []byte
	at         int
	depth      int
	lastString int // where the latest string started
	err        error
}

// peek moves over white space and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	data := s.data
	for at := s.at; at < len(data); at++ {
		if c := data[at]; c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			s.at = at
			return c
		}
	}
	s.at = len(data)
	return 0
}

// accept moves over c if it comes next.
func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
	s.at = len(s.data)
}

func (s *scanner) invalid(at int, problem string) {
	if s.err == nil {
		s.fail(fmt.Errorf("invalid JSON at line %d: %s", lineAt(s.data, at), problem))
	}
}

// expected fails because something else comes next than what is named.
func (s *scanner) expected(what string) {
	if s.err != nil {
		return
	}
	at := s.at
	// A lost quote shows only behind the string that it makes run on, so look there first.
	if s.at = s.lastString; s.peek() == '"' {
		s.appendString(nil)
	}
	if at == len(s.data) {
		s.fail(cutOff(s.data))
	}
	s.invalid(at, "expected "+what)
}

// end checks that nothing follows the outermost value.
func (s *scanner) end() {
	if s.peek(); s.at < len(s.data) {
		s.expected("the end of the file")
	}
}

// open enters an array or object, and reports whether it has a first item.
func (s *scanner) open(closer byte) bool {
	s.at++
	if s.depth == MaxDepth {
		s.fail(fmt.Errorf("JSON nested deeper than the limit of %d, at line %d", MaxDepth, lineAt(s.data, s.at)))
		return false
	}
	if s.accept(closer) {
		return false
	}
	s.depth++
	return true
}

// next reports whether another item follows, and else leaves the array or object.
func (s *scanner) next(closer byte) bool {
	if s.accept(',') {
		return true
	}
	if !s.accept(closer) {
		s.expected("`,` or `" + string(closer) + "`")
	}
	s.depth--
	return false
}

// key reads the name of an object's member, undecoded, and the colon behind it.
func (s *scanner) key() []byte {
	if s.peek() != '"' {
		s.expected("a name in double quotes")
		return nil
	}
	name := s.skipString()
	if !s.accept(':') {
		s.expected("`:`")
	}
	return name
}

// raw moves over the next value and returns its text.
func (s *scanner) raw() []byte {
	s.peek()
	start := s.at
	s.skip()
	return s.data[start:s.at]
}

// skip moves over the next value.
func (s *scanner) skip() {
	switch s.peek() {
	case '"':
		s.skipString()
	case '[':
		for more := s.open(']'); more; more = s.next(']') {
			s.skip()
		}
	case '{':
		for more := s.open('}'); more; more = s.next('}') {
			s.key()
			s.skip()
		}
	default:
		s.skipScalar()
	}
}

// skipString moves over a string by searching for its end, and returns what stands between the quotes.
func (s *scanner) skipString() []byte {
	data, start := s.data, s.at+1
	s.lastString = s.at
	for at := start; ; at++ {
		distance := bytes.IndexByte(data[at:], '"')
		if distance < 0 {
			s.fail(cutOff(data))
			return nil
		}
		at += distance
		backslashes := 0
		for data[at-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			s.at = at + 1
			return data[start:at]
		}
	}
}

func (s *scanner) skipScalar() {
	end := s.at
	for end < len(s.data) && isScalarByte(s.data[end]) {
		end++
	}
	switch word := s.data[s.at:end]; string(word) {
	case "null", "true", "false", "NaN", "Infinity", "-Infinity": // Python writes the last three
	default:
		if end == len(s.data) && s.depth > 0 {
			s.fail(cutOff(s.data))
			return
		}
		if !isNumber(word) {
			s.expected("a value")
			return
		}
	}
	s.at = end
}

func isScalarByte(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '.' || c == '-' || c == '+'
}

func isNumber(word []byte) bool {
	at := 0
	accept := func(a, b byte) bool {
		found := at < len(word) && (word[at] == a || word[at] == b)
		if found {
			at++
		}
		return found
	}
	digits := func() bool {
		start := at
		for at < len(word) && '0' <= word[at] && word[at] <= '9' {
			at++
		}
		return at > start
	}
	accept('-', '-')
	if !accept('0', '0') && !digits() || accept('.', '.') && !digits() {
		return false
	}
	if accept('e', 'E') {
		if accept('+', '-'); !digits() {
			return false
		}
	}
	return at == len(word)
}

// appendString decodes the next string onto text. gjson would silently end it at a bad escape.
func (s *scanner) appendString(text []byte) []byte {
	rest := s.skipString()
	if at := bytes.IndexByte(rest, '\n'); at >= 0 {
		s.invalid(s.lastString, "a string is not closed")
		return text
	}
	for {
		at := bytes.IndexByte(rest, '\\')
		if at < 0 {
			return append(text, rest...)
		}
		r, size := unescape(rest[at:])
		if size == 0 {
			s.invalid(s.lastString, "a backslash in a string must be doubled")
			return text
		}
		text, rest = utf8.AppendRune(append(text, rest[:at]...), r), rest[at+size:]
	}
}

var escapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unescape decodes the escape that text starts with. The size is 0 if it is invalid.
func unescape(text []byte) (r rune, size int) {
	if c := escapes[text[1]]; c != 0 {
		return rune(c), 2
	}
	r, size = codeUnit(text)
	if utf16.IsSurrogate(r) {
		low, lowSize := codeUnit(text[size:])
		if r = utf16.DecodeRune(r, low); r != utf8.RuneError {
			size += lowSize
		}
	}
	return r, size
}

// codeUnit decodes the `\uXXXX` that text starts with. The size is 0 if there is none.
func codeUnit(text []byte) (r rune, size int) {
	if len(text) < 6 || text[0] != '\\' || text[1] != 'u' {
		return 0, 0
	}
	unit, err := strconv.ParseUint(string(text[2:6]), 16, 16)
	if err != nil {
		return 0, 0
	}
	return rune(unit), 6
}
