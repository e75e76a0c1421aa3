package order

import (
	"cmp"
	"slices"

	"nbcheck/analyses/dataflow"
	"nbcheck/frontend"
)

// cells are a notebook's code, from top to bottom.
type cells []dataflow.Cell

func cellsOf(g *dataflow.Graph) cells { return g.Program.Cells }

// numbered returns the cell of that number, which must be there.
func (c cells) numbered(number int32) *dataflow.Cell {
	i, _ := slices.BinarySearchFunc(c, int(number), func(cell dataflow.Cell, number int) int { return cmp.Compare(cell.Number, number) })
	return &c[i]
}

// statement returns the statement at the top level of its cell that a place starts in, or nil.
func (c cells) statement(at dataflow.Place) frontend.Stmt {
	body := c.numbered(at.Cell).Body
	i, _ := slices.BinarySearchFunc(body, at.Start+1, func(s frontend.Stmt, end int32) int { return cmp.Compare(s.Pos().End, end) })
	if i == len(body) {
		return nil
	}
	return body[i]
}

// around returns the nodes that hold a place, from the outermost.
func (c cells) around(at dataflow.Place) (nodes []frontend.Node) {
	frontend.Walk(c.statement(at), func(node frontend.Node) bool {
		inside := holds(node, at.Span)
		if inside {
			nodes = append(nodes, node)
		}
		return inside
	})
	return nodes
}

func (c cells) text(cell int32, node frontend.Node) string {
	return c.numbered(cell).Source[node.Pos().Start:node.Pos().End]
}

func holds(node frontend.Node, span frontend.Span) bool {
	return node.Pos().Start <= span.Start && span.End <= node.Pos().End
}

func bodyHolds(body []frontend.Stmt, span frontend.Span) bool {
	return len(body) > 0 && body[0].Pos().Start <= span.Start && span.End <= body[len(body)-1].Pos().End
}

func placeIn(cell *dataflow.Cell, span frontend.Span) dataflow.Place {
	return dataflow.Place{Cell: int32(cell.Number), Span: span}
}

func isBefore(a, b dataflow.Place) bool {
	return a.Cell < b.Cell || a.Cell == b.Cell && a.Start < b.Start
}

func names(node frontend.Node, name string) (found bool) {
	frontend.Walk(node, func(node frontend.Node) bool {
		if n, ok := node.(*frontend.Name); ok && n.ID == name {
			found = true
		}
		return !found
	})
	return found
}
