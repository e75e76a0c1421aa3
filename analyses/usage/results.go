package usage

import (
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

var resultRule = &analyses.Rule{
	Name: "unused-result", Family: "unused", Severity: analyses.Warning,
	Summary: "A result is thrown away, or assigned and never used.",
	Doc: `Most calls of pandas, polars and scikit-learn leave their data as it is and return new data. Here that result is
lost: it stands in the middle of a cell, or goes to a name that nothing reads, so later code works on the old data.

Not reported: the last expression of a cell, a peek or a statistic that is thrown away, a call that also has an
effect, code that is timed or in a ` + "`try`" + `, and a name that starts with ` + "`_`" + `.`,
	Bad: `import pandas as pd

df = pd.read_csv("patients.csv")
df.dropna()
print(len(df), "complete rows")`,
	Good: `import pandas as pd

df = pd.read_csv("patients.csv")
df = df.dropna()
print(len(df), "complete rows")`,
}

// reportResults returns the values that it has reported.
func (a *analysis) reportResults() map[*dataflow.Node]bool {
	var read []bool
	isWasted := func(r dataflow.Result) bool {
		if r.Read || int(r.Value.ID) >= a.Graph.Run || slices.ContainsFunc(r.Operations, a.Reaches) || a.onlyFromUnusedLoads(r.Value) {
			return false
		}
		if read == nil {
			read = a.readValues()
		}
		// Of a chain of unused values, only the last is reported. What is made from constants alone is no data.
		return !read[r.Value.ID] && (r.Name == "" || len(r.Value.Inputs) > 0 && !isMadeUp(r.Value))
	}
	wasted, places := map[*dataflow.Node]bool{}, map[dataflow.Place]bool{}
	for _, r := range everyTime(a.Graph.Results, func(r dataflow.Result) dataflow.Place { return r.Place }, isWasted) {
		f := analyses.Finding{
			Rule: resultRule, At: r.Place, Fix: assignBack(a.Graph, r),
			Message: fmt.Sprintf("`%s` is computed, but never used", r.Name),
			Help:    fmt.Sprintf("use `%s` where it was meant to be used, or remove this line", r.Name),
		}
		if r.Name == "" {
			f.Message, f.Label = "the result of this call is thrown away", "changes nothing, and is not shown"
			f.Help = "assign the result to a name, or show it with `display`"
			if n := r.Value; n.Place == r.Place && n.Op == library.Mask && n.Row == nil {
				f.Message = "the rows that this picks are thrown away"
			} else if n.Place == r.Place && n.Name != "" {
				f.Message = fmt.Sprintf("the result of `%s` is thrown away", n.Name)
			}
		}
		a.Findings, places[r.Place] = append(a.Findings, f), true
	}
	for _, r := range a.Graph.Results {
		if places[r.Place] {
			wasted[r.Value] = true
		}
	}
	return wasted
}

// readValues tells the nodes that some operation takes. A Choice only hands a value on.
func (a *analysis) readValues() []bool {
	read := make([]bool, len(a.Graph.Nodes))
	var mark func(nodes []*dataflow.Node)
	mark = func(nodes []*dataflow.Node) {
		for _, n := range nodes {
			if first := !read[n.ID]; first {
				if read[n.ID] = true; n.Op == library.Choice {
					mark(n.Inputs)
				}
			}
		}
	}
	for _, n := range a.nodes {
		if n.Op != library.Choice {
			mark(n.Inputs)
			mark(n.Details().Steering)
		}
	}
	return read
}

const maxMadeUpDepth = 8

// isMadeUp reports whether n comes from constants or random numbers in a few steps.
func isMadeUp(n *dataflow.Node) bool {
	for depth := 0; len(n.Inputs) > 0 && n.Op != library.Generate && n.Op != library.Load && depth < maxMadeUpDepth; depth++ {
		n = n.Inputs[0]
	}
	return n.Op == library.Generate || n.Op == library.Literal
}
