package datafile

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"nbcheck/analyses/schema"
)

// linesFault returns why read_json raises, if that is for the wrong value of lines.
func (c *call) linesFault(text string) *schema.Violation {
	first, rest, _ := strings.Cut(text, "\n")
	switch first = strings.TrimSpace(first); {
	case c.lines && first == "[":
		return &schema.Violation{Count: 1, Cause: "it holds one list, and not a record in each line", Help: "leave out `lines=True`"}
	case !c.lines && strings.HasPrefix(rest, "{") && json.Valid([]byte(first)):
		return &schema.Violation{Count: 1, Cause: "it holds a record in each line", Help: "pass `lines=True`"}
	}
	return nil
}

// stringOrConstant matches strings too, so that nothing inside one is taken for a constant.
var stringOrConstant = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|Infinity`) })

// standardJSON replaces the constants that Python writes and pandas reads, but JSON lacks.
func standardJSON(text string) string {
	if !strings.Contains(text, "NaN") && !strings.Contains(text, "Infinity") {
		return text
	}
	return stringOrConstant().ReplaceAllStringFunc(text, func(token string) string {
		switch token {
		case "NaN":
			return "null"
		case "Infinity":
			return "1e999"
		}
		return token
	})
}

// syntaxError says where a text stops being JSON.
func syntaxError(text string) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(any))); ok {
		return errNoJSON(1 + strings.Count(text[:max(0, syntax.Offset-1)], "\n"))
	}
	return errDamaged
}

func errNoJSON(line int) error { return fmt.Errorf("line %d is not valid JSON", line) }
