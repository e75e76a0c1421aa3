package report

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"nbcheck/analyses"
	"nbcheck/internal/check"
	"nbcheck/notebooks"
)

// Text shows each finding with its source. The color package colours it only for a terminal.
func Text(results []*check.Result) (output, notes string) {
	var page strings.Builder
	for _, result := range results {
		for _, finding := range result.Findings {
			writeFinding(&page, result, finding)
		}
	}
	fmt.Fprintln(&page, Count(results))
	return page.String(), uncheckedFiles(results)
}

func uncheckedFiles(results []*check.Result) string {
	var lines strings.Builder
	for _, result := range results {
		if result.Status != check.Checked {
			fmt.Fprintf(&lines, "%s: %s\n", result.Status, Printable(result.Path+": "+result.Reason))
		}
	}
	return lines.String()
}

// Accepted says what was written to a baseline.
func Accepted(results []*check.Result, count int, baseline string) string {
	files := plural(Count(results).Files[check.Checked], "file")
	return uncheckedFiles(results) + fmt.Sprintf("Checked %s, and accepted %s in %s.\n", files, plural(count, "finding"), printablePath(baseline))
}

func writeFinding(page *strings.Builder, file *check.Result, finding check.Finding) {
	rule, accent, bold := finding.Rule, accentOf(finding.Severity), color.New(color.Bold)
	fmt.Fprintf(page, "%s: %s\n", accent.Sprintf("%s[%s]", finding.Severity, rule.Name), bold.Sprint(Printable(finding.Message)))
	path, start := printablePath(file.Path), finding.Start
	if file.Script {
		fmt.Fprintf(page, "  %s:%d:%d\n", path, start.FileLine, start.Column)
		writeExcerpt(page, finding, start.FileLine, accent)
	} else {
		fmt.Fprintf(page, "  %s:%d, %s\n", path, start.FileLine, where(file, start))
		writeExcerpt(page, finding, start.Line, accent)
	}
	for _, note := range finding.Related {
		fmt.Fprintf(page, "  %s: %s\n", where(file, note.At), Printable(note.Message))
	}
	if finding.Help != "" {
		fmt.Fprintf(page, "  %s: %s\n", bold.Sprint("help"), Printable(finding.Help))
	}
	page.WriteByte('\n')
}

// where names a position as the user's editor shows it.
func where(file *check.Result, at notebooks.Position) string {
	if file.Script {
		return fmt.Sprint("line ", at.FileLine)
	}
	return cellAndLine(at)
}

func cellAndLine(at notebooks.Position) string {
	return fmt.Sprintf("cell %d, line %d", at.Cell, at.Line)
}

func accentOf(severity analyses.Severity) *color.Color {
	switch severity {
	case analyses.Error:
		return color.New(color.Bold, color.FgRed)
	case analyses.Warning:
		return color.New(color.Bold, color.FgYellow)
	}
	return color.New(color.Bold, color.FgCyan)
}
