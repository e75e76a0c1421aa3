package check

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"nbcheck/frontend"
	"nbcheck/internal/rules"
	"nbcheck/notebooks"
)

// directive matches `# nbcheck: ignore[a, b]`, or the bare form where only another comment follows.
// Anything looser would let a slip such as `ignore leak-target` silence every rule.
var directive = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`#\s*nbcheck:\s*ignore\s*(?:(\[[^\]]*\])|#|$)`)
})

// suppression is one `# nbcheck: ignore` comment.
type suppression struct {
	line  int
	alone bool     // no code stands before it, so it also covers the next line
	all   bool     // it has no list
	names []string // of rules and families
}

// suppressions reads a cell's comments when the first finding in that cell asks for them.
type suppressions struct {
	notebook *notebooks.Notebook
	cell     int
	inCell   []suppression
}

func (s *suppressions) cover(finding Finding) bool {
	if s.cell != finding.Start.Cell {
		s.cell = finding.Start.Cell
		s.inCell = suppressionsIn(s.notebook, s.cell)
	}
	return slices.ContainsFunc(s.inCell, func(s suppression) bool { return s.covers(finding) })
}

func (s suppression) covers(finding Finding) bool {
	within := finding.Start.Line <= s.line && s.line <= finding.End.Line
	above := s.alone && s.line+1 == finding.Start.Line
	named := func(name string) bool { return rules.Covers(name, finding.Rule) }
	return (within || above) && (s.all || slices.ContainsFunc(s.names, named))
}

func suppressionsIn(notebook *notebooks.Notebook, cell int) (found []suppression) {
	source := notebook.Cells[cell-1].Source
	if !strings.Contains(source, "nbcheck:") {
		return nil
	}
	for _, comment := range frontend.Comments(source) {
		match := directive().FindStringSubmatch(source[comment.Start:comment.End])
		if match == nil {
			continue
		}
		before := strings.TrimRight(source[:comment.Start], " \t")
		found = append(found, suppression{
			line:  notebook.Position(cell, int(comment.Start)).Line,
			alone: before == "" || strings.HasSuffix(before, "\n"),
			all:   match[1] == "",
			names: strings.FieldsFunc(strings.Trim(match[1], "[]"), func(r rune) bool { return r == ',' || unicode.IsSpace(r) }),
		})
	}
	return found
}
