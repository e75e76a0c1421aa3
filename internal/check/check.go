// Package check takes a file the whole way from its bytes to resolved findings.
package check

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
	"nbcheck/internal/baseline"
	"nbcheck/internal/cache"
	"nbcheck/internal/config"
	"nbcheck/internal/rules"
	"nbcheck/notebooks"
)

// Checker checks files, and is safe for concurrent use. It reads each local module, header and baseline once, so it
// serves a single run.
type Checker struct {
	Analyses []*analyses.Analysis

	// Configs, unless it is nil, sets Selected and Strict for each file.
	Configs  *config.Finder
	Selected rules.Selection
	Strict   bool
	Pages    bool // fill each Result's Page

	Baseline *baseline.Baseline // if not nil, it takes the place of the configuration's
	Cache    *cache.Cache       // may be nil; it needs Configs
	Done     func()             // if not nil, Files calls it after each file

	shared stores

	// Only the checker of one file has these.
	parent  *Checker
	config  *config.Config
	watched []string // the files that it has read or looked for, beside its own
}

// dataAccess is how a check gets at data files.
type dataAccess struct {
	files       schema.Files
	substitutes map[string]string
}

func (c *Checker) check(notebook *notebooks.Notebook, path string, data dataAccess) Result {
	graph, findings, pairs := c.analyze(notebook, path, data)
	slices.SortStableFunc(findings, func(a, b analyses.Finding) int {
		return cmp.Or(comparePlaces(a.At, b.At), cmp.Compare(a.Rule.Name, b.Rule.Name))
	})
	slices.SortStableFunc(pairs, func(a, b analyses.Pair) int {
		return cmp.Or(comparePlaces(a.Train, b.Train), comparePlaces(a.Test, b.Test))
	})
	result := Result{Path: path, Status: Checked, Script: notebook.Script}
	if abandoned := graph.Abandoned; abandoned != nil {
		line := notebook.Position(int(abandoned.Cell), int(abandoned.Start)).FileLine
		result.Status, result.Reason = Failed, fmt.Sprintf("too many nested loops and calls to follow; nothing after line %d is checked", line)
	}
	suppressions, names := suppressionsIn(notebook), fingerprints{program: &graph.Program}
	add := func(findings []analyses.Finding) {
		for _, found := range findings {
			if !c.Selected[found.Rule] {
				continue
			}
			if finding := resolveFinding(notebook, found); !suppressions.cover(finding) {
				finding.Fingerprint = names.next(found, notebook.Cells[found.At.Cell-1].Source)
				result.Findings = append(result.Findings, finding)
			}
		}
	}
	if add(findings); len(suppressions) > 0 {
		broken := slices.ContainsFunc(findings, func(f analyses.Finding) bool { return f.Rule == rules.SyntaxError })
		add(suppressions.unused(c.decided(notebook, graph, broken)))
		slices.SortStableFunc(result.Findings, func(a, b Finding) int {
			return cmp.Or(cmp.Compare(a.Start.Cell, b.Start.Cell), cmp.Compare(a.Start.Line, b.Start.Line))
		})
	}
	for _, pair := range pairs {
		result.Pairs = append(result.Pairs, resolvePair(notebook, pair))
	}
	result.Page = c.page(notebook, path, graph, findings)
	return result
}

func (c *Checker) analyze(notebook *notebooks.Notebook, path string, data dataAccess) (*dataflow.Graph, []analyses.Finding, []analyses.Pair) {
	graph, findings := c.interpret(notebook, path, data)
	var pairs []analyses.Pair
	for _, analysis := range c.Analyses {
		pass := analyses.Pass{Graph: graph, Files: data.files, Selected: c.Selected, Strict: c.Strict}
		analysis.Run(&pass)
		findings, pairs = append(findings, pass.Findings...), append(pairs, pass.Pairs...)
	}
	return graph, findings, pairs
}

// interpret returns a notebook's graph, and a finding for each cell that does not parse.
func (c *Checker) interpret(notebook *notebooks.Notebook, path string, data dataAccess) (*dataflow.Graph, []analyses.Finding) {
	program, broken := c.program(notebook, path, data)
	for _, analysis := range c.Analyses {
		if analysis.Traces != nil && analysis.Traces(&program, c.Selected) {
			program.Tracing = dataflow.Traced
		}
	}
	return dataflow.Interpret(program), broken
}

// program is like parse, and gives the code access to the files around it.
func (c *Checker) program(notebook *notebooks.Notebook, path string, data dataAccess) (dataflow.Program, []analyses.Finding) {
	program, broken := parse(notebook, c.stores().trees)
	folder := filepath.Dir(path)
	program.Files, program.Substitutes = data.files, data.substitutes
	program.Open = func(path string) ([]frontend.Stmt, bool) { return c.openModule(folder, path) }
	if c.config != nil {
		program.Custom = c.config.Calls
	}
	return program, broken
}

// parse returns a notebook's code, and a finding for each cell that does not parse.
func parse(notebook *notebooks.Notebook, known *trees) (program dataflow.Program, broken []analyses.Finding) {
	program.Cells = make([]dataflow.Cell, 0, len(notebook.Cells))
	program.Python2, program.Unread = notebook.Python2, slices.Clip(notebook.Unread)
	program.Jupyter = !notebook.Script || notebook.Markdown
	program.Script = !program.Jupyter && len(notebook.Cells) == 1
	for _, cell := range notebook.Cells {
		program.Parametrised = program.Parametrised || slices.Contains(cell.Tags, "parameters")
		if cell.Kind == notebooks.Foreign {
			program.Unread = append(program.Unread, cell.Source)
		}
		if cell.Kind != notebooks.Code {
			continue
		}
		body, err := known.parse(cell.Number, cell.Source)
		if err == nil {
			if len(body) > 0 {
				program.Cells = append(program.Cells, dataflow.Cell{
					Number: cell.Number, Source: cell.Source, Body: body, Tags: cell.Tags, Count: cell.ExecutionCount, Outputs: cell.Outputs,
				})
			}
			continue
		}
		program.Unread = append(program.Unread, cell.Source)
		broken = append(broken, analyses.Finding{
			Rule:    rules.SyntaxError,
			At:      dataflow.Place{Cell: int32(cell.Number), Span: err.Span},
			Message: err.Message,
			Help:    "repair the code; until then, nothing else in its cell is checked",
		})
	}
	return program, broken
}

func comparePlaces(a, b dataflow.Place) int {
	return cmp.Or(cmp.Compare(a.Cell, b.Cell), cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
}
