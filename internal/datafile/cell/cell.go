// Package cell holds the values of a table, and reads them from text as pandas, polars and Python do.
package cell

import (
	"bytes"
	"math"
	"strconv"
)

// Kind is a kind of value, or a set of them.
type Kind uint8

// The kinds.
const (
	Missing Kind = 1 << iota
	Number
	Boolean
	Text
	Time
	Unknown // nothing may be concluded from it
)

// Value is one cell of a table.
type Value struct {
	Text   []byte  // as it stands in the file; valid only until the next row is read
	Number float64 // of a Number, and 0 or 1 for a Boolean
	Kind   Kind

	Spelled bool // a Number or Boolean that stays a string unless its whole column converts
	None    bool // a Missing that may be loaded as None, which is not NaN
	Whole   bool // a Number that is written as an integer
	Rough   bool // a Number that libraries round in different ways
}

// Of converts a constant of the notebook: nil, a string, a float64 or a bool.
func Of(constant any) Value {
	switch c := constant.(type) {
	case nil:
		return Value{Kind: Missing}
	case string:
		return Value{Kind: Text, Text: []byte(c)}
	case bool:
		if c {
			return Value{Kind: Boolean, Number: 1, Text: []byte("True")}
		}
		return Value{Kind: Boolean, Text: []byte("False")}
	case float64:
		if math.IsNaN(c) {
			return Value{Kind: Missing}
		}
		return Value{Kind: Number, Number: c, Text: strconv.AppendFloat(nil, c, 'f', -1, 64)}
	}
	return Value{Kind: Unknown}
}

// Near reports whether rounding may decide how v compares with x.
func (v *Value) Near(x float64) bool {
	const float32Precision = 1e-6
	return v.Rough && math.Abs(v.Number-x) <= float32Precision*math.Abs(v.Number)
}

// Shown returns text as a finding shows it: short, and valid UTF-8.
func Shown(text []byte) string {
	const most = 40
	runes := bytes.Runes(text[:min(len(text), 4*most+1)])
	if len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return string(runes)
}
