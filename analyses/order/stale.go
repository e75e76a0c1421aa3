package order

import (
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/analyses/usage"
)

var staleRule = &analyses.Rule{
	Name: "stale-cell", Family: "order", Severity: analyses.Warning, ReadsOutputs: true,
	Summary: "A stored output is older than something that it depends on.",
	Doc: `By the execution counts, a cell above ran later than this one, and it defines or changes something that this cell's
output depends on: directly, through other cells, or inside a function. So the output may not be what the code now gives.
A cell whose own input is newer makes the cells below it stale too.

The first three cells are reported for each cause, and ` + "`nbcheck impact`" + ` lists all of them.

Not reported: a cell without a stored output, a gap in the counts, an import that ran again, a change to other columns
than the output shows, a change that code unknown to nbcheck may have made, and a notebook in which a count repeats,
since its cells ran in different kernels.

In the examples, the number of each cell is its execution count.`,
	Bad: `# %% [3]
threshold = 0.8
# %% [2]
print(threshold * 100)`,
	Good: `# %% [3]
threshold = 0.8
# %% [4]
print(threshold * 100)`,
}

const (
	maxPerCause     = 3
	maxColumnChecks = 32 // each is a pass over the whole graph
)

// mayBeStale reports whether the counts come from one kernel, and some cell ran before one above it.
func mayBeStale(cells cells) bool {
	var counts []int
	for _, cell := range cells {
		if cell.Count > 0 {
			counts = append(counts, cell.Count)
		}
	}
	if slices.IsSorted(counts) {
		return false
	}
	slices.Sort(counts)
	return len(slices.Compact(slices.Clone(counts))) == len(counts)
}

// change is a write that a value depends on, as the first statement to read it saw it. The zero value is none.
type change struct {
	count int // of the cell that wrote
	use   *dataflow.Use
}

// newer prefers b, which is the nearer to the reader, if both are from one cell.
func newer(a, b change) change {
	if b.count >= a.count && b.count > 0 {
		return b
	}
	return a
}

// age holds the newest changes that a value depends on.
type age struct {
	whole   change
	columns change // those that only set named columns may not matter
	missed  change // one that a cell without an output ran too early for
}

func (a age) join(b age) age {
	return age{newer(a.whole, b.whole), newer(a.columns, b.columns), newer(a.missed, b.missed)}
}

type staleCheck struct {
	*analyses.Pass
	cells        cells
	statements   []dataflow.Statement
	ages         []age                 // by statement
	passed       map[dataflow.Slot]age // as last read, which is what stays if unknown code changes nothing
	reports      map[int32]int         // by the cell of the cause
	columnChecks int
}

func reportStale(pass *analyses.Pass, cells cells) {
	statements := pass.Graph.Statements
	c := &staleCheck{Pass: pass, cells: cells, statements: statements, ages: make([]age, len(statements)), passed: map[dataflow.Slot]age{}, reports: map[int32]int{}}
	for first := 0; first < len(statements); {
		last := first + 1
		for last < len(statements) && statements[last].Cell == statements[first].Cell {
			last++
		}
		c.checkCell(first, last)
		first = last
	}
}

func (c *staleCheck) count(statement int32) int {
	return c.cells.numbered(c.statements[statement].Cell).Count
}

// read is a use with what it depends on.
type read struct {
	*dataflow.Use
	age
	reader int
}

// checkCell works out the ages of one cell's statements, and reports the cell if it is stale.
func (c *staleCheck) checkCell(first, last int) {
	cell := c.cells.numbered(c.statements[first].Cell)
	var reads []read // of what other cells wrote
	for i := first; i < last; i++ {
		for j := range c.statements[i].Uses {
			use := &c.statements[i].Uses[j]
			if use.Unsure || use.Kind == dataflow.Imports {
				continue
			}
			a := c.ageOf(use)
			if c.ages[i], c.passed[use.Slot] = c.ages[i].join(a), a; int(use.Writer) < first || use.Kind == dataflow.MayChange {
				reads = append(reads, read{use, a, i})
			}
		}
	}
	if cell.Count == 0 || !slices.ContainsFunc(reads, func(r read) bool { return max(r.whole.count, r.columns.count) > cell.Count || r.missed.use != nil }) {
		return
	}
	if len(cell.Outputs) > 0 {
		c.judge(cell, first, last, reads)
	}
	for i := first; i < last; i++ {
		switch a := &c.ages[i]; {
		case len(cell.Outputs) > 0:
			a.missed = change{}
		case a.whole.count > cell.Count:
			a.missed = a.whole
		}
	}
}

func (c *staleCheck) ageOf(use *dataflow.Use) age {
	if use.Kind == dataflow.MayChange {
		return c.passed[use.Slot]
	}
	own := change{c.count(use.Writer), use}
	if use.Kind == dataflow.Changes && c.setColumns(use.Writer) != nil {
		return c.ages[use.Writer].join(age{columns: own})
	}
	return c.ages[use.Writer].join(age{whole: own})
}

func (c *staleCheck) nodes(first, last int) []*dataflow.Node {
	return c.Graph.Nodes[c.statements[first].First:c.statements[last-1].Last]
}

// setColumns returns the assignments to columns in a statement, if it changes a table in no other way.
func (c *staleCheck) setColumns(statement int32) (sets []*dataflow.Node) {
	for _, n := range c.nodes(int(statement), int(statement)+1) {
		switch {
		case n.Op == library.SetColumns && n.Columns != nil && n.Type == library.Frame:
			sets = append(sets, n)
		case n.Op != library.Choice && n.Variable != "" && len(n.Inputs) > 0 && n.Variable == n.Inputs[0].Variable:
			return nil
		}
	}
	return sets
}

func (c *staleCheck) judge(cell *dataflow.Cell, first, last int, reads []read) {
	shown, columns := c.shownStatements(first, last), change{}
	reads = slices.DeleteFunc(reads, func(r read) bool { return !shown[r.reader-first] })
	for _, r := range reads {
		if r.whole.count > cell.Count {
			c.report(cell, r, r.whole)
			return
		}
	}
	for _, r := range reads {
		if r.missed.use != nil {
			c.report(cell, r, r.missed)
			return
		}
	}
	for _, r := range reads {
		if r.columns.count > cell.Count && c.reports[c.statements[r.columns.use.Writer].Cell] < maxPerCause {
			if columns = c.shownColumns(cell, first, last, r.columns); columns.use != nil {
				c.report(cell, r, columns)
			}
			return
		}
	}
}

// shownStatements tells, for each statement of a cell, whether its output depends on it. If no statement is known to
// show anything, any may have.
func (c *staleCheck) shownStatements(first, last int) []bool {
	shown := make([]bool, last-first)
	shows := slices.ContainsFunc(c.nodes(first, last), mayShow)
	for i := last - 1; i >= first; i-- {
		if shown[i-first] = shown[i-first] || !shows || i == last-1 && c.endsInValue(i) || slices.ContainsFunc(c.nodes(i, i+1), mayShow); !shown[i-first] {
			continue
		}
		for _, use := range c.statements[i].Uses {
			if int(use.Writer) >= first {
				shown[int(use.Writer)-first] = true
			}
		}
	}
	return shown
}

func mayShow(n *dataflow.Node) bool { return !n.IsPure() }

func (c *staleCheck) endsInValue(statement int) bool {
	return isExpression(c.cells.statement(c.statements[statement].Place))
}

// shownColumns returns a newer change to columns that the cell's outputs depend on, or none.
func (c *staleCheck) shownColumns(cell *dataflow.Cell, first, last int, newest change) change {
	if c.columnChecks++; c.columnChecks > maxColumnChecks {
		return change{}
	}
	own := c.nodes(first, last)
	shows := slices.ContainsFunc(own, mayShow)
	used := usage.Solve(c.Graph, usage.Syntactic, func(n *dataflow.Node) bool {
		return len(own) > 0 && own[0].ID <= n.ID && n.ID <= own[len(own)-1].ID && (!shows && n.Variable != "" || mayShow(n))
	})
	for i := int32(first) - 1; i >= 0; i-- {
		if c.count(i) <= cell.Count {
			continue
		}
		for _, set := range c.setColumns(i) {
			if slices.ContainsFunc(set.Columns, func(column string) bool { return used.Of(set, column) >= usage.Listed }) {
				use := *newest.use
				use.Writer = i
				return change{c.count(i), &use}
			}
		}
	}
	return change{}
}

func (c *staleCheck) report(cell *dataflow.Cell, r read, cause change) {
	writer := c.statements[cause.use.Writer]
	if c.reports[writer.Cell]++; c.reports[writer.Cell] > maxPerCause {
		return
	}
	name, verb := c.Graph.Describe(cause.use)
	f := analyses.Finding{
		Rule: staleRule, At: r.At,
		Message: fmt.Sprintf("this cell's output is older than %s", name),
		Label:   fmt.Sprintf("read in run [%d]", cell.Count),
		Related: note(writer.Place, "run [%d] %s %s here", cause.count, verb, name),
		Help:    fmt.Sprintf("run the cells below cell %d again; `nbcheck impact --cell %[1]d` lists those that need it", writer.Cell),
	}
	if through, _ := c.Graph.Describe(r.Use); through != name {
		f.Related = append(f.Related, note(c.statements[r.Writer].Place, "%s depends on it", through)...)
	}
	if cause.count < cell.Count {
		f.Message = fmt.Sprintf("this cell's output comes from an older value of %s", name)
		f.Related = append(f.Related, note(cause.use.At, "this has not run since")...)
	}
	c.Findings = append(c.Findings, f)
}
