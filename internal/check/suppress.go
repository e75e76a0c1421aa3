package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/frontend"
	"nbcheck/internal/rules"
	"nbcheck/notebooks"
)

// directive matches `# nbcheck: ignore[a, b]` and `ignore-file[a, b]`, or the bare form where only another comment follows.
// Anything looser would let a slip such as `ignore leak-target` silence every rule.
var directive = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`#\s*nbcheck:\s*ignore(-file)?\s*(?:(\[[^\]]*\])|#|$)`)
})

// ignoreTag is a cell's tag. A colon and a name may follow, since a tag can hold no comma.
const ignoreTag = "nbcheck-ignore"

// extent is the code that a suppression covers.
type extent uint8

const (
	ownLine  extent = iota
	nextLine        // too, since no code stands before it
	wholeCell
	wholeFile
)

// suppression is one name in a comment or a tag.
type suppression struct {
	at     dataflow.Place
	line   int
	extent extent
	name   string // of a rule or a family; empty for all
	used   bool
}

type suppressions []suppression

func suppressionsIn(notebook *notebooks.Notebook) (found suppressions) {
	for i := range notebook.Cells {
		cell := &notebook.Cells[i]
		if cell.Kind != notebooks.Code {
			continue
		}
		for _, tag := range cell.Tags {
			if name, _ := strings.CutPrefix(tag, ignoreTag+":"); tag == ignoreTag || name != tag && name != "" {
				line, _, _ := strings.Cut(cell.Source, "\n")
				at := dataflow.Place{Cell: int32(cell.Number), Span: frontend.Span{End: int32(len(line))}}
				found = append(found, suppression{at: at, extent: wholeCell, name: strings.TrimPrefix(name, ignoreTag)})
			}
		}
		if strings.Contains(cell.Source, "nbcheck:") {
			for _, comment := range frontend.Comments(cell.Source) {
				found = append(found, inComment(notebook, cell, comment)...)
			}
		}
	}
	return found
}

func inComment(notebook *notebooks.Notebook, cell *notebooks.Cell, comment frontend.Span) (found suppressions) {
	match := directive().FindStringSubmatch(cell.Source[comment.Start:comment.End])
	if match == nil {
		return nil
	}
	s := suppression{at: dataflow.Place{Cell: int32(cell.Number), Span: comment}, line: notebook.Position(cell.Number, int(comment.Start)).Line}
	if before := strings.TrimRight(cell.Source[:comment.Start], " \t"); match[1] != "" {
		s.extent = wholeFile
	} else if before == "" || strings.HasSuffix(before, "\n") {
		s.extent = nextLine
	}
	if match[2] == "" {
		return suppressions{s}
	}
	for s.name = range strings.FieldsFuncSeq(strings.Trim(match[2], "[]"), func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		found = append(found, s)
	}
	return found
}

// cover reports whether a finding is suppressed, and notes by what.
func (all suppressions) cover(finding Finding) (covered bool) {
	for i := range all {
		if all[i].covers(finding) {
			all[i].used, covered = true, true
		}
	}
	return covered
}

func (s suppression) covers(finding Finding) bool {
	within := finding.Start.Line <= s.line && s.line <= finding.End.Line || s.extent == nextLine && s.line+1 == finding.Start.Line
	// A suppression of all would otherwise hide that it suppresses nothing.
	named := rules.Covers(s.name, finding.Rule) || s.name == "" && finding.Rule != rules.UnusedSuppression
	return named && (s.extent == wholeFile || int(s.at.Cell) == finding.Start.Cell && (within || s.extent == wholeCell))
}

// unused returns a finding for each suppression that has covered none, if isDecided holds for all that it names.
func (all suppressions) unused(isDecided func(*analyses.Rule) bool) (findings []analyses.Finding) {
	for _, s := range all {
		if s.used {
			continue
		}
		f := analyses.Finding{Rule: rules.UnusedSuppression, At: s.at, Message: "this comment suppresses nothing", Help: "remove it"}
		switch {
		case s.extent == wholeCell:
			f.Message = fmt.Sprintf("the tag `%s` suppresses nothing", strings.TrimSuffix(ignoreTag+":"+s.name, ":"))
		case s.name != "":
			f.Message, f.Help = fmt.Sprintf("there is no `%s` finding to suppress here", s.name), "remove the name, or move the comment to the finding's line"
		}
		named := rules.All()
		if s.name != "" {
			var err error
			if named, err = rules.Named(s.name); err != nil {
				f.Message, f.Help, _ = strings.Cut(err.Error(), "; ")
			}
		}
		if !slices.ContainsFunc(named, func(rule *analyses.Rule) bool {
			return rule == rules.UnusedSuppression && s.name != "" || !isDecided(rule) && (rule.Severity != analyses.Hint || rule.Name == s.name)
		}) {
			findings = append(findings, f)
		}
	}
	return findings
}

// decided returns a test for whether a rule has had all that it needs. On another machine, it may have more.
func (c *Checker) decided(notebook *notebooks.Notebook, g *dataflow.Graph, broken bool) func(*analyses.Rule) bool {
	lacksFile := slices.ContainsFunc(g.Nodes, func(n *dataflow.Node) bool { return n.Details().Header != nil && !n.Details().Header.Read })
	isCleared := notebook.Edited || !notebook.Script && !slices.ContainsFunc(notebook.Cells, func(cell notebooks.Cell) bool { return len(cell.Outputs) > 0 })
	return func(rule *analyses.Rule) bool {
		blind := lacksFile && rule.ReadsData || isCleared && rule.ReadsOutputs
		return c.Selected[rule] && g.Abandoned == nil && !broken && !blind
	}
}
