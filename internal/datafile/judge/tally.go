package judge

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/cell"
)

// Shown is how many offending rows a violation has at most.
const Shown = 3

// tally counts offending rows.
type tally struct {
	count      int
	first      []schema.Row
	kinds      cell.Kind
	amongDates bool // other values are dates
	cause      string
	repairs    repairs
}

// add counts a row. The notation is nil if no other one would repair it.
func (t *tally) add(line int, v *cell.Value, notation *cell.Notation) {
	if t.count++; t.count <= Shown {
		row := schema.Row{Line: line}
		if v.Kind != cell.Missing {
			row.Value = cell.Shown(v.Text)
		}
		t.first = append(t.first, row)
	}
	t.kinds |= v.Kind
	if notation == nil || v.Kind != cell.Text {
		t.repairs.ruledOut = everyRepair
	} else if t.repairs.ruledOut != everyRepair {
		t.repairs.try(v.Text)
	}
}

func (t *tally) violation(c *column) *schema.Violation {
	if c.seen&cell.Number == 0 && !t.amongDates {
		t.repairs.ruledOut |= byMarkers // it is a column of words
	}
	return &schema.Violation{Count: t.count, First: t.first, Cause: t.cause, Help: t.repairs.help(c)}
}

// repairs tracks which arguments would make every offending value a number, or missing.
type repairs struct {
	ruledOut uint8
	markers  []string
}

const (
	byDecimal = 1 << iota
	byThousands
	byBoth
	byMarkers
	everyRepair = 1<<iota - 1
)

func (r *repairs) try(text []byte) {
	for i, marks := range [...][2]byte{{',', 0}, {'.', ','}, {',', '.'}} {
		if r.ruledOut&(1<<i) == 0 && !isGrouped(text, marks[0], marks[1]) {
			r.ruledOut |= 1 << i
		}
	}
	const mostMarkers, longestMarker = 3, 20
	switch {
	case r.ruledOut&byMarkers != 0 || slices.Contains(r.markers, string(text)):
	case len(r.markers) == mostMarkers || len(text) > longestMarker || bytes.ContainsFunc(text, unicode.IsDigit):
		r.ruledOut |= byMarkers
	default:
		r.markers = append(r.markers, string(text))
	}
}

// isGrouped reports whether text is a number with these marks, whose thousands come in threes.
func isGrouped(text []byte, decimal, thousands byte) bool {
	notation := cell.Notation{Decimal: decimal, Thousands: thousands}
	if !notation.ReadNumber(&cell.Value{Text: text}) {
		return false
	}
	whole, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte{decimal})
	for i, c := range whole {
		if c == thousands && (len(whole)-i)%4 != 0 {
			return false
		}
	}
	return true
}

func (r *repairs) help(c *column) string {
	works := func(repair uint8) bool { return r.ruledOut&repair == 0 }
	polars := c.Notation != nil && c.Notation.Polars
	switch {
	case polars && works(byDecimal) && !works(byThousands):
		return "pass `decimal_comma=True`"
	case polars && !works(byMarkers):
	case works(byDecimal) && works(byThousands):
		return "pass `thousands=\",\"` or `decimal=\",\"`, whichever the comma means"
	case works(byDecimal):
		return "pass `decimal=\",\"`"
	case works(byThousands):
		return "pass `thousands=\",\"`"
	case works(byBoth):
		return "pass `decimal=\",\", thousands=\".\"`"
	case works(byMarkers) && len(r.markers) > 0:
		quoted := make([]string, len(r.markers))
		for i, marker := range r.markers {
			quoted[i] = strconv.Quote(marker)
		}
		option := "na_values"
		if polars {
			option = "null_values"
		}
		return fmt.Sprintf("pass `%s=[%s]`", option, strings.Join(quoted, ", "))
	}
	return ""
}
