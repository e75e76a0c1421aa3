package dataflow

import (
	"nbcheck/analyses/library"
	"nbcheck/analyses/library/exact"
	"nbcheck/frontend"
)

// Each operation in the code is foreseen before it is interpreted: that notes its crash, or says what its result is
// certain to be.

// forecast is what is certain of an operation's result.
type forecast struct {
	known    *exact.Value // may be nil
	born     int          // the size of the store before the operation
	void     string       // the name of a call that returns None
	fitted   *object      // an estimator that learns from
	features *exact.Value
	guessed  bool // the interpreter's result is only a guess
}

// question starts an operation for a model. There is one at a time, so it needs no memory of its own.
func (in *interpreter) question(name string, self exact.Value) *exact.Call {
	in.asked = exact.Call{At: in.place.Site(), Name: name, Self: self, Args: in.asked.Args[:0], Frames: in.frames, Spend: in.asked.Spend}
	return &in.asked
}

// ask puts an operation to its model.
func (in *interpreter) ask(model exact.Model, c *exact.Call) forecast {
	result := model(c)
	if c.Fault != nil {
		in.crash(*c.Fault)
	}
	if c.Fault != nil || !result.IsKnown() {
		return forecast{features: c.Learnt}
	}
	known := result
	if known.Made.Cell == 0 || known.Class != exact.Tensor { // a layer tells which of its parts gave the shape
		known.Made = c.At
	}
	return forecast{known: &known, born: len(in.owners), features: c.Learnt}
}

// confirm gives the result of an operation what was foreseen of it.
func (in *interpreter) confirm(f forecast, result value) value {
	if f.features != nil {
		in.noteFitted(f.fitted, *f.features)
	}
	list, isList := result.(*container)
	switch o, isObject := result.(*object); {
	case f.void != "" && result == value(none):
		return in.returnedNone(f.void)
	case f.guessed:
		return guess(result)
	case f.known == nil:
	case isObject && o.at >= f.born:
		o.exact = f.known
	case isList && list.at >= f.born && len(in.contents(list).items) == len(f.known.Items):
		list.made = in.place
		for i, item := range in.contents(list).items {
			if known := f.known.Items[i]; known.IsKnown() {
				known.Made = f.known.Made
				in.confirm(forecast{known: &known, born: f.born}, item)
			}
		}
	}
	return result
}

func (in *interpreter) noteFitted(estimator *object, features exact.Value) {
	if in.fittedOn == nil {
		in.fittedOn = map[*Node][]exact.Value{}
	}
	if n, ok := in.state.store.Get(estimator.at).(*Node); ok && (n.Op == library.Fit || n.Op == library.Train) {
		in.fittedOn[n] = []exact.Value{features}
	}
}

// certain returns what is certain of an object, to look up a model in. Any table has values.
func certain(o *object, attribute string) *exact.Value {
	if o.exact == nil && (attribute == "values" || attribute == "to_numpy") {
		return new(exact.Value)
	}
	return o.exact
}

// lacks notes the crash of an attribute that its owner does not have.
func (in *interpreter) lacks(e *frontend.Attribute, owner value) bool {
	if !in.isExact(owner) {
		return false
	}
	known := in.exactly(owner, 0)
	problem, lacks := known.Lacks(e.Name)
	if lacks {
		in.crash(exact.Fault{Problem: problem, Name: e.Name, Culprits: []exact.Value{in.operandOf(owner, e.Value, 0)}})
	}
	return lacks
}

func (in *interpreter) foreseeAttribute(e *frontend.Attribute, owner value) forecast {
	if in.lacks(e, owner) {
		return forecast{}
	}
	switch o := owner.(type) {
	case *object:
		if model := certain(o, e.Name).Attribute(e.Name); model != nil {
			return in.ask(model, in.question(e.Name, in.operandOf(o, e.Value, 0)))
		}
	case *container:
		in.lend(o) // its method may be called any number of times
	}
	return forecast{}
}

// foreseeUse is for an operation on one value.
func (in *interpreter) foreseeUse(model exact.Model, name string, e frontend.Node, v value) forecast {
	if !in.isExact(v) {
		return forecast{}
	}
	place := in.place
	in.at(e)
	f := in.ask(model, in.question(name, in.operandOf(v, e, 0)))
	in.place = place
	return f
}

func (in *interpreter) foreseeOperator(model exact.Model, op frontend.Operator, left, right frontend.Expr, a, b value) forecast {
	if !in.isExact(a) || !in.isExact(b) || isNumber(a) && isNumber(b) && !equal(b, no) {
		return forecast{}
	}
	c := in.question(string(op), in.operandOf(a, left, 0))
	c.Args = append(c.Args, exact.Argument{Value: in.operandOf(b, right, 2)})
	return in.ask(model, c)
}

// evalTest evaluates a condition.
func (in *interpreter) evalTest(e frontend.Expr) value {
	v := in.eval(e)
	if _, isObject := v.(*object); isObject {
		in.foreseeUse(exact.Truth, "if", e, v)
	}
	return v
}

func isNumber(v value) bool {
	_, ok := asNumber(v)
	return ok
}

func (in *interpreter) foreseeItem(e *frontend.Subscript, owner, key value) (f forecast) {
	c, isContainer := owner.(*container)
	switch {
	case isContainer && c.kind == frontend.Mapping:
		if known := in.exactly(c, 0); known.Counted && isConstant(key) && in.isExact(key) && in.contents(c).find(key) < 0 {
			in.crash(exact.Fault{Problem: exact.NoKey, Culprits: []exact.Value{in.operandOf(c, e.Value, 1), in.operandOf(key, e.Index, 0)}})
		}
	case in.classOf(owner) == exact.Module: // it gives out a layer
		in.forget(owner)
	case in.isExact(owner):
		f = in.ask(exact.Item, in.subscript(e, owner, key))
	}
	f.guessed = isContainer && in.guesses(c, key)
	return f
}

// guesses reports whether the entry that the interpreter finds under a key may not be the real one.
func (in *interpreter) guesses(c *container, key value) bool {
	held := in.contents(c)
	i, found := held.position(key)
	if c.kind == frontend.Mapping {
		i = held.find(key)
		found = i >= 0
	}
	if !found {
		return c.vague || held.open
	}
	_, isObject := held.items[i].(*object) // it is doubted along with its container
	return c.vague && !isObject || held.open && c.kind == frontend.Mapping
}

func (in *interpreter) foreseeSetItem(e *frontend.Subscript, owner, key value) {
	if class := in.classOf(owner); class == exact.Module {
		in.forget(owner)
	} else if class != exact.Unknown {
		in.ask(exact.SetItem, in.subscript(e, owner, key))
	}
}

func (in *interpreter) subscript(e *frontend.Subscript, owner, key value) *exact.Call {
	c := in.question("[]", in.operandOf(owner, e.Value, 0))
	c.Args = append(c.Args, exact.Argument{Value: in.operandOf(key, e.Index, 2)})
	return c
}

// foreseeUnpacking is for an assignment of v, which e gives, to several targets.
func (in *interpreter) foreseeUnpacking(targets *frontend.Collection, e frontend.Expr, v value) {
	if in.isExact(v) {
		in.ask(exact.Unpack(len(targets.Items), hasStar(targets.Items)), in.question("unpack", in.operandOf(v, e, 0)))
	}
}

// foreseeMember is for one of the sizes that a shape is unpacked into.
func (in *interpreter) foreseeMember(v value, position, targets, star int) forecast {
	o, ok := v.(*object)
	if !ok || in.classOf(o) != exact.Tuple || star >= 0 || len(o.exact.Items) != targets {
		return forecast{}
	}
	known := o.exact.Items[position]
	return forecast{known: &known, born: len(in.owners)}
}
