package dataflow

import "nbcheck/analyses/schema"

// Flow says how the columns of a node come from those of its first input, or of all the tables that it combines.
// It depends on its other inputs as a whole.
type Flow uint8

// The flows. The operations on named columns have their own.
const (
	Whole    Flow = iota // each column depends on all
	KeysOnly             // it depends on the rows, and on no column but its keys
	ByName               // each column depends on the one of the same name
	Intact               // and has its values, but for the Changes
)

// Detail holds what only some operations have.
type Detail struct {
	Steering []*Node  // data among the call's arguments that is no input
	Keys     []string // the columns that decide what it does
	AllKeys  bool     // any column may be a key
	Narrowed *Node    // the input of which an estimator reads only the Keys

	Suffixes []string // that a join may add to names
	Thinned  uint8    // a bit for each side of a join that may lose rows
	Numbers  bool     // of the columns whose type is not known, it keeps the numeric ones

	Changes []Change
	Test    *schema.Test // what it tells of each value of its first input, or what the rows that it keeps meet
	Filter  *Node        // the mask that the string of a query stands for
	Expects []Expect

	Source *schema.Source // of a Load from a file
	Header *schema.Header

	picks  []bool // a mask over the names of columns
	intake *intake
}

// Change is what an operation does to the values of a column.
type Change struct {
	Column string       // empty for all
	Step   *schema.Step // nil if it is not known
	Fills  bool         // it only replaces missing values
}

// Expect is a condition that an operation puts on the values of an input.
type Expect struct {
	Data    *Node
	Columns []string // nil for all
	schema.Test
	Effect Effect // of a value that fails
}

// Effect is what an operation does with a value that it does not expect.
type Effect uint8

// The effects.
const (
	Raises  Effect = iota
	Loses          // it makes the value missing
	Repeats        // it repeats rows
	Garbles        // it raises, or repeats a text where it was to multiply
	Skips          // it leaves the value out of its row's statistic
)

// Read is a use of a column by its name.
type Read struct {
	Name      string
	At        Place // of the name, if that stands in the code that reads
	Data      *Node
	By        *Node // the operation that reads
	Table     *schema.Table
	Level     bool // a level of the index will do
	Attribute bool // it is written as one
	Listed    bool // the name was taken from a table, and not from the code
}

// Result is a statement that does nothing but compute a value, which it assigns to a name or throws away.
type Result struct {
	Place
	Name       string // empty if it is thrown away
	Value      *Node
	Operations []*Node // all that it ran
	Read       bool    // some code has evaluated its name
}

var noDetail Detail

// Details returns n's details, which must not be changed.
func (n *Node) Details() *Detail {
	if n.detail == nil {
		return &noDetail
	}
	return n.detail
}

func (n *Node) edit() *Detail {
	if n.detail == nil {
		n.detail = new(Detail)
	}
	return n.detail
}

// laidOut gives n its columns and their flow, and returns it.
func (n *Node) laidOut(t *schema.Table, flow Flow) *Node {
	n.Schema, n.Flow = t, flow
	return n
}

func (n *Node) expect(data *Node, columns []string, test schema.Test, effect Effect) {
	n.edit().Expects = append(n.edit().Expects, Expect{data, columns, test, effect})
}
