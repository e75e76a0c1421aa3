package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/internal/check"
	"nbcheck/internal/checkout"
)

// Git hosts show only findings, so a file that was not checked is reported to them under one of these rules.
var (
	fileFailed  = &analyses.Rule{Name: "file-not-checked", Severity: analyses.Error, Summary: "The file could not be checked."}
	fileSkipped = &analyses.Rule{Name: "file-skipped", Severity: analyses.Hint, Summary: "The file holds no Python to check."}
)

// problem is a finding, or a file that was not checked, as a Git host is told of it.
type problem struct {
	check.Finding
	file *check.Result
	path string // from the repository's root
}

// problemsOf keeps the order of the results.
func problemsOf(results []*check.Result) (problems []problem) {
	for _, result := range results {
		if result.Status == check.Checked && len(result.Findings) == 0 {
			continue
		}
		path := checkout.Path(result.Path)
		if result.Status != check.Checked {
			rule := fileFailed
			if result.Status == check.Skipped {
				rule = fileSkipped
			}
			problems = append(problems, problem{check.Finding{Rule: rule, Severity: rule.Severity, Message: result.Reason}, result, path})
		}
		for _, finding := range result.Findings {
			problems = append(problems, problem{finding, result, path})
		}
	}
	return problems
}

func (p problem) isWholeFile() bool { return p.Rule == fileFailed || p.Rule == fileSkipped }

// id is unique in the repository, and as stable as the finding's fingerprint.
func (p problem) id() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %s %s", p.path, p.Rule.Name, p.Fingerprint))
	return fmt.Sprintf("%x", sum[:16])
}

// placedMessage names the cell, which the line of a notebook's file does not tell.
func (p problem) placedMessage() string {
	if p.isWholeFile() || p.file.Script {
		return p.Message
	}
	return cellAndLine(p.Start) + ": " + p.Message
}

// worstFirst sorts by level, and then by harm.
func worstFirst(problems []problem) []problem {
	return slices.SortedStableFunc(slices.Values(problems), func(a, b problem) int {
		return cmp.Or(slices.Index(severities, a.Severity)-slices.Index(severities, b.Severity), harm(b.Rule)-harm(a.Rule))
	})
}

// harm puts first what hides other findings, then what makes a result wrong unseen, and last what is only waste.
func harm(rule *analyses.Rule) int {
	switch {
	case rule == fileFailed:
		return 4
	case rule.Family == "syntax":
		return 3
	case rule.Family == "leak":
		return 2
	case rule == fileSkipped, rule.Family == "unused":
		return 0
	}
	return 1
}

// rulesOf returns the rules in the order in which they first appear.
func rulesOf(problems []problem) (rules []*analyses.Rule) {
	for _, p := range problems {
		if !slices.Contains(rules, p.Rule) {
			rules = append(rules, p.Rule)
		}
	}
	return rules
}
