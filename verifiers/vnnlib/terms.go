package vnnlib

import (
	"bytes"
	"fmt"
	"strings"
)

const maxDepth = 200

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
func eachTerm(text []byte, visit func(term) error) error {
	var open []term
	line := 1
	for len(text) > 0 {
		size, complete := 1, term{}
		switch c := text[0]; {
		case c == '\n' || c == '\r' && !bytes.HasPrefix(text, []byte("\r\n")):
			line++
		case strings.IndexByte(" \t\r", c) >= 0:
		case c == ';':
			size = lengthBefore(text, "\r\n")
		case c == '(':
			if open = append(open, term{line: line}); len(open) > maxDepth {
				return fmt.Errorf("line %d: nested deeper than the limit of %d", line, maxDepth)
			}
		case c == ')' && len(open) == 0:
			return fmt.Errorf("line %d: this ) closes nothing", line)
		case c == ')':
			complete, open = open[len(open)-1], open[:len(open)-1]
		default:
			size = lengthBefore(text, " \t\r\n();")
			complete = term{atom: string(text[:size]), line: line}
		}
		switch text = text[size:]; {
		case complete.line == 0:
		case len(open) > 0:
			open[len(open)-1].items = append(open[len(open)-1].items, complete)
		default:
			if err := visit(complete); err != nil {
				return err
			}
		}
	}
	if len(open) > 0 {
		return open[0].errorf("this ( is never closed; is the file cut off?")
	}
	return nil
}

func lengthBefore(text []byte, stops string) int {
	if size := bytes.IndexAny(text, stops); size >= 0 {
		return size
	}
	return len(text)
}
