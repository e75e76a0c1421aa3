package dataflow

import (
	"cmp"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

func (in *interpreter) getItem(owner, key value) value {
	switch o := owner.(type) {
	case *object:
		first := len(in.graph.Nodes)
		item := in.objectItem(o, key)
		if n := in.nodeOf(item); int(n.ID) >= first {
			in.steer(n, key)
		} else {
			in.escape(key)
		}
		return item
	case *container:
		if in.typeOf(key) != library.Element { // else the item is made a function of it
			in.escape(key)
		} else {
			in.expectKey(o, in.nodeOf(key))
		}
		return in.containerItem(o, key)
	case *instance:
		return in.callMethod(o, "__getitem__", positional(key))
	case *stream:
		in.escape(key)
		return o.next()
	case *symbol: // as in np.c_[a, b]
		if row := o.table.Listed(o.name); row != nil {
			return in.invoke(row, o.name, nil, positional(key))
		}
		in.escape(key)
		return in.inert
	case *frontend.Constant:
		return in.someText(key)
	}
	return in.opaque("", positional(owner, key))
}

// selection is a subscript, taken apart.
type selection struct {
	data          *Node
	rows, columns value // nil for all
	byLabel       bool
	named         bool // a string among the columns is sure to mean one
}

func (in *interpreter) selection(data *Node, key value) selection {
	s := selection{data: data}
	if data.Type == library.ByLabel || data.Type == library.ByPosition {
		s.data, s.byLabel = data.Inputs[0], data.Type == library.ByLabel
	}
	c, isContainer := key.(*container)
	switch axes, _ := in.items(key); {
	case isContainer && c.kind == frontend.Tuple && len(axes) > 1:
		s.rows = axes[0]
		for _, axis := range axes[1:] {
			if !isEverything(axis) && !isNone(axis) {
				s.columns = axis
			}
		}
	case s.data == data && in.namesColumns(data, key):
		s.columns = key
	default:
		s.rows = key
	}
	if isEverything(s.rows) || isNone(s.rows) {
		s.rows = nil
	}
	// After a label of rows, another can be one of the next level of the index.
	_, isRange := s.rows.(*sliceValue)
	t := in.table(s.data)
	flat := s.rows == nil || isRange || in.typeOf(s.rows) >= library.Array || t != nil && !t.OtherIndex && len(t.Index) <= 1
	s.named = s.columns == key || s.byLabel && flat
	if s.columns != nil && s.data != data && s.data.Type == library.Frame {
		if names := in.located(t.Exact(), s.columns, s.byLabel); names != nil {
			s.columns, s.named = names, true
		}
	}
	return s
}

func isEverything(key value) bool {
	if c, ok := key.(*frontend.Constant); ok {
		return c.Kind == frontend.Ellipsis
	}
	s, ok := key.(*sliceValue)
	return ok && isNone(s.lower) && isNone(s.upper) && isNone(s.step)
}

// namesColumns reports whether data[key] picks columns, and not rows.
func (in *interpreter) namesColumns(data *Node, key value) bool {
	if _, isSlice := key.(*sliceValue); isSlice {
		return false
	}
	if data.Type == library.Series {
		return false
	}
	if len(in.names(key)) > 0 {
		return true
	}
	picker := in.nodeOf(key)
	switch data.Type {
	case library.Frame, library.Groups, library.Rolling, library.PolarsFrame:
		return !picker.HasRows() || picker.Type < library.Series && !picker.Traits.Has(library.Boolean)
	}
	return picker.Type == library.Labels
}

func (in *interpreter) objectItem(o *object, key value) value {
	data := in.node(o)
	switch name, isName := asText(key); {
	case o == in.inert:
		return o
	case data.Type == library.Shape:
		n := in.derive(library.Map, data, in.nodeOf(key)).as(library.Number)
		if n.Name = "[]"; equal(key, integer(0)) && data.Op == library.Describe {
			n.Op, n.Name, n.Inputs = library.Describe, "len", data.Inputs
		}
		return in.newObject(n)
	case data.Type == library.Bunch && isName && data.Type.Methods().Listed(name) != nil:
		return in.objectAttribute(o, name)
	case data.Type == library.Bunch:
		position, _ := asInt(key)
		return in.member(o, cmp.Or(position, len(name)))
	case data.Type == library.Unknown && isName: // a column, or as well the "train" of a dict
		n := in.derive(library.Subset, data).with(library.Member)
		n.Columns = []string{name}
		in.read(n, data, key, false)
		return in.view(o, n)
	case data.Type == library.Element && isName:
		n := in.pickColumns(library.SelectColumns, data, key)
		in.read(n, data, key, false)
		return in.newObject(n)
	case data.Type == library.Labels && data.Columns != nil:
		return in.labelItem(o, key)
	case data.Type < library.Index || data.Type == library.Element || data.Type == library.Accessor || !data.Type.IsData():
		n := in.derive(library.Map, data, in.gather(nil, key)...).with(library.Mixes)
		if data.Type == library.Accessor {
			n.Type = library.Series
		} else if data.Type == library.Labels && in.isLabel(key) {
			n.Traits |= library.Single
		}
		return in.newObject(n)
	}
	s := in.selection(data, key)
	n := s.data
	if s.columns != nil {
		if n = in.pickColumns(library.SelectColumns, n, s.columns); s.named {
			in.read(n, s.data, s.columns, false)
		} else if !n.Traits.Has(library.Single) && n.Columns != nil {
			n.Schema = nil
		}
	}
	if s.rows != nil {
		n = in.pickRows(n, s.rows, s.byLabel)
		if s.data == data && n.Op != library.Slice && len(n.Inputs) > 1 && !n.Inputs[1].Traits.Has(library.Boolean) && data.Type != library.Series {
			n.laidOut(nil, Whole) // it may as well list columns
		} else if data.Type == library.ByPosition && n.Op == library.Item && isConstant(key) {
			in.layRecord(n, s.data)
		}
	}
	if n == s.data {
		n = in.keep(in.derive(library.Map, n))
	}
	item := in.newObject(n)
	if _, isSlice := s.rows.(*sliceValue); data.Type == library.Array && (isSlice || s.rows == nil) {
		alias(item, o)
	} else if _, isList := key.(*container); !isList && s.rows == nil && n.Op == library.SelectColumns {
		if item.whole = o; s.data != data {
			item.whole = o.whole
		}
	}
	return item
}

func (in *interpreter) view(whole *object, n *Node) *object {
	v := in.newObject(n)
	v.whole = whole
	return v
}

// pickColumns selects or drops the columns that key names.
func (in *interpreter) pickColumns(op library.Op, data *Node, key value) *Node {
	n := in.derive(op, data, in.gather(nil, key)...)
	n.Columns = in.names(key)
	s, isSlice := key.(*sliceValue)
	if op == library.SelectColumns && in.isLabel(key) {
		n.Traits |= library.Single
		if n.Type == library.Frame {
			n.Type = library.Series
		}
	} else if n.Type == library.Unknown && n.Columns != nil && !in.mayBePolars(n) {
		n.Type = library.Frame
	}
	// Which columns a few positions mean cannot be told; a slice with an open end keeps nearly all.
	if items, known := in.items(key); n.Columns == nil && (isConstant(key) || known && allConstant(items) ||
		isSlice && !isNone(s.lower) && !isNone(s.upper) && !isNearEdge(s)) {
		n.Traits |= library.Narrow
	} else if isSlice && equal(s.upper, integer(-1)) {
		n.Traits |= library.DropsLast
	}
	if t := in.table(data); t != nil && !t.Single {
		in.layPicked(n, t, key)
	}
	return n
}

func (in *interpreter) layPicked(n *Node, t *schema.Table, key value) {
	if by := t.Grouping; by != nil {
		t = t.Grouped(&schema.Grouping{Keys: by.Keys, AsIndex: by.AsIndex, Selected: true})
	}
	_, isList := key.(*container)
	_, isRange := key.(*sliceValue)
	switch drops := n.Op == library.DropColumns; {
	case n.Columns != nil && len(n.Columns) == 0 && !drops && n.Type == library.PolarsFrame: // it may pick no rows instead
	case in.mayPickLevels(n, t, key):
		if drops || isList {
			n.Schema = schema.Nested(in.place.Cell)
		}
	case n.Columns != nil && drops:
		n.Schema = t.Without(schema.Removal{Fate: schema.Dropped, Node: n.ID}, n.Columns...)
	case n.Columns != nil && n.Traits.Has(library.Single):
		n.Schema = t.Series(t.Column(n.Columns[0]))
	case n.Columns != nil:
		n.Schema = t.Select(n.Columns)
	case drops || isList || isRange || !n.Traits.Has(library.Single) && (in.typeOf(key) == library.Labels || in.nodeOf(key).Traits.Has(library.Boolean)):
		n.laidOut(in.some(t), Intact)
	}
}

// mayPickLevels reports whether key can mean something else than whole columns of t. In pandas a tuple is one
// label with several levels, where the columns have them.
func (in *interpreter) mayPickLevels(n *Node, t *schema.Table, key value) bool {
	list, ok := key.(*container)
	return t.Nested || ok && list.kind == frontend.Tuple && t.Rest != nil && n.Type == library.Frame
}

func isNearEdge(s *sliceValue) bool {
	lower, ok := asInt(s.lower)
	upper, _ := asInt(s.upper)
	return ok && 0 <= lower && lower <= 1 || upper < 0
}

// isLabel reports whether key is one name or position, and not a list of them.
func (in *interpreter) isLabel(key value) bool {
	o, ok := key.(*object)
	if !ok {
		return isConstant(key)
	}
	n := in.node(o)
	return n.Type == library.Number || n.Type == library.Element || n.Traits.Has(library.Single) && n.Type == library.Labels
}

func (in *interpreter) pickRows(data *Node, key value, byLabel bool) *Node {
	if s, ok := key.(*sliceValue); ok {
		switch step, _ := asInt(s.step); {
		case step == -1 && isNone(s.lower) && isNone(s.upper):
			return in.keep(in.derive(library.Reorder, data))
		case !isNone(s.step) && step != 1:
			return in.keep(in.derive(library.Subset, data))
		}
		n := in.keep(in.derive(library.Slice, data, in.nodeOf(s.lower), in.nodeOf(s.upper))).with(data.Traits & library.Positions)
		if byLabel {
			n.Traits |= library.Inclusive
		}
		return n
	}
	picker := in.nodeOf(key)
	switch {
	case data.Summary:
		return in.derive(library.Map, data, picker)
	case picker.Type >= library.Series && !picker.Traits.Has(library.Positions) && mayBeOneLabel(picker):
		return in.derive(library.Mask, data, picker).with(data.Traits & library.Positions)
	case picker.Traits.Has(library.Boolean) || picker.Type >= library.Series && !picker.Traits.Has(library.Positions):
		n := in.keep(in.derive(library.Mask, data, picker)).with(data.Traits & library.Positions)
		if picker.Type == library.Frame && n.Schema != nil { // it blanks values, and drops no row
			n.laidOut(n.Schema.Typed(schema.Unknown), ByName)
		}
		return n
	case picker.Type == library.Number || picker.Type == library.Element: // a string can be a month, or a level of the index
		if data.Type == library.Unknown { // it may as well be a list of tables
			return in.emit(library.Opaque, library.Unknown, data)
		}
		n := in.derive(library.Item, data, picker).as(library.Element)
		n.round = picker.round
		return n
	}
	n := in.derive(library.Take, data, picker).with(data.Traits & library.Positions)
	list, isContainer := key.(*container)
	isArray := !isContainer && (picker.Type == library.Index || picker.Type == library.Array)
	if isContainer && list.kind == frontend.List || isArray && !mayBeOneLabel(picker) {
		in.keep(n)
	}
	return n
}

// mayBeOneLabel reports whether what is typed as many rows may pick one, and so give a row: idxmax and randint do.
func mayBeOneLabel(picker *Node) bool {
	isDrawn := picker.Op != library.Reorder && picker.Traits.Has(library.Random)
	return !picker.Traits.Has(library.Boolean) && (picker.Summary || isDrawn)
}
