package order

import (
	"cmp"
	"slices"
	"strings"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/frontend"
)

var undefinedRule = &analyses.Rule{
	Name: "undefined-name", Family: "order", Severity: analyses.Error,
	Summary: "A name is read that no cell defines.",
	Doc: `The name may live on in the kernel, from a cell that was deleted or changed, but Run All raises a ` + "`NameError`" + `.
Python's scopes count: a variable of a function, a class or a comprehension is not seen outside it, and a local one cannot
be read before it is assigned. So do ` + "`del`" + ` and the end of an ` + "`except`" + ` clause.

Each name is reported once. It is a warning where the read stands under a condition or in a function that nothing calls,
or after a star import, since another version of that library may have the name.

Not reported: a read that a ` + "`try`" + ` or a test such as ` + "`'df' in dir()`" + ` guards, a cell tagged ` + "`raises-exception`" + `,
and [names that may come from elsewhere](order.md#names-from-elsewhere).`,
	Bad: `import pandas as pd

trips = pd.read_csv("trips.csv")
mean_fare = trips["fare"].mean()
print(avg_fare)`,
	Good: `import pandas as pd

trips = pd.read_csv("trips.csv")
mean_fare = trips["fare"].mean()
print(mean_fare)`,
}

var outOfOrderRule = &analyses.Rule{
	Name: "out-of-order", Family: "order", Severity: analyses.Error,
	Summary: "A name is read above the code that defines it.",
	Doc: `The notebook works only if its cells are run in another order than they stand in, so Run All raises a
` + "`NameError`" + `. A function's body counts when it is called, and not when it is defined.

It has the levels and the exemptions of ` + "`undefined-name`" + `. Also not reported is a read under a condition in a loop
that defines the name, since it may happen only from the second round on.`,
	Bad: `# %%
print(np.linspace(0, 1, 5))
# %%
import numpy as np`,
	Good: `# %%
import numpy as np
# %%
print(np.linspace(0, 1, 5))`,
}

// nameCheck judges the reads that the interpreter found no value for, and those in the code that it skipped.
type nameCheck struct {
	*analyses.Pass
	cells       cells
	definitions *definitions
	unread      *unread
	reported    map[string]int // the index of each name's finding
}

func reportNames(pass *analyses.Pass, cells cells) {
	g := pass.Graph
	reads := slices.DeleteFunc(append(slices.Clone(g.Unbound), skippedReads(g, cells)...), func(read dataflow.Unbound) bool {
		return !read.Local && (isBuiltIn(read.Name, &g.Program) || hasStar(g.Stars[:read.Stars], read.Name))
	})
	if len(reads) == 0 {
		return
	}
	c := &nameCheck{pass, cells, definitionsIn(cells, g.Program.Python2), unreadIn(g), map[string]int{}}
	for i := range reads {
		read := &reads[i]
		at, seen := c.reported[read.Name]
		if seen && (c.Findings[at].Severity == "" || !read.Sure) {
			continue
		}
		finding, found := c.judge(read)
		switch {
		case !found || isGuarded(cells, read):
		case seen: // a read that is certain to fail says more
			c.Findings[at] = finding
		default:
			c.reported[read.Name], c.Findings = len(c.Findings), append(c.Findings, finding)
		}
	}
}

func hasStar(stars []dataflow.Star, name string) bool {
	star, _ := starFor(stars, name)
	return star != nil
}

// skippedReads returns the reads, in code that was not interpreted, of names that the interpreter never saw bound.
// When they happen is not known, so they count as deferred.
func skippedReads(g *dataflow.Graph, cells cells) (reads []dataflow.Unbound) {
	if len(g.Skipped) == 0 {
		return nil
	}
	slices.SortFunc(g.Skipped, func(a, b dataflow.Place) int {
		return cmp.Or(cmp.Compare(a.Cell, b.Cell), cmp.Compare(a.Start, b.Start))
	})
	resolver := frontend.Resolver{Annotations: !slices.ContainsFunc(cells, func(cell dataflow.Cell) bool {
		return strings.Contains(cell.Source, "__future__ import") && strings.Contains(cell.Source, "annotations")
	})}
	var done frontend.Stmt
	for _, at := range g.Skipped {
		if statement := cells.statement(at); statement != done {
			done = statement
			resolver.Globals(statement, func(name *frontend.Name) {
				if _, bound := g.Variables[name.ID]; !bound && !library.IsBuiltin(name.ID) {
					reads = append(reads, dataflow.Unbound{Name: name.ID, At: dataflow.Place{Cell: at.Cell, Span: name.Span}, Lazy: true, Stars: len(g.Stars)})
				}
			})
		}
	}
	return reads
}

// judge returns the finding for a read, unless something may have bound its name.
func (c *nameCheck) judge(read *dataflow.Unbound) (f analyses.Finding, found bool) {
	if read.Local {
		f, found = c.judgeLocal(read)
	} else if !c.unread.bindsAny && !c.unread.words[read.Name] {
		f, found = c.judgeGlobal(read)
	}
	if !read.Sure || read.Lazy || read.Stars > 0 && !read.Local {
		f.Severity = analyses.Warning
	}
	var callers []analyses.Note
	for call := read.Calls; call != nil; call = call.Below {
		callers = append(callers, analyses.Note{At: call.Top, Message: "called from here"})
	}
	f.At, f.Related = read.At, append(callers, f.Related...)
	return f, found
}

func (c *nameCheck) judgeLocal(read *dataflow.Unbound) (analyses.Finding, bool) {
	all := localDefinitions(c.cells, read.At, read.Name)
	if all == nil || read.Lazy || strings.Contains(c.cells.text(all[0].cell, all[0].owner), "nonlocal") {
		return analyses.Finding{}, false
	}
	earlier, later := split(all, read.At)
	if c.mayComeRound(read, later, read.At) {
		return analyses.Finding{}, false
	}
	if len(earlier) > 0 {
		return c.unbound(read, earlier)
	}
	return c.unassignedLocal(read, all[0]), true
}

func (c *nameCheck) judgeGlobal(read *dataflow.Unbound) (analyses.Finding, bool) {
	all, now := c.definitions.global[read.Name], read.At
	for call := read.Calls; call != nil; call = call.Below {
		now = call.Top
	}
	earlier, later := split(all, now)
	star, certain := starFor(c.Graph.Stars[read.Stars:], read.Name)
	switch {
	case isDeferred(c.cells, read) && (len(all) > 0 || star != nil), c.mayComeRound(read, later, now):
	case len(earlier) > 0:
		return c.unbound(read, earlier)
	case isProvided(read.Name, &c.Graph.Program) && (len(later) == 0 || len(read.Name) > len("sc")): // a short name is the user's own
	case len(later) > 0:
		return c.definedLater(read, now, later[0]), true
	case star != nil && (certain || library.ImportOf(read.Name) == ""):
		return c.importedLater(read, star, certain), true
	default:
		return c.undefined(read)
	}
	return analyses.Finding{}, false
}

// split returns the definitions that have taken effect before a place and can matter there, and the later ones
// that could have given the name its value.
func split(all []definition, now dataflow.Place) (earlier, later []definition) {
	for _, d := range all {
		switch gives := d.creates() || d.Kind == frontend.DeclaresGlobal; {
		case isBefore(d.effect(), now) && (gives || d.Kind == frontend.Deletes):
			earlier = append(earlier, d)
		case gives:
			later = append(later, d)
		}
	}
	return earlier, later
}

// mayComeRound reports whether a read may happen only after a loop around it has defined the name.
func (c *nameCheck) mayComeRound(read *dataflow.Unbound, later []definition, now dataflow.Place) bool {
	return !read.Sure && slices.ContainsFunc(later, func(d definition) bool { return shareLoop(c.cells, d, now) })
}

// unbound explains why a name has no value though code above defines it. If it cannot, the interpreter has lost track.
func (c *nameCheck) unbound(read *dataflow.Unbound, earlier []definition) (analyses.Finding, bool) {
	last := earlier[len(earlier)-1]
	handler, _ := last.By.(*frontend.Handler)
	switch {
	case slices.ContainsFunc(earlier, func(d definition) bool { return d.owner != nil && !read.Local }): // a callback may bind it
	case last.Kind == frontend.Deletes:
		return deleted(read, last), true
	case handler != nil && !c.Graph.Program.Python2 && c.Graph.Program.Jupyter:
		return endedWithHandler(read, last), true
	case read.Sure && !read.Local && !c.Graph.Program.Parametrised &&
		!slices.ContainsFunc(earlier, func(d definition) bool { return branchOf(c.cells, d) == nil }):
		return onlyInBranch(read, last), true
	}
	return analyses.Finding{}, false
}
