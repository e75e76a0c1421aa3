package rules

import (
	"fmt"
	"strings"

	"nbcheck/analyses"
)

// Explain returns a rule's documentation in Markdown.
func Explain(rule *analyses.Rule) string {
	level := fmt.Sprintf("Family `%s`, level %s.", rule.Family, rule.Severity)
	if rule.Severity == analyses.Hint {
		level += " Off unless `--select` names it."
	}
	bad := "Bad:"
	if rule.File != "" {
		bad = fmt.Sprintf("Given `%s`:\n\n```\n%s\n```\n\nBad:", rule.File, rule.Data)
	}
	return strings.Join([]string{
		"## " + rule.Name,
		strings.TrimSuffix(rule.Summary, ".") + ". " + level,
		strings.TrimSpace(rule.Doc),
		bad, fenced(rule.Bad),
		"Good:", fenced(rule.Good),
	}, "\n\n") + "\n"
}

func fenced(code string) string { return "```python\n" + strings.Trim(code, "\n") + "\n```" }

// Reference returns the text of docs/rules.md.
func Reference() string {
	var page strings.Builder
	page.WriteString(`<!-- Generated from the rules by "go test ./internal/rules -update". Do not edit. -->

# Rules

An *error* is certain on the path shown, and a *warning* is near-certain. A *hint* is off by default and
never fails a run. [Usage](usage.md) says how to select and suppress rules.

| Rule | Level | Reports |
| --- | --- | --- |
`)
	for _, rule := range All() {
		fmt.Fprintf(&page, "| [`%s`](#%[1]s) | %s | %s |\n", rule.Name, rule.Severity, rule.Summary)
	}
	for _, rule := range All() {
		page.WriteString("\n" + Explain(rule))
	}
	return page.String()
}
