package notebooks

import "strings"

// EditorCell returns a cell as an editor holds it, by the name of its language.
func EditorCell(language, text string) Cell {
	cell := Cell{Kind: Foreign, Source: universalNewlines([]byte(text))}
	switch {
	case isPython(language):
		cell.Kind = Code
	case language == "markdown":
		cell.Kind = Markdown
	case language == "raw":
		cell.Kind = Raw
	}
	return cell
}

// Unsaved returns the notebook of an editor's cells. Editors send no outputs, so a cell whose code is as in the saved
// notebook takes them from there, unless it has run since. The same goes for a count that is 0, and tags that are nil.
// saved may be nil, and is only read. A position's FileLine means nothing.
func Unsaved(cells []Cell, saved *Notebook) *Notebook {
	n := &Notebook{Cells: make([]Cell, 0, len(cells))}
	byCode := map[string][]*Cell{}
	if saved != nil {
		n.Python2, n.Unread = saved.Python2, saved.Unread
		for i := range saved.Cells {
			if cell := &saved.Cells[i]; cell.Kind == Code {
				code := strings.TrimSpace(cell.Source)
				byCode[code] = append(byCode[code], cell)
			}
		}
	}
	for _, cell := range cells {
		cell.offset, cell.lines = 0, nil
		if code := strings.TrimSpace(cell.Source); cell.Kind == Code && len(byCode[code]) > 0 {
			n.Edited = !cell.inherit(byCode[code][0]) || n.Edited
			byCode[code] = byCode[code][1:]
		} else if cell.Kind == Code {
			n.Edited = true
		}
		n.add(cell)
	}
	return n
}

// inherit reports whether the saved outputs are still those of the cell.
func (c *Cell) inherit(saved *Cell) bool {
	if c.Tags == nil {
		c.Tags = saved.Tags
	}
	if c.ExecutionCount != 0 && c.ExecutionCount != saved.ExecutionCount {
		return false
	}
	c.ExecutionCount, c.Outputs = saved.ExecutionCount, saved.Outputs
	return true
}
