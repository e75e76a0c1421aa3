package report

import (
	"encoding/json"
	"fmt"
	"strings"

	"nbcheck/analyses"
	"nbcheck/internal/check"
	"nbcheck/notebooks"
)

// These types are the JSON format, which programs rely on.
type (
	jsonReport struct {
		Files    []jsonFile    `json:"files"`
		Findings []jsonFinding `json:"findings"`
		Pairs    []jsonPair    `json:"pairs"`
	}
	jsonFile struct {
		Path   string       `json:"path"`
		Status check.Status `json:"status"`
		Reason string       `json:"reason,omitempty"`
	}
	jsonFinding struct {
		Rule      string            `json:"rule"`
		Severity  analyses.Severity `json:"severity"`
		Message   string            `json:"message"`
		Label     string            `json:"label,omitempty"`
		Help      string            `json:"help"`
		Path      string            `json:"path"`
		Cell      int               `json:"cell"`
		Line      int               `json:"line"`
		Column    int               `json:"column"`
		EndLine   int               `json:"end_line"`
		EndColumn int               `json:"end_column"`
		FileLine  int               `json:"file_line"`
		Related   []jsonNote        `json:"related"`
	}
	jsonNote struct {
		Message  string `json:"message"`
		Cell     int    `json:"cell"`
		Line     int    `json:"line"`
		Column   int    `json:"column"`
		FileLine int    `json:"file_line"`
	}
	jsonPair struct {
		Path          string           `json:"path"`
		Train         jsonLine         `json:"train"`
		Test          jsonLine         `json:"test"`
		Preprocessing analyses.Verdict `json:"preprocessing"`
		Overlap       analyses.Verdict `json:"overlap"`
	}
	jsonLine struct {
		Cell     int `json:"cell"`
		Line     int `json:"line"`
		FileLine int `json:"file_line"`
	}
)

// JSON writes one object with all files, findings and pairs.
func JSON(results []*check.Result) (output, notes string) {
	report := jsonReport{[]jsonFile{}, []jsonFinding{}, []jsonPair{}}
	for _, result := range results {
		report.Files = append(report.Files, jsonFile{result.Path, result.Status, result.Reason})
		for _, finding := range result.Findings {
			report.Findings = append(report.Findings, findingToJSON(result.Path, finding))
		}
		for _, pair := range result.Pairs {
			report.Pairs = append(report.Pairs,
				jsonPair{result.Path, lineOf(pair.Train), lineOf(pair.Test), pair.Preprocessing, pair.Overlap})
		}
	}
	return encode(report), ""
}

func encode(report any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(report); err != nil {
		panic(err) // strings and numbers always encode
	}
	return printableJSON(text.String())
}

func findingToJSON(path string, finding check.Finding) jsonFinding {
	return jsonFinding{
		Rule: finding.Rule.Name, Severity: finding.Severity,
		Message: finding.Message, Label: finding.Label, Help: finding.Help,
		Path: path, Cell: finding.Start.Cell, Line: finding.Start.Line, Column: finding.Start.Column,
		EndLine: finding.End.Line, EndColumn: finding.End.Column, FileLine: finding.Start.FileLine,
		Related: convert(finding.Related, noteToJSON),
	}
}

func noteToJSON(note check.Note) jsonNote {
	return jsonNote{note.Message, note.At.Cell, note.At.Line, note.At.Column, note.At.FileLine}
}

func lineOf(at notebooks.Position) jsonLine { return jsonLine{at.Cell, at.Line, at.FileLine} }

// printableJSON escapes what the encoder leaves of the text that Printable guards against. That can
// only stand inside strings, so the value stays the same.
func printableJSON(text string) string {
	var safe strings.Builder
	copied := 0
	for at, r := range text {
		if r > '~' && isControl(r) || r == '[' && startsLogCommand(text, at) {
			fmt.Fprintf(&safe, `%s\u%04x`, text[copied:at], r)
			copied = at + len(string(r))
		}
	}
	return safe.String() + text[copied:]
}
