package check

import (
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/impact"
	"nbcheck/notebooks"
)

// Impact is an impact.Report with its places resolved.
type Impact struct {
	Path   string
	Script bool
	Cell   int
	Unread []int // the cells that are left out: they do not parse, or are not Python

	Stale              []Stale
	Restorers, Exposed []Note
	Rerun              []int // the cell itself, the stale ones and the restorers, from top to bottom

	Twice impact.Verdict
	Why   *Note

	Witnesses             []Witness
	More                  bool
	Depth, Tried, Covered int
}

// Stale is a cell whose result depends on the one that runs again.
type Stale struct {
	Note
	Sure bool
}

// Witness is a finding, with the cells that lead to it.
type Witness struct {
	Cells []int
	Finding
}

// Impact works out what happens if a cell runs again, in orders of up to depth cells, of which it tries up to runs.
func (c *Checker) Impact(path string, cell, depth, runs int) (_ *Impact, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = bug(cause)
		}
	}()
	c, notebook, err := c.open(path)
	if err != nil {
		return nil, err
	}
	data := dataAccess{files: c.beside(path)}
	program, broken := c.program(notebook, path, data)
	result := &Impact{Path: path, Script: notebook.Script, Cell: cell, Unread: unreadCells(notebook, broken), Rerun: []int{cell}, Twice: impact.Same, Depth: depth, Covered: depth}
	index := slices.IndexFunc(program.Cells, func(code dataflow.Cell) bool { return code.Number == cell })
	switch {
	case cell > len(notebook.Cells):
		return nil, fmt.Errorf("there is no cell %d; the last is cell %d", cell, len(notebook.Cells))
	case slices.Contains(result.Unread, cell):
		return nil, fmt.Errorf("cell %d is not valid Python", cell)
	case notebook.Cells[cell-1].Kind != notebooks.Code:
		return nil, fmt.Errorf("cell %d holds no code; cells count from 1, Markdown too", cell)
	case index < 0: // it is empty
		return result, nil
	}
	report, err := impact.Analyze(impact.Query{Program: program, Cell: index, Depth: depth, Runs: runs, Judge: c.judgeOrder(data)})
	if err != nil {
		return nil, err
	}
	result.resolve(notebook, report)
	return result, nil
}

func unreadCells(notebook *notebooks.Notebook, broken []analyses.Finding) (cells []int) {
	for _, cell := range notebook.Cells {
		if cell.Kind == notebooks.Foreign {
			cells = append(cells, cell.Number)
		}
	}
	for _, finding := range broken {
		cells = append(cells, int(finding.At.Cell))
	}
	slices.Sort(cells)
	return cells
}

// judgeOrder returns a function that runs the analyses which any order of the cells is fit for.
func (c *Checker) judgeOrder(data dataAccess) func(*dataflow.Graph) []analyses.Finding {
	return func(graph *dataflow.Graph) []analyses.Finding {
		pass := analyses.Pass{Graph: graph, Files: data.files, Selected: c.Selected}
		for _, analysis := range c.Analyses {
			if !analysis.TopToBottom {
				analysis.Run(&pass)
			}
		}
		return slices.DeleteFunc(pass.Findings, func(f analyses.Finding) bool { return !c.Selected[f.Rule] })
	}
}

func (i *Impact) resolve(notebook *notebooks.Notebook, report *impact.Report) {
	i.Twice, i.More, i.Tried, i.Covered = report.Twice.Verdict, report.More, report.Tried, report.Covered
	if why := report.Twice.Why; why != nil {
		i.Why = new(resolveNote(notebook, *why))
	}
	for _, stale := range report.Stale {
		i.Stale, i.Rerun = append(i.Stale, Stale{resolveNote(notebook, stale.Note), stale.Sure}), append(i.Rerun, int(stale.At.Cell))
	}
	for _, note := range report.Restorers {
		i.Restorers, i.Rerun = append(i.Restorers, resolveNote(notebook, note)), append(i.Rerun, int(note.At.Cell))
	}
	slices.Sort(i.Rerun)
	for _, note := range report.Exposed {
		i.Exposed = append(i.Exposed, resolveNote(notebook, note))
	}
	suppressions := suppressionsIn(notebook)
	for _, witness := range report.Witnesses {
		if finding := resolveFinding(notebook, witness.Finding); !suppressions.cover(finding) {
			i.Witnesses = append(i.Witnesses, Witness{witness.Cells, finding})
		}
	}
}
