package leakage

import (
	"math"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/frontend"
	"nbcheck/lattices"
)

// term is an expression over numbered values. Equal terms have equal values, wherever they are written.
type term struct {
	name     string
	constant float64
	rows     *rows
	left     int
	right    int
}

// Symbols of bounds that lattices does not reserve, and that no term is given.
const (
	integers = iota + 1
	words
	firstNumber
)

const maxTermDepth = 24

func (a *analysis) intern(t term) int {
	number, ok := a.terms[t]
	if !ok {
		number = firstNumber + len(a.terms)
		a.terms[t] = number
	}
	return number
}

// number returns the same number for two nodes only if they have the same value.
func (a *analysis) number(n *dataflow.Node) int { return a.numberWithin(n, maxTermDepth) }

func (a *analysis) numberWithin(n *dataflow.Node, depth int) int {
	if number, ok := a.numbers[n]; ok {
		return number
	}
	number := 0
	switch f := a.facts[n.ID]; {
	case n.Op == library.Literal && n.Constant != nil:
		number = a.intern(term{name: n.Constant.Text, constant: n.Constant.Number, left: -1 - int(n.Constant.Kind)})
	case n.Op == library.Describe && n.Name == "len":
		number = a.length(a.facts[n.Inputs[0].ID].rows)
	case n.Op == library.SelectColumns && f.single && f.rest.own != 0:
		number = a.intern(term{name: "column", rows: f.rows, left: int(f.rest.own)})
	case n.Op == library.Map && n.Name == "" && len(n.Inputs) == 1 && n.Traits == 0 && depth > 0: // a view, such as .dt
		number = a.numberWithin(n.Inputs[0], depth-1)
	case (n.Op == library.Map || n.Op == library.Describe) && n.Name != "" && depth > 0:
		number = a.combined(n.Name, n.Inputs, depth-1)
		if n.Swapped {
			number = a.intern(term{name: "swapped", left: number})
		}
	default:
		number = a.intern(term{name: "node", left: int(n.ID)})
	}
	a.numbers[n] = number
	return number
}

func (a *analysis) combined(name string, inputs []*dataflow.Node, depth int) int {
	number := a.intern(term{name: name})
	for _, input := range inputs {
		number = a.intern(term{left: number, right: a.numberWithin(input, depth)})
	}
	return number
}

// signature numbers a call by its name and its named inputs.
func (a *analysis) signature(name string, n *dataflow.Node) int {
	for _, argument := range n.Columns {
		name += " " + argument
	}
	return a.combined(name, n.Inputs, maxTermDepth)
}

func (a *analysis) length(r *rows) int { return a.intern(term{name: "len", rows: r}) }

func literalInt(n *dataflow.Node) (int, bool) {
	if n.Op != library.Literal || n.Constant == nil || n.Constant.Kind != frontend.Int || math.Abs(n.Constant.Number) > 1<<40 {
		return 0, false
	}
	return int(n.Constant.Number), true
}

// position returns one end of a slice of r.
func (a *analysis) position(n *dataflow.Node, r *rows, open lattices.Bound) lattices.Bound {
	offset := 0
	for n.Op == library.Map && len(n.Inputs) == 2 {
		k, ok := literalInt(n.Inputs[1])
		if n.Name == "-" && !n.Swapped {
			k = -k
		} else if n.Name != "+" {
			break
		}
		if !ok {
			break
		}
		n, offset = n.Inputs[0], offset+k
	}
	switch k, isInt := literalInt(n); {
	case n.IsNone():
		return open
	case isInt && k < 0:
		return lattices.Bound{Symbol: lattices.End, Offset: k}
	case isInt:
		return lattices.Bound{Symbol: lattices.Start, Offset: k}
	case a.number(n) == a.length(r):
		return lattices.Bound{Symbol: lattices.End, Offset: min(offset, 0)}
	}
	return lattices.Bound{Symbol: a.number(n), Offset: offset}
}

// test returns a mask as the values of its subject that pass. Each value has two positions: before it and after it.
func (a *analysis) test(mask *dataflow.Node) (s selector) {
	s.step, s.span = masked, lattices.Whole
	for mask.Op == library.Map && negates(mask) {
		mask, s.side = mask.Inputs[0], 1-s.side
	}
	if s.key = a.number(mask); mask.Op != library.Map {
		return s
	}
	switch mask.Name {
	case "notnull", "notna", "is_not_null":
		s.side = 1 - s.side
		fallthrough
	case "isnull", "isna", "is_null":
		s.key = a.combined("isnull", mask.Inputs, maxTermDepth)
	case "<", "<=", ">", ">=", "==", "!=":
		subject, limit, op := mask.Inputs[0], mask.Inputs[1], mask.Name
		before := lattices.Bound{Symbol: a.number(limit)}
		if k, ok := literalInt(limit); ok {
			before = lattices.Bound{Symbol: integers, Offset: 2 * k}
		} else if limit.Op == library.Literal && limit.Type == library.Labels && op[0] != '<' && op[0] != '>' {
			before = lattices.Bound{Symbol: words, Offset: 2 * before.Symbol}
		}
		edge, after := before, lattices.Bound{Symbol: before.Symbol, Offset: before.Offset + 1}
		below := op[0] == '<' != mask.Swapped
		if below == (len(op) == 2) {
			edge = after
		}
		switch s.key = a.intern(term{name: "value", left: a.number(subject)}); {
		case op == "!=":
			s.side = 1 - s.side
			fallthrough
		case op == "==":
			s.span = lattices.Interval{Low: before, High: after}
		case below:
			s.span.High = edge
		default:
			s.span.Low = edge
		}
	}
	return s
}

func negates(mask *dataflow.Node) bool {
	if mask.Name == "==" && len(mask.Inputs) == 2 && mask.Inputs[0].Traits.Has(library.Boolean) {
		c := mask.Inputs[1].Constant
		return c != nil && c.Kind == frontend.False
	}
	return len(mask.Inputs) == 1 && (mask.Name == "~" || mask.Name == "logical_not" || mask.Name == "invert" || mask.Name == "not_")
}
