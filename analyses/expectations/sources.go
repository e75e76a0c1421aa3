package expectations

import (
	"slices"
	"strings"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// cells is one column of a node. The name is empty where the node is that column itself.
type cells struct {
	node   *dataflow.Node
	column string
}

func isTable(n *dataflow.Node) bool { return n.Schema != nil && !n.Schema.Single }

// sources returns the columns that c is made from, each value from the one in its own row. There are several
// only where tables are stacked, and none where that is not known.
func sources(c cells) []cells {
	n := c.node
	switch {
	case len(n.Inputs) == 0 || n.Op == library.Touch || n.Op == library.Load:
		return nil
	case n.Op == library.Choice:
		return sharedSource(c)
	case n.Op == library.Concat || n.Op == library.Join:
		return combinedSources(c)
	}
	data, named := n.Inputs[0], slices.Index(n.Columns, c.column)
	from := func(column string) []cells { return []cells{{data, column}} }
	switch {
	case n.Op == library.SelectColumns && n.Columns != nil:
		if c.column == "" && len(n.Columns) == 1 {
			return from(n.Columns[0])
		}
		return from(c.column) // if it is not named, it is a level of the index
	case n.Op == library.SetColumns && n.Columns != nil && c.column != "":
		if named < 0 {
			return from(c.column)
		}
		return assignedSources(n, named)
	case n.Op == library.RenameColumns && n.Columns != nil:
		for i := 1; i < len(n.Columns) && len(n.Columns)%2 == 0; i += 2 {
			if n.Columns[i] == c.column && (n.Schema.Has(c.column) || !data.Schema.Has(c.column)) {
				return from(n.Columns[i-1])
			}
		}
	case n.Op == library.DropColumns:
	case n.Op == library.Encode || n.Row != nil && n.Row.Layout == library.ResetsIndex && (c.column == "index" || c.column == "level_0"):
		if data.Schema == nil || !data.Schema.Has(c.column) { // it is made here
			return nil
		}
	case isTable(n) && data.Schema != nil && data.Schema.Single && !data.Schema.HasLevel(c.column) && n.Flow == dataflow.Intact:
		return from("")
	case n.Flow < dataflow.ByName && (n.Op != library.Transform || !isScaling(n)):
		return nil
	}
	return from(c.column)
}

// maxArmSearch bounds the operations in the arms of a condition, or the rounds of a loop, that are searched.
const maxArmSearch = 64

// sharedSource returns the table from before a condition or a loop, if that only sets and drops other columns than c.
func sharedSource(c cells) []cells {
	open, seen := []*dataflow.Node{c.node}, map[*dataflow.Node]bool{c.node: true}
	for c.column != "" && len(open) > 0 && len(seen) < maxArmSearch {
		slices.SortFunc(open, func(a, b *dataflow.Node) int { return int(b.ID - a.ID) })
		latest, inputs := open[0], open[0].Inputs
		switch {
		case len(open) == 1 && latest.ID < c.node.ID:
			return []cells{{latest, c.column}}
		case latest.Op == library.Choice:
		case (latest.Op == library.SetColumns || latest.Op == library.DropColumns) && latest.Columns != nil && !slices.Contains(latest.Columns, c.column):
			inputs = inputs[:1]
		default:
			return nil
		}
		open = open[1:]
		for _, input := range inputs {
			if !seen[input] {
				open, seen[input] = append(open, input), true
			}
		}
	}
	return nil
}

// arithmeticSources returns the columns whose missing values make those of c missing, if c is computed from them.
func arithmeticSources(c cells) (found []cells) {
	n := c.node
	if n.Op != library.Map || n.Row != nil || n.Type != library.Series || c.column != "" || len(n.Name) != 1 || !strings.Contains("+-*/", n.Name) {
		return nil
	}
	for _, operand := range n.Inputs {
		if operand.Type == library.Series && operand.HasRows() {
			found = append(found, cells{operand, ""})
		}
	}
	return found
}

// assignedSources returns what is written into the i-th of the columns that n sets.
func assignedSources(n *dataflow.Node, i int) []cells {
	value := n.Inputs[1]
	switch {
	case len(n.Inputs) > 2 || rowsOf(value) != rowsOf(n.Inputs[0]):
	case !isTable(value) && len(n.Columns) == 1:
		return []cells{{value, ""}}
	case len(value.Schema.Exact()) == len(n.Columns):
		return []cells{{value, value.Schema.Columns[i].Name}}
	}
	return nil
}

// maxRowSearch bounds the way back to the operation that chose a table's rows.
const maxRowSearch = 1000

// rowsOf returns the latest operation that has decided which rows n has.
func rowsOf(n *dataflow.Node) *dataflow.Node {
	for range maxRowSearch {
		if len(n.Inputs) == 0 || n.Op < library.Map || n.Op > library.RenameColumns && n.Op != library.Transform {
			break
		}
		n = n.Inputs[0]
	}
	return n
}

func combinedSources(c cells) (found []cells) {
	n := c.node
	if n.Flow != dataflow.Intact || c.column == "" {
		return nil
	}
	var possible []cells
	for side, input := range n.Inputs {
		t, name := input.Schema, c.column
		if suffixes := n.Details().Suffixes; suffixes != nil && t != nil && !t.Has(name) {
			name = strings.TrimSuffix(name, suffixes[side])
		}
		switch {
		case t == nil:
			return nil
		case t.Single && t.Has(name):
			found = append(found, cells{input, ""})
		case t.Has(name):
			found = append(found, cells{input, name})
		default:
			if _, lacks := t.Lacks(name); !lacks {
				possible = append(possible, cells{input, name})
			}
		}
	}
	switch {
	case n.Op == library.Concat:
		return found
	case found == nil && len(possible) == 1 && !n.Schema.Has(c.column):
		return possible
	}
	return found[:min(1, len(found))]
}
