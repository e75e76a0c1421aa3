package frontend

import (
	"math/big"
	"strconv"
	"strings"
)

// radix returns the base that a literal's prefix states, or 10.
func radix(literal string) int {
	if literal[0] == '0' {
		switch lowerCase(byteAt(literal, 1)) {
		case 'x':
			return 16
		case 'o':
			return 8
		case 'b':
			return 2
		}
	}
	return 10
}

// digitValue returns 16 for anything but a hexadecimal digit.
func digitValue(c byte) int {
	switch {
	case isDigit(c):
		return int(c - '0')
	case 'a' <= lowerCase(c) && lowerCase(c) <= 'f':
		return int(lowerCase(c)-'a') + 10
	}
	return 16
}

// digitsEnd steps over digits, each of which may follow an underscore.
func digitsEnd(text string, i, base int) int {
	for {
		next := i
		if byteAt(text, next) == '_' {
			next++
		}
		if digitValue(byteAt(text, next)) >= base {
			return i
		}
		i = next + 1
	}
}

func decimalEnd(text string, start int) int {
	i := digitsEnd(text, start, 10)
	if byteAt(text, i) == '.' {
		if i++; isDigit(byteAt(text, i)) {
			i = digitsEnd(text, i, 10)
		}
	}
	if lowerCase(byteAt(text, i)) == 'e' {
		exponent := i + 1
		if c := byteAt(text, exponent); c == '+' || c == '-' {
			exponent++
		}
		if isDigit(byteAt(text, exponent)) {
			i = digitsEnd(text, exponent, 10)
		}
	}
	if lowerCase(byteAt(text, i)) == 'j' {
		i++
	}
	return i
}

func (t *tokenizer) scanNumber() {
	end := decimalEnd(t.source, t.offset)
	if base := radix(t.source[t.offset:]); base != 10 {
		if digits := digitsEnd(t.source, t.offset+2, base); digits > t.offset+2 {
			end = digits
		}
	}
	// A keyword may follow without a space, as in 1if x else 2.
	switch suffix := t.source[end:nameEnd(t.source, end)]; {
	case suffix == "L", suffix == "l":
		end++
	case suffix != "" && wordKind(suffix) != keyword:
		fail(spanOf(t.offset, end+len(suffix)), "invalid number literal")
	}
	t.emit(number, end)
}

// numberValue evaluates a literal that scanNumber has accepted.
func numberValue(literal string) (ConstantKind, float64) {
	if len(literal) == 1 {
		return Int, float64(literal[0] - '0')
	}
	digits := strings.TrimRight(strings.ReplaceAll(literal, "_", ""), "lL")
	kind := Int
	switch base := radix(digits); {
	case base != 10:
		return Int, integerValue(digits[2:], base)
	case lowerCase(digits[len(digits)-1]) == 'j':
		kind, digits = Imaginary, digits[:len(digits)-1]
	case digitsEnd(digits, 0, 10) < len(digits):
		kind = Float
	case digits[0] == '0' && digitsEnd(digits, 0, 8) == len(digits):
		return Int, integerValue(digits, 8) // Python 2's 0777
	}
	value, _ := strconv.ParseFloat(digits, 64) // out of range is infinity, as in Python
	return kind, value
}

func integerValue(digits string, base int) float64 {
	// This many digits are infinite in any base, and big.Int takes more than linear time.
	const infinite = 1025
	digits = strings.TrimLeft(digits, "0")
	var integer big.Int
	integer.SetString("0"+digits[:min(len(digits), infinite)], base)
	value, _ := integer.Float64()
	return value
}
