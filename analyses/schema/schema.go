// Package schema is the vocabulary for tables: which columns one has, and what code expects of their values.
//
// Not modelled: columns whose names are not strings, columns with several levels, and two columns of one name.
// Unless a table is known to be Nested, a name is taken to pick one column.
package schema

import (
	"slices"
	"strings"
)

//go:generate go tool stringer -type=Type -linecomment -output=names.go

// Type is the kind of value in a column. It is coarse, so that it holds in every version of pandas.
type Type uint8

// The types. A column of Python objects is Text only if all that are not missing are strings.
const (
	Unknown  Type = iota // unknown
	Number               // number
	Boolean              // boolean
	Text                 // text
	Time                 // time
	Category             // category
)

// Column is a named column of a table.
type Column struct {
	Name  string
	Type  Type
	Maybe bool // it is there on some paths only
}

// TypeOf returns the type that a dtype of pandas, NumPy or polars stands for, by its name.
func TypeOf(dtype string) Type {
	has := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(strings.ToLower(dtype), p) })
	}
	switch {
	case has("interval"):
	case has("int", "uint", "float", "double") || slices.Contains([]string{"i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f32", "f64"}, dtype):
		return Number
	case has("bool"):
		return Boolean
	case has("str", "utf8") && !has("struct"):
		return Text
	case has("date"):
		return Time
	case has("cat"):
		return Category
	}
	return Unknown
}
