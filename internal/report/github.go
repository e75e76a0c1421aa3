package report

import (
	"fmt"
	"strings"

	"nbcheck/analyses"
	"nbcheck/internal/check"
)

// maxAnnotations is how many of a level the runner shows for one step. The others are only in the log.
const maxAnnotations = 10

// GitHub writes the workflow commands that make annotations in GitHub Actions, the worst first.
func GitHub(results []*check.Result) (output, notes string) {
	var log strings.Builder
	counts, hidden := map[analyses.Severity]int{}, 0
	for _, p := range worstFirst(problemsOf(results)) {
		annotate(&log, p)
		if counts[p.Severity]++; counts[p.Severity] > maxAnnotations {
			hidden++
		}
	}
	notes = fmt.Sprintln(Count(results))
	if hidden > 0 {
		notes += fmt.Sprintf("GitHub shows %d annotations of a level; see the job summary for the other %d.\n", maxAnnotations, hidden)
	}
	return log.String(), notes
}

func annotate(log *strings.Builder, p problem) {
	level := string(p.Severity)
	if p.Severity == analyses.Hint {
		level = "notice"
	}
	title, message := describeAnnotation(p)
	fmt.Fprintf(log, "::%s file=%s%s,title=%s::%s\n",
		level, escapeProperty(p.path), annotationRange(p), escapeProperty(title), escapeData(message))
}

func annotationRange(p problem) string {
	if p.isWholeFile() {
		return ""
	}
	lines := fmt.Sprintf(",line=%d,endLine=%d", p.Start.FileLine, p.End.FileLine)
	// A cell's columns are not those of its JSON, and the runner takes columns for a single line only.
	if p.file.Script && p.Start.Line == p.End.Line {
		return lines + fmt.Sprintf(",col=%d,endColumn=%d", p.Start.Column, p.End.Column)
	}
	return lines
}

// describeAnnotation names the file in the message too, since the log shows the message alone.
func describeAnnotation(p problem) (title, message string) {
	switch p.Rule {
	case fileFailed:
		return "nbcheck: file not checked", p.path + ": " + p.Message
	case fileSkipped:
		return "nbcheck: file skipped", p.path + ": " + p.Message
	}
	message = fmt.Sprintf("%s, %s: %s", p.path, where(p.file, p.Start), p.Message)
	for _, note := range p.Related {
		message += "\n" + where(p.file, note.At) + ": " + note.Message
	}
	if p.Help != "" {
		message += "\nhelp: " + p.Help
	}
	return fmt.Sprintf("%s (%s)", p.Rule.Name, cellAndLine(p.Start)), message
}

// escapeData keeps line feeds. It need not escape carriage returns, since Printable leaves none.
func escapeData(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "%", "%25"), "\n")
	return strings.Join(convert(lines, Printable), "%0A")
}

func escapeProperty(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(escapeData(text), ":", "%3A"), ",", "%2C")
}
