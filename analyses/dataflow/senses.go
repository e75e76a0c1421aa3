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

var (
	isPresent = schema.Test{Kind: schema.Present}
	isMissing = schema.Test{Kind: schema.Present, Negated: true}
	isNumeric = schema.Test{Kind: schema.Numeric}
	isUnique  = schema.Test{Kind: schema.Unique}
	isRepeat  = schema.Test{Kind: schema.Unique, Negated: true}
	coerce    = schema.Step{Action: schema.Coerce}
)

// sense notes what a call does to the values of data, and what it expects of them.
func (in *interpreter) sense(c *invocation, n, data *Node) {
	if c.spread {
		return
	}
	if data.Type == library.Element && c.Sense == 0 {
		in.senseElement(c, n, data)
		return
	}
	errors, _ := textOption(c, "errors", "raise")
	switch c.Sense {
	case library.Casts:
		in.cast(c, n, data, errors == "raise")
	case library.ParsesNumbers:
		if errors == "raise" {
			n.expect(data, nil, schema.Test{Kind: schema.Float}, Raises)
		}
		if errors == "raise" || errors == "coerce" {
			n.change(Change{Step: &coerce})
		}
	case library.ParsesDates:
		if errors != "raise" && errors != "coerce" || data.Type != library.Series {
			n.Schema = nil
		}
		if errors == "raise" {
			expectDates(c, n, data)
		}
	case library.Translates:
		if dict, ok := c.named("old").(*container); ok && dict.kind == frontend.Mapping && len(c.list) == 2 {
			if keys, known := in.scalars(dict); known && !slices.Contains(keys, nil) {
				n.expect(data, nil, schema.Test{Kind: schema.OneOf, Values: keys}, Raises)
			}
		}
	case library.Buckets:
		in.expectInBins(c, n, data)
	case library.Categorises:
		if values, known := in.scalars(c.named("categories")); known {
			n.expect(data, nil, schema.Test{Kind: schema.OneOf, Values: values}, Loses)
		}
	case library.Replaces:
		in.replace(c, n)
	case library.Fills:
		in.fillMissing(c, n)
	case library.Substitutes, library.Strips, library.StripsLeft, library.StripsRight, library.Lowers, library.Uppers:
		if step := in.textStep(c); step != nil {
			n.change(Change{Step: step})
		}
	default:
		in.need(c, n, data)
		in.test(c, n)
	}
}

// change makes n an operation that leaves alone all values but those of the changes.
func (n *Node) change(changes ...Change) {
	n.Flow, n.edit().Changes = Intact, append(n.edit().Changes, changes...)
}

func (in *interpreter) test(c *invocation, n *Node) {
	switch c.Sense {
	case library.IsMissing:
		n.edit().Test = &isMissing
	case library.IsPresent:
		n.edit().Test = &isPresent
	case library.IsUnique:
		n.edit().Test = &isUnique
	case library.IsRepeated, library.DropsRepeats:
		if !equal(c.named("keep"), no) || c.Sense == library.IsRepeated {
			n.edit().Test = map[bool]*schema.Test{true: &isRepeat, false: &isUnique}[c.Sense == library.IsRepeated]
		}
	case library.DropsMissing:
		if how, _ := textOption(c, "how", "any"); how == "any" && c.named("thresh") == nil && (isNone(c.named("subset")) || in.names(c.named("subset")) != nil) {
			n.edit().Test = &isPresent
		}
	case library.IsIn:
		if values, known := in.scalars(c.named("values")); known && !slices.Contains(values, nil) {
			n.edit().Test = &schema.Test{Kind: schema.OneOf, Values: values, Missing: true}
		}
	case library.IsBetween:
		low, known := asNumber(c.named("left"))
		if high, both := asNumber(c.named("right")); known && both && c.named("inclusive") == nil {
			n.edit().Test = &schema.Test{Kind: schema.Between, Min: low, Max: high, Missing: true}
		}
	}
}

func (in *interpreter) cast(c *invocation, n, data *Node, strict bool) {
	each := func(column string, dtype value) {
		name := typeName(dtype)
		to, columns, change := schema.TypeOf(name), []string{column}, Change{Column: column}
		if column == "" {
			columns = nil
		}
		if n.Schema != nil && strict && column == "" {
			n.Schema = n.Schema.Typed(to)
		} else if n.Schema != nil && strict && n.Schema.Has(column) {
			n.Schema = n.Schema.Set(schema.Column{Name: column, Type: to})
		}
		switch lenient, _ := in.option(c, "strict", true); {
		case to != schema.Number || !strict || !lenient:
		case strings.HasPrefix(name, "int") || strings.HasPrefix(name, "uint"): // those in capitals take missing values
			n.expect(data, columns, schema.Test{Kind: schema.Integer}, Raises)
		default:
			n.expect(data, columns, schema.Test{Kind: schema.Float}, Raises)
			change.Step = &coerce
		}
		n.change(change)
	}
	plan, isDict := c.named("dtype").(*container)
	if !isDict {
		if in.typeOf(c.named("dtype")) < library.Number {
			each("", c.named("dtype"))
		}
		return
	}
	for i, name := range in.names(plan) {
		each(name, in.contents(plan).items[i])
	}
}

// scalar returns a constant as a value of a column.
func scalar(v value) (any, bool) {
	if s, ok := v.(*symbol); ok {
		return nil, strings.EqualFold(s.name, "nan") || s.name == "NA"
	}
	switch c := constantOf(v); constantType(c) {
	case schema.Number:
		return c.Number, true
	case schema.Boolean:
		return c.Kind == frontend.True, true
	case schema.Text:
		return c.Text, true
	}
	return nil, v != nil && isNone(v)
}

// scalars returns the items of a list, or the keys of a dict, if they are all constants.
func (in *interpreter) scalars(v value) ([]any, bool) {
	items, known := in.items(v)
	values := make([]any, len(items))
	for i := 0; i < len(items) && known; i++ {
		values[i], known = scalar(items[i])
	}
	return values, known && len(values) > 0
}

// mapping returns a dict of constants as a step, or nil.
func (in *interpreter) mapping(action schema.Action, dict *container) *schema.Step {
	old, known := in.scalars(dict)
	if changed, both := in.scalars(in.tuple(in.contents(dict).items...)); known && both {
		return &schema.Step{Action: action, Old: old, New: changed}
	}
	return nil
}

func (in *interpreter) replace(c *invocation, n *Node) {
	old, replacement := c.named("to_replace"), c.named("value")
	dict, _ := old.(*container)
	switch changed, known := scalar(replacement); {
	case c.named("regex") != nil || c.named("method") != nil:
	case dict != nil && dict.kind == frontend.Mapping && replacement == nil:
		if step := in.mapping(schema.Replace, dict); step != nil {
			n.change(Change{Step: step})
		}
	case known && (dict == nil || dict.kind != frontend.Mapping):
		if values, known := in.scalars(in.tuple(in.flatten([]value{old})...)); known {
			n.change(Change{Step: &schema.Step{Action: schema.Replace, Old: values, New: slices.Repeat([]any{changed}, len(values))}})
		}
	}
}

func (in *interpreter) fillMissing(c *invocation, n *Node) {
	filling := func(column string, v value) Change {
		change := Change{Column: column, Fills: true}
		if filler, known := scalar(v); known && filler != nil {
			change.Step = &schema.Step{Action: schema.Replace, Old: []any{nil}, New: []any{filler}}
		}
		return change
	}
	dict, _ := c.named("value").(*container)
	if dict == nil || dict.kind != frontend.Mapping || in.names(dict) == nil || n.Type == library.Series {
		n.edit().Changes = append(n.edit().Changes, filling("", c.named("value")))
	} else {
		for i, name := range in.names(dict) {
			n.edit().Changes = append(n.edit().Changes, filling(name, in.contents(dict).items[i]))
		}
	}
	if n.Flow == ByName {
		n.Flow = Intact
	}
}

// textStep returns what a call does to each string, or nil.
func (in *interpreter) textStep(c *invocation) *schema.Step {
	step := &schema.Step{Action: textActions[c.Sense]}
	switch old, known := asText(c.named("pat")); {
	case step.Action == 0:
		return nil
	case c.Sense == library.Substitutes:
		changed, both := asText(c.named("repl"))
		pattern, sure := in.option(c, "regex", false)
		// pandas 1 took a pattern of more than one character as a regular expression.
		plain := c.named("regex") != nil || len(old) == 1 || regexp.QuoteMeta(old) == old
		if !known || !both || !sure || !plain || len(c.list) > 3 && c.named("regex") == nil || len(c.list) > 4 {
			return nil
		}
		if step.Old, step.New = []any{old}, []any{changed}; pattern {
			step.Action = schema.Rewrite
		}
	case !isNone(c.named("to_strip")):
		characters, known := asText(c.named("to_strip"))
		if step.Old = []any{characters}; !known {
			return nil
		}
	}
	return step
}

var textActions = [math.MaxUint8]schema.Action{
	library.Substitutes: schema.Substitute, library.Strips: schema.Strip, library.StripsLeft: schema.StripLeft,
	library.StripsRight: schema.StripRight, library.Lowers: schema.Lower, library.Uppers: schema.Upper,
}
