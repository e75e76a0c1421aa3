package notebooks

import (
	"strings"

	"github.com/tidwall/gjson"
)

// parseScript splits Python text at its cell markers, which belong to no cell. A marker inside a
// string or a block is only a comment, since the halves would not parse.
func parseScript(data []byte) (*Notebook, error) {
	if err := mergeConflict(data); err != nil {
		return nil, err
	}
	text := universalNewlines(data)
	notebook := &Notebook{Script: true, file: lineCounter{data: []byte(text)}}
	cell, at, quote := Cell{Kind: Code}, 0, ""
	finish := func() {
		cell.Source = text[cell.offset:at]
		if _, magic, found := strings.Cut(cell.Source, "# MAGIC %"); found && !strings.HasPrefix(magic, "md") {
			cell.Kind = Foreign
		} else if found {
			cell.Kind = Markdown
		}
		notebook.add(cell)
	}
	code, codeAt := nextCode(text, 0)
	firstCodeAt := codeAt
	for line := range strings.Lines(text) {
		end := at + len(line)
		if next, ok := marker(line); ok && quote == "" {
			if codeAt < at {
				code, codeAt = nextCode(text, end)
			}
			if !continuesBlock(code) {
				// Comments above the first marker, such as Jupytext's header, are no cell.
				if cell.offset > 0 || firstCodeAt < at {
					finish()
				}
				cell = next
				cell.offset = end
			}
		}
		at, quote = end, openQuote(line, quote)
	}
	finish()
	return notebook, nil
}

// marker returns the cell that a line starts, if it is a marker.
func marker(line string) (Cell, bool) {
	comment, ok := strings.CutPrefix(line, "#")
	if !ok {
		return Cell{}, false
	}
	comment = strings.TrimSpace(comment)
	if comment == "COMMAND ----------" || comment == "Databricks notebook source" {
		return Cell{Kind: Code}, true
	}
	title := strings.TrimLeft(comment, "%")
	// Without a space before the title, it is a magic that was commented out: `# %%time`.
	if !strings.HasPrefix(comment, "%%") || title != "" && !isIndented(title) && title[0] != '[' {
		return Cell{}, false
	}
	cell := Cell{Kind: Code}
	switch {
	case strings.Contains(title, "[markdown]"), strings.Contains(title, "[md]"):
		cell.Kind = Markdown
	case strings.Contains(title, "[raw]"):
		cell.Kind = Raw
	}
	if _, tags, ok := strings.Cut(title, " tags="); ok {
		cell.Tags = stringsOf(gjson.Parse(tags))
	}
	return cell, true
}

// continuesBlock reports whether a line of code belongs to a statement that began above it.
func continuesBlock(line string) bool {
	for _, clause := range []string{"else:", "elif ", "except:", "except ", "finally:"} {
		if strings.HasPrefix(line, clause) {
			return true
		}
	}
	return isIndented(line)
}

func isIndented(line string) bool { return line != "" && (line[0] == ' ' || line[0] == '\t') }

// nextCode returns the first line from offset on that is neither blank nor a comment, and where it starts.
func nextCode(text string, offset int) (string, int) {
	for line := range strings.Lines(text[offset:]) {
		if code := strings.TrimSpace(line); code != "" && code[0] != '#' {
			return line, offset
		}
		offset += len(line)
	}
	return "", offset
}

// openQuote returns the triple quote that is open at the end of a line, given the one open at its start.
func openQuote(line, quote string) string {
	if !strings.Contains(line, `"""`) && !strings.Contains(line, `'''`) {
		return quote
	}
	for at := 0; at < len(line); at++ {
		switch c := line[at]; {
		case c == '\\':
			at++
		case quote != "":
			if strings.HasPrefix(line[at:], quote) {
				at += len(quote) - 1
				quote = ""
			}
		case c == '#':
			return ""
		case strings.HasPrefix(line[at:], `"""`), strings.HasPrefix(line[at:], `'''`):
			quote = line[at : at+3]
			at += 2
		case c == '"', c == '\'':
			quote = line[at : at+1]
		}
	}
	if len(quote) < 3 {
		return ""
	}
	return quote
}
