package frontend

import "strings"

// Unfinished is what is still open where some code breaks off.
type Unfinished struct {
	Quotes   string // of the plain string that it ends in, if it does
	Text     int    // where the text of that string starts
	Brackets string // what closes the brackets and f-strings around that, from the innermost
	Prose    bool   // it ends in a comment, or in the text of an f-string
}

// BreakOff describes the end of the first part of a cell. Like Comments, it goes on after each error.
func BreakOff(source string) (u Unfinished) {
	var t tokenizer
	var err *SyntaxError
	start := codeStart(source)
	if strings.HasPrefix(source[start:], "%%") {
		start = lineEnd(source, start)
	}
	for ; start < len(source); start = t.offset + 1 {
		err = catch(func() { t.tokenize(source, start) })
	}
	u.Prose = len(t.comments) > 0 && int(t.comments[len(t.comments)-1].End) == len(source)
	if err == nil || t.offset < len(source) {
		return u
	}
	if strings.HasPrefix(err.Message, "unterminated") {
		q := quotingOf(t.text(err.Span))
		u.Quotes, u.Text, u.Prose = q.quotes, int(err.End), q.formatted
	}
	for _, i := range t.open {
		if opening := t.text(t.tokens[i].Span); t.tokens[i].kind == fStringStart {
			u.Brackets = quotingOf(opening).quotes + u.Brackets
		} else if at := strings.Index("([{", opening); at >= 0 {
			u.Brackets = ")]}"[at:at+1] + u.Brackets
		}
	}
	return u
}
