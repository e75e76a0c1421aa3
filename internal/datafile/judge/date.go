package judge

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"nbcheck/internal/datafile/cell"
)

// dateTest rejects only what to_datetime is certain to reject.
type dateTest struct {
	given   string
	format  string // what values must match; empty if there is no telling
	started bool   // a value has settled the format
	matched bool   // a value has matched it
	example string // that value

	known map[string]bool // values that have matched, since most dates come many times
}

const maxKnown, maxKnownLength = 2048, 15

func newDateTest(format string) (dateTest, bool) {
	if format == "" || format == "mixed" || format == "ISO8601" {
		return dateTest{given: format, started: format != ""}, true
	}
	return dateTest{given: format, format: format, started: true}, isSupported(format)
}

func (d *dateTest) rejects(v *cell.Value) bool {
	text := v.Text
	switch {
	case v.Kind == cell.Missing:
		return false
	case v.Kind == cell.Number && v.Whole && !v.Rough && d.given != "" && d.format != "":
		text = strconv.AppendInt(nil, int64(v.Number), 10)
	case v.Kind != cell.Text:
		d.started = true
		return false
	}
	if d.format != "" && d.fits(text) {
		return false
	}
	if isUndated(text) {
		return false
	}
	if !d.started {
		d.started, d.format, d.example = true, guessFormat(text), cell.Shown(text)
	} else if d.format != "" {
		return true
	}
	return isNoDate(text) || d.given == "ISO8601" && !startsWithYear(text)
}

func (d *dateTest) fits(text []byte) bool {
	if d.known[string(text)] {
		return true
	}
	if !matches(d.format, bytes.TrimSpace(text), date{}) {
		return false
	}
	if d.matched = true; d.known == nil {
		d.known = map[string]bool{}
	}
	if len(d.known) < maxKnown && len(text) <= maxKnownLength {
		d.known[string(text)] = true
	}
	return true
}

// isUndated reports whether text is one of the words that pandas takes in the place of a date.
func isUndated(text []byte) bool {
	return slices.Contains([]string{"", "NaT", "nat", "NAT", "nan", "NaN", "NAN", "now", "today"}, string(text))
}

func (d *dateTest) cause() string {
	if d.given != "" || d.format == "" {
		return ""
	}
	return fmt.Sprintf("pandas takes the format `%s` from the first value, `%s`", d.format, d.example)
}

// guessFormat knows the common formats that pandas infers for certain. Months come before days.
func guessFormat(text []byte) string {
	year := bytes.IndexAny(text, "-/.") == 4
	for _, day := range []string{"%Y-%m-%d", "%Y/%m/%d", "%m/%d/%Y", "%d/%m/%Y", "%m-%d-%Y", "%d-%m-%Y", "%m.%d.%Y", "%d.%m.%Y"} {
		for _, clock := range []string{"", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", "T%H:%M:%S", "T%H:%M:%S.%f"} {
			if (year || clock == "" || clock[0] == ' ') && matches(day+clock, text, date{tidy: true}) {
				return day + clock
			}
		}
	}
	return ""
}

// isNoDate reports whether text is a date in no format at all.
func isNoDate(text []byte) bool {
	if len(text) == len("2000-01-01") && startsWithYear(text) && text[4] == '-' && text[7] == '-' {
		return !matches("%Y-%m-%d", text, date{}) && !matches("%Y-%d-%m", text, date{}) && len(bytes.Trim(text, "0123456789-")) == 0
	}
	if !cell.IsASCII(text) || bytes.ContainsAny(text, "0123456789") || isBlank(text) {
		return false
	}
	lower := bytes.ToLower(text)
	return !slices.ContainsFunc(slices.Concat(months, weekdays), func(name string) bool { return bytes.Contains(lower, []byte(name[:3])) })
}

func startsWithYear(text []byte) bool {
	return countDigits(bytes.TrimPrefix(bytes.TrimSpace(text), []byte("-")), 4) == 4
}

// MayBeDate reports whether text starts as a date can.
func MayBeDate(text string) bool {
	word, _, _ := strings.Cut(strings.ToLower(text), " ")
	word = strings.TrimRight(word, "0123456789-/.,:")
	return word == "" || countDigits([]byte(word), 1) == 1 ||
		slices.ContainsFunc(months, func(name string) bool { return len(word) >= 3 && strings.HasPrefix(name, word) })
}
