package cell

import (
	"bytes"
	"maps"
	"slices"
)

// Markers are the strings that pandas takes for a missing value unless it is told otherwise.
var Markers = []string{
	"", "#N/A", "#N/A N/A", "#NA", "-1.#IND", "-1.#QNAN", "-NaN", "-nan", "1.#IND", "1.#QNAN", "<NA>",
	"N/A", "NA", "NULL", "NaN", "None", "n/a", "nan", "null",
}

// Notation is how a column writes its values.
type Notation struct {
	Decimal, Thousands byte // Thousands is 0 if there is none
	True, False        []string
	Polars             bool

	markers        map[string]bool
	markerStarts   [256]bool // spares most values the look-up
	missingNumbers []float64
}

// Plain is the notation of to_numeric.
var Plain = Notation{Decimal: '.'}

// WithMarkers returns a copy of n in which these strings are missing values too.
func (n Notation) WithMarkers(markers ...string) *Notation {
	known := map[string]bool{}
	maps.Copy(known, n.markers)
	n.markers, n.missingNumbers = known, slices.Clip(n.missingNumbers)
	for _, marker := range markers {
		known[marker] = true
		if marker != "" {
			n.markerStarts[marker[0]] = true
		}
		if v := (Value{Text: []byte(marker)}); !n.Polars && Plain.ReadNumber(&v) {
			n.missingNumbers = append(n.missingNumbers, v.Number)
		}
	}
	return &n
}

// Read sets v to what the text stands for. Nil is a field with nothing in it, not even quotes.
func (n *Notation) Read(v *Value, text []byte) {
	*v = Value{Text: text, Kind: Text}
	switch {
	case len(text) == 0:
		if n.Polars && text != nil {
			v.Kind = Unknown // a string among strings, and missing among numbers
		} else if n.Polars || n.markers[""] {
			v.Kind = Missing
		}
	case text[0] <= '9' && n.readShort(v) || mayStartNumber(text[0]) && n.ReadNumber(v):
		v.Spelled = true
		if n.Polars || n.missingNumbers != nil {
			n.doubtNumber(v)
		}
	case n.isMarker(text):
		v.Kind = Missing
	default:
		n.readWord(v)
	}
}

// Marks reports whether a number stands for a missing value.
func (n *Notation) Marks(number float64) bool { return slices.Contains(n.missingNumbers, number) }

func (n *Notation) isMarker(text []byte) bool {
	return n.markerStarts[text[0]] && n.markers[string(text)]
}

func (n *Notation) doubtNumber(v *Value) {
	first, last := v.Text[0], v.Text[len(v.Text)-1]
	switch {
	case n.isMarker(v.Text):
		*v = Value{Text: v.Text, Kind: Missing}
	case n.Marks(v.Number): // -1.0 is missing for a marker of -1, but only among floats
		v.Kind = Unknown
	case n.Polars && (first == '+' || isSpace(first) || !isDigit(last) || hasBarePoint(v.Text, n.Decimal)):
		v.Kind = Unknown // these differ between its versions
	}
}

func hasBarePoint(text []byte, point byte) bool {
	i := bytes.IndexByte(text, point)
	return i >= 0 && !isDigit(text[i+1])
}

func (n *Notation) readWord(v *Value) {
	is := func(word string, others []string) bool {
		return equalFold(v.Text, word) || others != nil && slices.Contains(others, string(v.Text))
	}
	switch {
	case is("true", n.True):
		v.Kind, v.Number, v.Spelled = Boolean, 1, true
	case is("false", n.False):
		v.Kind, v.Spelled = Boolean, true
	case n.Polars && equalFold(bytes.TrimLeft(v.Text, "+- "), "nan"):
		v.Kind = Unknown
	}
}

func equalFold(text []byte, word string) bool {
	return len(text) == len(word) && bytes.EqualFold(text, []byte(word))
}
