// Package contract exports what a notebook expects of its input files, for pandera and for Frictionless.
//
// An expectation is a necessary condition, so a contract errs on the side of accepting: what a format cannot express
// exactly is weakened or left out, and said in words.
package contract

import (
	"maps"
	"slices"
	"strings"

	"nbcheck/analyses/schema"
)

// FormatVersion is written into each export, and rises when their layout changes.
const FormatVersion = 1

// Contract is what one notebook expects of one input file. The file may have further columns.
type Contract struct {
	Notebook string
	Source   *schema.Source
	Columns  []Column
}

// Column is a column of the table that the notebook loads.
type Column struct {
	Name         string
	Index        bool // it becomes the index
	Required     bool // the code names it
	Expectations []schema.Expectation
}

// call spells out how the file is read. It is for people, and is never run.
func (c Contract) call() string {
	arguments := []string{"..."}
	if c.Source.Path != "" {
		arguments[0] = literal(c.Source.Path)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Source.Options)) {
		if name == "**" {
			arguments = append(arguments, "**...")
		} else {
			arguments = append(arguments, name+"="+literal(c.Source.Options[name]))
		}
	}
	library := "pandas."
	if c.Source.Polars {
		library = "polars."
	}
	return library + c.Source.Reader + "(" + strings.Join(arguments, ", ") + ")"
}

// carriesOver reports whether an expectation can be judged by the rules of pandas. Those of polars differ for dates,
// and in that NaN is not missing.
func (c Contract) carriesOver(e schema.Expectation) bool {
	return !c.Source.Polars || len(e.Steps)+len(e.Where) == 0 && !forbidsMissing(e.Test) && e.Kind != schema.Date && e.Kind != schema.Temporal
}

func forbidsMissing(t schema.Test) bool {
	return t.Kind == schema.Present || t.Kind == schema.Integer || t.Missing && (t.Kind == schema.OneOf || t.Kind == schema.Between)
}

func bindsAllRows(e schema.Expectation) bool { return len(e.Where) == 0 && e.From == 0 && e.To == 0 }

// isPlain reports whether an expectation binds each value just as it is loaded.
func isPlain(e schema.Expectation) bool {
	return bindsAllRows(e) && len(e.Steps) == 0 && !e.OnlyIfNumeric
}

// remarks puts a column's expectations into words, and tells those that an export checks in full from the others.
type remarks struct{ checked, unchecked []string }

func (r *remarks) add(e schema.Expectation, checked bool) {
	if checked {
		r.checked = append(r.checked, Describe(e))
	} else {
		r.unchecked = append(r.unchecked, Describe(e))
	}
}

func (r remarks) String() string {
	return strings.TrimSpace(sentence("Checked", r.checked) + sentence("Expected, but not checked in full", r.unchecked))
}

func sentence(title string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return title + ": " + strings.Join(items, "; ") + ". "
}
