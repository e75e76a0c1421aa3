package dataflow

import (
	"strings"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/notebooks"
)

// witness reads a cell's stored outputs for the columns of the tables that it shows. first is its first node.
func (in *interpreter) witness(index, first int) {
	stored := in.program.Cells[index].Outputs
	if len(stored) == 0 || in.program.Cells[index].Count == 0 {
		return
	}
	var infos, displays []*Node
	for _, n := range in.graph.Nodes[first:] {
		switch {
		case n.Op != library.Output || !n.Traits.Has(library.Peeks):
		case n.Traits.Has(library.PerColumn):
			infos = append(infos, n)
		case n == in.displayed:
			in.witnessResult(index, n, stored)
		case n.Name == "value": // in the middle of a cell
		case n.Name == "display":
			displays = append(displays, n)
		case n.Guard == nil && !n.Repeated && !n.Tried:
			for _, printed := range n.Inputs {
				if t := in.wanted(index, listed(printed)); t != nil && isLabelled(printed) && !stored.Raised() {
					witnessText(t, n, stored.Printed())
				}
			}
		}
	}
	in.witnessEach(index, infos, stored.Infos)
	in.witnessEach(index, displays, stored.Displayed)
}

func (in *interpreter) witnessResult(index int, n *Node, stored notebooks.Outputs) {
	for _, data := range n.Inputs {
		in.table(data)
		t := in.wanted(index, listed(data))
		if t == nil {
			continue
		}
		read := stored.Table
		if data.Type == library.Labels && data.Traits.Has(library.PerColumn) {
			read = stored.Dtypes
		} else if data.Type == library.Labels {
			read = stored.Labels
		}
		if shown, ok := read(); ok && len(n.Inputs) == 1 && data.Schema == t {
			witnessShown(t, n, shown)
		} else if isLabelled(data) {
			witnessText(t, n, stored.ResultText())
		}
	}
}

// witnessEach pairs calls with the outputs of their kind, if each call has made just one.
func (in *interpreter) witnessEach(index int, calls []*Node, read func() []notebooks.Shown) {
	wanted := false
	for _, n := range calls {
		if n.Guard != nil || n.Repeated || n.Tried || len(n.Inputs) != 1 || n.Inputs[0].Type != library.Frame {
			return
		}
		wanted = wanted || in.wanted(index, in.table(n.Inputs[0])) != nil
	}
	if !wanted {
		return
	}
	shown := read()
	for i := 0; i < len(calls) && len(calls) == len(shown); i++ {
		if t := in.wanted(index, in.table(calls[i].Inputs[0])); t != nil {
			witnessShown(t, calls[i], shown[i])
		}
	}
}

func witnessShown(t *schema.Table, n *Node, shown notebooks.Shown) {
	if shown.Cut || len(shown.Columns) == 0 {
		return
	}
	columns := schema.Named(shown.Columns)
	for i, dtype := range shown.Types {
		columns[i].Type = schema.TypeOf(dtype)
	}
	t.Witness(schema.Evidence{Node: n.ID, Columns: columns})
}

func witnessText(t *schema.Table, n *Node, text string) {
	if t.Rest.Evidence == nil && text != "" && !strings.Contains(text, "...") && !strings.Contains(text, "…") {
		t.Witness(schema.Evidence{Node: n.ID, Text: text})
	}
}

// isLabelled reports whether n is sure to be shown with its names. Anything else is taken for a frame only if its
// output says so.
func isLabelled(n *Node) bool { return n.Type != library.Unknown && n.Type != library.Array }

// listed returns the table all of whose columns are named when n is shown, or nil.
func listed(n *Node) *schema.Table {
	for {
		switch {
		case n.Op == library.Aggregate && (n.Traits.Has(library.PerColumn) || n.Inputs[0].Traits.Has(library.Boolean) && n.Name != "describe"),
			n.Op == library.Transpose && n.Inputs[0].Op != library.Transpose && !n.Inputs[0].Summary,
			n.Op == library.Reorder && n.Summary:
			n = n.Inputs[0]
		case n.Type == library.Frame || n.Type == library.PolarsFrame || n.Type == library.Labels || n.Type == library.Unknown || n.Type == library.Array:
			return n.Schema
		default:
			return nil
		}
	}
}

// wanted returns t if a stored output of a cell can tell more about it, and can be trusted to.
func (in *interpreter) wanted(index int, t *schema.Table) *schema.Table {
	if t == nil || t.Rest == nil || t.Rest.Evidence != nil && t.Rest.Evidence.Columns != nil {
		return nil
	}
	// The cells from the one that made the table must have run in their order, with none from below among them.
	cells, from := in.program.Cells, index
	for ; cells[from].Number > int(t.Rest.Cell); from-- {
		if in.steps++; from == 0 || cells[from-1].Count == 0 || cells[from-1].Count >= cells[from].Count {
			return nil
		}
	}
	if low, high := cells[from].Count, cells[index].Count; high-low > index-from {
		in.steps += (len(cells) - index) / 16
		for _, below := range cells[index+1:] {
			if low < below.Count && below.Count < high {
				return nil
			}
		}
	}
	return t
}
