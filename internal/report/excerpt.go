package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/fatih/color"

	"nbcheck/internal/check"
)

// An excerpt shows at most so many lines, and so many characters of each.
const (
	maxLines      = 4
	maxCharacters = 120
	leadIn        = 20 // characters kept before the marks when a line is cut
)

// writeExcerpt shows a finding's lines, numbered from first, with carets under its code.
func writeExcerpt(page *strings.Builder, finding check.Finding, first int, accent *color.Color) {
	last := len(finding.Lines) - 1
	digits := len(fmt.Sprint(first + last))
	row := func(number any, text string) {
		gutter := color.New(color.FgBlue).Sprintf("%*v |", digits+3, number)
		fmt.Fprintln(page, strings.TrimRight(gutter+" "+text, " "))
	}
	for i, text := range finding.Lines {
		if last >= maxLines && i >= maxLines-2 && i < last {
			if i == maxLines-2 {
				row("...", "")
			}
			continue
		}
		line := []rune(text)
		from, to := max(0, slices.IndexFunc(line, func(r rune) bool { return !unicode.IsSpace(r) })), len(line)
		if i == 0 {
			from = finding.Start.Column - 1
		}
		if i == last {
			to = finding.End.Column - 1
		}
		line, from, to = window(line, min(from, to), to)
		row(first+i, Printable(string(line)))
		indent := displayWidth(string(line[:from]))
		marks := strings.Repeat("^", max(1, displayWidth(string(line[:to]))-indent))
		if i == last && finding.Label != "" {
			marks += " " + Printable(finding.Label)
		}
		if from < to || i == last {
			row("", strings.Repeat(" ", indent)+accent.Sprint(marks))
		}
	}
}

// window cuts a long line down to the part where the marks from..to start, and moves them along.
func window(line []rune, from, to int) (_ []rune, _, _ int) {
	if len(line) <= maxCharacters {
		return line, from, to
	}
	start := 0
	if to >= maxCharacters {
		start = max(0, min(from-leadIn, len(line)-maxCharacters))
	}
	shown := line[start : start+maxCharacters]
	if start > 0 {
		shown[0] = '…'
	}
	if start+maxCharacters < len(line) {
		shown[maxCharacters-1] = '…'
	}
	return shown, from - start, min(to-start, maxCharacters)
}
