package dataflow

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

// need notes what a call's row says that it needs of each value.
func (in *interpreter) need(c *invocation, n, data *Node) {
	above := func(least float64, excluded bool) {
		n.expect(data, nil, isNumeric, Raises)
		n.expect(data, nil, schema.Test{Kind: schema.Between, Min: least, Above: excluded, Max: math.Inf(1)}, Loses)
	}
	switch c.Sense {
	case library.NeedsNumbers:
		if c.named("numeric_only") == nil {
			n.expect(data, nil, isNumeric, Raises)
		}
	case library.NeedsText:
		n.expect(data, nil, schema.Test{Kind: schema.Textual}, Raises)
	case library.NeedsDates:
		n.expect(data, nil, schema.Test{Kind: schema.Temporal}, Raises)
	case library.NeedsPositive:
		above(0, true)
	case library.NeedsNonNegative:
		above(0, false)
	case library.NeedsAboveMinusOne:
		above(-1, true)
	}
	if c.Op == library.Aggregate && n.Op == library.Map && data.Type == library.Frame && c.named("skipna") == nil && !c.Traits.Has(library.Peeks) {
		n.expect(data, nil, isPresent, Skips)
	}
}

// expectOperands notes the operators that fail on strings. Those can be added to and compared with each other.
func (n *Node) expectOperands() {
	data, operand := n.Inputs[0], n.Inputs[1]
	literal := operand.Op == library.Literal && constantType(operand.Constant) == schema.Number
	if data.Type != library.Series && (data.Type != library.Expression || !literal) {
		return
	}
	effect := Raises
	switch n.Name {
	case "/", "//", "**", "-":
	case "+", "<", "<=", ">", ">=":
		if !literal && operand.Schema.Type() != schema.Number {
			return
		}
	case "*":
		if operand.Type == library.Series {
			effect = Garbles
		} else if !literal || operand.Constant.Kind != frontend.Float {
			return
		}
	default:
		return
	}
	if n.expect(data, nil, isNumeric, effect); operand.Type == library.Series {
		n.expect(operand, nil, isNumeric, effect)
	}
}

// expectStatistic notes what the statistic of groups that v names needs of some columns.
func (n *Node) expectStatistic(data *Node, columns []string, v value) {
	name, _ := asText(v)
	if row := library.Groups.Methods().Listed(name); row != nil && row.Sense == library.NeedsNumbers && columns != nil {
		n.expect(data, columns, isNumeric, Raises)
	}
}

// sharedFormat matches the formats of dates that polars reads as Python does.
var sharedFormat = regexp.MustCompile(`^(%[YmdHMS]|[^%])+$`)

func expectDates(c *invocation, n, data *Node) {
	format, known := textOption(c, "format", "")
	isHarmless := func(arg argument) bool {
		return slices.Contains([]string{"self", "arg", "errors", "format", "utc", "cache"}, arg.param) || arg.param == "dayfirst" && strings.HasPrefix(format, "%")
	}
	known = known && !slices.ContainsFunc(c.list, func(arg argument) bool { return !isHarmless(arg) })
	if known && (data.Type == library.Series || data.Type == library.Expression && sharedFormat.MatchString(format)) {
		n.expect(data, nil, schema.Test{Kind: schema.Date, Format: format}, Raises)
	}
}

func (in *interpreter) expectInBins(c *invocation, n, data *Node) {
	edges, known := in.items(c.named("bins"))
	right, sure := in.option(c, "right", true)
	lowest, both := in.option(c, "include_lowest", false)
	if data.Type == library.Series && in.names(c.named("bins")) == nil {
		n.expect(data, nil, isNumeric, Raises)
	}
	if !known || len(edges) < 2 || !sure || !both {
		return
	}
	low, known := in.number(edges[0])
	if high, both := in.number(edges[len(edges)-1]); known && both {
		n.expect(data, nil, schema.Test{Kind: schema.Between, Min: low, Max: high, Above: right && !lowest, Below: !right}, Loses)
	}
}

// number also knows the libraries' names for infinity.
func (in *interpreter) number(v value) (float64, bool) {
	if s, ok := v.(*symbol); ok && strings.EqualFold(s.name, "inf") {
		return math.Inf(1), true
	}
	return asNumber(v)
}
