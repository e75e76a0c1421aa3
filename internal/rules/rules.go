// Package rules lists every analysis and rule, selects among the rules and renders their documentation.
package rules

import (
	"fmt"
	"slices"
	"strings"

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

// SyntaxError is the one rule that no analysis reports, since it comes before them.
var SyntaxError = &analyses.Rule{
	Name:     "syntax-error",
	Family:   "syntax",
	Severity: analyses.Error,
	Summary:  "A cell is not valid Python",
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

// All returns every rule, in the order of the reference.
func All() []*analyses.Rule {
	all := []*analyses.Rule{SyntaxError}
	for _, analysis := range Analyses {
		all = append(all, analysis.Rules...)
	}
	return all
}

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

// nearest returns the name that was probably meant, or "".
func nearest(name string) (near string) {
	name = strings.ToLower(name)
	best := len(name)/2 + 1
	for _, rule := range All() {
		for _, known := range []string{rule.Family, rule.Name} {
			distance := min(
				levenshtein.ComputeDistance(name, known),
				levenshtein.ComputeDistance(rule.Family+"-"+name, known),
			)
			if distance < best {
				best, near = distance, known
			}
		}
	}
	return near
}
