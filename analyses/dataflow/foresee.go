package dataflow

import (
	"nbcheck/analyses/library/exact"
	"nbcheck/frontend"
)

// Each operation in the code is foreseen before it is interpreted: that notes its crash, or says what its result is
// certain to be.

// forecast is what is certain of an operation's result.
type forecast struct {
	known   *exact.Value // may be nil
	born    int          // the size of the store before the operation
	void    string       // the name of a call that returns None
	guessed bool         // the interpreter's result is only a guess
}

// question starts an operation for a model. There is one at a time, so it needs no memory of its own.
func (in *interpreter) question(name string, self exact.Value) *exact.Call {
	in.asked = exact.Call{Name: name, Self: self, Args: in.asked.Args[:0], Frames: in.frames}
	return &in.asked
}

// ask puts an operation to its model.
func (in *interpreter) ask(model exact.Model, c *exact.Call) forecast {
	result := model(c)
	if c.Fault != nil {
		in.crash(*c.Fault)
	}
	if c.Fault != nil || !result.IsKnown() {
		return forecast{}
	}
	known := result
	known.Made = in.place.Site()
	return forecast{known: &known, born: len(in.owners)}
}

// confirm gives the result of an operation what was foreseen of it.
func (in *interpreter) confirm(f forecast, result value) value {
	switch o, isObject := result.(*object); {
	case f.void != "" && result == value(none):
		return in.returnedNone(f.void)
	case f.guessed && isConstant(result):
		return guess(result)
	case isObject && f.known != nil && o.at >= f.born:
		o.exact = f.known
	}
	return result
}

// lacks notes the crash of an attribute that its owner does not have.
func (in *interpreter) lacks(e *frontend.Attribute, owner value) bool {
	known := in.exactly(owner, 0)
	problem, lacks := known.Lacks(e.Name)
	if lacks {
		in.crash(exact.Fault{Problem: problem, Name: e.Name, Culprits: []exact.Value{in.operandOf(owner, e.Value, 0)}})
	}
	return lacks
}

func (in *interpreter) foreseeAttribute(e *frontend.Attribute, owner value) forecast {
	if !in.isExact(owner) || in.lacks(e, owner) {
		return forecast{}
	}
	switch o := owner.(type) {
	case *object:
		if model := o.exact.Attribute(e.Name); model != nil {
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

func (in *interpreter) foreseeOperator(op string, left, right frontend.Expr, a, b value) forecast {
	if !in.isExact(a) || !in.isExact(b) || isNumber(a) && isNumber(b) && !equal(b, no) {
		return forecast{}
	}
	c := in.question(op, in.operandOf(a, left, 0))
	c.Args = append(c.Args, exact.Argument{Value: in.operandOf(b, right, 0)})
	return in.ask(exact.Operator, c)
}

func isNumber(v value) bool {
	_, ok := asNumber(v)
	return ok
}

func (in *interpreter) foreseeItem(e *frontend.Subscript, owner, key value) forecast {
	dict, isContainer := owner.(*container)
	switch in.classOf(owner) {
	case exact.Unknown:
		return forecast{guessed: isContainer && dict.kind == frontend.Mapping}
	case exact.Dict:
		if held := in.contents(dict); isConstant(key) && in.isExact(key) && !held.open && !dict.vague && held.find(key) < 0 {
			in.crash(exact.Fault{Problem: exact.NoKey, Culprits: []exact.Value{in.operandOf(dict, e.Value, 1), in.operandOf(key, e.Index, 0)}})
		}
		return forecast{guessed: dict.vague}
	}
	return in.ask(exact.Item, in.subscript(e, owner, key))
}

func (in *interpreter) foreseeSetItem(e *frontend.Subscript, owner, key value) {
	if in.isExact(owner) {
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
