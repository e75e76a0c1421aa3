package lsp

import (
	"errors"
	"slices"

	"nbcheck/analyses"
	"nbcheck/frontend"
	"nbcheck/internal/check"
	"nbcheck/internal/rules"
)

// inspection is what the editor is to show for a snapshot.
type inspection struct {
	findings    []check.Finding
	diagnostics map[string][]diagnostic // by document
	halfTyped   bool                    // the cell that was edited last does not parse
}

func (s *snapshot) inspect() inspection {
	found := inspection{diagnostics: map[string][]diagnostic{}}
	if err := s.check(&found); err != nil {
		found.diagnostics[s.firstDocument()] = append(found.diagnostics[s.firstDocument()], diagnostic{
			Severity: severities[analyses.Error], Source: sourceName, Message: "not checked in full: " + err.Error(),
		})
	}
	return found
}

func (s *snapshot) check(found *inspection) (err error) {
	defer recoverAs(&err)
	v, err := s.view()
	if err != nil {
		return failure(s.of.live.Check(nil, err))
	}
	result := s.of.live.Check(v.Notebook, nil)
	if edit, inCode := v.cursor(s.lastEdit.uri, s.lastEdit.position); inCode {
		_, broken := frontend.Parse(edit.Cell.Source)
		found.halfTyped = broken != nil
	}
	for _, finding := range result.Findings {
		// The analysis lacks what a half-typed cell does, so any finding that is new may be due to that.
		if !found.halfTyped || finding.Rule == rules.SyntaxError || s.settled[finding.Fingerprint] {
			uri, d := v.diagnostic(finding)
			found.findings, found.diagnostics[uri] = append(found.findings, finding), append(found.diagnostics[uri], d)
		}
	}
	return failure(result)
}

func failure(result check.Result) error {
	if result.Status != check.Failed {
		return nil
	}
	return errors.New(result.Reason)
}

// firstDocument passes over Markdown, on which editors show no diagnostics.
func (s *snapshot) firstDocument() string {
	if at := slices.IndexFunc(s.cells, func(cell notebookCell) bool { return cell.Kind != markupCell }); at >= 0 {
		return s.cells[at].Document
	}
	return ""
}

const sourceName = "nbcheck"

// severities shows a hint as information: the user has asked for it, and editors all but hide their own hints.
var severities = map[analyses.Severity]int{analyses.Error: 1, analyses.Warning: 2, analyses.Hint: 3}

func (v *view) diagnostic(finding check.Finding) (uri string, d diagnostic) {
	at := v.location(finding.Start, finding.End)
	d = diagnostic{Range: at.Range, Severity: severities[finding.Severity], Code: finding.Rule.Name, Source: sourceName, Message: finding.Message}
	if finding.Label != "" {
		d.Message += "\n" + finding.Label
	}
	if finding.Help != "" {
		d.Message += "\nhelp: " + finding.Help
	}
	for _, note := range finding.Related {
		d.Related = append(d.Related, related{v.location(note.At, note.At), note.Message})
	}
	return at.URI, d
}
