package contract

import (
	"math"

	"nbcheck/analyses/schema"
)

// example is an expectation of the column x, in words and as files.
type example struct {
	words   string
	expects []schema.Expectation
	options map[string]any
	good    []string // the rows under the header "x,y", between spaces
	bad     string   // rows that pandera rejects
	weaker  bool     // Frictionless accepts those
}

func of(t schema.Test, steps ...schema.Step) schema.Expectation {
	return schema.Expectation{Condition: schema.Condition{Column: "x", Test: t, Steps: steps}}
}

func kind(k schema.Kind, steps ...schema.Step) schema.Expectation {
	return of(schema.Test{Kind: k}, steps...)
}

func oneOf(values ...any) schema.Test { return schema.Test{Kind: schema.OneOf, Values: values} }

func between(low, high float64) schema.Test {
	return schema.Test{Kind: schema.Between, Min: low, Max: high}
}

func date(format string) schema.Expectation {
	return of(schema.Test{Kind: schema.Date, Format: format})
}

func step(action schema.Action, pair ...any) schema.Step {
	return schema.Step{Action: action, Old: pair[:min(1, len(pair))], New: pair[min(1, len(pair)):]}
}

func whereY(e schema.Expectation, t schema.Test) schema.Expectation {
	e.Where = []schema.Condition{{Column: "y", Test: t}}
	return e
}

func all(list ...schema.Expectation) []schema.Expectation { return list }

func files(rows ...string) []string { return rows }

type options = map[string]any

var (
	present = kind(schema.Present)
	float   = kind(schema.Float)
	numeric = kind(schema.Numeric)
)

var examples = []example{
	{"no missing value", all(present), nil, files("a,1 b,", ""), "a,1 NA,2", false},
	{"no missing value", all(present), options{"keep_default_na": false, "na_values": "?"}, files("NA,1 ,2"), "?,1", false},
	{"no missing value", all(present), options{"na_filter": false}, files("NA,1 ,2"), "", false},
	{"no missing value", all(present), options{"index_col": "x"}, files("a,1 a,2"), "a,1 a,1 ,2", false},
	{"no missing value", all(present), options{"nrows": 1.0}, files("a,1 ,2"), ",1", true},
	{"a number", all(float), nil, files("1.5,1 ,2 1e3,3 -inf,4 n/a,5", "True,1 False,2", "1_0,1"), "1,1 one,2", false},
	{"a number", all(float), options{"na_values": map[any]any{"x": []any{"?"}}}, files("1,1 ?,2"), "-,1", false},
	{"a number", all(float), options{"decimal": ","}, files(`"1,5",1`, "1.5,1"), "one,1", true},
	{"a number; no missing value", all(float, present), nil, files("1,1", "True,1"), "1,1 ,2", false},
	{"convertible to an integer", all(kind(schema.Integer)), nil, files("1,1 2.5,2"), "1,1 NA,2", false},
	{"loaded as numbers", all(numeric), options{"decimal": ",", "thousands": "."}, files(`"1.000,5",1 ,2`), "1,1 a,2", false},
	{"loaded as numbers", all(numeric), options{"dtype": map[any]any{"y": schema.TypeName("str")}}, files("1,1"), "a,2", false},
	{"loaded as text", all(kind(schema.Textual)), nil, files("a,1 2,2"), "1,1", true},
	{"loaded as dates", all(kind(schema.Temporal)), options{"parse_dates": []any{"x"}}, files("2020-01-02,1 ,2"), "soon,1", true},
	{"a date like %Y-%m-%d", all(date("%Y-%m-%d")), nil, files("2020-01-02,1 2020-1-2,2 ,3 NaT,4 today,5"), "2020-02-30,1", false},
	{"a date like %Y%m%d", all(date("%Y%m%d")), nil, files("20200102,1 ,2"), "20201340,1", true},
	{"a date, written like the first", all(date("")), nil, files("01/02/2020,1 12/31/2020,2"), "01/02/2020,1 2020-01-02,2", true},
	{"a date", all(date("mixed")), nil, files("01/02/2020,1 2020-01-02,2"), "soon,1", true},
	{"an ISO 8601 date", all(date("ISO8601")), nil, files("2020-01-02,1 2020-01-02T03:04Z,2"), "01/02/2020,1", true},
	{`one of "A", "B", "C"`, all(of(oneOf("A", "B", "C"))), nil, files("A,1 ,2"), "a,1", false},
	{"one of 1, 2, 3, 4 and 2 more", all(of(oneOf(1.0, 2.0, 3.0, 4.0, 5.0, 0.1))), nil, files("1.0,1 0.10,2", "True,1"), "7,1", false},
	{"one of True, False", all(of(oneOf(true, false))), nil, files("True,1 ,2", "1,1 0,2"), "yes,1", false},
	{`one of "A", 1`, all(of(oneOf("A", 1.0))), nil, files("A,1", "1.0,1"), "B,1", true},
	{`equal to "A", never missing`, all(of(schema.Test{Kind: schema.OneOf, Values: []any{"A"}, Missing: true})), nil, files("A,1"), ",1", false},
	{"from 0 to 120", all(of(between(0, 120))), nil, files("0,1 120,2", "old,1"), "121,1", true},
	{"from 0 to 120; a number", all(of(between(0, 120)), float), nil, files("0,1 120.0,2 ,3"), "-1,1", false},
	{"at least 0; a number", all(of(between(0, math.Inf(1))), float), options{"na_values": -9.0}, files("-9.00,1 1,2"), "-1,1", true},
	{"above 0 and at most 1; a number", all(of(schema.Test{Kind: schema.Between, Max: 1, Above: true}), float), nil, files("1,1"), "0,1", true},
	{"unique", all(kind(schema.Unique)), nil, files("a,1 b,1 ,2 ,3"), "a,1 a,2", false},
	{"unique", all(kind(schema.Unique)), options{"index_col": []any{"x", "y"}}, files("a,1 b,1"), "a,1 a,1", false},
	{"unique together with y", all(of(schema.Test{Kind: schema.Unique, With: []string{"y"}})), nil, files("a,1 a,2"), "a,1 a,1", true},
	{"no missing value, if loaded as numbers", all(of(schema.Test{Kind: schema.Present, OnlyIfNumeric: true})), nil, files("a,1 ,2"), "1,1 ,2", true},
	{"no missing value, where y is present", all(whereY(present, present.Test)), nil, files("a,1 NA,"), "a, ,2", true},
	{"a number, where y is not from 0 to 1", all(whereY(float, schema.Test{Kind: schema.Between, Max: 1, Negated: true})), nil, files("a,1 2,2", "a,b"), "a,2", true},
	{"a number, in rows 2 to 2", all(schema.Expectation{Condition: float.Condition, From: 1, To: 2}), nil, files("a,1 2,2 c,3"), "1,1 b,2", true},
	{`a number, once "$" is removed`, all(kind(schema.Float, step(schema.Substitute, "$", ""))), nil, files("$1,1 ,2", "1,1"), "€1,1", true},
	{`a number, once the pattern "\\D+$" is removed`, all(kind(schema.Float, step(schema.Rewrite, `\D+$`, ""))), nil, files("1kg,1"), "kg1,1", true},
	{`a number, once "<" is stripped on the left and "%" is stripped on the right`,
		all(kind(schema.Float, step(schema.StripLeft, "<"), step(schema.StripRight, "%"))), nil, files("<1%,1"), "%1<,1", true},
	{`equal to "a", once white space is stripped and it is in lower case`,
		all(of(oneOf("a"), step(schema.Strip), step(schema.Lower))), nil, files("A\t,1"), "B,1", true},
	{`equal to "A", once it is in upper case`, all(of(oneOf("A"), step(schema.Upper))), nil, files("a,1"), "b,1", true},
	{"convertible to an integer, once a missing value is replaced by 0", all(kind(schema.Integer, step(schema.Replace, nil, 0.0))), nil, files("1,1 ,2"), "a,1", true},
	{`no missing value, once it is mapped from "A"`, all(kind(schema.Present, step(schema.Lookup, "A", 1.0))), nil, files("A,1"), "B,1", true},
	{"no missing value, once all but numbers count as missing", all(kind(schema.Present, step(schema.Coerce))), nil, files("1,1"), "1,1 a,2", true},
}

// awkward would end a string or a comment, or start code, if it were written as it is.
const awkward = "a\"b'''c\\d\n# \"\"\"{e}\x1b\u2028\u202e😀\\"

var awkwardContract = Contract{
	Notebook: awkward,
	Source:   &schema.Source{Path: "1 " + awkward, Reader: "read_csv", Options: options{"na_values": awkward + "?"}},
	Columns: []Column{{Name: awkward, Required: true, Expectations: all(
		of(oneOf(awkward)),
		schema.Expectation{Condition: present.Condition, Where: []schema.Condition{{Column: awkward, Test: oneOf(awkward)}}},
	)}},
}
