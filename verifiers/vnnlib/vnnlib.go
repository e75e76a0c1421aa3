// Package vnnlib reads a property in VNN-LIB 1, whose assertions describe the inputs and outputs that violate it.
package vnnlib

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"nbcheck/verifiers"
)

// The limits. Cases are counted after all disjunctions are multiplied out.
const (
	MaxFileSize = 32 << 20
	maxCases    = 100_000
	maxWork     = 1 << 22 // comparisons and steps of arithmetic
)

// formula is a disjunction of conjunctions.
type formula []verifiers.Case

type parser struct {
	sizes     [2]int // of the model's inputs and outputs
	variables map[string]variable
	common    verifiers.Case // what all cases hold, such as most bounds on inputs
	cases     formula
	work      int
	line      int // of the last command
}

// Parse returns one query for each box of inputs. The property holds if all do.
func Parse(text []byte, inputs, outputs int) ([]verifiers.Query, error) {
	p := parser{sizes: [2]int{inputs, outputs}, variables: map[string]variable{}, cases: formula{nil}}
	if err := eachTerm(strings.TrimPrefix(string(text), "\ufeff"), p.command); err != nil {
		return nil, err
	}
	if len(p.variables) == 0 {
		return nil, errors.New("it declares no variable")
	}
	return p.queries()
}

func (p *parser) command(t term) error {
	p.line = t.line
	switch command := t.head(); {
	case command == "declare-const" && len(t.items) == 3, command == "declare-fun" && len(t.items) == 4:
		return p.declare(t.items[1], t.items[len(t.items)-1].atom)
	case command == "assert" && len(t.items) == 2:
		f, err := p.formula(t.items[1], false)
		if err == nil && len(f) == 1 {
			p.common, err = append(p.common, f[0]...), p.spend(0, len(f[0]), t)
		} else if err == nil {
			p.cases, err = p.both(p.cases, f, t)
		}
		return err
	case slices.Contains([]string{"set-logic", "set-info", "check-sat", "get-model", "exit"}, command):
		return nil
	case command == "vnnlib-version", command == "declare-network":
		return t.errorf("this is VNN-LIB 2; only version 1 is supported")
	}
	return t.errorf("expected (declare-const NAME Real) or (assert FORMULA) at %.40q", t.atom+t.head())
}

func (p *parser) declare(name term, sort string) error {
	letter, number, _ := strings.Cut(name.atom, "_")
	side := slices.Index([]string{"X", "Y"}, strings.ToUpper(letter))
	index, err := strconv.Atoi(number)
	switch {
	case side < 0 || err != nil || index < 0 || sort != "Real":
		return name.errorf("a variable must be Real, and called X_0, X_1, ... or Y_0, Y_1, ...")
	case index >= p.sizes[side]:
		return name.errorf("the model has no %.40s: its last %s is %s_%d", name.atom, [...]string{"input", "output"}[side], letter, p.sizes[side]-1)
	}
	p.variables[name.atom] = variable{verifiers.Side(side), index}
	return nil
}

func (p *parser) formula(t term, negated bool) (f formula, err error) {
	switch operator := t.head(); {
	case operator == "not" && len(t.items) == 2:
		return p.formula(t.items[1], !negated)
	case operator == "and", operator == "or":
		all := (operator == "and") != negated
		if all {
			f = formula{nil}
		}
		for _, item := range t.items[1:] {
			part, err := p.formula(item, negated)
			if err == nil && all {
				f, err = p.both(f, part, t)
			} else if err == nil {
				f, err = append(f, part...), p.spend(len(f)+len(part), len(part), t)
			}
			if err != nil {
				return nil, err
			}
		}
		return f, nil
	case operator == "=" && len(t.items) == 3:
		side := func(operator string) term {
			return term{items: []term{{atom: operator}, t.items[1], t.items[2]}, line: t.line}
		}
		return p.formula(term{items: []term{{atom: "and"}, side("<="), side(">=")}, line: t.line}, negated)
	case slices.Contains([]string{"<=", ">=", "<", ">"}, operator) && len(t.items) == 3:
		left, right := t.items[1], t.items[2]
		if (operator[0] == '>') != negated {
			left, right = right, left
		}
		condition, err := p.comparison(left, right, t)
		condition.Strict = (len(operator) == 1) != negated
		return formula{{condition}}, err
	}
	return nil, t.errorf("expected and, or, not, or a comparison of two terms")
}

func (p *parser) both(a, b formula, at term) (f formula, err error) {
	if len(a) == 1 && len(b) == 1 {
		return formula{append(a[0], b[0]...)}, p.spend(1, len(b[0]), at)
	}
	for _, left := range a {
		for _, right := range b {
			if err := p.spend(len(f)+1, len(left)+len(right), at); err != nil {
				return nil, err
			}
			f = append(f, slices.Concat(left, right))
		}
	}
	return f, nil
}

func (p *parser) spend(cases, work int, at term) error {
	switch p.work += work; {
	case cases > maxCases:
		return at.errorf("the disjunctions multiply out to more than the limit of %d cases", maxCases)
	case p.work > maxWork:
		return at.errorf("multiplied out, the property has more than the limit of %d comparisons and operations", maxWork)
	}
	return nil
}

// queries gathers the cases that follow one another with the same box, and leaves out those whose box is empty.
func (p *parser) queries() (queries []verifiers.Query, err error) {
	whole := verifiers.Space{Low: slices.Repeat([]float64{math.Inf(-1)}, p.sizes[0]), High: slices.Repeat([]float64{math.Inf(1)}, p.sizes[0])}
	common := narrow(whole, p.common)
	var empty bool
	for i, c := range p.cases {
		work := len(common)
		if i == 0 || slices.ContainsFunc(c, isBound) || slices.ContainsFunc(p.cases[i-1], isBound) { // else it has the box of the last
			space := verifiers.Space{Low: slices.Clone(whole.Low), High: slices.Clone(whole.High)}
			c, work = narrow(space, c), work+p.sizes[0]/2
			if empty, err = isEmpty(space); err != nil {
				return nil, err
			}
			if last := len(queries) - 1; !empty && (last < 0 || !slices.Equal(queries[last].Low, space.Low) || !slices.Equal(queries[last].High, space.High)) {
				queries = append(queries, verifiers.Query{Space: space})
			}
		}
		if err := p.spend(0, work, term{line: p.line}); err != nil {
			return nil, err
		}
		if last := len(queries) - 1; !empty {
			queries[last].Cases = append(queries[last].Cases, slices.Concat(c, common))
		}
	}
	if len(queries) == 0 {
		return nil, errors.New("no input lies within its bounds, so it would hold of any model")
	}
	return queries, nil
}

// isEmpty fails for a box with an open side.
func isEmpty(box verifiers.Space) (empty bool, err error) {
	for i := range box.Low {
		if empty = empty || box.Low[i] > box.High[i]; math.IsInf(box.Low[i], 0) || math.IsInf(box.High[i], 0) {
			return false, fmt.Errorf("the input X_%d needs both a lower and an upper bound; the model has %d inputs", i, len(box.Low))
		}
	}
	return empty, nil
}

func isBound(c verifiers.Condition) bool {
	return len(c.Terms) == 1 && c.Terms[0].Of == verifiers.Input
}

// narrow puts the bounds on single inputs into a box, and returns the conditions that the box does not settle.
func narrow(box verifiers.Space, conditions verifiers.Case) (rest verifiers.Case) {
	for _, c := range conditions {
		if isBound(c) {
			if i := c.Terms[0].Index; c.Terms[0].Weight > 0 {
				box.High[i] = min(box.High[i], 0-c.Constant)
			} else {
				box.Low[i] = max(box.Low[i], c.Constant)
			}
		}
		if !isBound(c) || c.Strict {
			rest = append(rest, c)
		}
	}
	return rest
}
