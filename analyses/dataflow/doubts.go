package dataflow

import (
	"nbcheck/analyses/library"
	"nbcheck/analyses/library/exact"
	"nbcheck/frontend"
)

// loss is a way to lose sight of a value.
type loss uint8

const (
	lent loss = iota
	blended
	forgotten
)

func (how loss) weaken(known *exact.Value) {
	switch known.Lend(); how {
	case blended:
		known.Resize()
	case forgotten:
		known.Forget()
	}
}

// lend notes that a library has had v in its hands, and may have filled a list or fitted an estimator.
func (in *interpreter) lend(v value) { in.doubt(v, maxNesting, lent) }

// forget notes that any code may have had v in its hands.
func (in *interpreter) forget(v value) { in.doubt(v, maxNesting, forgotten) }

func (in *interpreter) doubt(v value, depth int, how loss) {
	inner := func(values ...value) {
		for _, v := range values {
			if v != nil && !isConstant(v) && depth > 0 && !in.exhausted() {
				in.steps++
				in.doubt(v, depth-1, how)
			}
		}
	}
	switch v := v.(type) {
	case *object:
		if v.exact != nil {
			how.weaken(v.exact)
		}
	case *container:
		v.vague = v.vague || v.kind != frontend.Tuple
		if held, ok := in.state.store.Get(v.at).(*contents); ok {
			inner(held.items...)
			inner(held.rest)
		}
	case *instance:
		v.changed = v.changed || how == forgotten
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
	lends := row.Names == "*" || on == library.Unknown || row.Op == library.Opaque ||
		row.Op == library.Construct && !row.Traits.Has(library.Searches) || row.Op == library.Output && !row.Traits.Has(library.Peeks)
	for i := 0; i < len(args.list) && lends; i++ {
		in.lend(args.list[i].value)
	}
}

// blend notes that one value now stands for x and y. A change to it does not reach them.
func (m *merger) blend(x, y value) {
	for _, v := range []value{x, y} {
		m.in.doubt(v, 0, blended)
	}
}

// either returns what is certain of a value that is x or y. At the head of a loop it is nothing, so that one round settles it.
func (m *merger) either(x, y value) *exact.Value {
	a, ok := x.(*object)
	b, both := y.(*object)
	if !ok || !both || m.loop != nil {
		return nil
	}
	return exact.Either(a.exact, b.exact)
}

// resize notes a change in place, unless it is one that keeps a table's rows.
func (o *object) resize(by *Node) {
	if o.exact == nil {
		return
	}
	part := o.exact.Part
	if o.exact.Resize(); by.Op == library.SetColumns || by.Op == library.DropColumns {
		o.exact.Part = part
	}
	if o.exact.Class == exact.Int { // it is rebound, and not changed
		o.exact = nil
	}
}

// forgetAttribute notes an assignment to an object's attribute. A frame stays plain unless it gets other columns than names.
func (in *interpreter) forgetAttribute(o *object, name string, v value) {
	if in.classOf(o) != exact.Frame || name == "columns" && in.names(v) == nil {
		in.forget(o)
	}
}

// noteVolatile notes the variables that a function may rebind or reshape, since unseen code may call it at any time.
func (in *interpreter) noteVolatile(definition frontend.Node) {
	note := func(name string) {
		if in.volatile == nil {
			in.volatile = map[string]bool{}
		}
		in.volatile[name] = true
	}
	noteOwner := func(e frontend.Expr, reshapes func(string) bool) {
		if attribute, ok := e.(*frontend.Attribute); ok {
			if owner, ok := attribute.Value.(*frontend.Name); ok && reshapes(attribute.Name) {
				note(owner.ID)
			}
		}
	}
	frontend.Walk(definition, func(node frontend.Node) bool {
		switch node := node.(type) {
		case *frontend.Global:
			for _, name := range node.Names {
				note(name)
			}
		case *frontend.Assign:
			noteOwner(node.Targets[0], func(name string) bool { return name == "shape" || name == "data" })
		case *frontend.Call:
			noteOwner(node.Func, exact.MayReshape)
		}
		return true
	})
}
