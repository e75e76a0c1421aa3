package report

import (
	"strings"

	"nbcheck/frontend"
	"nbcheck/internal/check"
)

// Code is most of a page, so each class has a short element of its own, and no attribute.
var classElements = [...]fragment{
	frontend.KeywordClass: "b", frontend.StringClass: "q", frontend.NumberClass: "var", frontend.CommentClass: "i",
}

// remarks is what the findings add to one line of code.
type remarks struct {
	marked [][2]int   // ranges of columns
	cards  []fragment // of the findings that end on it
}

func (r remarks) marks(column int) bool {
	for _, columns := range r.marked {
		if columns[0] <= column && column < columns[1] {
			return true
		}
	}
	return false
}

func (s *section) remarks() map[cellLine]remarks {
	all := map[cellLine]remarks{}
	for index, finding := range s.file.Findings {
		for i, text := range finding.Lines {
			at := cellLine{finding.Start.Cell, finding.Start.Line + i}
			r, from, to := all[at], 1+len(text)-len(strings.TrimLeft(text, " \t")), 1+len(text)
			if i == 0 {
				from = finding.Start.Column
			}
			if at.line == finding.End.Line {
				to, r.cards = finding.End.Column, append(r.cards, s.card(index))
			}
			r.marked = append(r.marked, [2]int{from, to})
			all[at] = r
		}
	}
	return all
}

func (s *section) writeCode(cells []check.Cell) {
	s.put("<h3>Code</h3>\n")
	remarks := s.remarks()
	for _, cell := range cells {
		switch {
		case cell.Heading:
			s.add("<h4>%s</h4>\n", cell.Text)
			continue
		case s.file.Script:
			s.add(`<ol start="%d">`, cell.Start.FileLine)
		default:
			s.add(`<ol data-cell="%d">`, cell.Start.Cell)
		}
		s.writeCell(cell, remarks)
		s.put("</ol>\n")
	}
}

func (s *section) writeCell(cell check.Cell, remarks map[cellLine]remarks) {
	classes, offset, end := frontend.Classes(cell.Text), 0, len(strings.TrimRight(cell.Text, " \t\n"))
	at := cellLine{cell: cell.Start.Cell}
	for text := range strings.SplitSeq(cell.Text, "\n") {
		at.line++
		r := remarks[at]
		if offset > end && r.cards == nil && !s.linked[at] {
			continue // a blank line at the end
		}
		if s.linked[at] {
			s.add(`<li id="%s">`, s.lineID(at))
		} else {
			s.put("<li>")
		}
		s.writeLine(text, classes[min(offset, len(classes)):], r)
		for _, card := range r.cards {
			s.put(card)
		}
		offset += len(text) + 1
	}
}

// writeLine cuts a line into runs that look alike.
func (s *section) writeLine(text string, classes []frontend.Class, r remarks) {
	start, column, marked := 0, 0, false
	for at := range text {
		column++
		if marks := r.marks(column); marks != marked || classes[at] != classes[start] {
			s.writeRun(text[start:at], classes[start])
			s.turnMark(marked, marks)
			start, marked = at, marks
		}
	}
	if text != "" {
		s.writeRun(text[start:], classes[start])
	}
	s.turnMark(marked, false)
}

func (s *section) turnMark(was, is bool) {
	if is && !was {
		s.put("<mark>")
	} else if was && !is {
		s.put("</mark>")
	}
}

func (s *section) writeRun(text string, class frontend.Class) {
	if element := classElements[class]; element != "" && text != "" {
		s.put("<" + element + ">" + escape(text) + "</" + element + ">")
	} else {
		s.put(escape(text))
	}
}
