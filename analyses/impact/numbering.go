package impact

import (
	"fmt"
	"maps"
	"slices"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
)

// numbering gives the data of two runs of a cell equal terms only where it is equal. It knows that a table is its
// columns, and that some operations change nothing when they meet their own result.
type numbering struct {
	terms    map[*dataflow.Node]*term
	interned map[string]*term
}

// term is an operation on other terms. A table with columns set anew has those, and what it was before as its argument.
type term struct {
	id      int
	name    string
	repeat  library.Repeat
	args    []*term
	columns map[string]*term
	fixed   []*term // the operations that would leave it as it is
}

func newNumbering(r *repetition) *numbering {
	v := &numbering{terms: map[*dataflow.Node]*term{}, interned: map[string]*term{}}
	for _, run := range [][]dataflow.Statement{r.first, r.second} {
		seen := map[string]int{} // the same code can run with other constants, which the graph need not show
		for _, s := range run {
			for _, n := range r.graph.Nodes[s.First:s.Last] {
				site := fmt.Sprintf("%v %v %v %q %q", s.Span, r.original(n.Place), n.Op, n.Name, n.Columns)
				if n.Constant != nil {
					site += fmt.Sprintf("%v %v %q", n.Constant.Kind, n.Constant.Number, n.Constant.Text)
				}
				if seen[site]++; r.fed[s.Span] {
					v.terms[n] = v.number(n, fmt.Sprint(site, seen[site]))
				} else {
					v.terms[n] = v.intern(fmt.Sprint(site, seen[site]), library.Unforeseen)
				}
			}
		}
	}
	return v
}

func (v *numbering) intern(name string, repeat library.Repeat, args ...*term) *term {
	ids := make([]int, len(args))
	for i, arg := range args {
		ids[i] = arg.id
	}
	key := fmt.Sprint(name, ids)
	if v.interned[key] == nil {
		v.interned[key] = &term{id: len(v.interned), name: name, repeat: repeat, args: args}
	}
	return v.interned[key]
}

// of returns a node's term. One from before the runs, or from a later round of a loop, is equal only to itself.
func (v *numbering) of(n *dataflow.Node) *term {
	if t := v.terms[n]; t != nil {
		return t
	}
	return v.intern(fmt.Sprint("node ", n.ID), library.Unforeseen)
}

func (v *numbering) all(nodes []*dataflow.Node) (terms []*term) {
	for _, n := range nodes {
		terms = append(terms, v.of(n))
	}
	return terms
}

func (v *numbering) number(n *dataflow.Node, site string) *term {
	args := v.all(slices.Concat(n.Inputs, n.Details().Steering))
	for test := n.Guard; test != nil && n.Op == library.Choice; test = test.Below {
		args = append(args, v.of(test.Top))
	}
	repeat := onRepeat(n)
	switch {
	case !n.IsPure() && repeat != library.Compounds || n.Op == library.Ask || n.Op == library.Touch || n.Repeated:
		return v.of(n)
	case len(n.Inputs) == 0:
		return v.intern(site, library.Unforeseen, args...)
	case repeat == library.Passes:
		return args[0]
	case n.Op == library.SelectColumns && n.Type == library.Series && len(n.Columns) == 1:
		return v.column(args[0], n.Columns[0])
	case n.Op == library.SetColumns && len(n.Columns) == 1 && len(n.Inputs) == 2 && n.Type == library.Frame:
		return v.withColumn(args[0], n.Columns[0], args[1])
	case repeat == library.Unforeseen || repeat == library.Compounds:
		return v.intern(site, repeat, args...)
	}
	operands := args[1:]
	if n.Op == library.Mask {
		operands = []*term{v.test(n.Inputs[1], args[0], map[*dataflow.Node]*term{})}
	} else if n.Name == "fillna" { // whatever it fills with, no gap is left that it could fill
		operands = nil
	}
	operation := v.intern("operation "+site, repeat, operands...)
	if slices.Contains(args[0].fixed, operation) {
		return args[0]
	}
	result := v.intern(site, repeat, args...)
	if result.fixed = []*term{operation}; repeat == library.Narrows {
		result.fixed = append(result.fixed, args[0].fixed...)
	}
	return result
}

// test returns a mask as a function of each row of a table, as far as it is that.
func (v *numbering) test(mask *dataflow.Node, table *term, done map[*dataflow.Node]*term) *term {
	switch own := v.of(mask); {
	case own == table:
		return v.intern("row", library.Unforeseen)
	case v.terms[mask] == nil || mask.Op != library.Map && mask.Op != library.SelectColumns:
		return own
	case done[mask] == nil:
		args := v.all(mask.Details().Steering)
		for _, input := range mask.Inputs {
			args = append(args, v.test(input, table, done))
		}
		done[mask] = v.intern(fmt.Sprintf("test %q %q", mask.Name, mask.Columns), library.Unforeseen, args...)
	}
	return done[mask]
}

func (v *numbering) column(table *term, name string) *term {
	switch {
	case table.columns[name] != nil:
		return table.columns[name]
	case table.columns != nil:
		table = table.args[0]
	}
	return v.intern(fmt.Sprintf("column %q", name), library.Converts, table)
}

func (v *numbering) withColumn(table *term, name string, values *term) *term {
	columns := map[string]*term{}
	if maps.Copy(columns, table.columns); table.columns != nil {
		table = table.args[0]
	}
	columns[name] = values
	names, args := slices.Sorted(maps.Keys(columns)), []*term{table}
	for _, name := range names {
		args = append(args, columns[name])
	}
	result := v.intern(fmt.Sprintf("with %q", names), library.Unforeseen, args...)
	result.columns = columns
	return result
}

func onRepeat(n *dataflow.Node) library.Repeat {
	number := func(i int) float64 {
		if c := n.Inputs[i].Constant; c != nil {
			return c.Number
		}
		return 0
	}
	if n.Type == library.Accessor || n.Type == library.ByLabel || n.Type == library.ByPosition {
		return library.Passes
	}
	switch n.Op {
	case library.Mask:
		return library.Narrows
	case library.Fit:
		return library.Settles
	case library.DropColumns, library.SelectColumns:
		if n.Columns != nil && n.Type == library.Frame {
			return library.Settles
		}
	case library.RenameColumns: // its columns are each old name, and then the new one
		if names := slices.Sorted(slices.Values(n.Columns)); names != nil && len(slices.Compact(names)) == len(n.Columns) {
			return library.Settles
		}
	case library.Transform, library.Concat:
		return library.Compounds
	case library.Train:
		if n.Traits.Has(library.Incremental) {
			return library.Compounds
		}
	case library.Slice:
		if !n.Traits.Has(library.Inclusive) && (number(1) > 0 || number(2) < 0) {
			return library.Compounds
		}
	}
	return library.OnRepeat(n.Name)
}

// compare says how the data after the second run stands to that after the first.
func (v *numbering) compare(once, again *dataflow.Node) Verdict {
	a, b := v.of(once), v.of(again)
	switch {
	case a == b:
		return Same
	case compounds(a, b, a, false) || hasOtherColumns(once.Schema, again.Schema):
		return Changes
	}
	for name, column := range a.columns {
		if b.columns[name] != nil && compounds(column, b.columns[name], column, false) {
			return Changes
		}
	}
	return Unknown
}

// compounds reports whether b does to goal what a did to its own data, and if that changes it further.
func compounds(a, b, goal *term, changed bool) bool {
	if b == goal {
		return changed
	}
	if a.name != b.name || len(a.args) != len(b.args) || a.repeat != library.Compounds && a.repeat != library.Converts {
		return false
	}
	differing := -1
	for i := range a.args {
		if a.args[i] != b.args[i] {
			if differing >= 0 {
				return false
			}
			differing = i
		}
	}
	return differing >= 0 && compounds(a.args[differing], b.args[differing], goal, changed || a.repeat == library.Compounds)
}

func hasOtherColumns(a, b *schema.Table) bool {
	return a != nil && b != nil && slices.ContainsFunc(b.Columns, func(c schema.Column) bool {
		_, lacked := a.Lacks(c.Name)
		return lacked && b.Has(c.Name)
	})
}
