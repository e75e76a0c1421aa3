// Package verifiers holds what all verifiers share: the question, and what an answer means.
package verifiers

// Verdict is an answer to a Query.
type Verdict string

// The verdicts.
const (
	Holds    Verdict = "holds"    // proved in real arithmetic
	Violated Verdict = "violated" // an input shows it, when it is run through the model
	Unknown  Verdict = "unknown"
)

// Query asks whether some input of a space meets one of the cases, which violate the property.
type Query struct {
	Space
	Cases []Case
}

// Case is met where all its conditions are.
type Case []Condition

// Condition says that a linear function of a model's inputs and outputs is at most zero.
type Condition struct {
	Terms    []Term
	Constant float64
	Strict   bool // it must be below zero
}

// Term is a multiple of one value.
type Term struct {
	Of     Side
	Index  int
	Weight float64
}

// Side is a list of a model's values.
type Side uint8

// The sides.
const (
	Input  Side = iota
	Output      // what the model gives
	Score       // what decides its class, such as the logits behind a softmax
)

// Answer is a verdict with what backs it.
type Answer struct {
	Verdict Verdict
	Witness []float64 // the input, if it is Violated

	// Proved is a lower bound on the margin over the whole space, and Reached the least margin of an input that was
	// tried. An input's margin is how far it is from meeting a case. They are only set if it is Unknown.
	Proved, Reached float64

	Regions int64 // how many were bounded
}
