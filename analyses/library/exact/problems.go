package exact

// Problem is a reason why an operation raises.
type Problem uint8

// The problems, with their culprits.
const (
	NotFitted Problem = iota // the estimator
	GivenNone                // the None, as an argument
	UsesNone                 // the None

	OtherSide // two arguments, from different sides of a split
	NotAFrame // the array

	NoBroadcast    // both operands
	NoProduct      // both operands, whose inner sizes are Want and Got
	NoJoin         // two of the arrays
	NoReshape      // the array, which has Got elements, and the new shape
	TooManyIndices // the array, which has Want dimensions for Got indices
	OtherRows      // two arguments, with Want and Got rows
	NoMatrix       // the features and the estimator
	OtherWidth     // the features, Got wide, the estimator, and those that it was fitted on, Want wide
	NoTruth        // what stands in a condition

	OtherFeatures // an input with Got of them, and the layer, which takes Want
	OtherChannels // likewise
	OtherRank     // likewise, of dimensions
	OtherInput    // the data, and the input that a network declares
	OtherTarget   // the output and the labels

	NotAMethod   // the owner of the attribute that is called
	NoAttribute  // its owner
	NotCallable  // what is called
	NotIterable  // what is iterated over, or asked for its length
	NoItems      // what has a subscript
	WrongKey     // what has a subscript, and the key
	Immutable    // what has an item assigned
	WrongOperand // both operands

	OutOfRange  // the sequence, of length Want, and the index Got
	NoKey       // the dict and the key
	ZeroDivisor // the divisor
	Miscounted  // what is unpacked, which has Got items for Want targets

	TooManyArguments // the function, which takes Want by position and is given Got
	MissingArgument  // the function; the Name is the parameter's
	UnknownKeyword   // likewise
	RepeatedArgument // likewise
)

// IsOfState reports whether a change in place can do away with the problem.
func (p Problem) IsOfState() bool { return p == NotFitted || OutOfRange <= p && p <= Miscounted }

// Fault is an operation that is certain to raise.
type Fault struct {
	Problem   Problem
	Name      string // of the function, the attribute or the operator
	Culprits  []Value
	Want, Got int
}

func (c *Call) fail(problem Problem, culprits ...Value) Value {
	return c.failCount(problem, 0, 0, culprits...)
}

func (c *Call) failCount(problem Problem, want, got int, culprits ...Value) Value {
	if c.Fault == nil {
		c.Fault = &Fault{problem, c.Name, culprits, want, got}
	}
	return Value{}
}
