// Package dataflow interprets a notebook once, without running it, into a graph of operations.
//
// The interpreter knows Python: constants, containers, aliases, the user's functions and classes, and
// local modules. It meets libraries only through the tables of package library.
//
// Not modelled: what a decorator does, an exception that leaves a function, operators that a user's class
// overloads, exec and eval, and a callback's effects at the time when a library calls it.
package dataflow

import (
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
	"nbcheck/lattices"
)

// Graph holds a notebook's operations, in the order in which they run.
type Graph struct {
	Nodes   []*Node
	Sources map[int32]string // each cell's text, by its number

	// Abandoned is where the interpreter ran out of steps, or nil.
	Abandoned *Place

	// Unsettled says that some loop was left before its fixpoint, as one that nests a list ever deeper is.
	// Like Abandoned, it rules out a proof.
	Unsettled bool

	// Run is the number of nodes that the cells run. Those after them come from functions that nothing calls.
	Run int

	Program Program
	Quoted  []string // magics and strings that are run as code
	Skipped []Place  // code that was not interpreted, at least once

	Crashes []Crash
	Unbound []Unbound
	Stars   []Star
	Reads   []Read
	Results []Result
	Probed  []*Node // the data that the program's Probe had, each time that it was read or assigned

	Statements []Statement    // nil if the program is Untraced
	Variables  map[string]int // the slot of each global one

	// Mentioned holds the names and strings in code that was not interpreted.
	Mentioned map[string]bool

	// Partial says that any data may be used where the graph does not show it, as through globals().
	Partial bool
}

// Node is one operation, and the value that it gives. A change in place makes a new node.
type Node struct {
	Traits library.Trait
	ID     int32 // its index in Graph.Nodes
	Op     library.Op
	Type   library.Type

	Summary  bool // it holds statistics or constants, and not rows
	Repeated bool // it is in a loop that was not unrolled, so it stands for many
	Swapped  bool // the operator's operands were exchanged, to put the data first
	Tried    bool // it runs in a try statement
	Imported bool // code outside the notebook does it
	Escapes  bool // it goes where the interpreter does not follow it
	Part     uint8
	Flow     Flow

	lastUse int32 // the latest node that has it as an input

	// Since is, for a Stack, the first node after its list was made. Later ones belong to one item, not to all.
	Since int32

	// round is the Item that an Element was made from. It tells a list of many rows from a list within one.
	round int32

	Place Place                  // the innermost code of the notebook itself that led here
	Calls *lattices.Stack[Place] // the calls of the user's functions around that code

	// Guard holds the conditions under which it runs. For a Choice, it holds those that decide it.
	Guard *lattices.Stack[*Node]

	// Inputs are earlier nodes, except that a Choice at the head of a loop also has what later rounds bring.
	Inputs []*Node

	Name     string             // the function or operator
	Variable string             // the first name that held the value, if any
	Columns  []string           // the columns that it names; nil if they are not known
	Constant *frontend.Constant // the value of a Literal, or the path of a Load
	Row      *library.Row       // the row that described it or its estimator, if any
	Schema   *schema.Table      // its columns, or for Labels the table whose columns it lists; nil if nothing is known

	detail *Detail
}

// IsPure reports whether n is known to have no effect but its value.
func (n *Node) IsPure() bool {
	switch n.Op {
	case library.Output, library.Train, library.CrossValidate:
		return false
	case library.Opaque:
		return n.Row != nil && n.Row.Layout != 0 || n.Traits.Has(library.Fetches)
	}
	return !n.Traits.Has(library.Unlisted)
}

// IsNone reports whether n is the constant None.
func (n *Node) IsNone() bool {
	return n.Op == library.Literal && n.Constant != nil && n.Constant.Kind == frontend.None
}

// HasRows reports whether n holds rows of data, and not a statistic, a name or an estimator.
func (n *Node) HasRows() bool {
	return !n.Summary && library.Unknown <= n.Type && n.Type <= library.Frame
}

const slabSize = 64

// emit adds an operation at the current place. The node keeps a copy of inputs.
func (in *interpreter) emit(op library.Op, t library.Type, inputs ...*Node) *Node {
	if len(in.nodeSlab) == 0 {
		in.nodeSlab = make([]Node, slabSize)
	}
	if len(in.inputSlab) < len(inputs) {
		in.inputSlab = make([]*Node, len(inputs)+2*slabSize)
	}
	n := &in.nodeSlab[0]
	n.ID, n.Op, n.Type = int32(len(in.graph.Nodes)), op, t
	n.Place, n.Calls, n.Guard = in.place, in.calls, in.state.path
	n.Repeated, n.Tried, n.Imported = in.repeats(), in.trying > 0, in.frame == nil || in.scope.cell == 0
	n.Inputs = in.inputSlab[:len(inputs):len(inputs)]
	for i, input := range inputs {
		n.Inputs[i], input.lastUse = input, n.ID
	}
	in.nodeSlab, in.inputSlab = in.nodeSlab[1:], in.inputSlab[len(inputs):]
	in.graph.Nodes = append(in.graph.Nodes, n)
	in.steps += 1 + len(inputs)
	return n
}

// derive adds an operation on data, whose result is of data's kind.
func (in *interpreter) derive(op library.Op, data *Node, operands ...*Node) *Node {
	var buffer [8]*Node
	n := in.emit(op, data.Type, append(append(buffer[:0], data), operands...)...)
	n.Summary = data.Summary
	if data.Type == library.Element {
		for _, input := range n.Inputs {
			n.round = max(n.round, input.round)
		}
	}
	return n
}

// with adds traits to n, and returns it.
func (n *Node) with(traits library.Trait) *Node {
	n.Traits |= traits
	return n
}

// as changes n's type unless t is Alike, and returns n.
func (n *Node) as(t library.Type) *Node {
	if t != library.Alike {
		n.Type = t
	}
	return n
}

// rank orders the operands of an operation: the highest gives the result its rows.
func (n *Node) rank() int {
	switch {
	case n.Op == library.Literal || !n.Type.IsData():
		return 0
	case n.Summary:
		return int(n.Type)
	}
	return int(library.Frame) + int(n.Type)
}
