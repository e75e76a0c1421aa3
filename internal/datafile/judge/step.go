package judge

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/cell"
)

// step changes a value in place, but never the bytes that it points to.
type step func(*cell.Value)

func needsStrings(a schema.Action) bool {
	return a != schema.Replace && a != schema.Lookup && a != schema.Coerce
}

// newStep returns nil for a step that cannot be followed.
func newStep(s schema.Step) step {
	old, hasOld := firstString(s.Old)
	replacement, hasNew := firstString(s.New)
	switch s.Action {
	case schema.Replace, schema.Lookup:
		return translation(s)
	case schema.Substitute:
		if hasOld && hasNew {
			return substitution([]byte(old), []byte(replacement))
		}
	case schema.Rewrite:
		if hasOld && hasNew {
			return rewriting(old, replacement)
		}
	case schema.Strip, schema.StripLeft, schema.StripRight:
		if hasOld {
			return stripping(s.Action, func(r rune) bool { return strings.ContainsRune(old, r) })
		} else if len(s.Old) == 0 || s.Old[0] == nil {
			return stripping(s.Action, cell.IsSpace)
		}
	case schema.Lower:
		return recasing(bytes.ToLower)
	case schema.Upper:
		return recasing(bytes.ToUpper)
	case schema.Coerce:
		return coerce
	}
	return nil
}

func firstString(list []any) (s string, ok bool) {
	if len(list) > 0 {
		s, ok = list[0].(string)
	}
	return s, ok
}

func translation(s schema.Step) step {
	from, to := newConstants(s.Old), newConstants(s.New)
	if from.unknown || len(s.Old) != len(s.New) {
		return nil
	}
	return func(v *cell.Value) {
		switch i, sure := from.find(v); {
		case !sure || i >= 0 && from.values[i].Kind != v.Kind: // whether True stands for 1 here depends on the dtype
			v.Kind = cell.Unknown
		case i >= 0:
			*v = to.values[i]
		case s.Action == schema.Lookup:
			*v = cell.Value{Kind: cell.Missing}
		}
	}
}

func substitution(old, replacement []byte) step {
	if len(old) == 0 {
		return nil
	}
	var changed []byte // kept from row to row
	return func(v *cell.Value) {
		before, rest, found := bytes.Cut(v.Text, old)
		if !found {
			return
		}
		for changed = changed[:0]; found; before, rest, found = bytes.Cut(rest, old) {
			changed = append(append(changed, before...), replacement...)
		}
		changed = append(changed, before...)
		v.Text = changed
	}
}

func stripping(action schema.Action, drops func(rune) bool) step {
	return func(v *cell.Value) {
		if action != schema.StripRight {
			v.Text = bytes.TrimLeftFunc(v.Text, drops)
		}
		if action != schema.StripLeft {
			v.Text = bytes.TrimRightFunc(v.Text, drops)
		}
	}
}

func recasing(change func([]byte) []byte) step {
	// In Python these become several letters, or depend on their neighbours.
	special := func(r rune) bool {
		return strings.ContainsRune("ßİŉǰΣΐΰև", r) || 0x1e96 <= r && r <= 0x1e9e || 0x1f50 <= r && r <= 0x1fff || 0xfb00 <= r && r <= 0xfb17
	}
	return func(v *cell.Value) {
		if !cell.IsASCII(v.Text) && bytes.ContainsFunc(v.Text, special) {
			v.Kind = cell.Unknown
		}
		v.Text = change(v.Text)
	}
}

func coerce(v *cell.Value) {
	switch {
	case v.Kind == cell.Time:
		v.Kind = cell.Unknown
	case v.Kind == cell.Text && !cell.Plain.ReadNumber(v):
		v.Kind = cell.Missing
	}
}

// Pattern compiles one of Python's regular expressions. It returns nil if Go may read it otherwise.
func Pattern(expression string) *regexp.Regexp {
	for _, foreign := range []string{"[:", "{,", `\p`, `\P`, `\Q`, `\z`, `\x{`, `\<`, `\>`, "(?U"} {
		if strings.Contains(expression, foreign) {
			return nil
		}
	}
	pattern, _ := regexp.Compile(expression)
	return pattern
}

func rewriting(expression, replacement string) step {
	pattern := Pattern(expression)
	template := regexp.MustCompile(`\\([1-9])(\D|$)`).ReplaceAllString(strings.ReplaceAll(replacement, "$", "$$"), "$${$1}$2")
	// The two disagree on an empty match that follows another match.
	if pattern == nil || strings.Contains(template, `\`) || template != "" && pattern.MatchString("") {
		return nil
	}
	hasClasses := regexp.MustCompile(`\\[dDwWsSbB]|\(\?[a-z]*i`).MatchString(expression)
	// Python's classes cover all scripts, and its $ also matches before a last line end.
	differs := func(r rune) bool {
		return r < ' ' && r != '\t' || hasClasses && r > '~' && (cell.IsSpace(r) || unicode.In(r, unicode.L, unicode.N, unicode.M))
	}
	expansion := []byte(template)
	return func(v *cell.Value) {
		if bytes.ContainsFunc(v.Text, differs) {
			v.Kind = cell.Unknown
		}
		v.Text = pattern.ReplaceAll(v.Text, expansion)
	}
}
