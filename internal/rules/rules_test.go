package rules

import (
	"flag"
	"os"
	"strings"
	"testing"

	"nbcheck/analyses"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/rules.md"
	if *update {
		if err := os.WriteFile(path, []byte(Reference()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || string(page) != Reference() {
		t.Error("docs/rules.md is out of date; run: go test ./internal/rules -update")
	}
}

func TestRulesAreDocumented(t *testing.T) {
	seen := map[string]bool{}
	for _, rule := range All() {
		if seen[rule.Name] || rule.Family == "" || rule.Severity == "" || rule.Summary == "" || rule.Doc == "" {
			t.Errorf("%q is defined twice, or lacks a field", rule.Name)
		}
		seen[rule.Name] = true
	}
}

// useToyRules keeps a test apart from which rules exist.
func useToyRules(t *testing.T) {
	actual := Analyses
	t.Cleanup(func() { Analyses = actual })
	Analyses = []*analyses.Analysis{{Rules: []*analyses.Rule{
		{Name: "toy-first", Family: "toy", Severity: analyses.Warning},
		{Name: "toy-second", Family: "toy", Severity: analyses.Error},
		{Name: "toy-hint", Family: "toy", Severity: analyses.Hint},
	}}}
}

func TestSelect(t *testing.T) {
	useToyRules(t)
	for _, test := range []struct{ selected, ignored, want string }{
		{"", "", "syntax-error toy-first toy-second unused-suppression"},
		{"toy", "", "toy-first toy-second"},
		{"toy toy-hint", "toy-first", "toy-second toy-hint"},
		{"", "toy", "syntax-error unused-suppression"},
		{"toy-hint", "toy-hint", ""},
	} {
		selection, err := Select(strings.Fields(test.selected), strings.Fields(test.ignored))
		var got []string
		for _, rule := range All() {
			if selection[rule] {
				got = append(got, rule.Name)
			}
		}
		if err != nil || strings.Join(got, " ") != test.want {
			t.Errorf("%+v: got %v, %v", test, got, err)
		}
	}
}

func TestNearest(t *testing.T) {
	useToyRules(t)
	for typed, want := range map[string]string{"toys": "toy", "TOY_FIRST": "toy-first", "second": "toy-second", "E501": "", "": ""} {
		if got := nearest(typed); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
