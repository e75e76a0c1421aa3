package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"nbcheck/analyses"
	"nbcheck/internal/check"
)

// GitHub writes the workflow commands that make annotations in GitHub Actions.
func GitHub(results []*check.Result) (output, notes string) {
	var log strings.Builder
	for _, result := range results {
		file := "file=" + escapeProperty(filepath.ToSlash(result.Path))
		switch result.Status {
		case check.Failed:
			annotate(&log, "error", file, "nbcheck: file not checked", result.Path+": "+result.Reason)
		case check.Skipped:
			annotate(&log, "notice", file, "nbcheck: file skipped", result.Path+": "+result.Reason)
		}
		for _, finding := range result.Findings {
			annotateFinding(&log, result, file, finding)
		}
	}
	return log.String(), fmt.Sprintln(Count(results))
}

func annotateFinding(log *strings.Builder, result *check.Result, file string, finding check.Finding) {
	level := string(finding.Severity)
	if finding.Severity == analyses.Hint {
		level = "notice"
	}
	start, end := finding.Start, finding.End
	place := fmt.Sprintf("%s,line=%d,endLine=%d", file, start.FileLine, end.FileLine)
	// A cell's columns are not those of its JSON, and the runner takes columns for a single line only.
	if result.Script && start.Line == end.Line {
		place += fmt.Sprintf(",col=%d,endColumn=%d", start.Column, end.Column)
	}
	// The log shows the message alone, so it names the file too.
	lines := []string{fmt.Sprintf("%s, %s: %s", result.Path, where(result, start), finding.Message)}
	for _, note := range finding.Related {
		lines = append(lines, where(result, note.At)+": "+note.Message)
	}
	if finding.Help != "" {
		lines = append(lines, "help: "+finding.Help)
	}
	annotate(log, level, place, fmt.Sprintf("%s (%s)", finding.Rule.Name, cellAndLine(start)), lines...)
}

func annotate(log *strings.Builder, level, place, title string, lines ...string) {
	for i, line := range lines {
		lines[i] = escapeData(line)
	}
	fmt.Fprintf(log, "::%s %s,title=%s::%s\n", level, place, escapeProperty(title), strings.Join(lines, "%0A"))
}

// escapeData need not escape line ends, since Printable leaves none.
func escapeData(text string) string { return strings.ReplaceAll(Printable(text), "%", "%25") }

func escapeProperty(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(escapeData(text), ":", "%3A"), ",", "%2C")
}
