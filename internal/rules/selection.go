package rules

import (
	"strings"

	"nbcheck/analyses"
)

// Selection holds the rules to report.
type Selection map[*analyses.Rule]bool

// Select returns the selected rules less the ignored ones. A family stands for its errors and
// warnings, so a hint must be named. With no names selected, it starts from every family.
func Select(selected, ignored []string) (Selection, error) {
	if len(selected) == 0 {
		for _, rule := range All() {
			selected = append(selected, rule.Family)
		}
	}
	selection := Selection{}
	if err := selection.set(selected, true); err != nil {
		return nil, err
	}
	return selection, selection.Ignore(ignored)
}

// Ignore takes rules and families out of s.
func (s Selection) Ignore(names []string) error { return s.set(names, false) }

// Has reports whether the rule of that name is selected.
func (s Selection) Has(name string) bool { return s[ByName(name)] }

func (s Selection) set(names []string, on bool) error {
	for _, name := range names {
		name = strings.TrimSpace(name)
		named, err := Named(name)
		if err != nil {
			return err
		}
		for _, rule := range named {
			if rule.Severity != analyses.Hint || rule.Name == name {
				s[rule] = on
			}
		}
	}
	return nil
}
