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
	// The float goes first, since it refuses an exponent that would take long to spell out.
	rough, err := strconv.ParseFloat(t.atom, 64)
	switch digits, _, _ := strings.Cut(strings.ToLower(t.atom), "e"); {
	case err != nil && !math.IsInf(rough, 0) || strings.Trim(digits, "+-.0123456789") != "":
		return nil, t.errorf("%.40q is neither a number nor a declared variable", t.atom)
	case strings.Trim(digits, "+-.0") == "":
		return linear{}, nil
	case err != nil || rough == 0 || len(t.atom) > maxBits/4:
		return nil, t.errorf("%.40s is too large, too small or too long a number", t.atom)
	}
	exact, _ := new(big.Rat).SetString(t.atom)
	return linear{one: exact}, nil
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
		if operand = total; t.head() == "+" || t.head() == "-" {
			operand = linear{one: cmp.Or(total[one], new(big.Rat))}
		}
		for _, weight := range operand {
			if weight.Num().BitLen()+weight.Denom().BitLen() > 2*maxBits {
				return nil, t.errorf("a number here is too long")
			}
		}
	}
	return total, nil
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
		if size := math.Abs(weight); size < 1e-300 || math.IsInf(size, 0) {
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
