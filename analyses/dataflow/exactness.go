package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/library/exact"
	"nbcheck/frontend"
)

// The interpreter guesses: it takes a range for a tuple, and trusts unknown code to leave a list alone. A crash must
// not rest on that. So what is certain of an object is kept apart, and is forgotten for good at the first doubt.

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
	case *container:
		held, _ := in.state.store.Get(v.at).(*contents)
		if known.Made = v.made.Site(); known.IsKnown() && held != nil && !held.open && depth > 0 && v.kind != frontend.Set {
			items := held.items
			if v.kind == frontend.Mapping {
				items = held.keys
			}
			known.Counted, known.Items = true, in.allExactly(items, depth-1)
		}
	case *frontend.Constant:
		known.Name, known.Number, known.Counted = v.Text, v.Number, true
		if known.Class == exact.Bool {
			known.Number = boolean(v.Kind == frontend.True).Number
		}
	case *symbol:
		known.Name = v.name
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
func (in *interpreter) operandOf(v value, e frontend.Node) exact.Value {
	known := in.exactly(v, maxNesting)
	known.Read = in.siteOf(e)
	return known
}

// isUntouched reports whether an estimator and its parts are as they were made.
func (in *interpreter) isUntouched(o *object) bool {
	n, _ := in.state.store.Get(o.at).(*Node)
	return n != nil && n.Op == library.Construct && !slices.ContainsFunc(o.parts, func(part *object) bool { return !in.isUntouched(part) })
}

// written marks a container whose class and entries are just as the interpreter has them.
func (in *interpreter) written(c *container, e frontend.Node) *container {
	c.made = Place{in.scope.cell, e.Pos()}
	return c
}

// lend notes that a library has had v in its hands, and may have filled a list or fitted an estimator.
func (in *interpreter) lend(v value) { in.doubt(v, maxNesting, (*exact.Value).Lend) }

// forget notes that any code may have had v in its hands.
func (in *interpreter) forget(v value) { in.doubt(v, maxNesting, (*exact.Value).Forget) }

func (in *interpreter) doubt(v value, depth int, weaken func(*exact.Value)) {
	inner := func(values ...value) {
		for _, v := range values {
			if v != nil && !isConstant(v) && depth > 0 && !in.exhausted() {
				in.steps++
				in.doubt(v, depth-1, weaken)
			}
		}
	}
	switch v := v.(type) {
	case *object:
		if v.exact != nil {
			weaken(v.exact)
		}
	case *container:
		if v.kind != frontend.Tuple {
			v.made = Place{}
		}
		if held, ok := in.state.store.Get(v.at).(*contents); ok {
			inner(held.items...)
			inner(held.rest)
		}
	case *instance:
		for _, at := range v.scope.sortedPlaces() {
			inner(in.state.store.Get(at))
		}
	case *method:
		inner(v.receiver)
	case *partial:
		inner(v.callee)
		inner(v.values()...)
	}
}

// lendTo notes what a call that a row describes may do to its arguments, beside what the row tells.
func (in *interpreter) lendTo(row *library.Row, on library.Type, args arguments) {
	if row.Names == "*" || on == library.Unknown || row.Op == library.Opaque ||
		row.Op == library.Construct && !row.Traits.Has(library.Searches) || row.Op == library.Output && !row.Traits.Has(library.Peeks) {
		for _, arg := range args.list {
			in.lend(arg.value)
		}
	}
}

// blend notes that one value now stands for x and y. A change to it does not reach them.
func (m *merger) blend(x, y value) {
	m.in.doubt(x, 0, (*exact.Value).Lend)
	m.in.doubt(y, 0, (*exact.Value).Lend)
}
