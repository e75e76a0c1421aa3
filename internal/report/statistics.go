package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"nbcheck/analyses"
	"nbcheck/internal/check"
)

// tally is the JSON format of one rule's statistics.
type tally struct {
	Rule     string `json:"rule"`
	Findings int    `json:"findings"`
	Files    int    `json:"files"`

	summary  string
	lastFile *check.Result
}

// tallies returns those of the rules that have findings, the most first.
func tallies(results []*check.Result) []*tally {
	all, byRule := []*tally{}, map[*analyses.Rule]*tally{}
	for _, result := range results {
		for _, finding := range result.Findings {
			t := byRule[finding.Rule]
			if t == nil {
				t = &tally{Rule: finding.Rule.Name, summary: finding.Rule.Summary}
				all, byRule[finding.Rule] = append(all, t), t
			}
			if t.Findings++; t.lastFile != result {
				t.Files, t.lastFile = t.Files+1, result
			}
		}
	}
	slices.SortFunc(all, func(a, b *tally) int { return cmp.Or(b.Findings-a.Findings, cmp.Compare(a.Rule, b.Rule)) })
	return all
}

// StatisticsText shows a table of the rules in the place of their findings.
func StatisticsText(results []*check.Result) (output, notes string) {
	page, rows := new(strings.Builder), [][]string{{"Findings", "Files", "Rule", ""}}
	for _, t := range tallies(results) {
		rows = append(rows, []string{fmt.Sprintf("%8d", t.Findings), fmt.Sprintf("%5d", t.Files), t.Rule, t.summary})
	}
	if len(rows) > 1 {
		writeTable(page, rows)
	}
	return fmt.Sprintln(page.String() + Count(results).String()), uncheckedFiles(results)
}

// StatisticsJSON writes the same as one object.
func StatisticsJSON(results []*check.Result) (output, notes string) {
	return encode(struct {
		Statistics []*tally `json:"statistics"`
	}{tallies(results)}), uncheckedFiles(results)
}
