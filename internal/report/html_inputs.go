package report

import (
	"nbcheck/internal/check"
	"nbcheck/notebooks"
)

// Longer tables start folded, and so do those after the first few.
const maxUnfoldedColumns = 16

// writeInputs shows what InputsText does, with each place as a link.
func (s *section) writeInputs(survey *check.Survey) {
	if survey == nil {
		return
	}
	words := wording{
		text:  func(text string) string { return string(escape(text)) },
		place: func(at notebooks.Position) string { return string(s.link(at, brief(survey.Script, at))) },
	}
	s.add("<h3>Inputs <small>%s</small></h3>\n", numbering(survey))
	for i, input := range survey.Inputs {
		title := tags("<b>%s</b> (%s): %s", input.Name, fragment(words.place(input.At)), fragment(words.usedBy(input.Use, input.Outputs)))
		if input.Unread != "" {
			title += tags("<small>Not read: %s.</small>", input.Unread)
		}
		if len(input.Columns) == 0 {
			s.add(`<p class="input">%s</p>`, title)
			continue
		}
		s.put(`<details class="input"`)
		if i < maxUnfolded && len(input.Columns) <= maxUnfoldedColumns {
			s.put(" open")
		}
		s.add("><summary>%s</summary>", title)
		s.writeTable(words.columnRows(input))
		if !input.Complete {
			s.put("<small>It may have more columns.</small>")
		}
		s.put("</details>\n")
	}
}

// writeTable takes rows of markup, the first of which is the header. It leaves out a column with nothing in it.
func (s *section) writeTable(rows [][]string) {
	filled := make([]bool, len(rows[0]))
	for _, row := range rows[1:] {
		for i, content := range row {
			filled[i] = filled[i] || content != ""
		}
	}
	s.put("<table>")
	cell := fragment("<th>")
	for _, row := range rows {
		s.put("<tr>")
		for i, content := range row {
			if filled[i] {
				s.put(cell + fragment(content))
			}
		}
		cell = "<td>"
	}
	s.put("</table>")
}
