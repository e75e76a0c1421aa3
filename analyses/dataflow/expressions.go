package dataflow

import (
	"strconv"
	"strings"

	"nbcheck/analyses/library"
	"nbcheck/analyses/library/exact"
	"nbcheck/frontend"
)

func (in *interpreter) eval(expression frontend.Expr) value {
	in.steps++
	switch e := expression.(type) {
	case *frontend.Constant:
		return e
	case *frontend.Name:
		return in.observe(e, in.evalName(e))
	case *frontend.Attribute:
		owner := in.eval(e.Value)
		in.at(e)
		return in.observe(e, in.confirm(in.foreseeAttribute(e, owner), in.attribute(owner, e.Name)))
	case *frontend.Call:
		return in.evalCall(e)
	case *frontend.Subscript:
		owner, key := in.eval(e.Value), in.eval(e.Index)
		in.at(e)
		return in.confirm(in.foreseeItem(e, owner, key), in.getItem(owner, key))
	case *frontend.Slice:
		return &sliceValue{in.evalOrNone(e.Lower), in.evalOrNone(e.Upper), in.evalOrNone(e.Step)}
	case *frontend.Binary:
		left, right := in.eval(e.Left), in.eval(e.Right)
		in.at(e)
		return in.confirm(in.foreseeOperator(exact.Operator, e.Op, e.Left, e.Right, left, right), in.binary(e.Op, left, right))
	case *frontend.Unary:
		if e.Op == "not" {
			return in.unary(e.Op, in.evalTest(e.Operand))
		}
		return in.unary(e.Op, in.eval(e.Operand))
	case *frontend.Compare:
		return in.evalCompare(e)
	case *frontend.Logical:
		return in.logical(e.Op, in.evalTest(e.Values[0]), e.Values[1:])
	case *frontend.Conditional:
		return in.evalConditional(e)
	case *frontend.Collection:
		return in.evalCollection(e)
	case *frontend.Dict:
		return in.evalDict(e)
	case *frontend.Comprehension:
		return in.evalComprehension(e)
	case *frontend.FString:
		return in.evalFString(e)
	case *frontend.Lambda:
		return in.newFunction(e, e.Params, []frontend.Stmt{&frontend.Return{Span: e.Body.Pos(), Value: e.Body}})
	case *frontend.Walrus:
		v, s := in.eval(e.Value), in.scope
		for s.comprehension {
			s = s.parent
		}
		in.set(s, e.Target.ID, v)
		return v
	case *frontend.Yield:
		return in.yield(e)
	case *frontend.Await:
		return in.eval(e.Value)
	case *frontend.Starred:
		return in.eval(e.Value)
	case *frontend.Magic:
		return in.evalMagic(e)
	}
	return in.unknown("")
}

func (in *interpreter) evalOrNone(e frontend.Expr) value {
	if e == nil {
		return none
	}
	return in.eval(e)
}

func (in *interpreter) evalCompare(e *frontend.Compare) value {
	left := in.eval(e.Left)
	var all value
	for i, op := range e.Ops {
		right := in.eval(e.Rights[i])
		in.at(e)
		var f forecast
		if i == 0 { // the others run only if it holds
			f = in.foreseeOperator(exact.Compare, op, e.Left, e.Rights[0], left, right)
		}
		result := in.confirm(f, in.compare(op, left, right))
		if all != nil {
			in.foreseeUse(exact.Truth, "if", frontend.Span{Start: e.Start, End: e.Rights[0].Pos().End}, all)
			result = in.binary("&", all, result)
		}
		all, left = result, right
	}
	return all
}

func (in *interpreter) logical(op frontend.Operator, left value, rest []frontend.Expr) value {
	for _, next := range rest {
		truth, known := in.outcome(left)
		switch {
		case !known:
			first := left
			left = in.either(first, func() value { return first }, func() value { return in.eval(next) })
		case truth == (op == "or"):
			for _, skipped := range rest {
				in.mention(skipped)
			}
			return left
		default:
			left = in.eval(next)
		}
	}
	return left
}

func (in *interpreter) evalConditional(e *frontend.Conditional) value {
	test := in.evalTest(e.Test)
	switch truth, known := in.outcome(test); {
	case !known:
		return in.either(test, func() value { return in.eval(e.Then) }, func() value { return in.eval(e.Else) })
	case truth:
		in.mention(e.Else)
		return in.eval(e.Then)
	}
	in.mention(e.Then)
	return in.eval(e.Else)
}

func (in *interpreter) evalCollection(e *frontend.Collection) value {
	held := &contents{items: make([]value, 0, len(e.Items))}
	for _, item := range e.Items {
		v := in.eval(item)
		if _, starred := item.(*frontend.Starred); starred {
			held = in.extended(held, v)
		} else if held.open {
			held = in.appended(held, v)
		} else {
			held.items = append(held.items, v)
		}
	}
	return in.written(in.newContainer(e.Kind, held), e)
}

func (in *interpreter) evalDict(e *frontend.Dict) value {
	dict := in.newContainer(frontend.Mapping, noItems)
	for i, key := range e.Keys {
		if key == nil {
			in.updateDict(dict, in.eval(e.Values[i]))
		} else {
			in.setEntry(dict, in.eval(key), in.eval(e.Values[i]))
		}
	}
	return in.written(dict, e)
}

func (in *interpreter) evalFString(e *frontend.FString) value {
	parts, plain := make([]value, len(e.Parts)), !e.Template
	for i, part := range e.Parts {
		if field, ok := part.(*frontend.Field); ok {
			part, plain = field.Value, plain && field.Format == nil && field.Conversion == 0
			if field.Format != nil && len(field.Format.Parts) > 1 {
				in.mention(field.Format)
			}
		}
		parts[i] = in.eval(part)
	}
	return in.concatenate(parts, plain)
}

// maxText bounds the strings that are computed: those that matter are names and paths.
const maxText = 4096

// concatenate returns parts as one string. It is a constant only if they are, and are plainly written.
func (in *interpreter) concatenate(parts []value, plain bool) value {
	var joined strings.Builder
	for _, part := range parts {
		s, ok := spell(part)
		if plain = plain && ok && joined.Len() < maxText; plain {
			joined.WriteString(s)
		}
	}
	if plain {
		return text(joined.String())
	}
	return in.someText(parts...)
}

// someText returns a string that is made from parts, but is not known.
func (in *interpreter) someText(parts ...value) value {
	var nodes []*Node
	for _, part := range parts {
		in.reach(part, maxNesting+1, func(n *Node) { nodes = append(nodes, n) })
	}
	for _, n := range nodes {
		if n.Type == library.Element {
			return in.newObject(in.derive(library.Map, n, nodes...).with(library.Mixes))
		}
	}
	n := in.emit(library.Describe, library.Labels, nodes...).with(library.Single)
	n.Summary = true
	return in.newObject(n)
}

// spell returns str(v) for a string or an integer.
func spell(v value) (string, bool) {
	if i, ok := asInt(v); ok {
		return strconv.Itoa(i), true
	}
	return asText(v)
}
