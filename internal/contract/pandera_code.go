package contract

import (
	"math"
	"slices"
	"strings"

	"nbcheck/analyses/schema"
)

// isCheckable reports whether the prelude has functions for all parts of an expectation.
func isCheckable(e schema.Expectation) bool {
	isNoFilter := func(c schema.Condition) bool {
		return testCode(c, "values") == "" ||
			!slices.Contains([]schema.Kind{schema.Present, schema.Float, schema.Integer, schema.OneOf, schema.Between}, c.Kind)
	}
	return testCode(e.Condition, "values") != "" && !slices.ContainsFunc(e.Where, isNoFilter)
}

// testCode returns the expression that judges each value of a Series, or "" if there is none.
func testCode(c schema.Condition, column string) string {
	values := column
	for _, step := range c.Steps {
		// Steps keep no dtype.
		if values = stepCode(step, values); values == "" || c.Kind == schema.Textual || c.Kind == schema.Temporal {
			return ""
		}
	}
	function, arguments := testFunction(c.Test)
	if function == "" {
		return ""
	}
	code := pythonCall(function, append([]string{values}, arguments...)...)
	if c.Negated {
		code = "~" + code
	}
	if c.OnlyIfNumeric {
		code = pythonCall("if_numeric", column, code)
	}
	return code
}

func testFunction(t schema.Test) (name string, arguments []string) {
	option := func(given bool, argument string) {
		if given {
			arguments = append(arguments, argument)
		}
	}
	switch t.Kind {
	case schema.Present:
		return "is_present", nil
	case schema.Float:
		return "is_float", nil
	case schema.Integer:
		return "is_integer", nil
	case schema.Date:
		option(t.Format != "", literal(t.Format))
		return "is_date", arguments
	case schema.OneOf:
		name, arguments = "is_one_of", []string{literal(t.Values)}
	case schema.Between:
		name = "is_between"
		option(!math.IsInf(t.Min, -1), "low="+number(t.Min))
		option(!math.IsInf(t.Max, 1), "high="+number(t.Max))
		option(t.Above, "above=True")
		option(t.Below, "below=True")
	case schema.Unique:
		return "is_unique", each(t.With, columnOfRows)
	case schema.Numeric:
		return "is_numeric", nil
	case schema.Textual:
		return "is_textual", nil
	case schema.Temporal:
		return "is_temporal", nil
	}
	option(t.Missing, "missing=False")
	return name, arguments
}

// stepCode returns the expression for a Series after a step, or "" if there is none.
func stepCode(s schema.Step, values string) string {
	old, replacement := firstText(s.Old), firstText(s.New)
	method := func(name string, arguments ...string) string {
		return pythonCall("edit", values, "lambda text: "+pythonCall("text."+name, arguments...))
	}
	switch paired, texts := len(s.Old) == len(s.New), old != "" && replacement != ""; {
	case s.Action == schema.Replace && paired:
		return pythonCall("replace", values, literal(s.Old), literal(s.New))
	case s.Action == schema.Lookup && paired:
		return pythonCall("replace", values, literal(s.Old), literal(s.New), "keep_others=False")
	case s.Action == schema.Substitute && texts:
		return method("replace", old, replacement)
	case s.Action == schema.Rewrite && texts:
		return pythonCall("rewrite", values, old, replacement)
	case s.Action == schema.Strip:
		return method("strip", old)
	case s.Action == schema.StripLeft:
		return method("lstrip", old)
	case s.Action == schema.StripRight:
		return method("rstrip", old)
	case s.Action == schema.Lower:
		return method("lower")
	case s.Action == schema.Upper:
		return method("upper")
	case s.Action == schema.Coerce:
		return pythonCall("coerce", values)
	}
	return ""
}

// firstText returns the literal of the string that a list starts with, or "".
func firstText(values []any) string {
	if len(values) > 0 {
		if text, ok := values[0].(string); ok {
			return literal(text)
		}
	}
	return ""
}

func columnOfRows(name string) string { return "rows[" + literal(name) + "]" }

func pythonCall(function string, arguments ...string) string {
	return function + "(" + strings.Join(arguments, ", ") + ")"
}
