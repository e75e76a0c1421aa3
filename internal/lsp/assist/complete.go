package assist

import (
	"slices"
	"strings"
	"unicode"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/expectations"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

// marker is put in at the cursor. Whichever table the code then asks for a name with it is the one to complete from.
const marker = "nbcheck_cursor"

// Completion lists what can take the place of a stretch of the cursor's line.
type Completion struct {
	Start, End int
	InString   bool
	Choices    []Choice
}

// Choice is a column, and how it is written at the cursor.
type Choice struct {
	schema.Column
	Code string
}

// Complete returns the columns that can stand at the cursor: in a string, or after a dot. The line need not parse.
func Complete(program dataflow.Program, c Cursor) Completion {
	before, after := c.Cell.Source[:c.Offset], c.Cell.Source[c.Offset:]
	open := frontend.BreakOff(before)
	word := Completion{
		Start:    len(strings.TrimRightFunc(before, isInName)),
		End:      len(c.Cell.Source) - len(strings.TrimLeftFunc(after, isInName)),
		InString: open.Quotes != "",
	}
	afterDot := !word.InString && strings.HasSuffix(before[:word.Start], ".")
	if inShortString := word.InString && !strings.Contains(before[open.Text:], "\n"); open.Prose || !afterDot && !inShortString {
		return Completion{}
	}
	for _, ending := range endings(open, after) {
		source, body := mend(before+marker+ending, c.Offset)
		if body == nil {
			continue
		}
		use := markedUse(c.interpret(program, source, body), around(body, c.Offset))
		switch {
		case use.columns == nil:
		case afterDot:
			return word.with(use.columns, asAttribute)
		case use.inCode:
			return word.with(use.columns, func(name string) string { return frontend.Escape(inQuery(name), open.Quotes[0]) })
		default:
			whole := Completion{Start: open.Text, End: c.Offset, InString: true}
			if line, _, _ := strings.Cut(after, "\n"); ending == after {
				whole.End += max(0, strings.Index(line, open.Quotes))
			}
			return whole.with(use.columns, func(name string) string { return frontend.Escape(name, open.Quotes[0]) })
		}
	}
	return Completion{}
}

func isInName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func asAttribute(name string) string {
	if !expectations.IsAttribute(name) {
		return ""
	}
	return name
}

func inQuery(name string) string {
	if frontend.IsName(name) {
		return name
	}
	return "`" + name + "`"
}

// with adds the columns that spell has a way to write.
func (c Completion) with(columns []schema.Column, spell func(name string) string) Completion {
	for _, column := range named(columns) {
		if code := spell(column.Name); code != "" {
			c.Choices = append(c.Choices, Choice{column, code})
		}
	}
	return c
}

// endings returns ways for the cell to go on after the cursor, from the one that keeps most of what is there.
func endings(open frontend.Unfinished, after string) []string {
	_, end := lineAround(after, 0)
	below := after[end:]
	all := []string{after, open.Quotes + after}
	closings := []string{open.Brackets}
	if strings.HasPrefix(open.Brackets, "}") { // a key still lacks its value
		closings = append(closings, `:""`+open.Brackets)
	}
	for _, closing := range closings {
		closed := open.Quotes + closing
		all = append(all, closed+below, closed+":"+below, closed+":0"+below, closed)
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(ending string) bool {
		repeated := seen[ending]
		seen[ending] = true
		return repeated
	})
}
