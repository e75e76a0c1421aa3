package check

import (
	"fmt"
	"slices"
	"strings"

	"nbcheck/frontend"
	"nbcheck/internal/rules"
	"nbcheck/notebooks"
)

// Silence returns the fix that suppresses a finding with a comment, or nil if there is no place for one.
func Silence(notebook *notebooks.Notebook, finding Finding) *Fix {
	if finding.Rule == rules.SyntaxError || finding.Rule == rules.UnusedSuppression {
		return nil
	}
	number, name := finding.Start.Cell, finding.Rule.Name
	source, comment := notebook.Cells[number-1].Source, fmt.Sprintf("# nbcheck: ignore[%s]", name)
	comments, classes, lines := frontend.Comments(source), frontend.Classes(source), strings.Split(source, "\n")
	insert := func(offset int, text string) *Fix {
		at := notebook.Position(number, offset)
		return &Fix{Title: fmt.Sprintf("Suppress `%s` on this line", name), Start: at, End: at, Replacement: text}
	}
	endOf := func(line int) int { return len(strings.Join(lines[:line], "\n")) }
	goesOn := func(end int) bool { // in a string, or after a backslash
		inString := end < len(source) && classes[end] == frontend.StringClass
		return inString || strings.HasSuffix(source[:end], `\`) && classes[end-1] != frontend.CommentClass
	}
	for line := finding.Start.Line; line <= finding.End.Line; line++ {
		end := endOf(line)
		start := end
		if i := slices.IndexFunc(comments, func(c frontend.Span) bool { return int(c.End) == end }); i >= 0 {
			start = int(comments[i].Start)
		}
		switch match := directive().FindStringSubmatchIndex(source[start:end]); { // only a comment's first one counts
		case match == nil && !goesOn(end):
			return insert(end, "  "+comment)
		case match != nil && match[2] < 0 && match[4] >= 0: // it lists rules for the line
			return insert(start+match[4]+1, name+", ")
		}
	}
	line := lines[finding.Start.Line-1]
	start := endOf(finding.Start.Line) - len(line)
	if start > 0 && goesOn(start-1) {
		return nil
	}
	return insert(start, line[:len(line)-len(strings.TrimLeft(line, " \t"))]+comment+"\n")
}
