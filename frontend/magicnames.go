package frontend

import "strings"

// findNames fills in the Python names that a command's arguments read and bind.
func (m *Magic) findNames(source string, c command, outer scope) {
	if c.name == "?" {
		return
	}
	source = source[:c.args.End]
	m.Reads = interpolations(source, int(c.args.Start), outer)
	if c.End-c.Start == int32(len(c.name)) && isName(c.name) { // a bare ls may be a variable after all
		m.Reads = append(m.Reads, &Name{Span: c.Span, ID: c.name})
	}
	var previous string
	for i := int(c.args.Start); i < len(source); {
		end := max(wordEnd(source, i), i+1)
		following := source[skipBlanks(source, end):]
		switch m.roleOf(c.cell, previous, following) {
		case read:
			for _, name := range namesIn(source[:end], i) {
				m.Reads = append(m.Reads, name)
			}
		case bound:
			m.Binds = append(m.Binds, namesIn(source[:end], i)...)
		}
		previous, i = source[i:end], skipBlanks(source, end)
	}
}

type role uint8

const (
	unused role = iota
	read
	bound
)

// roleOf says what a magic does with a word of its arguments, given the word before and the text after it.
func (m *Magic) roleOf(cell bool, previous, following string) role {
	var reads, binds bool
	switch m.Name {
	case "capture":
		binds = true
	case "store":
		binds = strings.HasPrefix(m.Args, "-r")
		reads = !strings.HasPrefix(m.Args, "-") && !strings.HasPrefix(previous, ">")
	case "sql":
		binds = strings.HasPrefix(following, "<<")
	case "bigquery":
		binds = cell && !strings.HasPrefix(previous, "-")
	case "timeit":
		binds = previous == "-v"
	case "R", "octave":
		reads, binds = previous == "-i", previous == "-o"
	case "bash", "sh", "script":
		binds = hasWord("--out --err --proc", previous)
	}
	switch {
	case reads:
		return read
	case binds:
		return bound
	}
	return unused
}

// namesIn returns the names in source[start:], if that is one name or several between commas.
func namesIn(source string, start int) (names []*Name) {
	for word := range strings.SplitSeq(source[start:], ",") {
		if !isName(word) {
			return nil
		}
		names = append(names, &Name{Span: spanOf(start, start+len(word)), ID: normalName(word)})
		start += len(word) + 1
	}
	return names
}

// interpolations returns the {expressions} and $names in source[start:]. IPython leaves those that
// it cannot evaluate to the shell, so a name here need not be defined.
func interpolations(source string, start int, outer scope) (reads []Expr) {
	quoted := false
	for i := start; i < len(source); i++ {
		var end int
		switch c := source[i]; {
		case c == '\'':
			quoted = !quoted
			continue
		case (c == '$' || c == '{') && byteAt(source, i+1) == c:
			i++
			continue
		case c == '$' && !quoted:
			end = nameEnd(source, i+1)
		case c == '{':
			end = fieldEnd(source, i+1)
		default:
			continue
		}
		if code, _ := parseCode(source[:end], i+1, outer); len(code) == 1 {
			if statement, ok := code[0].(*ExprStmt); ok {
				reads = append(reads, statement.Value)
			}
		}
		i = max(i, end-1)
	}
	return reads
}

// fieldEnd returns the end of the expression in a field of str.format.
func fieldEnd(text string, i int) int {
	for depth := 0; i < len(text); i++ {
		switch text[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case ':', '!':
			if depth == 0 {
				return i
			}
		}
		if depth < 0 {
			break
		}
	}
	return i
}
