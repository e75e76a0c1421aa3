package frontend

import (
	"strconv"
	"strings"
)

// IsName reports whether text can stand in code as a variable or an attribute.
func IsName(text string) bool {
	return text != "" && nameEnd(text, 0) == len(text) && wordKind(text) == identifier && text != "async" && text != "await"
}

// Escape spells text for the inside of a string with the given quote.
func Escape(text string, quote byte) string {
	quoted := strconv.Quote(text) // Python has all of Go's escapes
	inside := quoted[1 : len(quoted)-1]
	if quote == '\'' {
		return strings.NewReplacer(`\\`, `\\`, `\"`, `"`, `'`, `\'`).Replace(inside)
	}
	return inside
}
