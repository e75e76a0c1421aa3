package notebooks

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// jupyterParser picks a notebook's cells out of its JSON.
type jupyterParser struct {
	scanner
	notebook *Notebook
	hasCells bool
	metadata []byte
	text     []byte // scratch space for decoding a source
}

func parseJupyter(data []byte) (*Notebook, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, &SkipError{"the file is empty"}
	}
	p := jupyterParser{scanner: scanner{data: data}, notebook: &Notebook{file: lineCounter{data: data}}}
	if p.peek() == '{' {
		p.document(true)
	} else {
		p.skip()
	}
	if p.end(); p.err != nil {
		return nil, cmp.Or(mergeConflict(data), p.err)
	}
	if !p.hasCells {
		return nil, errors.New("JSON, but not a notebook: it has no list of cells")
	}
	if language := kernelLanguage(p.metadata); !isPython(language) {
		return nil, &SkipError{"the kernel's language is " + language}
	}
	p.notebook.Python2 = p.notebook.Python2 || strings.HasPrefix(lookUp(p.metadata, `"version"`, "language_info.version").Str, "2.")
	lookUp(p.metadata, `"papermill"`, "papermill.parameters").ForEach(func(name, _ gjson.Result) bool {
		p.notebook.Unread = append(p.notebook.Unread, strings.Clone(name.Str))
		return true
	})
	return p.notebook, nil
}

// document reads the notebook's own object, or one of the worksheets that hold the cells in nbformat 3.
func (p *jupyterParser) document(outermost bool) {
	for more := p.open('}'); more; more = p.next('}') {
		switch key := p.key(); {
		case string(key) == "cells":
			p.hasCells = true
			p.objects("cell", p.cell)
		case outermost && string(key) == "worksheets":
			p.hasCells, p.notebook.Python2 = true, true
			p.objects("worksheet", func() { p.document(false) })
		case outermost && string(key) == "metadata":
			p.metadata = p.raw()
		default:
			p.skip()
		}
	}
}

// objects calls read at each object of an array.
func (p *jupyterParser) objects(noun string, read func()) {
	if p.peek() != '[' {
		p.wrongType("a list of " + noun + "s")
		return
	}
	for more := p.open(']'); more; more = p.next(']') {
		if p.peek() == '{' {
			read()
		} else {
			p.wrongType("a " + noun)
		}
	}
}

// wrongType fails at a value that nbformat does not allow here, unless it is not even JSON.
func (p *jupyterParser) wrongType(wanted string) {
	at := p.at
	if p.skip(); p.err == nil {
		p.fail(fmt.Errorf("JSON, but not a notebook: expected %s at line %d", wanted, lineAt(p.data, at)))
	}
}

func (p *jupyterParser) cell() {
	var cell Cell
	var language string
	for more := p.open('}'); more; more = p.next('}') {
		switch string(p.key()) {
		case "cell_type":
			cell.Kind = kindOf(p.raw())
		case "source", "input":
			p.peek()
			cell.offset, p.text = p.at, p.text[:0]
			p.source(func() { p.text = p.appendString(p.text) })
			cell.Source = universalNewlines(p.text)
		case "execution_count", "prompt_number":
			cell.ExecutionCount = int(gjson.ParseBytes(p.raw()).Int())
		case "outputs":
			cell.Outputs = p.raw()
		case "language":
			language = gjson.ParseBytes(p.raw()).Str
		case "metadata":
			metadata := p.raw()
			cell.Tags = stringsOf(lookUp(metadata, `"tags"`, "tags"))
			language = cmp.Or(lookUp(metadata, `"vscode"`, "vscode.languageId").Str, language)
		default:
			p.skip()
		}
	}
	if cell.Kind == Code && !isPython(language) {
		cell.Kind = Foreign
	}
	p.notebook.add(cell)
}

// source calls read at each string of a cell's source, which is one string or a list of them.
func (p *jupyterParser) source(read func()) {
	switch p.peek() {
	case '"':
		read()
	case '[':
		for more := p.open(']'); more; more = p.next(']') {
			if p.peek() == '"' {
				read()
			} else {
				p.wrongType("a line of text")
			}
		}
	case 'n': // null
		p.skip()
	default:
		p.wrongType("a cell's text")
	}
}

func kindOf(cellType []byte) Kind {
	switch string(cellType) {
	case `"code"`:
		return Code
	case `"markdown"`, `"heading"`:
		return Markdown
	}
	return Raw
}

// lookUp gets a value that few cells have, and so first searches for its key.
func lookUp(metadata []byte, key, path string) gjson.Result {
	if !bytes.Contains(metadata, []byte(key)) {
		return gjson.Result{}
	}
	return gjson.GetBytes(metadata, path)
}

func stringsOf(list gjson.Result) (texts []string) {
	for _, item := range list.Array() {
		texts = append(texts, item.String())
	}
	return texts
}

// kernelLanguage returns the language that a notebook's metadata names, if any.
func kernelLanguage(metadata []byte) string {
	for _, path := range []string{
		"kernelspec.language",
		"language_info.name",
		`application/vnd\.databricks\.v1+notebook.language`,
		"language", // nbformat 3
	} {
		if language := gjson.GetBytes(metadata, path).Str; language != "" {
			return language
		}
	}
	if gjson.GetBytes(metadata, "kernelspec.name").Str == "ir" { // all that Colab says of R
		return "R"
	}
	return ""
}

// isPython also holds where no language is named, as in most of Colab's notebooks.
func isPython(language string) bool {
	language = strings.ToLower(language)
	return language == "" || strings.Contains(language, "python") || language == "pyspark"
}
