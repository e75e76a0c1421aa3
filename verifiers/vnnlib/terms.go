package vnnlib

import (
	"fmt"
	"slices"
	"strings"
)

const (
	maxDepth = 200
	maxTerms = 1 << 21 // in one command
)

// term is an atom, or a list in parentheses.
type term struct {
	atom  string
	items []term
	line  int
}

func (t term) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", t.line, fmt.Sprintf(format, args...))
}

// head returns the first atom of a list.
func (t term) head() string {
	if len(t.items) == 0 {
		return ""
	}
	return t.items[0].atom
}

// eachTerm calls visit for each outermost term.
func eachTerm(text string, visit func(term) error) error {
	type list struct{ first, line int }
	var open []list
	var items []term // of all open lists
	line, count := 1, 0
	for len(text) > 0 {
		size, complete := 1, term{}
		switch c := text[0]; {
		case c == '\n' || c == '\r' && !strings.HasPrefix(text, "\r\n"):
			line++
		case c == ' ' || c == '\t' || c == '\r':
		case c == ';':
			size = lengthBefore(text, func(c byte) bool { return c == '\r' || c == '\n' })
		case c == '(':
			if open = append(open, list{len(items), line}); len(open) > maxDepth {
				return fmt.Errorf("line %d: nested deeper than the limit of %d", line, maxDepth)
			}
		case c == ')' && len(open) == 0:
			return fmt.Errorf("line %d: this ) closes nothing", line)
		case c == ')':
			last := open[len(open)-1]
			complete, items, open = term{items: slices.Clone(items[last.first:]), line: last.line}, items[:last.first], open[:len(open)-1]
		default:
			size = lengthBefore(text, endsAtom)
			complete = term{atom: text[:size], line: line}
		}
		switch text = text[size:]; {
		case complete.line == 0:
		case len(open) > 0:
			if items, count = append(items, complete), count+1; count > maxTerms {
				return fmt.Errorf("line %d: this command has more than the limit of %d terms", open[0].line, maxTerms)
			}
		default:
			if err := visit(complete); err != nil {
				return err
			}
			count = 0
		}
	}
	if len(open) > 0 {
		return fmt.Errorf("line %d: this ( is never closed; is the file cut off?", open[0].line)
	}
	return nil
}

func endsAtom(c byte) bool {
	return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '(' || c == ')' || c == ';'
}

func lengthBefore(text string, ends func(byte) bool) (size int) {
	for size < len(text) && !ends(text[size]) {
		size++
	}
	return size
}
