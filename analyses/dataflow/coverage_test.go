//go:build differential

package dataflow_test

import (
	"slices"
	"strings"
	"testing"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/frontend"
)

// entry is one name in a row of a table.
type entry struct {
	row  *library.Row
	name string
}

// entries holds those that a program has called.
type entries map[entry]bool

var (
	packages = map[string]string{"pd": "pandas", "pd.DataFrame": "pandas", "pl": "polars", "cs": "polars"}
	types    = []library.Type{
		library.Frame, library.Series, library.Accessor, library.Groups, library.Labels,
		library.PolarsFrame, library.PolarsGroups, library.Expression,
	}
)

// untried lists the entries that no program can call, with the reason.
var untried = map[string]string{
	"they are gone from pandas 2": "Frame.ix Frame.append Frame.as_matrix Frame.get_values Frame.clip_lower Frame.clip_upper Frame.convert_objects",
	"they are gone from polars 1": "PolarsFrame.groupby Expression.suffix Expression.prefix Expression.keep_name Expression.map_alias",
	"only a series has them":      "Expression.describe Expression.clone",
	"they need another library": "pandas.read_sas pandas.read_spss pandas.read_hdf pandas.read_file PolarsFrame.to_torch " +
		"Frame.progress_apply Frame.parallel_apply Series.progress_apply Series.parallel_apply",
	"they draw, and give no table": "Frame.plot Frame.hist Frame.boxplot",
}

// add notes what a program calls. The interpreter tells the type of each receiver, and so the table that serves it.
func (called entries) add(t *testing.T, p program) {
	t.Helper()
	kernel, state := dataflow.Start(dataflow.Program{})
	cells := 0
	run := func(code string) dataflow.Snapshot {
		cells++
		return kernel.Run(state, cellOf(t, cells, code))
	}
	tableOf := func(receiver string) *library.Table {
		if name, isPackage := packages[receiver]; isPackage {
			return library.Package(name)
		}
		if held := kernel.Content(run("_ = ("+receiver+")"), "_"); held.Form == "?" && len(held.Nodes) == 1 {
			return held.Nodes[0].Type.Methods()
		}
		return nil
	}
	for _, step := range p.Steps {
		for _, statement := range cellOf(t, 0, step.Code).Body {
			frontend.Walk(statement, func(n frontend.Node) bool {
				if a, ok := n.(*frontend.Attribute); ok {
					called[entry{tableOf(step.Code[a.Value.Pos().Start:a.Value.Pos().End]).Listed(a.Name), a.Name}] = true
				}
				return true
			})
		}
		state = run(step.Code)
	}
}

// checkComplete fails for each entry that has an effect on columns and was never called.
func (called entries) checkComplete(t *testing.T) {
	t.Helper()
	exempt := map[string]bool{}
	for _, names := range untried {
		for name := range strings.FieldsSeq(names) {
			exempt[name] = true
		}
	}
	seen, required := map[*library.Table]bool{}, 0
	visit := func(owner string, table *library.Table) {
		for ; table != nil && !seen[table]; table = table.Base {
			seen[table] = true
			for i := range table.Rows {
				row := &table.Rows[i]
				for name := range strings.FieldsSeq(row.Names) {
					if name == "*" || exempt[owner+"."+name] || !affectsColumns(row) && owner != library.Expression.String() {
						continue
					}
					if required++; !called[entry{row, name}] {
						t.Errorf("no program calls %s.%s", owner, name)
					}
				}
			}
		}
	}
	visit("pandas", library.Package("pandas"))
	visit("polars", library.Package("polars"))
	visit(library.Expression.String(), library.Expression.Methods()) // each passes on the name of its column, or does not
	for _, owner := range types {
		visit(owner.String(), owner.Methods())
	}
	t.Logf("%d entries have an effect on columns, beside %d that cannot be tried", required, len(exempt))
}

func affectsColumns(row *library.Row) bool {
	return row.Layout != 0 || row.Gives != 0 || row.Traits.Has(library.Boolean) || row.Returns == library.Expression ||
		slices.Contains([]library.Op{
			library.SelectColumns, library.DropColumns, library.SetColumns, library.RenameColumns,
			library.Pop, library.Assign, library.Eval, library.Apply, library.Compute,
		}, row.Op) || row.Returns == library.ByLabel || row.Returns == library.ByPosition
}
