package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

// isTraced reports whether n is one value of a column, which an expectation can be carried back to.
func isTraced(n *Node) bool {
	return n.Type == library.Element && (n.Flow == Intact && n.Schema == nil || n.Op == library.SelectColumns && len(n.Columns) == 1)
}

// senseElement is like sense, for Python's own functions on one value, as inside apply.
func (in *interpreter) senseElement(c *invocation, n, data *Node) {
	if !isTraced(data) {
		return
	}
	if c.receiver == nil {
		if kind := conversions[c.name]; kind != 0 && len(c.list) == 1 {
			n.expect(data, nil, schema.Test{Kind: kind}, Raises)
		}
		return
	}
	given := in.names(in.tuple(c.values()[1:]...))
	switch action, ofText := textMethods[c.name]; {
	case c.name == "replace" && len(given) == 2:
		n.expect(data, nil, isPresent, Raises)
		n.change(Change{Step: &schema.Step{Action: schema.Substitute, Old: []any{given[0]}, New: []any{given[1]}}})
	case ofText:
		if n.expect(data, nil, isPresent, Raises); action != 0 && len(c.list) == 1 {
			n.change(Change{Step: &schema.Step{Action: action}})
		}
	}
}

var conversions = map[string]schema.Kind{"float": schema.Float, "int": schema.Integer, "len": schema.Present}

// textMethods has those that NaN lacks, each with its step if it has one.
var textMethods = map[string]schema.Action{
	"lower": schema.Lower, "upper": schema.Upper, "strip": schema.Strip, "lstrip": schema.StripLeft, "rstrip": schema.StripRight,
	"split": 0, "startswith": 0, "endswith": 0, "title": 0, "capitalize": 0,
}

// expectKey notes that a value of a column is a subscript of a dict.
func (in *interpreter) expectKey(dict *container, key *Node) {
	if dict.kind != frontend.Mapping || !isTraced(key) {
		return
	}
	if keys, known := in.scalars(dict); known && !slices.Contains(keys, nil) {
		in.derive(library.Map, key).expect(key, nil, schema.Test{Kind: schema.OneOf, Values: keys, Missing: true}, Raises)
	}
}
