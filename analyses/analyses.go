// Package analyses holds what every analysis shares: rules, findings and the pass that collects them.
package analyses

import (
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/schema"
)

// Severity says how sure a finding is, and whether it fails a run.
type Severity string

// An Error is certain on the path shown, and a Warning near-certain. A Hint is off by default and fails no run.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Hint    Severity = "hint"
)

// Rule is one kind of finding, with its documentation.
type Rule struct {
	Name       string
	Family     string
	Severity   Severity
	Summary    string // one line
	Doc        string // what it reports, why that is bad and what it leaves alone, in Markdown
	Bad        string // a whole program that breaks the rule
	Good       string // the same program, repaired
	File, Data string // the name and the text of a file that both read, if that matters

	// What it finds depends on data files or on stored outputs, which not every copy of a notebook has.
	ReadsData, ReadsOutputs bool
}

// Finding is one fault in a notebook.
type Finding struct {
	Rule     *Rule
	Severity Severity // if it is less sure than its rule
	At       dataflow.Place
	Message  string
	Label    string // a few words to stand under the marked code; may be empty
	Related  []Note // the path from cause to effect
	Help     string // how to repair it
	Fix      *Fix   // may be nil
}

// Note explains one step of a finding.
type Note struct {
	At      dataflow.Place
	Message string
}

// Verdict answers whether a pair leaks.
type Verdict string

// Clean is proved; what is neither proved nor refuted is Unknown.
const (
	Leak    Verdict = "leak"
	Clean   Verdict = "clean"
	Unknown Verdict = "unknown"
)

// Pair is a training call with one evaluation of its model.
type Pair struct {
	Train, Test            dataflow.Place
	Preprocessing, Overlap Verdict
}

// Pass carries one notebook to an analysis, and its results back.
type Pass struct {
	Graph    *dataflow.Graph
	Files    schema.Files
	Selected map[*Rule]bool // what is costly is done only for these
	Strict   bool           // also report what could not be proved absent
	Findings []Finding
	Pairs    []Pair
}

// Analysis asks one question of a notebook. It may report any of its rules, and the caller selects among them.
type Analysis struct {
	Name  string
	Rules []*Rule
	Run   func(*Pass)

	// TopToBottom says that its findings mean nothing for another order of the cells.
	TopToBottom bool

	// Traces, unless it is nil, reports whether the analysis needs to know what each statement reads and writes.
	Traces func(program *dataflow.Program, selected map[*Rule]bool) bool
}
