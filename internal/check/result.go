package check

import (
	"cmp"
	"strings"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/notebooks"
)

// Status says what became of a file.
type Status string

// A Skipped file is sound but holds no Python. A Failed one could not be checked.
const (
	Checked Status = "checked"
	Skipped Status = "skipped"
	Failed  Status = "failed"

	Excluded Status = "excluded" // by the configuration; reports show it as Skipped, if at all
)

// Result is all that is reported of one file. It holds none of the file's bytes.
type Result struct {
	Path     string
	Status   Status
	Reason   string // why it was skipped or failed
	Script   bool
	Findings []Finding // from top to bottom
	Pairs    []Pair
	Inputs   []string // the other files that the check has read or looked for: configuration, modules and data
	Accepted int      // the number of further findings, which the baseline holds
	Page     *Page    // nil unless the Checker was asked for it
}

// Finding is an analyses.Finding with its places resolved.
type Finding struct {
	Rule                 *analyses.Rule `json:"-"` // the cache holds its name
	Severity             analyses.Severity
	Message, Label, Help string
	Start, End           notebooks.Position // End is just behind the last character
	Lines                []string           // the source, from the line of Start to that of End
	Related              []Note
	Fix                  *Fix   // may be nil
	Fingerprint          string // unique in its file, and the same after cells have moved or code is reformatted
}

// Note is one step of a finding.
type Note struct {
	At      notebooks.Position
	Message string
}

// Pair is a training call with one evaluation of its model.
type Pair struct {
	Train, Test            notebooks.Position
	Preprocessing, Overlap analyses.Verdict
}

func resolveFinding(notebook *notebooks.Notebook, found analyses.Finding) Finding {
	finding := Finding{
		Rule: found.Rule, Severity: cmp.Or(found.Severity, found.Rule.Severity),
		Message: found.Message, Label: found.Label, Help: found.Help, Fix: resolveFix(notebook, found.Fix),
		Start: start(notebook, found.At),
		End:   notebook.Position(int(found.At.Cell), int(max(found.At.Start, found.At.End))),
	}
	number := 0
	for line := range strings.SplitSeq(notebook.Cells[found.At.Cell-1].Source, "\n") {
		if number++; number > finding.End.Line {
			break
		}
		if number >= finding.Start.Line {
			finding.Lines = append(finding.Lines, line)
		}
	}
	for _, note := range found.Related {
		finding.Related = append(finding.Related, resolveNote(notebook, note))
	}
	return finding
}

func resolveNote(notebook *notebooks.Notebook, note analyses.Note) Note {
	return Note{start(notebook, note.At), note.Message}
}

func resolvePair(notebook *notebooks.Notebook, pair analyses.Pair) Pair {
	return Pair{start(notebook, pair.Train), start(notebook, pair.Test), pair.Preprocessing, pair.Overlap}
}

func start(notebook *notebooks.Notebook, place dataflow.Place) notebooks.Position {
	return notebook.Position(int(place.Cell), int(place.Start))
}
