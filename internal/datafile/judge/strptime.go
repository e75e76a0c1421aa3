package judge

import (
	"bytes"
	"strings"
	"time"

	"nbcheck/internal/datafile/cell"
)

var (
	months   = []string{"january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december"}
	weekdays = []string{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}
)

// numerals are the directives that stand for digits.
var numerals = [128]struct{ fewest, most, low, high int }{
	'Y': {4, 4, 0, 9999}, 'y': {2, 2, 0, 99}, 'm': {1, 2, 1, 12}, 'd': {1, 2, 1, 31}, 'j': {1, 3, 1, 366},
	'H': {1, 2, 0, 23}, 'I': {1, 2, 1, 12}, 'M': {1, 2, 0, 59}, 'S': {1, 2, 0, 61},
}

func isSupported(format string) bool {
	if !cell.IsASCII([]byte(format)) {
		return false
	}
	for i := 0; i < len(format); i++ {
		if format[i] == '%' {
			if i++; i == len(format) || numerals[format[i]].most == 0 && !strings.ContainsRune("fbBaApz%", rune(format[i])) {
				return false
			}
		}
	}
	return true
}

// date is what the directives so far have read; 0 where there was none.
type date struct {
	year, month, day int
	tidy             bool // allow only what pandas is certain to infer a format from
}

func (d date) exists() bool {
	if d.tidy && (d.year < 1700 || d.year > 2200) {
		return false
	}
	if d.day <= 28 || d.month == 0 {
		return true
	}
	return d.day <= time.Date(d.year, time.Month(d.month+1), 0, 0, 0, 0, 0, time.UTC).Day() // the year 0 is a leap year
}

func countDigits(text []byte, most int) int {
	n := 0
	for n < most && n < len(text) && text[n]-'0' < 10 {
		n++
	}
	return n
}

// matches is strptime, and where versions of pandas differ, the most lenient of them.
// time.Parse is stricter, and cannot quote a literal.
func matches(format string, text []byte, d date) bool {
	for format != "" {
		c := format[0]
		switch {
		case c == '%' && format[1] != '%':
			directive := format[1]
			format = format[2:]
			if numerals[directive].most == 0 {
				var ok bool
				if text, ok = d.readWord(directive, text); !ok {
					return false
				}
				continue
			}
			if directive == 'd' && !d.tidy {
				text = bytes.TrimPrefix(text, []byte(" "))
			}
			n := countDigits(text, numerals[directive].most)
			// Where digits follow at once, those of this directive may be fewer.
			if format != "" && (format[0] == '%' || format[0]-'0' < 10) {
				for ; n > 1; n-- {
					if longer := d; longer.readNumeral(directive, text[:n]) && matches(format, text[n:], longer) {
						return true
					}
				}
			}
			if !d.readNumeral(directive, text[:n]) {
				return false
			}
			text = text[n:]
		case cell.IsSpace(rune(c)) && !d.tidy:
			rest := bytes.TrimLeftFunc(text, cell.IsSpace)
			format = strings.TrimLeftFunc(format, cell.IsSpace)
			if len(rest) == len(text) && format != "" && d != (date{}) {
				return false
			}
			text = rest
		case len(text) == 0 || text[0] != c && (d.tidy || !bytes.EqualFold(text[:1], []byte{c})):
			return false
		case c == '%':
			format, text = format[2:], text[1:]
		default:
			format, text = format[1:], text[1:]
		}
	}
	return len(text) == 0 && d.exists()
}

func (d *date) readNumeral(directive byte, digits []byte) bool {
	n := 0
	for _, c := range digits {
		n = n*10 + int(c-'0')
	}
	switch directive {
	case 'Y':
		d.year = n
	case 'y':
		d.year = 2000 + n
	case 'm':
		d.month = n
	case 'd':
		d.day = n
	case 'M', 'S':
		if d.tidy && (len(digits) < 2 || n > 59) {
			return false
		}
	}
	numeral := &numerals[directive]
	return len(digits) >= numeral.fewest && numeral.low <= n && n <= numeral.high
}

func (d *date) readWord(directive byte, text []byte) (rest []byte, ok bool) {
	names := []string{"am", "pm"}
	switch directive {
	case 'f':
		n := countDigits(text, len(text))
		return text[n:], !d.tidy || 0 < n && n <= 6
	case 'z':
		rest = bytes.TrimLeft(text, "Zz+-0123456789:. ")
		return rest, len(rest) < len(text)
	case 'b', 'B':
		names = months
	case 'a', 'A':
		names = weekdays
	}
	for i, name := range names {
		if directive == 'a' || directive == 'b' {
			name = name[:3]
		}
		if len(text) >= len(name) && bytes.EqualFold(text[:len(name)], []byte(name)) {
			if directive|0x20 == 'b' {
				d.month = i + 1
			}
			return text[len(name):], true
		}
	}
	return nil, false
}
