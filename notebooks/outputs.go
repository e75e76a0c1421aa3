package notebooks

import (
	"bytes"
	"iter"
)

// Outputs is the JSON array of a cell's stored outputs, as it stands in the file. Each method decodes only what
// it needs, and returns strings that outlive the file's buffer.
type Outputs []byte

// output is one stored output. Its texts are still JSON: a string, or a list of them.
type output struct {
	kind       outputKind
	html, text []byte
}

type outputKind uint8

const (
	otherOutput outputKind = iota
	resultOutput
	displayOutput
	stdoutOutput
	errorOutput
)

// ResultText returns the value of the cell's last expression, as plain text.
func (o Outputs) ResultText() string { return string(appendText(nil, o.result().text)) }

// Printed returns all that the cell wrote to stdout.
func (o Outputs) Printed() string {
	var text []byte
	for out := range o.ofKind(stdoutOutput) {
		text = appendText(text, out.text)
	}
	return string(text)
}

// Raised reports whether the cell ended with an exception.
func (o Outputs) Raised() bool {
	for range o.ofKind(errorOutput) {
		return true
	}
	return false
}

// result is empty if there are several: IPython can be set to show every expression, and does not say which is which.
func (o Outputs) result() (only output) {
	for out := range o.ofKind(resultOutput) {
		if only.kind == resultOutput {
			return output{}
		}
		only = out
	}
	return only
}

func (o Outputs) ofKind(kind outputKind) iter.Seq[output] {
	return func(yield func(output) bool) {
		s := scanner{data: o}
		if s.peek() != '[' {
			return
		}
		for more := s.open(']'); more; more = s.next(']') {
			var out output
			if out.read(&s); s.err == nil && out.kind == kind && !yield(out) {
				return
			}
		}
	}
}

// read takes in an output's object, or the one inside it in which nbformat 4 keeps the forms of a value.
func (out *output) read(s *scanner) {
	if s.peek() != '{' {
		s.skip()
		return
	}
	var kind, stream []byte
	for more := s.open('}'); more; more = s.next('}') {
		switch string(s.key()) {
		case "output_type":
			kind = s.raw()
		case "name", "stream":
			stream = s.raw()
		case "data":
			out.read(s)
		case "text/html", "html":
			out.html = s.raw()
		case "text/plain", "text":
			out.text = s.raw()
		default:
			s.skip()
		}
	}
	switch string(kind) {
	case `"execute_result"`, `"pyout"`:
		out.kind = resultOutput
	case `"display_data"`:
		out.kind = displayOutput
	case `"error"`, `"pyerr"`:
		out.kind = errorOutput
	case `"stream"`:
		if string(stream) == `"stdout"` {
			out.kind = stdoutOutput
		}
	}
}

// appendText decodes a string or a list of strings onto text. Anything else adds nothing.
func appendText(text, encoded []byte) []byte {
	if len(encoded) == 0 {
		return text
	}
	p, longer := jupyterParser{scanner: scanner{data: encoded}}, text
	if p.source(func() { longer = p.appendString(longer) }); p.err != nil {
		return text
	}
	return longer
}

// textBefore decodes a string or a list of strings up to an offset that lies inside one of them.
func textBefore(encoded []byte, end int) string {
	// One allocation holds both the shortened JSON and what it decodes to.
	closed := append(append(make([]byte, 0, 2*end+2), encoded[:end]...), `"]`...)
	return string(appendText(closed[len(closed):], closed))
}

// textStartsWith takes a prefix that JSON writes without escapes.
func textStartsWith(encoded []byte, prefix string) bool {
	_, text, _ := bytes.Cut(encoded, []byte(`"`))
	return bytes.HasPrefix(text, []byte(prefix))
}
