package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/frontend"
)

// maxNesting bounds the search for data inside containers, which can hold themselves.
const maxNesting = 4

// nodeOf returns any value as data.
func (in *interpreter) nodeOf(v value) *Node {
	switch v := v.(type) {
	case *object:
		return in.node(v)
	case *instance:
		return in.node(v.self)
	case *container:
		return in.tabulate(v)
	case *stream:
		in.escape(v)
		return in.emit(library.Opaque, library.Unknown)
	case *function, *method, *partial, *sliceValue:
		in.escape(v)
	}
	n := in.emit(library.Literal, library.Number)
	n.Summary = true
	if v == nil {
		v = none
	}
	if n.Constant, _ = v.(*frontend.Constant); n.Constant != nil && n.Constant.Kind == frontend.String {
		n.Type, n.Traits = library.Labels, library.Single
	}
	return n
}

// gather appends the data in v, also from inside containers.
func (in *interpreter) gather(nodes []*Node, v value) []*Node {
	in.visitObjects(v, maxNesting, func(o *object) { nodes = append(nodes, in.node(o)) })
	return nodes
}

func (in *interpreter) visitObjects(v value, depth int, visit func(*object)) {
	switch v := v.(type) {
	case *object:
		visit(v)
	case *instance:
		visit(v.self)
	case *container:
		held := in.contents(v)
		if in.steps += len(held.items); depth == 0 || in.exhausted() {
			return
		}
		for _, item := range held.items {
			in.visitObjects(item, depth-1, visit)
		}
		in.visitObjects(held.rest, depth-1, visit)
		in.visitObjects(held.restKey, depth-1, visit)
	}
}

// holdsRows reports whether c has an entry for each of many rows: it was there before they were gone through.
func (in *interpreter) holdsRows(c *container) bool {
	held := in.contents(c)
	return held.open && slices.ContainsFunc(in.gather(in.gather(nil, held.rest), held.restKey), func(n *Node) bool {
		return n.Type == library.Element && n.round >= c.born || n.Type == library.Array && n.HasRows() && !n.Traits.Has(library.Positions)
	})
}

// tabulate returns a container as data: a dict as columns, and a list as rows.
func (in *interpreter) tabulate(c *container) *Node {
	held := in.contents(c)
	if held.table != nil {
		return held.table
	}
	nodes := in.gather(nil, c)
	var n *Node
	switch first := highest(nodes); {
	case first == nil:
		n = in.emit(library.Generate, library.Array)
		n.Summary = true
	case in.holdsRows(c):
		n = in.emit(library.Stack, library.Array, nodes...).with(library.Loops)
		n.Since = c.born
	case first.Type == library.Element || !first.HasRows():
		n = in.derive(library.Map, first, nodes...).with(library.Mixes)
		if n.Type == library.Number {
			n.Type = library.Array
		}
	case c.kind == frontend.Mapping:
		n = in.columnsOf(held, first)
	default:
		n = in.emit(library.Stack, library.Array, nodes...)
	}
	if held != noItems && held != anyItems && (held.open || len(nodes) == 0) {
		held.table = n
	}
	return n
}

// columnsOf returns a dict of columns as a frame with the rows of first.
func (in *interpreter) columnsOf(dict *contents, first *Node) *Node {
	frame := in.derive(library.SelectColumns, first).as(library.Frame)
	frame.Columns = []string{}
	for i, key := range dict.keys {
		if c, ok := dict.items[i].(*container); ok && c.kind == frontend.Mapping { // it could be the dict itself
			frame = in.derive(library.Join, frame, in.gather(nil, dict.items[i])...)
			continue
		}
		frame = in.setColumns(frame, key, nil, dict.items[i]).with(library.Internal)
	}
	if dict.open {
		frame = in.derive(library.Join, frame, in.gather(nil, dict.rest)...)
	}
	return frame
}

// highest returns the node that gives an operation on all of them its rows, or nil.
func highest(nodes []*Node) (best *Node) {
	for _, n := range nodes {
		if best == nil || n.rank() > best.rank() {
			best = n
		}
	}
	return best
}
