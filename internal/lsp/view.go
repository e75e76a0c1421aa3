package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nbcheck/internal/lsp/assist"
	"nbcheck/notebooks"
)

// view is a notebook, with the place of each cell in the editor's documents.
type view struct {
	*notebooks.Notebook
	origins []point  // where each cell starts
	inCells bool     // the editor shows cells, and no lines of a file
	json    []string // the document's lines, if the editor shows the notebook as JSON
}

// point is a position in a document.
type point struct {
	uri string
	position
}

func (v *view) location(start, end notebooks.Position) location {
	return location{v.origins[start.Cell-1].uri, span{v.position(start), v.position(end)}}
}

func (v *view) span(cell, start, end int) span {
	return v.location(v.Position(cell, start), v.Position(cell, end)).Range
}

func (v *view) position(at notebooks.Position) position {
	source, from := v.Cells[at.Cell-1].Source, v.origins[at.Cell-1]
	line := firstLine(source[offsetAt(source, position{Line: at.Line - 1}):])
	runes := []rune(line)
	before := string(runes[:min(at.Column-1, len(runes))])
	if v.json != nil {
		return position{at.FileLine - 1, columnInJSON(v.json[at.FileLine-1], line, before)}
	}
	if at.Line > 1 {
		from.Character = 0
	}
	return position{from.Line + at.Line - 1, from.Character + units(before)}
}

// columnInJSON returns where a prefix of a line of code ends in a line of JSON. Jupyter gives each line of code its
// own; in any other layout, the result is the start of that.
func columnInJSON(text, line, prefix string) int {
	at := strings.IndexByte(text, '"')
	if at < 0 || strings.TrimRight(gjson.Parse(text[at:]).Str, "\r\n") != line {
		return 0
	}
	escapes, column := []rune(text[at+1:]), at+1
	for left := units(prefix); left > 0; {
		length, decoded := 1, units(string(escapes[0]))
		if escapes[0] == '\\' {
			if length = 2; escapes[1] == 'u' {
				length = len(`\u0000`)
			}
		}
		column, left, escapes = column+units(string(escapes[:length])), left-decoded, escapes[length:]
	}
	return column
}

// cursor reports false unless a position is in a cell of code.
func (v *view) cursor(uri string, at position) (assist.Cursor, bool) {
	for i, from := range slices.Backward(v.origins) {
		if from.uri != uri || at.Line < from.Line || v.json != nil {
			continue
		}
		cell := &v.Cells[i]
		if at.Line -= from.Line; at.Line == 0 {
			at.Character -= from.Character
		}
		return assist.Cursor{Cell: cell, Offset: offsetAt(cell.Source, at)}, cell.Kind == notebooks.Code && at.Line <= strings.Count(cell.Source, "\n")
	}
	return assist.Cursor{}, false
}

// where names a place as the editor shows it.
func (v *view) where(at notebooks.Position) string {
	if v.inCells {
		return fmt.Sprintf("cell %d, line %d", at.Cell, at.Line)
	}
	return fmt.Sprint("line ", v.position(at).Line+1)
}
