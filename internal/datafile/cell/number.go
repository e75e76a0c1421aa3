package cell

import (
	"bytes"
	"math"
	"unicode"
	"unicode/utf8"
)

const (
	exactDigits   = 15 // a float64 holds them all
	exactExponent = 22 // up to here, a power of ten is a float64
)

func isDigit(c byte) bool { return c-'0' < 10 }
func isSpace(c byte) bool { return c == ' ' || c-'\t' < 5 }

func mayStartNumber(c byte) bool { return c|0x20-'a' >= 26 || c|0x20 == 'i' }

func skipSpace(text []byte, i int) int {
	for i < len(text) && isSpace(text[i]) {
		i++
	}
	return i
}

func skipSign(text []byte, i int) (next int, negative bool) {
	if i < len(text) && (text[i] == '-' || text[i] == '+') {
		return i + 1, text[i] == '-'
	}
	return i, false
}

// ReadNumber makes v a Number if pandas' parser takes its text for one.
func (n *Notation) ReadNumber(v *Value) bool {
	text := v.Text
	i, negative := skipSign(text, skipSpace(text, 0))
	var mantissa uint64
	var digits, exponent int
	const full = math.MaxUint64/10 - 1
	for ; i < len(text); i++ {
		if c := text[i]; !isDigit(c) {
			if c != n.Thousands || c == 0 || digits == 0 {
				break
			}
		} else if digits++; mantissa < full {
			mantissa = mantissa*10 + uint64(c-'0')
		} else {
			exponent++
		}
	}
	whole := true
	if i < len(text) && text[i] == n.Decimal {
		whole = false
		for i++; i < len(text) && isDigit(text[i]); i++ {
			if digits++; mantissa < full {
				mantissa = mantissa*10 + uint64(text[i]-'0')
				exponent--
			}
		}
	}
	if digits == 0 {
		return readInfinity(v)
	}
	if i < len(text) {
		if text[i]|0x20 == 'e' {
			power, next := readExponent(text, i+1)
			if next < 0 {
				return false
			}
			i, whole, exponent = next, false, exponent+power
		}
		if skipSpace(text, i) < len(text) {
			return false
		}
	}
	number := float64(mantissa)
	if exponent < 0 {
		number /= math.Pow10(-exponent)
	} else if exponent > 0 && mantissa > 0 {
		number *= math.Pow10(exponent)
	}
	if negative {
		number = -number
	}
	v.Kind, v.Number, v.Whole = Number, number, whole
	v.Rough = digits > exactDigits || exponent > exactExponent || exponent < -exactExponent
	// Whether pandas takes a number that overflows for text depends on its version.
	if v.Rough && (math.IsInf(number, 0) || whole && math.Abs(number) >= 1<<63) {
		v.Kind = Unknown
	}
	return true
}

// readExponent returns a next of -1 if there are no digits.
func readExponent(text []byte, i int) (power, next int) {
	start, negative := skipSign(text, i)
	for i = start; i < len(text) && isDigit(text[i]); i++ {
		power = min(power*10+int(text[i]-'0'), math.MaxInt16)
	}
	switch {
	case i == start:
		return 0, -1
	case negative:
		return -power, i
	}
	return power, i
}

func readInfinity(v *Value) bool {
	i, negative := skipSign(v.Text, 0)
	if word := v.Text[i:]; !equalFold(word, "inf") && !equalFold(word, "infinity") {
		return false
	}
	v.Kind, v.Number = Number, math.Inf(1)
	if negative {
		v.Number = -v.Number
	}
	return true
}

// IsFloat reports whether Python's float takes the text.
func IsFloat(text []byte) bool {
	if isWord(text) {
		return false
	}
	v := Value{Text: forPython(text)}
	i, _ := skipSign(v.Text, 0)
	return Plain.ReadNumber(&v) || equalFold(v.Text[i:], "nan")
}

// isWord turns away most words and dates at a glance.
func isWord(text []byte) bool {
	return len(text) > 4 && (!mayStartNumber(text[0]) && text[0]|0x20 != 'n' || text[4] == '-' && isDigit(text[3]))
}

// IsInteger reports whether Python's int takes the text.
func IsInteger(text []byte) bool {
	v := Value{Text: forPython(text)}
	return Plain.ReadNumber(&v) && v.Whole
}

// forPython takes out what only Python allows in a number: digits and spaces of any script, and _ between digits.
func forPython(text []byte) []byte {
	text = bytes.TrimFunc(text, IsSpace)
	if IsASCII(text) && bytes.IndexByte(text, '_') < 0 {
		return text
	}
	plain := make([]byte, 0, len(text))
	runes := bytes.Runes(text)
	for i, r := range runes {
		switch {
		case r == '_' && i > 0 && i+1 < len(runes) && unicode.IsDigit(runes[i-1]) && unicode.IsDigit(runes[i+1]):
		case unicode.IsDigit(r):
			plain = append(plain, '0')
		default:
			plain = utf8.AppendRune(plain, r)
		}
	}
	return plain
}

// IsSpace is Python's str.isspace.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || 0x1c <= r && r <= 0x1f }

// IsASCII is Python's str.isascii.
func IsASCII(text []byte) bool {
	var all byte
	for _, c := range text {
		all |= c
	}
	return all < utf8.RuneSelf
}
