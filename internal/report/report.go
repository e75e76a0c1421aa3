// Package report writes the results of a run for people and for programs.
package report

import (
	"fmt"
	"strings"

	"nbcheck/analyses"
	"nbcheck/internal/check"
)

// Format renders results. The notes are for standard error.
type Format func(results []*check.Result) (output, notes string)

// Formats holds each format under the name that users call it by.
var Formats = map[string]Format{"text": Text, "json": JSON, "github": GitHub, "gitlab": GitLab, "sarif": SARIF, "html": HTML}

// severities has the worst first.
var severities = []analyses.Severity{analyses.Error, analyses.Warning, analyses.Hint}

// Totals counts files by their status, and findings by their severity.
type Totals struct {
	Files    map[check.Status]int
	Findings map[analyses.Severity]int
	Accepted int
}

// Count adds up results.
func Count(results []*check.Result) Totals {
	totals := Totals{map[check.Status]int{}, map[analyses.Severity]int{}, 0}
	for _, result := range results {
		totals.Files[result.Status]++
		totals.Accepted += result.Accepted
		for _, finding := range result.Findings {
			totals.Findings[finding.Severity]++
		}
	}
	return totals
}

// String returns the summary line.
func (t Totals) String() string {
	if len(t.Files) == 0 {
		return "Found no notebooks or scripts to check."
	}
	var found []string
	for _, severity := range severities {
		if count := t.Findings[severity]; count > 0 {
			found = append(found, plural(count, string(severity)))
		}
	}
	if found == nil {
		found = []string{"no findings"}
	}
	line := fmt.Sprintf("Checked %s: %s.", plural(t.Files[check.Checked], "file"), strings.Join(found, ", "))
	if t.Accepted > 0 {
		line += fmt.Sprintf(" %d more in the baseline.", t.Accepted)
	}
	for _, status := range []check.Status{check.Skipped, check.Failed} {
		if count := t.Files[status]; count > 0 {
			line += fmt.Sprintf(" %s %s.", plural(count, "file"), status)
		}
	}
	return line
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}
