package report

import (
	"fmt"
	"html"
	"strings"
)

// markup builds HTML and SVG. It stands in for html/template, whose use of reflection keeps the linker from
// dropping unused methods.
type markup struct{ strings.Builder }

// fragment is text that is markup already.
type fragment string

// tags is fmt.Sprintf with each argument escaped, unless it is a number or a fragment. The layout must put
// attributes in double quotes, and must not take a whole URL from an argument.
func tags(layout fragment, args ...any) fragment {
	for i, arg := range args {
		switch arg.(type) {
		case int, fragment:
		default:
			args[i] = escape(fmt.Sprint(arg))
		}
	}
	return fragment(fmt.Sprintf(string(layout), args...))
}

func (m *markup) add(layout fragment, args ...any) { m.put(tags(layout, args...)) }

func (m *markup) put(f fragment) { m.WriteString(string(f)) }

// escape makes users' text inert, both in a browser and in a CI log. Control characters, which could hide code or
// turn it around, are spelt out as in the text format.
func escape(text string) fragment {
	text = html.EscapeString(strings.ToValidUTF8(text, "\uFFFD"))
	if !strings.ContainsFunc(text, func(r rune) bool { return r == '[' || isControl(r) }) {
		return fragment(text)
	}
	var safe strings.Builder
	for at, r := range text {
		switch {
		case r == '\t', r == '\n', startsLogCommand(text, at):
			fmt.Fprintf(&safe, "&#%d;", r)
		case isControl(r):
			safe.WriteString(Printable(string(r)))
		default:
			safe.WriteRune(r)
		}
	}
	return fragment(safe.String())
}

// prose sets what a message has in backticks as code. The backticks stay, unseen, so that a copy of it is exact.
func prose(message string) fragment {
	parts := strings.Split(message, "`")
	if len(parts)%2 == 0 {
		return escape(message)
	}
	var m markup
	for i, part := range parts {
		if i%2 == 0 {
			m.put(escape(part))
		} else {
			m.add("<code><i>`</i>%s<i>`</i></code>", part)
		}
	}
	return fragment(m.String())
}
