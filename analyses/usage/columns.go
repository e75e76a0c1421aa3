package usage

import (
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

var columnRule = &analyses.Rule{
	Name: "unused-column", Family: "unused", Severity: analyses.Warning,
	Summary: "A computed column reaches no output.",
	Doc: `The values that this line puts into a column are never shown, written, trained on or used to pick or group rows.
The usual causes are a feature that is missing from the list of features, the formula or the ColumnTransformer,
a column that is added to a copy, and one that is overwritten before it is read.

Not reported: a column that is set to a constant, and one that is in a table when that is shown as a whole.`,
	Bad: `import pandas as pd
from sklearn.linear_model import Ridge

df = pd.read_csv("houses.csv")
df["room_size"] = df["area"] / df["rooms"]
print(Ridge().fit(df[["area", "rooms"]], df["price"]).coef_)`,
	Good: `import pandas as pd
from sklearn.linear_model import Ridge

df = pd.read_csv("houses.csv")
df["room_size"] = df["area"] / df["rooms"]
print(Ridge().fit(df[["area", "rooms", "room_size"]], df["price"]).coef_)`,
}

// assignment is the code that sets a column. One call of assign can set several.
type assignment struct {
	at     dataflow.Place
	column string
}

func (a *analysis) reportColumns() {
	sets := a.own(isAssignment)
	code := func(n *dataflow.Node) assignment {
		if n.Traits.Has(library.Adds) && len(n.Columns) == 1 {
			return assignment{n.Place, n.Columns[0]}
		}
		return assignment{at: n.Place}
	}
	type column struct {
		cell        int32
		table, name string
	}
	reported := map[column]bool{} // the steps that make one column are one finding
	for _, n := range everyTime(sets, code, a.isUnusedColumn) {
		repeats := n.Variable != ""
		for _, name := range n.Columns {
			c := column{n.Place.Cell, n.Variable, name}
			repeats, reported[c] = repeats && reported[c], true
		}
		if repeats {
			continue
		}
		a.Findings = append(a.Findings, a.columnFinding(n))
	}
}

func (a *analysis) columnFinding(set *dataflow.Node) analyses.Finding {
	f := analyses.Finding{
		Rule: columnRule, At: set.Place, Related: append(analyses.Callers(set), a.loss(set)...),
		Help: "use it, or remove the assignment",
	}
	columns := analyses.List(set.Columns)
	if set.Variable != "" { // another table may have a column of that name which is used
		columns += fmt.Sprintf(" of `%s`", set.Variable)
	}
	switch table := set.Inputs[0]; {
	case set.Variable == "" && (table.Op == library.Mask || table.Op == library.Slice) && !set.Traits.Has(library.Adds):
		f.Message = fmt.Sprintf("the new values of %s go into a copy, and are lost", columns)
		f.Label, f.Help = "this changes a copy of the rows", "pick the rows and the column in one step, with `.loc[rows, column]`"
	case len(set.Columns) > 1:
		f.Message = fmt.Sprintf("the columns %s are computed, but reach no output", columns)
	default:
		f.Message = fmt.Sprintf("the column %s is computed, but reaches no output", columns)
	}
	return f
}

func (a *analysis) isUnusedColumn(n *dataflow.Node) bool {
	computed := n.Inputs[1].Op != library.Literal || len(n.Inputs) > 2
	return computed && isTable(n) && n.Type >= library.PolarsFrame && len(n.Columns) > 0 && !n.Traits.Has(library.Internal) && !n.Tried &&
		!a.onlyFromUnusedLoads(n) &&
		!slices.ContainsFunc(n.Columns, func(name string) bool { return a.Of(n, name) > Unused || a.Graph.Mentioned[name] })
}

// maxSearch bounds the nodes that are searched for where a column is lost.
const maxSearch = 2000

// loss returns a note on the first operation that leaves the column behind, if there is one.
func (a *analysis) loss(set *dataflow.Node) []analyses.Note {
	holds, name := map[*dataflow.Node]bool{set: true}, set.Columns[0]
	read := false // then the next assignment may only refine the column
	for _, n := range a.nodes[set.ID+1 : min(len(a.nodes), int(set.ID)+maxSearch)] {
		if len(n.Inputs) == 0 || !holds[n.Inputs[0]] {
			continue
		}
		named := slices.Contains(n.Columns, name)
		read = read || n.Op == library.SelectColumns && named
		switch {
		case !isTable(n):
			continue
		case n.Op == library.SetColumns && named && read:
			read = false
		case n.Op == library.SetColumns && named && len(n.Inputs) == 2:
			return []analyses.Note{analyses.NoteAt(n, "`%s` is set anew here", name)}
		case n.Op == library.DropColumns && named:
			return []analyses.Note{analyses.NoteAt(n, "`%s` is dropped here", name)}
		case n.Op == library.SelectColumns && !named && n.Columns != nil && a.Reaches(n):
			return []analyses.Note{analyses.NoteAt(n, "`%s` is not among the columns that are picked here", name)}
		}
		holds[n] = n.Schema.Has(name)
	}
	return nil
}
