package usage

import (
	"fmt"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
)

var dataRule = &analyses.Rule{
	Name: "unused-data", Family: "unused", Severity: analyses.Warning,
	Summary: "Loaded data reaches no output.",
	Doc: `Nothing that the notebook shows, plots, writes or trains on depends on this data, not even through a condition.
Often a second load has overwritten its variable, or a later cell names the wrong table.

A peek such as ` + "`head()`, `info()` or `shape`" + ` counts as an output, and so does any call that nbcheck does not know.
Nothing is reported in a notebook that calls ` + "`globals()` or `eval`" + `, nor for the variables that a module ends with,
nor for a load with ` + "`download=`" + `.`,
	Bad: `import pandas as pd

orders = pd.read_csv("orders.csv")
returns = pd.read_csv("returns.csv")
print(len(orders), "orders and", len(orders), "returns")`,
	Good: `import pandas as pd

orders = pd.read_csv("orders.csv")
returns = pd.read_csv("returns.csv")
print(len(orders), "orders and", len(returns), "returns")`,
}

var inputColumnRule = &analyses.Rule{
	Name: "unused-input-column", Family: "unused", Severity: analyses.Hint, ReadsData: true,
	Summary: "A column of the input reaches no result.",
	Doc: `No result depends on these columns. That is often as it should be, and sometimes a feature that was forgotten.
Showing the whole table does not count as a result.

The columns are taken from the file, the call or a stored output. ` + "`nbcheck data`" + ` lists them all.`,
	Bad: `import pandas as pd

marks = pd.read_csv("marks.csv", usecols=["english", "math", "science"])
print((marks["english"] + marks["math"] + marks["math"]) / 3)`,
	Good: `import pandas as pd

marks = pd.read_csv("marks.csv", usecols=["english", "math", "science"])
print((marks["english"] + marks["math"] + marks["science"]) / 3)`,
}

// loading is one file that is read at one place.
type loading struct {
	at   dataflow.Place
	file string
}

func loadingOf(n *dataflow.Node) loading { return loading{n.Place, analyses.FileName(n)} }

func (a *analysis) reportLoads() {
	loads := a.own(isLoad)
	unused := everyTime(loads, loadingOf, func(n *dataflow.Node) bool { return !a.Reaches(n) && !n.Tried })
	if unused != nil {
		a.traceSources()
	}
	for _, n := range unused {
		f := analyses.Finding{
			Rule: dataRule, At: n.Place, Related: analyses.Callers(n),
			Message: analyses.FileName(n) + " is loaded, but reaches no output",
			Help:    fmt.Sprintf("use %s, or remove the load", quoted(n.Variable, "it")),
		}
		for _, later := range loads {
			if later.ID > n.ID && later.Variable == n.Variable && n.Variable != "" && n.Calls == nil && later.Calls == nil {
				f.Related = append(f.Related, analyses.NoteAt(later, "`%s` is loaded anew here", n.Variable))
				break
			}
		}
		a.Findings = append(a.Findings, f)
	}
}

func (a *analysis) reportInputColumns() {
	for _, n := range everyTime(a.own(isLoad), loadingOf, func(n *dataflow.Node) bool { return a.unusedColumns(n) != nil }) {
		columns := a.unusedColumns(n)
		a.Findings = append(a.Findings, analyses.Finding{
			Rule: inputColumnRule, At: n.Place, Related: analyses.Callers(n),
			Message: fmt.Sprintf("no result depends on %s in %s", analyses.List(columns), analyses.FileName(n)),
			Help:    "check that none was meant to be used; `nbcheck data` shows what each column reaches",
		})
	}
}

func (a *analysis) unusedColumns(load *dataflow.Node) (names []string) {
	if !a.Reaches(load) || !isTable(load) {
		return nil
	}
	for _, column := range load.Schema.Candidates() {
		if a.Of(load, column.Name) < Used && !a.Graph.Mentioned[column.Name] {
			names = append(names, column.Name)
		}
	}
	return names
}
