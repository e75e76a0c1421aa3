package frontend

import (
	"cmp"
	"slices"
)

// Comments returns the comments of a cell in order, each from its # to the end of its line.
// They include those that end a magic's line, but none in the body of another language.
// In a broken cell, the search goes on after each error.
func Comments(source string) []Span {
	comments := appendComments(nil, source, codeStart(source), maxWrappers)
	slices.SortFunc(comments, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	return comments
}

func appendComments(comments []Span, source string, start, room int) []Span {
	var t tokenizer
	for ; start < len(source) && room > 0; start = t.offset + 1 {
		_ = catch(func() { t.tokenize(source, start) })
		comments = append(comments, t.comments...)
		for _, magic := range t.tokens {
			if magic.kind == magicLine || magic.kind == magicCell {
				comments = appendMagicComments(comments, source, splitCommand(source, magic), room-1)
			}
		}
	}
	return comments
}

func appendMagicComments(comments []Span, source string, c command, room int) []Span {
	line := source[:c.args.End]
	for i := int(c.args.Start); i < len(line); i = skipBlanks(line, max(wordEnd(line, i), i+1)) {
		if line[i] == '#' {
			comments = append(comments, spanOf(i, lineEnd(source, i)))
			break
		}
	}
	if _, runs := runnerOf(c.name); runs && c.cell {
		return appendComments(comments, source[:c.End], int(c.args.End), room)
	}
	return comments
}
