// Package rules lists every analysis and rule, selects among the rules and renders their documentation.
package rules

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"

	"nbcheck/analyses"
	"nbcheck/analyses/expectations"
	"nbcheck/analyses/leakage"
	"nbcheck/analyses/misuse"
	"nbcheck/analyses/order"
	"nbcheck/analyses/usage"
)

// Analyses are run on every notebook, in this order.
var Analyses = []*analyses.Analysis{leakage.Analysis, usage.Analysis, expectations.Analysis, order.Analysis, misuse.Analysis}

// SyntaxError is reported by no analysis, since it comes before them.
var SyntaxError = &analyses.Rule{
	Name:     "syntax-error",
	Family:   "syntax",
	Severity: analyses.Error,
	Summary:  "A cell is not valid Python.",
	Doc: `Reports the first token of a cell at which IPython would reject it. Run All stops at such a cell, and
its stored output, if it has one, comes from other code than it now shows.

The cell is left out of the analysis, and the other cells are still checked. Magics, shell commands,
Python 2's statements and cells in another language are not reported.`,
	Bad: `import pandas as pd

df = pd.read_csv("churn.csv"
df.head()
`,
	Good: `import pandas as pd

df = pd.read_csv("churn.csv")
df.head()
`,
}

// UnusedSuppression is known only once all other findings are.
var UnusedSuppression = &analyses.Rule{
	Name:     "unused-suppression",
	Family:   "suppression",
	Severity: analyses.Warning,
	Summary:  "A comment or a tag suppresses nothing.",
	Doc: `The finding that it was for is gone, or the rule's name is misspelt. If it stays, it can hide a new fault.

Not reported where the finding may still come up in another run: if its rule is not selected, if a cell has a syntax
error, or if the rule needs a data file that is absent or outputs that are cleared.`,
	Bad: `rate = 0.3
print(rate)  # nbcheck: ignore[syntax-error]`,
	Good: `rate = 0.3
print(rate)`,
}

// All returns every rule, in the order of the reference.
func All() []*analyses.Rule {
	all := []*analyses.Rule{SyntaxError}
	for _, analysis := range Analyses {
		all = append(all, analysis.Rules...)
	}
	return append(all, UnusedSuppression)
}

// ByName returns the rule of that name, or nil.
func ByName(name string) *analyses.Rule { return byName()[name] }

var byName = sync.OnceValue(func() map[string]*analyses.Rule {
	index := map[string]*analyses.Rule{}
	for _, rule := range All() {
		index[rule.Name] = rule
	}
	return index
})

// Named returns the rule of that name, or all rules of the family of that name.
func Named(name string) ([]*analyses.Rule, error) {
	named := slices.DeleteFunc(All(), func(rule *analyses.Rule) bool { return !Covers(name, rule) })
	if len(named) > 0 {
		return named, nil
	}
	if near := nearest(name); near != "" {
		return nil, fmt.Errorf("no rule or family is called %q; did you mean %q?", name, near)
	}
	return nil, fmt.Errorf("no rule or family is called %q; `nbcheck explain` lists them", name)
}

// Covers reports whether name is that of the rule or of its family.
func Covers(name string, rule *analyses.Rule) bool { return name == rule.Name || name == rule.Family }

// nearest returns the rule or family that was probably meant, or "". A rule's family may have been left out.
func nearest(name string) string {
	var known []string
	for _, rule := range All() {
		if strings.EqualFold(rule.Family+"-"+name, rule.Name) {
			return rule.Name
		}
		known = append(known, rule.Family, rule.Name)
	}
	return Nearest(name, known)
}

// Nearest returns the known name that was probably meant, or "".
func Nearest(name string, known []string) (near string) {
	best := len(name)/2 + 1
	for _, candidate := range known {
		if distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate)); distance < best {
			best, near = distance, candidate
		}
	}
	return near
}
