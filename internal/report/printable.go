package report

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// logCommands start a command wherever they stand in a line of a CI log. Each ends in `[`.
var logCommands = []string{"##[", "##vso[", "##teamcity["}

// Printable makes users' text safe for one line of a terminal or a CI log. The result for a prefix
// of the text is a prefix of the result, which lets carets be measured with it.
func Printable(text string) string {
	var safe strings.Builder
	for at, r := range text {
		switch {
		case r == '\t':
			safe.WriteString("    ")
		case isControl(r):
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		case startsLogCommand(text, at):
			safe.WriteString(`\[`)
		default:
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// isControl includes the characters that break a line or change the direction of text.
func isControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// startsLogCommand reports whether the byte at that offset is the bracket of a log command.
func startsLogCommand(text string, at int) bool {
	if text[at] != '[' {
		return false
	}
	for _, command := range logCommands {
		if strings.HasSuffix(text[:at+1], command) {
			return true
		}
	}
	return false
}

// printablePath is for a path that starts a line, where `::` too would start a command.
func printablePath(path string) string {
	if strings.HasPrefix(strings.TrimSpace(path), "::") {
		path = "./" + path
	}
	return Printable(path)
}

// displayWidth returns the number of a terminal's columns that users' text takes.
func displayWidth(text string) (columns int) {
	for _, r := range Printable(text) {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}
