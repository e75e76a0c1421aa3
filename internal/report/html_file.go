package report

import (
	"fmt"
	"slices"
	"strings"

	"nbcheck/internal/check"
	"nbcheck/notebooks"
)

// section writes the part of the page for one file.
type section struct {
	*markup
	file   *check.Result
	number int
	linked map[cellLine]bool // only these lines get an id, which keeps the page small
}

type cellLine struct{ cell, line int }

func newSection(page *markup, file *check.Result, number int) *section {
	return &section{page, file, number, map[cellLine]bool{}}
}

func (s *section) findingID(index int) string { return fmt.Sprintf("f%d-%d", s.number, index+1) }

func (s *section) lineID(at cellLine) string {
	return fmt.Sprintf("f%d-c%d-l%d", s.number, at.cell, at.line)
}

// target returns the id of a line. It must be asked for before the code is written.
func (s *section) target(at notebooks.Position) string {
	line := cellLine{at.Cell, at.Line}
	s.linked[line] = true
	return s.lineID(line)
}

func (s *section) link(at notebooks.Position, text string) fragment {
	if s.file.Page == nil {
		return escape(text)
	}
	return tags(`<a href="#%s">%s</a>`, s.target(at), text)
}

func (s *section) write(unfolded bool) {
	s.put(`<details class="file"`)
	if unfolded {
		s.put(" open")
	}
	name := strings.LastIndexAny(s.file.Path, `/\`) + 1
	s.add(`><summary><span class="path"><span>%s</span><b>%s</b></span>`, s.file.Path[:name], s.file.Path[name:])
	totals := Count([]*check.Result{s.file})
	for _, severity := range severities {
		if count := totals.Findings[severity]; count > 0 {
			s.add(` <b class="count %s">%s</b>`, severity, plural(count, string(severity)))
		}
	}
	s.put("</summary>\n")
	if page := s.file.Page; page != nil {
		s.writeIndex()
		s.writePanes(page)
	} else {
		for i, finding := range s.file.Findings {
			s.add("<h3>%s</h3><pre>%s</pre>%s", where(s.file, finding.Start), strings.Join(finding.Lines, "\n"), s.card(i))
		}
	}
	s.put("</details>\n")
}

// A wider picture stands above the code, however wide the window is.
const maxWidthBesideCode = 700

func (s *section) writePanes(page *check.Page) {
	islands := s.arrange(page.Flow)
	if slices.ContainsFunc(islands, func(is island) bool { return is.width > maxWidthBesideCode }) {
		s.put("<div>")
	} else {
		s.put(`<div class="panes">`)
	}
	s.put(`<div class="data">`)
	s.writePicture(islands, page.Flow.Omitted)
	s.writeInputs(page.Survey)
	s.put(`</div><div class="code">`)
	s.writeCode(page.Cells)
	s.put("</div></div>")
}

// writeIndex lists the findings, since they can be far apart in the code.
func (s *section) writeIndex() {
	if len(s.file.Findings) == 0 {
		return
	}
	s.put(`<ul class="index">`)
	for i, finding := range s.file.Findings {
		s.add(`<li><b class="number %s">%d</b> <span>%s <a href="#%s">%s</a></span>`,
			finding.Severity, i+1, prose(finding.Message), s.findingID(i), where(s.file, finding.Start))
	}
	s.put("</ul>\n")
}

// card tells all about one finding.
func (s *section) card(index int) fragment {
	var card markup
	finding := s.file.Findings[index]
	card.add(`<aside class="finding %s" id="%s"><p class="rule"><b class="number">%d</b> %[1]s: %[4]s<p class="message">%s`,
		finding.Severity, s.findingID(index), index+1, finding.Rule.Name, prose(finding.Message))
	if finding.Label != "" {
		card.add(`<p><b>Here:</b> %s`, prose(finding.Label))
	}
	for _, note := range finding.Related {
		card.add(`<p class="note">%s: %s`, s.link(note.At, where(s.file, note.At)), prose(note.Message))
	}
	if finding.Help != "" {
		card.add(`<p><b>Help:</b> %s`, prose(finding.Help))
	}
	card.put("</aside>")
	return fragment(card.String())
}
