package contract

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"nbcheck/analyses/schema"
)

// literal writes a value as Python does, on one line. Each of Go's escapes means the same in Python.
func literal(value any) string {
	switch value := value.(type) {
	case nil:
		return "None"
	case bool:
		if value {
			return "True"
		}
		return "False"
	case string:
		return strconv.Quote(value)
	case float64:
		return number(value)
	case []any:
		return "[" + strings.Join(each(value, literal), ", ") + "]"
	case map[any]any:
		var pairs []string
		for key, item := range value {
			pairs = append(pairs, literal(key)+": "+literal(item))
		}
		slices.Sort(pairs)
		return "{" + strings.Join(pairs, ", ") + "}"
	case schema.TypeName:
		return bare(string(value))
	}
	return "..."
}

func number(x float64) string {
	switch {
	case !isFinite(x):
		return `float("` + strings.ToLower(strconv.FormatFloat(x, 'g', -1, 64)) + `")`
	case x == math.Trunc(x) && math.Abs(x) < 1<<53:
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

func isFinite(x float64) bool { return !math.IsInf(x, 0) && !math.IsNaN(x) }

// prose is the literal of a text that may quote values, with as few backslashes as can be.
func prose(text string) string {
	quoted := literal(text)
	if !strings.Contains(text, `"`) || strings.Contains(text, "'") {
		return quoted
	}
	return "'" + strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`) + "'"
}

// bare quotes a user's text only if it needs escapes, or has no visible ends.
func bare(text string) string {
	if quoted := literal(text); quoted != `"`+text+`"` || text == "" || strings.TrimSpace(text) != text {
		return quoted
	}
	return text
}

func each[T any](items []T, write func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = write(item)
	}
	return texts
}
