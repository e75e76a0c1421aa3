package notebooks

import (
	"bytes"
	"sort"
	"strings"
	"unicode/utf8"
)

// Position is a place in a cell. All its numbers count from 1.
type Position struct {
	Cell     int
	Line     int // inside the cell
	Column   int // in characters
	FileLine int // the line of the file on disk that holds the start of Line
}

// line is one line of a cell's source.
type line struct {
	offset   int // in the source
	fileLine int
}

// Position resolves a byte offset in the source of the cell with the given number.
func (n *Notebook) Position(number, offset int) Position {
	cell := &n.Cells[number-1]
	if cell.lines == nil {
		cell.lines = n.linesOf(cell)
	}
	offset = max(0, min(offset, len(cell.Source)))
	count := sort.Search(len(cell.lines), func(i int) bool { return cell.lines[i].offset > offset })
	line := cell.lines[count-1]
	column := 1 + utf8.RuneCountInString(cell.Source[line.offset:offset])
	return Position{Cell: number, Line: count, Column: column, FileLine: line.fileLine}
}

func (n *Notebook) linesOf(cell *Cell) []line {
	lines := make([]line, 0, strings.Count(cell.Source, "\n")+1)
	offset, first := 0, n.file.lineAt(cell.offset)
	for text := range strings.SplitAfterSeq(cell.Source, "\n") {
		lines = append(lines, line{offset: offset, fileLine: first + len(lines)})
		offset += len(text)
	}
	if !n.Script && n.file.data != nil {
		n.placeInJSON(cell.offset, lines)
	}
	return lines
}

// placeInJSON decodes the source at offset again, to see which of its strings each line starts in.
func (n *Notebook) placeInJSON(offset int, lines []line) {
	p := jupyterParser{scanner: scanner{data: n.file.data, at: offset}}
	placed, previous := 0, byte('\n')
	fileLine := n.file.lineAt(offset)
	p.source(func() {
		fileLine = n.file.lineAt(p.at)
		p.text = p.appendString(p.text[:0])
		for _, c := range p.text {
			if previous == '\n' || previous == '\r' && c != '\n' {
				lines[placed].fileLine = fileLine
				placed++
			}
			previous = c
		}
	})
	if placed < len(lines) { // an empty last line
		lines[placed].fileLine = fileLine
	}
}

// lineCounter finds the line of an offset by counting from the offset that it was last asked about.
type lineCounter struct {
	data           []byte
	offset, breaks int
}

func (c *lineCounter) lineAt(offset int) int {
	if offset >= c.offset {
		c.breaks += bytes.Count(c.data[c.offset:offset], []byte("\n"))
	} else {
		c.breaks -= bytes.Count(c.data[offset:c.offset], []byte("\n"))
	}
	c.offset = offset
	return c.breaks + 1
}

func lineAt(data []byte, offset int) int { return (&lineCounter{data: data}).lineAt(offset) }
