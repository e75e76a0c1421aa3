package schema

import "slices"

// Expectation is a necessary condition on the values of a file.
type Expectation struct {
	Condition
	Where    []Condition // it binds only the rows that meet all of these
	From, To int         // and only those at these positions, less To; a To of 0 is the end
}

// Condition is a test of one column, after some steps.
type Condition struct {
	Column string // its name in the loaded table, where it may be a level of the index
	Steps  []Step // in the order in which they run
	Test
}

// Test is a property of a value, or of a column as a whole.
type Test struct {
	Kind    Kind
	Negated bool // only in Where

	// Missing says that a missing value fails OneOf or Between. Otherwise it passes.
	Missing bool

	Values        []any    // OneOf: each a string, a float64 or a bool
	Min, Max      float64  // Between: infinite where there is no bound
	Above, Below  bool     // Between: Min, or Max, is itself excluded
	Format        string   // Date: as for strptime, "ISO8601" or "mixed"; if empty, pandas takes it from the first value
	With          []string // Unique: the further columns of the key
	OnlyIfNumeric bool     // it binds the column only if that is loaded as numbers
}

// Kind is a kind of Test. A missing value passes, unless the kind says otherwise.
type Kind uint8

// The kinds of test.
const (
	Present  Kind = iota + 1 // the value is not missing
	Float                    // it converts to a number, as in astype(float)
	Integer                  // it converts as in astype(int), which a missing value does not
	Date                     // to_datetime takes it
	OneOf                    // it equals one of Values, as Python compares
	Between                  // it lies between Min and Max; text is not judged
	Unique                   // no two rows have the same key
	Numeric                  // the column is not loaded as text; the offending rows are those that make it so
	Textual                  // the column is not loaded as numbers, so that .str works
	Temporal                 // the column is loaded as dates, so that .dt works
)

// Step is something that code does to each value of a column.
type Step struct {
	Action   Action
	Old, New []any // each a string, a float64, a bool, or nil for a missing value
}

// Action is a kind of Step. Those for strings leave a missing value as it is.
type Action uint8

// The actions.
const (
	Replace    Action = iota + 1 // a value in Old becomes the one in New; with an Old of nil, this is fillna
	Lookup                       // likewise, and any other value becomes missing
	Substitute                   // in a string, each Old[0] becomes New[0]
	Rewrite                      // likewise, where Old[0] is one of Python's regular expressions
	Strip                        // a string loses the characters in Old[0], or without one white space, at both ends
	StripLeft
	StripRight
	Lower
	Upper
	Coerce // it becomes a number, or else missing
)

// Equal reports whether two expectations say the same in the same way.
func (e Expectation) Equal(other Expectation) bool {
	return e.From == other.From && e.To == other.To && e.equal(other.Condition) && slices.EqualFunc(e.Where, other.Where, Condition.equal)
}

// equal is spelt out, since a notebook's expectations are compared in pairs, and reflection made that most of a check.
func (c Condition) equal(other Condition) bool {
	return c.Kind == other.Kind && c.Min == other.Min && c.Max == other.Max && c.Column == other.Column &&
		c.Negated == other.Negated && c.Missing == other.Missing && c.Above == other.Above && c.Below == other.Below &&
		c.Format == other.Format && c.OnlyIfNumeric == other.OnlyIfNumeric && slices.Equal(c.With, other.With) &&
		slices.Equal(c.Values, other.Values) && slices.EqualFunc(c.Steps, other.Steps, Step.equal)
}

func (s Step) equal(other Step) bool {
	return s.Action == other.Action && slices.Equal(s.Old, other.Old) && slices.Equal(s.New, other.New)
}
