package assist

import (
	"slices"
	"strings"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/expectations"
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

// use is how the code takes the marked name.
type use struct {
	columns []schema.Column // that it can mean
	inCode  bool            // it is one word of a query or a formula
}

func isMarked(name string) bool { return strings.Contains(name, marker) }

// markedUse finds the first operation that names the marker. It gets the nodes around the cursor, from the outermost.
func markedUse(g *dataflow.Graph, nodes []frontend.Node) (u use) {
	if len(nodes) < 2 {
		return u
	}
	literal, _ := nodes[len(nodes)-1].(*frontend.Constant)
	naming := slices.IndexFunc(g.Nodes, namesMarker)
	at := slices.IndexFunc(g.Reads, func(read dataflow.Read) bool { return isMarked(read.Name) })
	siblings := siblingsIn(nodes[len(nodes)-2])
	switch {
	case at >= 0 && (naming < 0 || int(g.Reads[at].By.ID) <= naming):
		read := g.Reads[at]
		u.inCode = expectations.IsInCode(read) || literal != nil && read.Name != literal.Text
		if u.columns = read.Table.Candidates(); read.Level {
			u.columns = append(u.columns, read.Table.Index...)
		}
	case naming >= 0:
		u.columns = g.Nodes[naming].Inputs[0].Schema.Candidates()
	case siblings != nil:
		u.columns = columnsBeside(g, siblings)
	}
	u.columns = slices.DeleteFunc(u.columns, func(c schema.Column) bool { return isMarked(c.Name) || slices.Contains(siblings, c.Name) })
	return u
}

// namesMarker reports whether an operation takes the marker for a column that need not be there, as an assignment does.
func namesMarker(n *dataflow.Node) bool {
	if len(n.Inputs) == 0 || n.Inputs[0].Schema == nil || n.Inputs[0].Schema.Single {
		return false
	}
	at := slices.IndexFunc(n.Columns, isMarked)
	isNewName := n.Op == library.RenameColumns && at%2 == 1
	return at >= 0 && !isNewName || slices.ContainsFunc(n.Details().Changes, func(c dataflow.Change) bool { return isMarked(c.Column) })
}

// siblingsIn returns the other strings of a list.
func siblingsIn(node frontend.Node) (names []string) {
	if list, ok := node.(*frontend.Collection); ok && list.Kind == frontend.List {
		for _, item := range list.Items {
			if c, ok := item.(*frontend.Constant); ok && c.Kind == frontend.String && !isMarked(c.Text) {
				names = append(names, c.Text)
			}
		}
	}
	return names
}

// columnsBeside serves a list that no code uses yet. It returns the columns of the widest frame that has all its names.
func columnsBeside(g *dataflow.Graph, names []string) (widest []schema.Column) {
	seen := map[*schema.Table]bool{nil: true}
	for _, n := range g.Nodes {
		if seen[n.Schema] {
			continue
		}
		seen[n.Schema] = true
		columns := n.Schema.Candidates()
		has := schema.Names(columns)
		if len(columns) > len(widest) && !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(has, name) }) {
			widest = columns
		}
	}
	return widest
}
