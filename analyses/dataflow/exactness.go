package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/library/exact"
	"nbcheck/frontend"
)

// The interpreter guesses: it takes a range for a tuple, and trusts unknown code to leave a list alone. A crash must
// not rest on that. So what is certain of an object is kept apart, and is forgotten for good at the first doubt.

// guessed stands for the place of a constant that the real value may differ from.
var guessed = frontend.Span{Start: -2, End: -2}

// guess returns v, of which nothing is certain any more.
func guess(v value) value {
	switch v := v.(type) {
	case *frontend.Constant:
		if constantClass(v) != exact.Unknown {
			return &frontend.Constant{Span: guessed, Kind: v.Kind, Text: v.Text, Number: v.Number}
		}
	case *container:
		v.made = Place{}
	case *object:
		v.exact = nil
	}
	return v
}

// heldBy returns an attribute of an instance, a class or a module. A descriptor, a metaclass or unseen code may have
// changed it. Only the sizes that a network keeps, and the objects of libraries, are trusted.
func heldBy(owner, v value) value {
	self, isInstance := owner.(*instance)
	size, _ := asInt(v)
	if _, isObject := v.(*object); isInstance && !self.class.magic && (isObject || size > 0 && self.class.base != nil) {
		return v
	}
	return guess(v)
}

// isExact reports whether anything is certain of v, beside which name of a library it is.
func (in *interpreter) isExact(v value) bool {
	if o, ok := v.(*object); ok {
		return o.exact != nil
	}
	class := in.classOf(v)
	return class != exact.Unknown && class != exact.Symbol
}

// classOf returns the class of v, where that is certain.
func (in *interpreter) classOf(v value) exact.Class {
	switch v := v.(type) {
	case *object:
		if v.exact != nil {
			return v.exact.Class
		}
	case *container:
		if v.made.Cell != 0 {
			return [...]exact.Class{frontend.Tuple: exact.Tuple, frontend.List: exact.List, frontend.Set: exact.Set, frontend.Mapping: exact.Dict}[v.kind]
		}
	case *frontend.Constant:
		if v.Kind == frontend.None && v != none && in.voids[v].Class == exact.None {
			return exact.None
		}
		return constantClass(v)
	case *sliceValue:
		return exact.Slice
	case *symbol:
		return exact.Symbol
	}
	return exact.Unknown
}

func constantClass(c *frontend.Constant) exact.Class {
	written := c.End > 0
	switch {
	case c.Span == guessed:
	case c.Kind == frontend.Int:
		return exact.Int
	case c.Kind == frontend.Float:
		return exact.Float
	case c.Kind == frontend.True || c.Kind == frontend.False:
		return exact.Bool
	case c.Kind == frontend.Ellipsis:
		return exact.Ellipsis
	case c.Kind == frontend.None && written:
		return exact.None
	case c.Kind == frontend.String && written: // one that is computed may stand for a path
		return exact.Text
	}
	return exact.Unknown
}

// exactly returns what is certain of v.
func (in *interpreter) exactly(v value, depth int) exact.Value {
	known := exact.Value{Class: in.classOf(v)}
	switch v := v.(type) {
	case *object:
		if v.exact != nil {
			known = *v.exact
			known.Fresh = known.Fresh && in.isUntouched(v)
		}
		switch n, _ := in.state.store.Get(v.at).(*Node); {
		case n == nil:
		case known.Class == exact.Unknown && (n.Type == library.Frame || n.Type == library.Series):
			known.Class = exact.Pandas
		case known.Class == exact.Estimator && !known.Exposed:
			known.Items = in.fittedOn[n]
		}
	case *sliceValue:
		for _, bound := range []value{v.lower, v.upper, v.step} {
			if known.Items = append(known.Items, in.exactly(bound, 0)); bound == value(none) {
				known.Items[len(known.Items)-1].Class = exact.None
			}
		}
	case *container:
		held, _ := in.state.store.Get(v.at).(*contents)
		if known.Made = v.made.Site(); known.IsKnown() && held != nil && !held.open && !v.vague && v.kind != frontend.Set {
			items := held.items
			if v.kind == frontend.Mapping {
				items = held.keys
			}
			if known.Counted, known.Number = true, float64(len(items)); depth > 0 {
				known.Items = in.allExactly(items, depth-1)
			}
		}
	case *frontend.Constant:
		if known.Class == exact.None && v.End == 0 {
			return in.voids[v]
		}
		known.Name, known.Number, known.Counted = v.Text, v.Number, true
		if known.Class == exact.Bool {
			known.Number = boolean(v.Kind == frontend.True).Number
		}
	case *instance:
		if v.class.base != nil {
			return in.asModule(v)
		}
	case *symbol:
		known.Name = v.path
	}
	return known
}

func (in *interpreter) allExactly(values []value, depth int) []exact.Value {
	if in.steps += len(values); in.exhausted() {
		depth = 0
	}
	all := make([]exact.Value, len(values))
	for i, v := range values {
		all[i] = in.exactly(v, depth)
	}
	return all
}

// operandOf is like exactly, for the value of an expression.
func (in *interpreter) operandOf(v value, e frontend.Node, depth int) exact.Value {
	known := in.exactly(v, depth)
	known.Read = in.siteOf(e)
	return known
}

// isUntouched reports whether an estimator and its parts are as they were made.
func (in *interpreter) isUntouched(o *object) bool {
	n, _ := in.state.store.Get(o.at).(*Node)
	return n != nil && n.Op == library.Construct && !slices.ContainsFunc(o.parts, func(part *object) bool { return !in.isUntouched(part) })
}

// written marks a container whose class is certain.
func (in *interpreter) written(c *container, e frontend.Node) *container {
	c.made = Place{in.scope.cell, e.Pos()}
	return c
}
