package vnnlib

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"nbcheck/verifiers"
)

// preamble is one line, for a model with two inputs and two outputs.
const preamble = "(declare-const X_0 Real)(declare-const X_1 Real)(declare-const Y_0 Real)(declare-fun Y_1 () Real)" +
	"(assert (and (>= X_0 0) (<= X_0 1) (<= -1 X_1) (>= 1 X_1))) ; a box (\r\n"

const box = "[0 -1] [1 1]: "

func spelled(queries []verifiers.Query) string {
	var text strings.Builder
	for _, query := range queries {
		fmt.Fprint(&text, query.Low, " ", query.High, ": ")
		for _, c := range query.Cases {
			for _, condition := range c {
				for _, term := range condition.Terms {
					fmt.Fprintf(&text, "%+g%c%d", term.Weight, "XY"[term.Of], term.Index)
				}
				fmt.Fprintf(&text, "%+g%s ", condition.Constant, map[bool]string{true: "<0", false: "≤0"}[condition.Strict])
			}
			text.WriteString("| ")
		}
	}
	return strings.TrimSuffix(text.String(), " | ")
}

var meanings = map[string]string{
	"(<= Y_0 Y_1)":                         box + "+1Y0-1Y1+0≤0",
	"(> Y_0 2.5e-1)":                       box + "-1Y0+0.25<0",
	"(>= 3 Y_0)":                           box + "+1Y0-3≤0",
	"(not (<= Y_0 (- 3)))":                 box + "-1Y0-3<0",
	"(not (not (< Y_0 0)))":                box + "+1Y0+0<0",
	"(= Y_0 1)":                            box + "+1Y0-1≤0 -1Y0+1≤0",
	"(not (= Y_0 1))":                      box + "-1Y0+1<0 | +1Y0-1<0",
	"(not (or (< Y_0 1) (>= Y_1 2)))":      box + "-1Y0+1≤0 +1Y1-2<0",
	"(<= (* 4 Y_0) (/ 1 2))":               box + "+1Y0-0.125≤0",
	"(<= (- (* Y_0 2) X_1 1) (/ Y_1 4))":   box + "-1X1+2Y0-0.25Y1-1≤0",
	"(<= (+ Y_0 1e17 0.1) 1e17)":           box + "+1Y0+0.1≤0",
	"(<= (+ Y_0 Y_1) (+ Y_0 1))":           box + "+1Y1-1≤0",
	"(<= (+ X_0 X_1) 1)":                   box + "+1X0+1X1-1≤0",
	"(< X_0 0.5)":                          "[0 -1] [0.5 1]: +1X0-0.5<0",
	"(and (<= (* -2 X_1) 1) (<= Y_0 0))":   "[0 -0.5] [1 1]: +1Y0+0≤0",
	"(or (>= X_0 2) (<= Y_0 0) (< Y_1 0))": box + "+1Y0+0≤0 | +1Y1+0<0",

	"(or (<= Y_0 1) (<= Y_0 2))) (assert (or (<= Y_1 3) (<= Y_1 4))": box +
		"+1Y0-1≤0 +1Y1-3≤0 | +1Y0-1≤0 +1Y1-4≤0 | +1Y0-2≤0 +1Y1-3≤0 | +1Y0-2≤0 +1Y1-4≤0",
	"(or (<= X_0 0.25) (>= X_0 0.75))) (assert (or (<= Y_0 1) (<= Y_1 2))": "[0 -1] [0.25 1]: +1Y0-1≤0 | +1Y1-2≤0 | " +
		"[0.75 -1] [1 1]: +1Y0-1≤0 | +1Y1-2≤0",
	"(or (and (= X_1 0) (<= Y_0 1)) (<= Y_0 2))) (assert (<= Y_1 0)": "[0 0] [1 0]: +1Y0-1≤0 +1Y1+0≤0 | " + box + "+1Y0-2≤0 +1Y1+0≤0",
}

func asserting(formula string) []byte { return []byte(preamble + "(assert " + formula + ")") }

func TestParse(t *testing.T) {
	for formula, want := range meanings {
		if queries, err := Parse(asserting(formula), 2, 2); err != nil || spelled(queries) != want {
			t.Errorf("%s:\n got %s, %v\nwant %s", formula, spelled(queries), err, want)
		}
	}
}

func TestRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"(assert (<= Y_0 1)":                   "line 2: this ( is never closed",
		"\r\r)":                                "line 4: this ) closes nothing",
		"(assert (<= Y_2 1))":                  `"Y_2" is neither a number nor a declared variable`,
		"(assert (<= Y_0 nan))":                "neither a number",
		"(assert (<= Y_0 0x1p2))":              "neither a number",
		"(assert (<= Y_0 1,5))":                "neither a number",
		"(assert (<= Y_0 1e999999999))":        "too large",
		"(assert (<= Y_0 1e-999999999))":       "too small",
		"(assert (<= Y_0 (* 1e300 1e300)))":    "too large",
		"(assert (<= (* Y_0 Y_1) 1))":          "only linear",
		"(assert (<= (/ Y_0 0) 1))":            "no division by zero",
		"(assert (<= 0 Y_0 1))":                "a comparison of two terms",
		"(assert (>= X_0 2))":                  "no input lies within its bounds",
		"(declare-const Y_2 Real)":             "the model has no Y_2: its last output is Y_1",
		"(declare-const Y_0 Int)":              "must be Real",
		"(vnnlib-version <2.0>)":               "VNN-LIB 2",
		strings.Repeat("(", 300):               "nested deeper",
		"(" + strings.Repeat("a ", maxTerms+1): "limit of 2097152 terms",

		strings.Repeat("(assert (or (< Y_0 0) (< Y_1 0)))", 20):     "more than the limit",
		"(assert (< Y_0 (* " + strings.Repeat("1e300 ", 99) + ")))": "too long",
	} {
		if _, err := Parse([]byte(preamble+text), 2, 2); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %s", text, err, want)
		}
	}
	if _, err := Parse([]byte(preamble), 3, 2); err == nil || !strings.Contains(err.Error(), "X_2 needs both") {
		t.Errorf("an input without bounds: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for formula := range meanings {
		f.Add(asserting(formula))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		queries, err := Parse(text, 2, 2)
		if (err == nil) == (len(queries) == 0) {
			t.Fatalf("%d queries, and %v", len(queries), err)
		}
		for _, query := range queries {
			sound := len(query.Cases) > 0 && query.Contains(query.Low)
			numbers := slices.Concat(query.Low, query.High)
			for _, condition := range slices.Concat(query.Cases...) {
				numbers = append(numbers, condition.Constant)
				for _, term := range condition.Terms {
					numbers, sound = append(numbers, term.Weight), sound && term.Weight != 0 && 0 <= term.Index && term.Index < 2
				}
			}
			if !sound || slices.ContainsFunc(numbers, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
				t.Fatal(spelled(queries))
			}
		}
	})
}
