package lsp

import (
	"strings"
	"unicode/utf16"
)

// offsetAt returns the byte at a position. One beyond its line stands for the line's end, and one within a
// surrogate pair for its start.
func offsetAt(text string, at position) int {
	start := 0
	for range at.Line {
		end := start + len(firstLine(text[start:]))
		if end == len(text) {
			return end
		}
		if start = end + 1; strings.HasPrefix(text[end:], "\r\n") {
			start++
		}
	}
	line := firstLine(text[start:])
	for offset, r := range line {
		if at.Character -= utf16.RuneLen(r); at.Character < 0 {
			return start + offset
		}
	}
	return start + len(line)
}

// positionAt is the inverse of offsetAt.
func positionAt(text string, offset int) position {
	before := text[:offset]
	return position{
		Line:      strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n"),
		Character: units(before[strings.LastIndexAny(before, "\r\n")+1:]),
	}
}

func firstLine(text string) string {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}

// units returns the length of a text in UTF-16.
func units(text string) (count int) {
	for _, r := range text {
		count += utf16.RuneLen(r)
	}
	return count
}

// edited returns a text after some changes, each of which counts in the result of the one before.
func edited(text string, changes []contentChange) string {
	for _, change := range changes {
		if change.Range == nil {
			text = change.Text
			continue
		}
		start := offsetAt(text, change.Range.Start)
		text = text[:start] + change.Text + text[max(start, offsetAt(text, change.Range.End)):]
	}
	return text
}

func commonPrefix(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
