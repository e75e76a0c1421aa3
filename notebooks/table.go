package notebooks

import (
	"bytes"
	"html"
	"slices"
	"strings"
)

// Table returns the columns of the cell's result, if that is a data frame of pandas or polars, shown as HTML, whose
// columns have one level.
func (o Outputs) Table() (Shown, bool) {
	frame, ok := o.result().frame()
	if !ok {
		return Shown{}, false
	}
	return frame.columns()
}

// Displayed returns the columns of each data frame that the cell displayed. One that Table would refuse is Cut.
// A Series or a Styler is no data frame.
func (o Outputs) Displayed() (all []Shown) {
	for out := range o.ofKind(displayOutput) {
		if frame, ok := out.frame(); ok {
			shown, ok := frame.columns()
			shown.Cut = shown.Cut || !ok
			all = append(all, shown)
		}
	}
	return all
}

// htmlFrame holds the parts of a data frame's HTML that bear on its columns.
type htmlFrame struct {
	head     string // the inside of <thead>
	polars   bool
	stated   int // the number of columns that is written above or below the table, or -1
	rowWidth int // the number of values in the first row, or -1
}

// frame searches the JSON itself, in which tags stand as they are, and decodes only up to the end of the head.
func (out output) frame() (htmlFrame, bool) {
	encoded := out.html
	if textStartsWith(out.text, "<class 'pandas.core.frame.DataFrame'>") { // a large frame, before pandas 0.13
		return htmlFrame{}, true
	}
	if bytes.Contains(encoded[:min(len(encoded), 64)], []byte(`\u003c`)) { // some editors escape all angle brackets
		encoded = bytes.ReplaceAll(bytes.ReplaceAll(encoded, []byte(`\u003c`), []byte("<")), []byte(`\u003e`), []byte(">"))
	}
	top, body, found := bytes.Cut(encoded, []byte("</thead>"))
	if !found || textStartsWith(out.text, "<IPython.") || textStartsWith(out.text, `\u003cIPython.`) {
		return htmlFrame{}, false
	}
	body, below, _ := bytes.Cut(body, []byte("</table>"))
	isSeries := bytes.Contains(below, []byte("<b>dtype:</b>")) // as Colab shows one
	if isSeries || bytes.Contains(below, []byte("<table")) {
		return htmlFrame{}, false
	}
	above, head, _ := strings.Cut(textBefore(encoded, len(top)), "<thead>")
	caption, ok := captionOf(above)
	frame := htmlFrame{head: head, stated: -1, rowWidth: -1}
	if shape, found := strings.CutPrefix(caption, "shape: ("); found {
		_, width, _ := strings.Cut(shape, ", ")
		frame.polars, frame.stated = true, leadingNumber(width)
		return frame, ok && frame.stated >= 0 // a Series has one dimension
	}
	if row, _, found := bytes.Cut(body, []byte("</tr>")); found {
		frame.rowWidth = bytes.Count(row, []byte("<td"))
	}
	if size, _, found := bytes.Cut(below[:min(len(below), 100)], []byte(" columns</p>")); found {
		frame.stated = leadingNumber(string(size[bytes.LastIndexByte(size, ' ')+1:]))
	}
	return frame, ok && caption == ""
}

// captionOf returns the visible text above a table's head, and whether the tags there are those of a data frame.
func captionOf(above string) (caption string, ok bool) {
	for above != "" {
		var text, tag string
		text, above, _ = strings.Cut(above, "<")
		tag, above, _ = strings.Cut(above, ">")
		caption += strings.TrimSpace(text)
		switch name, attributes, _ := strings.Cut(tag, " "); name {
		case "style":
			_, above, _ = strings.Cut(above, "</style>")
		case "table":
			ok = strings.Contains(attributes, `class="dataframe"`) && !strings.Contains(attributes, `id="T_`)
		case "div", "small", "/small", "":
		default:
			return "", false
		}
	}
	return caption, ok
}

func (f htmlFrame) columns() (Shown, bool) {
	first, rest, _ := strings.Cut(f.head, "</tr>")
	second, rest, _ := strings.Cut(rest, "</tr>")
	names := cellsOf(first, "<th", "</th>")
	if len(names) == 0 || strings.Contains(rest, "<tr") || strings.Contains(first, "<th colspan=") {
		return Shown{}, false
	}
	shown, ok := Shown{Columns: make([]string, 0, len(names))}, false
	if f.polars {
		ok = shown.addPolars(names, cellsOf(second, "<td", "</td>"))
	} else if !strings.Contains(second, "<td") {
		ok = shown.addPandas(names, cellsOf(second, "<th", "</th>"), f.rowWidth)
	}
	if !ok {
		return Shown{}, false
	}
	if f.stated >= 0 {
		shown.expect(f.stated)
	}
	return shown, true
}

func (s *Shown) addPolars(names, dtypes []string) bool {
	if dtypes == nil {
		dtypes = make([]string, len(names))
	} else if len(dtypes) != len(names) || slices.Contains(dtypes, "") {
		return false
	}
	for i, name := range names {
		s.add(name, dtypes[i])
	}
	return true
}

// addPandas takes the two rows of a head. Both start with one cell for each level of the index: in the first row
// the last of these may name the axis of columns, and in the second, if there is one, they name the levels.
func (s *Shown) addPandas(first, second []string, width int) bool {
	isName := func(cell string) bool { return cell != "" }
	levels := len(first) - width
	// Only the blank cells tell if there are no rows, or if the index is written like values, as in pandas 0.25.1.
	if width < 0 || levels == 0 && first[0] == "" {
		levels = max(1, slices.IndexFunc(first, isName))
	}
	if levels < 1 || slices.ContainsFunc(first[:levels-1], isName) {
		return false
	}
	if second != nil {
		if len(second) != len(first) || slices.ContainsFunc(second[levels:], isName) {
			return false
		}
		for _, name := range second[:levels] {
			if isName(name) {
				s.Index = append(s.Index, name)
			}
		}
	}
	for _, name := range first[levels:] {
		s.add(name, "")
	}
	return true
}

// cellsOf returns the text of each cell in a row.
func cellsOf(row, opening, closing string) []string {
	count := strings.Count(row, closing)
	if count == 0 {
		return nil
	}
	cells := make([]string, count)
	for i := range cells {
		_, row, _ = strings.Cut(row, opening)
		_, row, _ = strings.Cut(row, ">")
		cell, rest, _ := strings.Cut(row, closing)
		if len(cell) > 1 && cell[0] == '\n' && cell[len(cell)-1] == '\n' { // early polars gave each tag a line
			cell = cell[1 : len(cell)-1]
		}
		// pandas 3 protects runs of spaces, and leaves a real no-break space as it is.
		cells[i], row = html.UnescapeString(strings.ReplaceAll(cell, "&nbsp;", " ")), rest
	}
	return cells
}
