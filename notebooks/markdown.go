package notebooks

import (
	"bytes"
	"io"
	"os"
	"strings"
	"unicode"
)

// maxHeaderSize is how much of a Markdown file is read to tell whether it is a notebook.
const maxHeaderSize = 16 << 10

// IsProse reports whether a regular file is Markdown without Jupytext's header.
func IsProse(path string) bool {
	if !hasExtension(path, ".md") {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, maxHeaderSize))
	return !isJupytext(head)
}

func isJupytext(data []byte) bool {
	header := frontMatter(universalNewlines(bytes.TrimPrefix(data[:min(len(data), maxHeaderSize)], []byte("\ufeff"))))
	_, jupytext := setting(header, "jupytext")
	_, kernel := setting(header, "kernelspec")
	return jupytext || kernel
}

// frontMatter returns the block of YAML that a text starts with, if any, with its dashes.
func frontMatter(text string) string {
	size := 0
	for line := range strings.Lines(text) {
		dashes := strings.TrimSpace(line) == "---"
		if size += len(line); dashes != (size == len(line)) {
			if dashes {
				return text[:size]
			}
			break
		}
	}
	return ""
}

// setting returns the value of a key in lines of YAML at any depth, with the items of a list below it.
func setting(lines, key string) (value string, found bool) {
	for line := range strings.Lines(lines) {
		line = strings.TrimLeft(line, "#|: \t")
		if item, isItem := strings.CutPrefix(line, "- "); found && isItem {
			value += " " + item
		} else if found {
			break
		} else {
			value, found = strings.CutPrefix(line, key+":")
		}
	}
	if !found {
		return "", false
	}
	return strings.Trim(value, " \t\n\"'"), true
}

// markdownParser reads Jupytext's Markdown, MyST and Quarto. All text between two cells of code is one cell.
type markdownParser struct {
	*Notebook
	text   string
	prose  int  // where the text starts that is in no cell yet
	braced bool // only a language in braces is run; other blocks are just shown
}

func parseMarkdown(data []byte, quarto bool) (*Notebook, error) {
	if err := mergeConflict(data); err != nil {
		return nil, err
	}
	text := universalNewlines(data)
	header := frontMatter(text)
	if language, _ := setting(header, "language"); !quarto && !isPython(language) {
		return nil, &SkipError{"the kernel's language is " + language}
	}
	p := markdownParser{
		Notebook: &Notebook{Script: true, Markdown: true, file: lineCounter{data: []byte(text)}},
		text:     text, prose: len(header), braced: quarto || strings.Contains(text, "```{code-cell}"),
	}
	if quarto {
		p.Unread = []string{"ojs_define"}
	}
	evaluated, _ := setting(header, "eval")
	for at, region := len(header), false; at < len(text); {
		line, _, _ := strings.Cut(text[at:], "\n")
		mark := strings.TrimSpace(line)
		if strings.HasPrefix(mark, "<!-- #") && !p.braced { // Jupytext wraps text that has code in it
			region = !strings.HasPrefix(mark, "<!-- #end")
		}
		if !region && (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")) {
			at = p.block(at, line, evaluated != "false")
		} else {
			at += len(line) + 1
		}
	}
	if p.endProse(len(text)); quarto && p.codeSize() == 0 {
		return nil, &SkipError{"it has no Python cell that runs"}
	}
	return p.Notebook, nil
}

// block reads the fenced block that opens with a line, and returns where it ends.
func (p *markdownParser) block(at int, opening string, evaluated bool) (end int) {
	info := strings.TrimLeft(opening, opening[:1])
	fence, start := opening[:len(opening)-len(info)], min(at+len(opening)+1, len(p.text))
	if strings.Contains(info, "`") { // code within a line of text
		return start
	}
	body := p.text[start:]
	end = start
	for line := range strings.Lines(body) {
		if end += len(line); strings.HasPrefix(strings.TrimLeft(line, " "), fence) && strings.Trim(line, fence[:1]+" \t\n") == "" {
			body = p.text[start : end-len(line)]
			break
		}
	}
	info = strings.TrimSpace(info)
	inner, braced := strings.CutPrefix(info, "{")
	language := strings.ToLower(inner[:strings.IndexAny(inner+" ", " ,}")])
	if braced != p.braced || fence[0] == '~' || strings.Contains(info, ".noeval") || language == "" || strings.ContainsAny(language[:1], ".={") {
		return end
	}
	options := cellOptions(body)
	cell := Cell{Kind: Foreign, Source: body[len(options):], offset: start + len(options)}
	if language == "r" {
		p.Unread = append(p.Unread, "r") // reticulate's way to R's variables
	}
	if own, set := setting(options, "eval"); set {
		evaluated = own != "false"
	}
	switch {
	case !evaluated || strings.Contains(strings.ToLower(strings.ReplaceAll(info, " ", "")), "eval=f") || strings.Contains(info, `active="md"`):
		cell.Kind = Raw
	case language == "code-cell" || isPython(language):
		cell.Kind, cell.Tags = Code, tagsOf(info, options)
	}
	p.endProse(at)
	p.add(cell)
	p.prose = end
	return end
}

// cellOptions returns the lines at the top of a block that are its options, and not its code.
func cellOptions(body string) string {
	size := len(frontMatter(body))
	for line := range strings.Lines(body[size:]) {
		if !strings.HasPrefix(line, "#|") && !strings.HasPrefix(line, ":") {
			break
		}
		size += len(line)
	}
	return body[:size]
}

func tagsOf(info, options string) []string {
	list, _ := setting(options, "tags")
	if _, rest, found := strings.Cut(info, "tags=["); found {
		list, _, _ = strings.Cut(rest, "]")
	}
	if expected, _ := setting(options, "error"); expected == "true" {
		list += " raises-exception"
	}
	return strings.FieldsFunc(list, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`[],"'`, r) })
}

// endProse makes a cell of the text up to an offset. Text can show variables, and Quarto's can bring in other files.
func (p *markdownParser) endProse(end int) {
	cell := Cell{Kind: Markdown, Source: p.text[p.prose:end], offset: p.prose}
	if strings.TrimSpace(cell.Source) == "" {
		return
	}
	for _, opening := range []string{"`{python} ", "{eval}`"} {
		for _, rest := range strings.Split(cell.Source, opening)[1:] {
			code, _, _ := strings.Cut(rest, "`")
			p.Unread = append(p.Unread, code)
		}
	}
	if strings.Contains(cell.Source, "{{< include ") {
		p.Unread = append(p.Unread, "import *")
	}
	p.add(cell)
}
