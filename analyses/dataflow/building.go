package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

// build works out the columns of a frame or a series that is made from v.
func (in *interpreter) build(c *invocation, n *Node, v value) {
	given := c.get(library.Columns)
	source, _ := v.(*object)
	var t *schema.Table
	switch orient, _ := textOption(c, "orient", "columns"); {
	case orient != "columns" || c.spread || n.Type != c.Returns:
		return
	case c.Returns == library.Series:
		name, _ := asText(c.named("name"))
		t = schema.Closed(nil).Series(schema.Column{Name: name, Type: in.valueType(v)})
	case in.names(given) != nil:
		t = schema.Closed(schema.Named(in.names(given)))
		t.NamedAxis = in.typeOf(given) == library.Labels
	case !isNone(given):
		return
	case isNone(v):
		t = schema.Closed(nil)
	case source != nil && in.typeOf(v) == library.Frame && c.named("index") == nil && n.Inputs[0] == in.node(source):
		if t := in.table(n.Inputs[0]); !t.Single && c.named("dtype") == nil {
			in.keep(n)
		}
		return
	default:
		if t = in.literalTable(v); t == nil {
			return
		}
	}
	if c.named("dtype") != nil || c.named("schema_overrides") != nil || source != nil && c.named("index") != nil {
		t = t.Typed(schema.Unknown)
	}
	if !isNone(c.named("index")) || !in.isPlain(v, maxNesting) || isNone(v) {
		t = t.Indexed(nil)
	}
	n.Schema = t
}

// literalTable returns the columns of a dict of columns or of a list of rows that are dicts, or nil.
func (in *interpreter) literalTable(v value) *schema.Table {
	list, ok := v.(*container)
	if !ok || in.contents(list).open {
		return nil
	}
	held := in.contents(list)
	if list.kind == frontend.Mapping {
		names := in.names(list)
		if names == nil {
			return nil
		}
		columns := schema.Named(names)
		for i := range columns {
			if _, isData := held.items[i].(*object); !isData {
				columns[i].Type = in.valueType(held.items[i])
			}
		}
		return schema.Closed(columns)
	}
	t := schema.Closed(nil)
	for _, item := range held.items {
		if row, ok := item.(*container); !ok || row.kind != frontend.Mapping || in.names(row) == nil {
			return nil
		}
		t = t.Set(schema.Named(in.names(item))...)
	}
	return t
}

// isPlain reports whether v is made of lists and constants, and so brings no index.
func (in *interpreter) isPlain(v value, depth int) bool {
	c, ok := v.(*container)
	if !ok {
		isList := in.typeOf(v) == library.Array || in.typeOf(v) == library.Index
		return isConstant(v) || isList && in.node(v.(*object)).Op == library.Generate
	}
	held := in.contents(c)
	return depth > 0 && !held.open && (c.kind != frontend.Mapping || depth == maxNesting) &&
		!slices.ContainsFunc(held.items, func(item value) bool { return !in.isPlain(item, depth-1) })
}
