package dataflow

import (
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
)

func (in *interpreter) setItem(owner, key, v value) {
	if _, isFollowed := owner.(*container); !isFollowed {
		in.lend(v)
	}
	switch o := owner.(type) {
	case *container:
		in.escape(key)
		in.setContainerItem(o, key, v)
	case *instance:
		in.callMethod(o, "__setitem__", positional(key, v))
	case *object:
		data := in.node(o)
		if in.noteStoring(o, v); data.Type == library.Labels && o.whole != nil {
			in.relabelUnseen(o.whole, data.Type)
		}
		s := in.selection(data, key)
		if s.data != data {
			o = o.whole
		}
		if data.Type < library.Unknown || !data.Type.IsData() || o == nil {
			in.escape(key, v)
			return
		}
		n := in.setColumns(in.node(o), s.columns, s.rows, v)
		if n.Schema != nil {
			n.Schema = in.assigned(n, data.Type, s)
		}
		in.steer(n, key)
		in.steer(n, v)
		in.update(o, n)
	default:
		in.escape(key, v)
	}
}

// assigned returns the columns after an assignment through loc, iloc or the frame's own subscript.
func (in *interpreter) assigned(n *Node, through library.Type, s selection) *schema.Table {
	switch {
	case through == library.ByPosition && n.Columns == nil: // it can add no column
		return in.table(n.Inputs[0]).Typed(schema.Unknown)
	case through == library.ByLabel && in.mayBeLabels(s.rows):
		return n.Schema.Enlarged()
	case through == library.ByLabel || through == library.ByPosition: // a column of objects stays one
		return n.Schema.Untyped(n.Columns)
	case s.columns == nil && in.mayBeLabels(s.rows):
		return n.Schema.Widened(in.place.Cell)
	}
	return n.Schema
}

// mayBeLabels reports whether a key can name what is not there yet, as a slice or a mask cannot.
func (in *interpreter) mayBeLabels(rows value) bool {
	switch rows := rows.(type) {
	case nil, *sliceValue:
		return false
	case *object:
		return !in.node(rows).Traits.Has(library.Boolean)
	}
	return true
}

// setColumns writes v into the given columns and rows of data; nil means all.
func (in *interpreter) setColumns(data *Node, columns, rows, v value) *Node {
	operands := []*Node{in.operand(data, v)}
	if rows != nil {
		operands = append(operands, in.nodeOf(rows))
	}
	n := in.setNamed(data, in.names(columns), operands...)
	switch t := in.table(data); {
	case n.Schema == nil:
	case columns == nil:
		n.Schema = t.Typed(schema.Unknown)
	case rows == nil && len(n.Columns) == 1 && isConstant(v):
		n.Schema = t.Set(schema.Column{Name: n.Columns[0], Type: in.valueType(v)})
	}
	n.Summary = data.Summary && !operands[0].HasRows()
	if n.Type == library.Unknown && n.Columns != nil && operands[0].Type >= library.Array && !in.mayBePolars(n) {
		n.Type = library.Frame
	}
	return n
}

// setNamed writes the first operand into columns, which are nil if they are not known. A second one picks rows.
func (in *interpreter) setNamed(data *Node, names []string, operands ...*Node) *Node {
	n := in.derive(library.SetColumns, data, operands...)
	n.Columns = names
	switch t := in.table(data); {
	case t == nil || t.Single:
	case names == nil:
		n.Schema = t.Widened(in.place.Cell)
	default:
		columns := schema.Named(names)
		if written := operands[0].Schema.Type(); len(operands) == 1 && len(names) == 1 && (written == schema.Number || written == schema.Time) {
			columns[0].Type = written // these stay what they are where rows do not line up
		}
		n.Schema = t.Set(columns...)
	}
	return n
}
