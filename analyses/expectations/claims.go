package expectations

import (
	"math"
	"slices"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

// claim is a test that the values of a column meet.
type claim struct {
	cells
	schema.Test
}

// claimsOf returns what holds of just those rows in which a mask has the given value, or nil if that is not known.
func claimsOf(mask *dataflow.Node, holds bool) []claim {
	if len(mask.Inputs) == 0 || mask.Op == library.Choice {
		return nil
	}
	subject, test := mask.Inputs[0], mask.Details().Test
	switch {
	case mask.Op == library.Map && mask.Name == "~":
		return claimsOf(subject, !holds)
	case mask.Op == library.Map && (mask.Name == "&" && holds || mask.Name == "|" && !holds):
		left, right := claimsOf(subject, holds), claimsOf(mask.Inputs[1], holds)
		if left == nil || right == nil {
			return nil
		}
		return append(left, right...)
	case test == nil || !mask.Traits.Has(library.Boolean):
		if test = comparison(mask); test == nil {
			return nil
		}
	}
	c := claim{cells{subject, ""}, *test}
	c.Negated = c.Negated == holds
	if keys := mask.Details().Keys; test.Kind == schema.Unique && len(keys) > 0 {
		c.column, c.With = keys[0], keys[1:]
	}
	return []claim{c}
}

// comparison returns the test of an operator that compares with a constant, or nil.
func comparison(n *dataflow.Node) *schema.Test {
	if n.Op != library.Map || n.Row != nil || !n.Traits.Has(library.Boolean) || len(n.Inputs) != 2 || n.Inputs[1].Op != library.Literal || n.Inputs[1].Constant == nil {
		return nil
	}
	constant := n.Inputs[1].Constant
	numeric := constant.Kind == frontend.Int || constant.Kind == frontend.Float
	switch n.Name {
	case "==", "!=":
		test := &schema.Test{Kind: schema.OneOf, Negated: n.Name == "!=", Missing: true, Values: []any{constant.Number}}
		if constant.Kind == frontend.String {
			test.Values[0] = constant.Text
		} else if !numeric {
			return nil
		}
		return test
	case "<", "<=", ">", ">=":
		test, strict := &schema.Test{Kind: schema.Between, Missing: true, Min: math.Inf(-1), Max: math.Inf(1)}, len(n.Name) == 1
		if n.Name[0] == '<' != n.Swapped {
			test.Max, test.Below = constant.Number, strict
		} else {
			test.Min, test.Above = constant.Number, strict
		}
		if numeric {
			return test
		}
	}
	return nil
}

// asserted returns what must hold of all rows for a condition to have the given value.
func asserted(condition *dataflow.Node, holds bool) []claim {
	if len(condition.Inputs) == 0 {
		return nil
	}
	operand := condition.Inputs[0]
	statistic := func(n *dataflow.Node, name string) bool {
		return n.Op == library.Aggregate && n.Name == name && len(n.Inputs) == 1
	}
	switch test := comparison(condition); {
	case condition.Op == library.Map && condition.Name == "not":
		return asserted(operand, !holds)
	case statistic(condition, "all") && holds || statistic(condition, "any") && !holds:
		if statistic(operand, condition.Name) { // of each column, and then of those
			operand = operand.Inputs[0]
		}
		return expectable(claimsOf(operand, holds))
	case !holds:
	case condition.Op == library.Aggregate && condition.Details().Test != nil:
		return []claim{{cells{operand, ""}, *condition.Details().Test}}
	case test == nil:
	case statistic(operand, "sum") && !test.Negated && slices.Equal(test.Values, []any{0.0}):
		if statistic(operand.Inputs[0], "sum") {
			operand = operand.Inputs[0]
		}
		return expectable(claimsOf(operand.Inputs[0], false))
	case test.Kind == schema.Between && (statistic(operand, "min") && math.IsInf(test.Max, 1) || statistic(operand, "max") && math.IsInf(test.Min, -1)):
		test.Missing = false
		return []claim{{cells{operand.Inputs[0], ""}, *test}}
	}
	return nil
}

// expectable keeps the claims that can be said without a negation.
func expectable(claims []claim) []claim {
	for i, c := range claims {
		switch {
		case !c.Negated || c.Kind != schema.Between:
		case math.IsInf(c.Min, -1):
			claims[i].Test = schema.Test{Kind: schema.Between, Min: c.Max, Above: !c.Below, Max: math.Inf(1)}
		case math.IsInf(c.Max, 1):
			claims[i].Test = schema.Test{Kind: schema.Between, Min: math.Inf(-1), Max: c.Min, Below: !c.Above}
		}
	}
	return slices.DeleteFunc(claims, func(c claim) bool { return c.Negated })
}
