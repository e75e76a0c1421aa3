package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/analyses/library/exact"
	"nbcheck/frontend"
)

// element returns a value that stands for any item that iterating over v yields.
func (in *interpreter) element(v value) value {
	var item value
	switch v := v.(type) {
	case *stream:
		item = v.next()
	case *object:
		item = in.newObject(in.itemOf(in.node(v)))
	case *instance, *method:
		in.escape(v)
	case *frontend.Constant:
		item = in.someText()
	case *container:
		switch held := in.contents(v); {
		case v.kind == frontend.Mapping:
			item = in.join(append(slices.Clip(held.keys), held.restKey)...)
		case in.holdsRows(v) && in.typeOf(held.rest) != library.Alike:
			item = in.newObject(in.itemOf(in.nodeOf(v)))
		default:
			item = in.join(append(slices.Clip(held.items), held.rest)...)
		}
	}
	if item == nil {
		return in.unknown("")
	}
	return item
}

func (in *interpreter) itemOf(data *Node) *Node {
	switch data.Type {
	case library.Frame, library.PolarsFrame, library.Labels:
		n := in.derive(library.Describe, data).with(library.Single).as(library.Labels)
		n.Summary = true
		return n
	case library.Batches, library.Groups:
		return in.derive(library.Subset, data).as(library.Bunch)
	case library.Index, library.Shape:
		n := in.derive(library.Item, data).as(library.Number)
		n.Summary, n.round = true, n.ID
		return n
	case library.Unknown:
		return in.emit(library.Opaque, library.Unknown, data)
	}
	if !data.HasRows() || data.Type == library.Element {
		return in.derive(library.Map, data)
	}
	return in.layIterated(in.eachRow(data))
}

func (in *interpreter) eachRow(data *Node) *Node {
	n := in.derive(library.Item, data).as(library.Element)
	n.round = n.ID
	return n
}

// zip pairs up the items of iterables.
func (in *interpreter) zip(iterables ...value) value {
	length, lists := -1, make([][]value, len(iterables))
	for i, iterable := range iterables {
		if items, known := in.items(iterable); known {
			if lists[i] = items; length < 0 || len(items) < length {
				length = len(items)
			}
		}
	}
	tupleAt := func(position int) value {
		items := make([]value, len(iterables))
		for i, iterable := range iterables {
			if 0 <= position && position < len(lists[i]) {
				items[i] = lists[i][position]
			} else {
				items[i] = in.element(iterable)
			}
		}
		return in.tuple(items...)
	}
	if length < 0 || length > maxUnrolled {
		return &stream{func() value { return tupleAt(-1) }, iterables}
	}
	tuples := make([]value, length)
	for i := range tuples {
		tuples[i] = tupleAt(i)
	}
	return in.tuple(tuples...)
}

// mapOver does the built-in map.
func (in *interpreter) mapOver(f value, iterables []value) value {
	result, zipped := in.newContainer(frontend.List, noItems), in.zip(iterables...)
	tuples, known := in.items(zipped)
	if !known {
		in.escape(zipped)
		tuples = []value{in.element(zipped)}
	}
	held := &contents{open: !known}
	for _, tuple := range tuples {
		items, _ := in.items(tuple)
		held = in.appended(held, in.call(f, positional(items...)))
	}
	in.hold(result, held)
	return result
}

func (in *interpreter) evalComprehension(e *frontend.Comprehension) value {
	defer in.resume(in.excuse(e.Kind == frontend.Generator)) // it may never be consumed
	kind := e.Kind
	if kind == frontend.Generator {
		kind = frontend.List
	}
	result, outer, iterable := in.newContainer(kind, noItems), in.scope, in.eval(e.Clauses[0].Iter)
	in.foreseeUse(exact.Iterate, "for", e.Clauses[0].Iter, iterable)
	in.scope = in.newScope(outer.enclosing())
	in.scope.comprehension = true
	in.comprehend(e, e.Clauses, iterable, result, true)
	if in.scope = outer; in.contents(result) == noItems {
		in.mention(e)
	}
	// With one item for each row, the list has the very rows of the data.
	if held := in.contents(result); len(e.Clauses) == 1 && len(e.Clauses[0].Ifs) == 0 && kind == frontend.List &&
		in.typeOf(iterable) >= library.Array && in.holdsRows(result) {
		table := in.derive(library.Collect, in.nodeOf(iterable), in.nodeOf(held.rest)).as(library.Array)
		in.hold(result, &contents{open: true, rest: held.rest, table: table})
	}
	if result.vague = true; e.Kind != frontend.Generator {
		in.written(result, e)
	}
	return result
}

// comprehend runs the remaining clauses. certain says that each item reached is added exactly once.
func (in *interpreter) comprehend(e *frontend.Comprehension, clauses []frontend.Clause, iterable value, result *container, certain bool) {
	l, path := in.enterLoop(nil, iterable), in.state.path
	if !l.unrolled {
		in.escape(iterable) // it decides how many items there are
		l.items = []value{in.element(iterable)}
	}
	for _, item := range l.items {
		in.assign(clauses[0].Target, item)
		passes, sure := in.filter(clauses[0].Ifs)
		switch sure = sure && certain && l.unrolled; {
		case !passes:
		case len(clauses) > 1:
			in.comprehend(e, clauses[1:], in.eval(clauses[1].Iter), result, sure)
		case e.Key != nil:
			if in.setEntry(result, in.eval(e.Key), in.eval(e.Value)); !sure {
				in.hold(result, in.opened(in.contents(result)))
			}
		default:
			v, held := in.eval(e.Value), in.contents(result)
			in.hold(result, in.appended(&contents{items: held.items, open: held.open || !sure, rest: held.rest}, v))
		}
		in.state.path = path
	}
	in.loops = in.loops[:len(in.loops)-1]
}

// filter reports whether an item may pass a comprehension's tests, and whether that is sure.
func (in *interpreter) filter(tests []frontend.Expr) (passes, sure bool) {
	sure = true
	for _, test := range tests {
		v := in.eval(test)
		if truth, known := in.outcome(v); !known {
			in.state.path, sure = in.state.path.Push(in.nodeOf(v)), false
			in.state.path.Top.Escapes = true
		} else if !truth {
			return false, true
		}
	}
	return true, sure
}

// yield treats a generator as the list of all that it yields.
func (in *interpreter) yield(e *frontend.Yield) value {
	switch v := in.evalOrNone(e.Value); {
	case in.yielded == nil:
	case e.From:
		in.extend(in.yielded, v)
	default:
		in.hold(in.yielded, in.appended(in.contents(in.yielded), v))
	}
	return none
}
