// Package check takes a file the whole way from its bytes to resolved findings.
package check

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"sync"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
	"nbcheck/internal/datafile"
	"nbcheck/internal/rules"
	"nbcheck/notebooks"
)

// Checker checks files, and is safe for concurrent use. It reads each local module once, so it
// serves a single run.
type Checker struct {
	Analyses []*analyses.Analysis
	Selected rules.Selection
	Strict   bool

	modules modules
	files   datafile.Store
}

// Files checks up to jobs files at a time, and returns the results in the order of their paths.
// A path that comes with an error is a failed file.
func (c *Checker) Files(paths iter.Seq2[string, error], jobs int) []*Result {
	var results []*Result
	var workers sync.WaitGroup
	queue := make(chan *Result, 1024) // roomy, so that the walk and the workers seldom wake each other
	for path, err := range paths {
		result := &Result{Path: path}
		results = append(results, result)
		if err != nil {
			*result = unchecked(path, err)
			continue
		}
		queue <- result
		if jobs > 0 {
			jobs--
			workers.Go(func() { c.work(queue) })
		}
	}
	close(queue)
	workers.Wait()
	slices.SortStableFunc(results, func(a, b *Result) int { return cmp.Compare(a.Path, b.Path) })
	return results
}

func (c *Checker) work(queue <-chan *Result) {
	var reader notebooks.Reader
	for result := range queue {
		*result = c.File(result.Path, reader.Read)
	}
}

// File checks the notebook that read returns for path. A panic fails this file alone.
func (c *Checker) File(path string, read func(path string) (*notebooks.Notebook, error)) (result Result) {
	defer func() {
		if cause := recover(); cause != nil {
			result = unchecked(path, bug(cause))
		}
	}()
	notebook, err := read(path)
	if err != nil {
		return unchecked(path, err)
	}
	return c.check(notebook, path, dataAccess{files: c.files.Beside(path)})
}

func bug(cause any) error { return fmt.Errorf("a bug in nbcheck stopped the check: %v", cause) }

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
	suppressions, names := suppressions{notebook: notebook}, fingerprints{program: &graph.Program}
	for _, found := range findings {
		if !c.Selected[found.Rule] {
			continue
		}
		if finding := resolveFinding(notebook, found); !suppressions.cover(finding) {
			finding.Fingerprint = names.next(found, notebook.Cells[found.At.Cell-1].Source)
			result.Findings = append(result.Findings, finding)
		}
	}
	for _, pair := range pairs {
		result.Pairs = append(result.Pairs, resolvePair(notebook, pair))
	}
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
	program, broken := parse(notebook)
	folder := filepath.Dir(path)
	program.Files, program.Substitutes = data.files, data.substitutes
	program.Open = func(path string) ([]frontend.Stmt, bool) { return c.modules.open(folder, path) }
	return program, broken
}

// parse returns a notebook's code, and a finding for each cell that does not parse.
func parse(notebook *notebooks.Notebook) (program dataflow.Program, broken []analyses.Finding) {
	program.Cells = make([]dataflow.Cell, 0, len(notebook.Cells))
	program.Python2, program.Unread = notebook.Python2, slices.Clip(notebook.Parameters)
	program.Jupyter, program.Script = !notebook.Script, notebook.Script && len(notebook.Cells) == 1
	for _, cell := range notebook.Cells {
		program.Parametrised = program.Parametrised || slices.Contains(cell.Tags, "parameters")
		if cell.Kind == notebooks.Foreign {
			program.Unread = append(program.Unread, cell.Source)
		}
		if cell.Kind != notebooks.Code {
			continue
		}
		body, err := frontend.Parse(cell.Source)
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

func unchecked(path string, err error) Result {
	status := Failed
	if _, ok := errors.AsType[*notebooks.SkipError](err); ok {
		status = Skipped
	}
	return Result{Path: path, Status: status, Reason: err.Error()}
}
