package judge

import (
	"bytes"
	"math"
	"slices"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/cell"
)

// outcome is that of a test on one value.
type outcome uint8

const (
	unsure outcome = iota
	met
	broken
)

func outcomeOf(holds bool) outcome {
	if holds {
		return met
	}
	return broken
}

// condition is a schema.Condition that is ready to run.
type condition struct {
	schema.Condition
	column  *column
	bit     uint // its column's, in a world
	steps   []step
	allowed constants
	current cell.Value
}

func (k *check) compile(given schema.Condition, byName map[string]*column) (condition, bool) {
	c := condition{Condition: given, column: byName[given.Column], allowed: newConstants(given.Values)}
	if c.column == nil || c.allowed.unknown || len(given.Steps) > 0 && (given.Kind == schema.Textual || given.Kind == schema.Temporal) {
		return c, false
	}
	if !slices.Contains(k.columns, c.column) {
		k.columns = append(k.columns, c.column)
	}
	c.bit = 1 << slices.Index(k.columns, c.column)
	for _, s := range given.Steps {
		compiled := newStep(s)
		if compiled == nil {
			return c, false
		}
		c.steps = append(c.steps, compiled)
	}
	return c, true
}

// harmless returns the kinds of field that need no look, which is what keeps wide checks fast.
func (c *condition) harmless() cell.Kind {
	switch {
	case c.Kind == schema.Present && !slices.ContainsFunc(c.Steps, mayLose):
		return ^cell.Missing
	case c.Kind == schema.Float && c.readsAsPython() && !slices.ContainsFunc(c.Steps, mayWriteText):
		return cell.Missing | cell.Number
	}
	return 0
}

func mayLose(s schema.Step) bool { return s.Action != schema.Replace || slices.Contains(s.New, nil) }

func mayWriteText(s schema.Step) bool {
	return needsStrings(s.Action) || slices.ContainsFunc(s.New, func(v any) bool { _, isText := v.(string); return isText })
}

// readsAsPython reports whether a number of the file is one to Python as well, if it stays a string.
func (c *condition) readsAsPython() bool {
	n := c.column.Notation
	return n == nil || n.Decimal == '.' && n.Thousands == 0
}

// misapplied reports whether it starts with a step for strings on a column without any, or with Coerce on dates.
func (c condition) misapplied() bool {
	return len(c.Steps) > 0 && (needsStrings(c.Steps[0].Action) && c.column.reading() == converted ||
		c.Steps[0].Action == schema.Coerce && c.column.seen&cell.Time != 0)
}

// value returns the value of the current row in a world, after the steps.
func (c *condition) value(w *world) *cell.Value {
	v := &c.column.value
	if v.Spelled && w.converted&c.bit == 0 && v.Kind != cell.Unknown {
		c.current = cell.Value{Kind: cell.Text, Text: v.Text}
	} else if len(c.steps) == 0 {
		return v
	} else {
		c.current = *v
	}
	v = &c.current
	for i, apply := range c.steps {
		switch strings := needsStrings(c.Steps[i].Action); {
		case v.Kind == cell.Unknown || strings && v.Kind == cell.Missing:
		case strings && v.Kind != cell.Text:
			w.void = true
		default:
			apply(v)
		}
	}
	return v
}

// looksConverted reports whether a string is one that a column of numbers or booleans could hold.
func (c *condition) looksConverted(v *cell.Value) bool {
	if len(c.steps) == 0 {
		return c.column.value.Spelled && c.column.value.Kind == cell.Number
	}
	return cell.IsFloat(v.Text)
}

func (c *condition) test(v *cell.Value) outcome {
	switch {
	case v.Kind == cell.Unknown:
		return unsure
	case v.Kind == cell.Missing:
		return outcomeOf(c.Kind == schema.Float || (c.Kind == schema.OneOf || c.Kind == schema.Between) && !c.Missing)
	case c.Kind == schema.Present:
		return met
	case v.Kind == cell.Time:
		return unsure
	}
	switch c.Kind {
	case schema.Float:
		return outcomeOf(v.Kind != cell.Text || cell.IsFloat(v.Text))
	case schema.Integer:
		return outcomeOf(v.Kind != cell.Text && !math.IsInf(v.Number, 0) || v.Kind == cell.Text && cell.IsInteger(v.Text))
	case schema.OneOf:
		if i, sure := c.allowed.find(v); sure {
			return outcomeOf(i >= 0)
		}
	case schema.Between:
		if x := v.Number; v.Kind != cell.Text && !v.Near(c.Min) && !v.Near(c.Max) {
			return outcomeOf((x > c.Min || x == c.Min && !c.Above) && (x < c.Max || x == c.Max && !c.Below))
		}
	}
	return unsure
}

func isBlank(text []byte) bool { return len(bytes.TrimSpace(text)) == 0 }

// constants finds a value in a list of the notebook's, as Python compares.
type constants struct {
	values  []cell.Value
	texts   map[string]int
	numbers map[float64]int
	missing int
	unknown bool
}

func newConstants(list []any) constants {
	c := constants{texts: map[string]int{}, numbers: map[float64]int{}, missing: -1}
	for i, constant := range list {
		v := cell.Of(constant)
		switch c.values = append(c.values, v); v.Kind {
		case cell.Text:
			c.texts[string(v.Text)] = i
		case cell.Missing:
			c.missing = i
		case cell.Unknown:
			c.unknown = true
		default:
			c.numbers[v.Number] = i
		}
	}
	return c
}

// find returns the position of v, or -1.
func (c *constants) find(v *cell.Value) (position int, sure bool) {
	var found bool
	switch v.Kind {
	case cell.Missing:
		return c.missing, true
	case cell.Time:
		return -1, false
	case cell.Text:
		position, found = c.texts[string(v.Text)]
	default:
		if v.Rough && slices.ContainsFunc(c.values, func(other cell.Value) bool { return v.Near(other.Number) }) {
			return -1, false
		}
		position, found = c.numbers[v.Number]
	}
	if !found {
		return -1, true
	}
	return position, true
}
