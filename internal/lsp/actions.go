package lsp

import (
	"slices"
	"strings"

	"nbcheck/internal/check"
)

const quickFix = "quickfix"

// codeActions offers the fixes of the findings on the lines of a range, and then their suppressions.
func codeActions(now *snapshot, params documentParams) any {
	only := params.Context.Only
	v, err := now.view()
	if err != nil || v.json != nil || len(only) > 0 && !slices.Contains(only, quickFix) && !slices.Contains(only, "") {
		return nil
	}
	var repairs, suppressions []codeAction
	for _, finding := range now.inspection().findings {
		uri, d := v.diagnostic(finding)
		if uri != params.TextDocument.URI || d.Range.End.Line < params.Range.Start.Line || params.Range.End.Line < d.Range.Start.Line {
			continue
		}
		if finding.Fix != nil {
			repairs = append(repairs, action(now, v, finding.Fix, d, true))
		}
		fix := check.Silence(v.Notebook, finding)
		if fix != nil && !slices.ContainsFunc(suppressions, func(other codeAction) bool { return other.Title == fix.Title }) {
			suppressions = append(suppressions, action(now, v, fix, d, false))
		}
	}
	return slices.Concat(repairs, suppressions)
}

func action(now *snapshot, v *view, fix *check.Fix, d diagnostic, preferred bool) codeAction {
	at, text := v.location(fix.Start, fix.End), fix.Replacement
	if strings.Contains(now.documents[at.URI].Text, "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	a := codeAction{Title: fix.Title, Kind: quickFix, Diagnostics: []diagnostic{d}, IsPreferred: preferred}
	a.Edit.Changes = map[string][]textEdit{at.URI: {{at.Range, text}}}
	return a
}
