// Package notebooks reads Jupyter notebooks (nbformat 3 and 4), Python scripts and notebooks in Markdown as lists of cells.
//
// Nearly all of a notebook's bytes are stored outputs, so these are passed over, and decoded on demand.
// The structure of the JSON is validated throughout, but the inside of a string only where it is a
// cell's source. Text is UTF-8; a script's coding line is not read.
package notebooks

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// The limits on what is read.
const (
	MaxFileSize = 1 << 30  // bytes of a file, outputs included
	MaxCodeSize = 32 << 20 // bytes in all code cells of a file
	MaxDepth    = 10_000   // JSON arrays and objects inside one another
)

// Kind says what a cell holds.
type Kind uint8

// The kinds of cell. A heading of nbformat 3 is Markdown, and a type that nbformat does not define is Raw.
const (
	Raw Kind = iota
	Code
	Markdown
	Foreign // code that the editor has marked as another language than Python
)

// Notebook is a notebook or a script. It refers to the bytes that it was made from, and is not safe
// for concurrent use.
type Notebook struct {
	Cells    []Cell
	Script   bool // the file is text, not JSON
	Markdown bool // that text is not Python
	Edited   bool // some cells are not as in the saved file, so their outputs are not known

	Python2 bool     // its metadata or its format says that it may have run in Python 2
	Unread  []string // code outside the cells that may use or bind its names, such as papermill's parameters

	file lineCounter
}

// Cell is one cell of a notebook. A script without cell markers is a single cell.
type Cell struct {
	Number         int // counts cells of all kinds, from 1
	Kind           Kind
	Source         string // every line end is "\n", as Python reads it
	ExecutionCount int    // 0 if none is stored
	Tags           []string
	Outputs        Outputs // nil if there are none

	offset int    // where the source starts in the file
	lines  []line // worked out at the first call of Position
}

// SkipError says why a sound file holds nothing to check.
type SkipError struct{ Reason string }

func (e *SkipError) Error() string { return e.Reason }

// MayBeSource reports whether a file's name is that of a notebook or a script.
func MayBeSource(name string) bool {
	return hasExtension(name, ".ipynb") || IsScript(name) || hasExtension(name, ".md") || hasExtension(name, ".qmd")
}

// IsScript reports whether a file's name marks it as a Python script.
func IsScript(name string) bool { return hasExtension(name, ".py") }

func hasExtension(name, extension string) bool {
	return strings.EqualFold(filepath.Ext(name), extension)
}

// Parse reads the content of the named file. An error says in a user's words what is wrong with it.
func Parse(name string, data []byte) (*Notebook, error) {
	if len(data) > MaxFileSize {
		return nil, errTooLarge
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if hasExtension(name, ".md") && !isJupytext(data) {
		return nil, &SkipError{"it has no Jupytext header"}
	}
	if err := WrongDownload(data); err != nil {
		return nil, err
	}
	if !utf8.Valid(data) {
		return nil, encodingError(data)
	}
	parse := parseScript
	switch quarto := hasExtension(name, ".qmd"); {
	case quarto || hasExtension(name, ".md"):
		parse = func(data []byte) (*Notebook, error) { return parseMarkdown(data, quarto) }
	case hasExtension(name, ".ipynb") || looksLikeNotebook(data):
		parse = parseJupyter
	}
	notebook, err := parse(data)
	if err != nil {
		return nil, err
	}
	if notebook.codeSize() > MaxCodeSize {
		return nil, fmt.Errorf("more code than the limit of %d MiB", MaxCodeSize>>20)
	}
	return notebook, nil
}

// looksLikeNotebook recognises a notebook under another name, which would pass for a Python dictionary.
func looksLikeNotebook(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) && bytes.Contains(data, []byte(`"nbformat"`))
}

func (n *Notebook) add(cell Cell) {
	cell.Number = len(n.Cells) + 1
	n.Cells = append(n.Cells, cell)
}

func (n *Notebook) codeSize() (size int) {
	for i := range n.Cells {
		if n.Cells[i].Kind == Code {
			size += len(n.Cells[i].Source)
		}
	}
	return size
}

// universalNewlines copies text, with "\n" for each line end that Python knows.
func universalNewlines(text []byte) string {
	if bytes.IndexByte(text, '\r') < 0 {
		return string(text)
	}
	return strings.ReplaceAll(strings.ReplaceAll(string(text), "\r\n", "\n"), "\r", "\n")
}
