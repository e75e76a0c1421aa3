package contract

import (
	"fmt"
	"strings"

	"nbcheck/analyses/schema"
)

// The limits on what Describe shows.
const (
	maxListed = 5
	maxChars  = 30
)

// Describe puts an expectation into a few words on one line, less the name of its column.
func Describe(e schema.Expectation) string {
	parts := []string{describeTest(e.Test)}
	if e.Kind != schema.Present && e.Kind != schema.Integer && forbidsMissing(e.Test) {
		parts = append(parts, "never missing")
	}
	if len(e.Steps) > 0 {
		parts = append(parts, describeSteps(e.Steps))
	}
	if len(e.Where) > 0 {
		parts = append(parts, "where "+strings.Join(each(e.Where, describeFilter), " and "))
	}
	if e.To > 0 {
		parts = append(parts, fmt.Sprintf("in rows %d to %d", e.From+1, e.To))
	} else if e.From > 0 {
		parts = append(parts, fmt.Sprintf("from row %d on", e.From+1))
	}
	if e.OnlyIfNumeric {
		parts = append(parts, "if loaded as numbers")
	}
	return strings.Join(parts, ", ")
}

func describeTest(t schema.Test) string {
	switch t.Kind {
	case schema.Present:
		return "no missing value"
	case schema.Float:
		return "a number"
	case schema.Integer:
		return "convertible to an integer"
	case schema.Date:
		return describeDate(t.Format)
	case schema.OneOf:
		if len(t.Values) == 1 {
			return "equal to " + listed(t.Values)
		}
		return "one of " + listed(t.Values)
	case schema.Between:
		return describeRange(t)
	case schema.Unique:
		if len(t.With) > 0 {
			return "unique together with " + shortened(each(t.With, bare))
		}
		return "unique"
	case schema.Numeric:
		return "loaded as numbers"
	case schema.Textual:
		return "loaded as text"
	case schema.Temporal:
		return "loaded as dates"
	}
	return "anything"
}

func describeDate(format string) string {
	switch format {
	case "":
		return "a date, written like the first"
	case "mixed":
		return "a date"
	case "ISO8601":
		return "an ISO 8601 date"
	}
	return "a date like " + bare(format)
}

func describeRange(t schema.Test) string {
	low, high := "at least ", "at most "
	if t.Above {
		low = "above "
	}
	if t.Below {
		high = "below "
	}
	switch hasMin, hasMax := isFinite(t.Min), isFinite(t.Max); {
	case hasMin && hasMax && !t.Above && !t.Below:
		return "from " + number(t.Min) + " to " + number(t.Max)
	case hasMin && hasMax:
		return low + number(t.Min) + " and " + high + number(t.Max)
	case hasMin:
		return low + number(t.Min)
	case hasMax:
		return high + number(t.Max)
	case t.Above || t.Below:
		return "finite"
	}
	return "of any size"
}

func describeFilter(c schema.Condition) string {
	words := describeTest(c.Test)
	switch {
	case c.Kind == schema.Present && c.Negated:
		words = "missing"
	case c.Kind == schema.Present:
		words = "present"
	case c.Negated:
		words = "not " + words
	}
	if len(c.Steps) > 0 {
		words += " (" + describeSteps(c.Steps) + ")"
	}
	return bare(c.Column) + " is " + words
}

func describeSteps(steps []schema.Step) string {
	return "once " + strings.Join(each(steps, describeStep), " and ")
}

func describeStep(s schema.Step) string {
	old, change := listed(s.Old), " is replaced by "+listed(s.New)
	if len(s.New) == 1 && s.New[0] == "" && s.Action != schema.Replace {
		change = " is removed"
	}
	switch s.Action {
	case schema.Replace, schema.Substitute:
		if len(s.Old) > 1 {
			return old + " are replaced"
		}
		return old + change
	case schema.Lookup:
		return "it is mapped from " + old
	case schema.Rewrite:
		return "the pattern " + old + change
	case schema.Strip, schema.StripLeft, schema.StripRight:
		if len(s.Old) == 0 || s.Old[0] == nil {
			old = "white space"
		}
		return old + " is stripped" + [...]string{"", " on the left", " on the right"}[s.Action-schema.Strip]
	case schema.Lower:
		return "it is in lower case"
	case schema.Upper:
		return "it is in upper case"
	case schema.Coerce:
		return "all but numbers count as missing"
	}
	return "it is changed"
}

func listed(values []any) string {
	return shortened(each(values, func(value any) string {
		if value == nil {
			return "a missing value"
		}
		if text, ok := value.(string); ok && len([]rune(text)) > maxChars {
			value = string([]rune(text)[:maxChars-1]) + "…"
		}
		return literal(value)
	}))
}

func shortened(items []string) string {
	switch {
	case len(items) == 0:
		return "nothing"
	case len(items) > maxListed:
		return fmt.Sprintf("%s and %d more", strings.Join(items[:maxListed-1], ", "), len(items)-maxListed+1)
	}
	return strings.Join(items, ", ")
}
