package vnnlib

import (
	"cmp"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"nbcheck/verifiers"
)

// maxBits bounds the exact numbers that arithmetic can make.
const maxBits = 4096

// smallest keeps clear of the floats that have fewer digits.
const smallest = 1e-300

// linear is exact, so that each number of a condition is rounded only once. The constant is under the key one.
type linear map[variable]*big.Rat

type variable struct {
	side  verifiers.Side
	index int
}

var one = variable{index: -1}

func (l linear) add(other linear, factor *big.Rat) linear {
	for v, weight := range other {
		sum := new(big.Rat).Mul(weight, factor)
		if l[v] != nil {
			sum.Add(sum, l[v])
		}
		if l[v] = sum; sum.Sign() == 0 {
			delete(l, v)
		}
	}
	return l
}

func (l linear) constant() (value *big.Rat, isConstant bool) {
	return cmp.Or(l[one], new(big.Rat)), len(l) == 0 || len(l) == 1 && l[one] != nil
}

func (p *parser) atom(t term) (linear, error) {
	if v, declared := p.variables[t.atom]; declared {
		return linear{v: big.NewRat(1, 1)}, nil
	}
	if rough, err := t.number(); err != nil || rough == 0 {
		return linear{}, err
	}
	exact, _ := new(big.Rat).SetString(t.atom)
	return linear{one: exact}, p.spend(0, exact.Num().BitLen()/64+exact.Denom().BitLen()/64, t)
}

// number rounds an atom. It refuses an exponent that would take long to spell out.
func (t term) number() (float64, error) {
	rough, err := strconv.ParseFloat(t.atom, 64)
	switch digits, _, _ := strings.Cut(strings.ToLower(t.atom), "e"); {
	case err != nil && !math.IsInf(rough, 0) || strings.Trim(digits, "+-.0123456789") != "" || strings.Contains(t.atom, "_"):
		return 0, t.errorf("%.40q is neither a number nor a declared variable", t.atom)
	case strings.Trim(digits, "+-.0") == "":
		return 0, nil
	case err != nil || math.Abs(rough) < smallest || len(t.atom) > maxBits/4:
		return 0, t.errorf("%.40s is too large, too small or too long a number", t.atom)
	}
	return rough, nil
}

// comparison returns the condition that left is at most right.
func (p *parser) comparison(left, right, at term) (verifiers.Condition, error) {
	// Nearly all bound a variable by a number, which needs no exact arithmetic.
	name, limit, sign := left, right, 1.0
	v, declared := p.variables[name.atom]
	if !declared {
		name, limit, sign = right, left, -1
		v, declared = p.variables[name.atom]
	}
	if declared {
		if value, err := limit.number(); err == nil {
			return verifiers.Condition{Terms: []verifiers.Term{{Of: v.side, Index: v.index, Weight: sign}}, Constant: 0 - sign*value}, nil
		}
	}
	difference, err := p.linear(term{items: []term{{atom: "-"}, left, right}, line: at.line})
	if err != nil {
		return verifiers.Condition{}, err
	}
	return difference.condition(at)
}

func (p *parser) linear(t term) (total linear, err error) {
	if t.atom != "" {
		return p.atom(t)
	}
	if !slices.Contains([]string{"+", "-", "*", "/"}, t.head()) || len(t.items) < 2 {
		return nil, t.errorf("expected a number, a variable, or +, -, * or / with operands")
	}
	for i, item := range t.items[1:] {
		operand, err := p.linear(item)
		if err != nil {
			return nil, err
		}
		left, leftIsConstant := total.constant()
		right, rightIsConstant := operand.constant()
		switch operator := t.head(); {
		case operator == "-" && len(t.items) == 2:
			total = linear{}.add(operand, big.NewRat(-1, 1))
		case i == 0:
			total = operand
		case operator == "+":
			total.add(operand, big.NewRat(1, 1))
		case operator == "-":
			total.add(operand, big.NewRat(-1, 1))
		case operator == "*" && leftIsConstant:
			total = linear{}.add(operand, left)
		case operator == "*" && rightIsConstant:
			total = linear{}.add(total, right)
		case rightIsConstant && right.Sign() != 0:
			total = linear{}.add(total, right.Inv(right))
		default:
			return nil, t.errorf("only linear terms are supported, and no division by zero")
		}
		if t.head() == "*" || t.head() == "/" {
			operand = total
		}
		if err := p.afford(total, operand, t); err != nil {
			return nil, err
		}
	}
	return total, nil
}

// afford counts the work on those weights of l whose variables are in changed.
func (p *parser) afford(l, changed linear, at term) error {
	words := 0
	for v := range changed {
		bits := 0
		if weight := l[v]; weight != nil {
			bits = weight.Num().BitLen() + weight.Denom().BitLen()
		}
		if words += 1 + bits/64; bits > 2*maxBits {
			return at.errorf("a number here is too long")
		}
	}
	return p.spend(0, words, at)
}

// condition rounds l ≤ 0. One on a single variable gets the weight 1 or -1.
func (l linear) condition(at term) (c verifiers.Condition, err error) {
	variables := slices.SortedFunc(maps.Keys(l), func(a, b variable) int { return cmp.Or(cmp.Compare(a.side, b.side), a.index-b.index) })
	scale := big.NewRat(1, 1)
	if others := slices.DeleteFunc(slices.Clone(variables), func(v variable) bool { return v == one }); len(others) == 1 {
		scale.Abs(l[others[0]])
	}
	for _, v := range variables {
		weight, _ := new(big.Rat).Quo(l[v], scale).Float64()
		if size := math.Abs(weight); size < smallest || math.IsInf(size, 0) {
			return c, at.errorf("a number here is too large or too small")
		}
		if v == one {
			c.Constant = weight
		} else {
			c.Terms = append(c.Terms, verifiers.Term{Of: v.side, Index: v.index, Weight: weight})
		}
	}
	return c, nil
}
