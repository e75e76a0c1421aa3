package dataflow

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"nbcheck/analyses/library"
	"nbcheck/frontend"
)

func (in *interpreter) binary(op frontend.Operator, left, right value) value {
	if v := arithmetic(op, left, right); v != nil {
		return v
	}
	if s, ok := asText(left); ok {
		if v := in.textOperator(op, s, right); v != nil {
			return v
		}
	}
	if list, ok := left.(*container); ok {
		if v := in.containerOperator(op, list, right); v != nil {
			return v
		}
	}
	n := in.operate(op, left, right)
	switch {
	case op == "@":
		n.Traits |= library.Mixes | library.Lookup
		return in.newObject(n)
	case op == "&" || op == "|" || n.Type == library.Labels:
		n.Traits |= n.Inputs[0].Traits & (library.Boolean | library.Single)
	}
	in.layOperator(n, false)
	return in.newObject(n)
}

func (in *interpreter) operate(op frontend.Operator, left, right value) *Node {
	a, b := in.nodeOf(left), in.nodeOf(right)
	swapped := b.rank() > a.rank()
	if swapped {
		a, b = b, a
	}
	n := in.derive(library.Map, a, b)
	n.Name, n.Swapped = string(op), swapped
	in.steer(n, left)
	in.steer(n, right)
	return n
}

// arithmetic computes an operator on numbers, or returns nil.
func arithmetic(op frontend.Operator, left, right value) value {
	a, ok := asNumber(left)
	b, both := asNumber(right)
	if !ok || !both {
		return nil
	}
	result := &frontend.Constant{Kind: max(frontend.Int, left.(*frontend.Constant).Kind, right.(*frontend.Constant).Kind)}
	if constantOf(left).Span == guessed || constantOf(right).Span == guessed {
		result.Span = guessed
	}
	switch {
	case op == "+":
		result.Number = a + b
	case op == "-":
		result.Number = a - b
	case op == "*":
		result.Number = a * b
	case op == "**" && b >= 0:
		result.Number = math.Pow(a, b)
	case op == "/":
		result.Kind, result.Number = frontend.Float, a/b
	case op == "//":
		result.Number = math.Floor(a / b)
	case op == "%":
		result.Number = a - b*math.Floor(a/b)
	default:
		return nil
	}
	if math.Abs(result.Number) < exactIntegers { // and so not NaN
		return result
	}
	return nil
}

func (in *interpreter) textOperator(op frontend.Operator, s string, right value) value {
	other, isText := asText(right)
	switch {
	case op == "+" && isText:
		return in.concatenate([]value{text(s), right}, true)
	case op == "/" && isText: // only a path can be divided
		return in.concatenate([]value{text(s + "/" + other)}, true)
	case op == "%":
		fields, known := in.items(right)
		if !known {
			fields = []value{right}
		}
		return in.fill(strings.ReplaceAll(s, "%d", "%s"), "%s", "%", fields)
	}
	return nil
}

// fill puts fields into a template at each blank. Any other use of the special character makes the result unknown.
func (in *interpreter) fill(template, blank, special string, fields []value) value {
	if strings.Count(template, special) != len(fields) || strings.Count(template, blank) != len(fields) {
		return in.someText(fields...)
	}
	var parts []value
	for i, piece := range strings.Split(template, blank) {
		if parts = append(parts, text(piece)); i < len(fields) {
			parts = append(parts, fields[i])
		}
	}
	return in.concatenate(parts, true)
}

func (in *interpreter) containerOperator(op frontend.Operator, left *container, right value) value {
	held := in.contents(left)
	other, isContainer := right.(*container)
	switch {
	case op == "+" && isContainer:
		sum := in.newContainer(left.kind, in.extended(held, right))
		sum.born = min(left.born, other.born)
		return sum
	case op == "*" && (isConstant(right) || in.typeOf(right) == library.Number):
		in.escape(right)
		return in.newContainer(left.kind, in.opened(held))
	}
	return nil
}

func (in *interpreter) unary(op frontend.Operator, operand value) value {
	if truth, known := in.truth(operand); known && op == "not" {
		return boolean(!truth)
	}
	if v := arithmetic(op, integer(0), operand); v != nil {
		return v
	}
	data := in.nodeOf(operand)
	n := in.derive(library.Map, data).with(data.Traits & library.Boolean)
	n.Name = string(op)
	if picks := data.Details().picks; picks != nil && op == "~" {
		n.edit().picks = make([]bool, len(picks))
		for i, picked := range picks {
			n.detail.picks[i] = !picked
		}
	}
	return in.newObject(n)
}

func (in *interpreter) compare(op frontend.Operator, left, right value) value {
	if result, known := in.decide(op, left, right); known {
		return boolean(result)
	}
	n := in.operate(op, left, right).with(library.Boolean)
	if (op == "is" || op == "is not" || op == "in" || op == "not in") && n.Type != library.Element {
		n.Op, n.Type, n.Summary = library.Describe, library.Number, true
	} else if name, ok := asText(right); ok && in.knownLabels(left) != nil && (op == "==" || op == "!=") {
		pickLabels(n, in.knownLabels(left), func(other string) bool { return (other == name) == (op == "==") })
	} else {
		in.layOperator(n, true)
	}
	return in.newObject(n)
}

// decide computes a comparison, if its result is certain.
func (in *interpreter) decide(op frontend.Operator, left, right value) (result, known bool) {
	constants := isConstant(left) && isConstant(right)
	switch op {
	case "is", "is not":
		return equal(left, right) == (op == "is"), constants || isNone(right) && in.isSomething(left)
	case "==", "!=":
		return equal(left, right) == (op == "=="), constants
	case "in", "not in":
		found, known := in.contains(right, left)
		return found == (op == "in"), known
	}
	a, ok := asNumber(left)
	b, both := asNumber(right)
	order := cmp.Compare(a, b)
	return order == 0 && len(op) == 2 || order < 0 && op[0] == '<' || order > 0 && op[0] == '>', ok && both
}

func (in *interpreter) contains(whole, part value) (found, known bool) {
	if s, ok := asText(whole); ok {
		piece, ok := asText(part)
		return strings.Contains(s, piece), ok
	}
	items, known := in.items(whole)
	in.steps += len(items)
	// That a file has a column today does not make the code depend on it.
	if name := constantOf(part); len(items) > 0 && name != nil && name.Span != fromTable && isConstant(items[0]) && constantOf(items[0]).Span == fromTable {
		return false, false
	}
	found = slices.ContainsFunc(items, func(item value) bool { return equal(item, part) })
	return found, found || known && isConstant(part) && allConstant(items)
}

func allConstant(values []value) bool {
	return !slices.ContainsFunc(values, func(v value) bool { return !isConstant(v) })
}
