// Package verifiers holds what all verifiers share: the question, and what an answer means.
package verifiers

import (
	"context"
	"fmt"
	"slices"
)

// Model is a trained model with its verifier. It is safe for concurrent use.
type Model interface {
	Sizes() Sizes
	Predict(points ...[]float64) []Prediction

	// Decide may use so many cores, and answers Unknown if ctx ends first.
	Decide(ctx context.Context, query Query, jobs int) Answer
}

// Sizes counts a model's values. A regressor has no scores. With one score, the class is whether that is positive.
type Sizes struct {
	Inputs, Outputs, Scores int

	AtOnce int // how many queries memory has room for
}

// Prediction is what a model makes of one input.
type Prediction struct {
	Output []float64
	Class  int // the first of equals; -1 for a regressor
}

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

// Distinct lists each condition once, and gives each case as places in that list. An empty case gets one that always holds.
func (q Query) Distinct() (conditions []Condition, cases [][]int32) {
	known := map[string]int32{}
	for _, c := range q.Cases {
		if len(c) == 0 {
			c = Case{{}}
		}
		var places []int32
		for _, condition := range c {
			key := fmt.Sprint(condition)
			if _, seen := known[key]; !seen {
				known[key], conditions = int32(len(conditions)), append(conditions, condition)
			}
			places = append(places, known[key])
		}
		slices.Sort(places)
		cases = append(cases, slices.Compact(places))
	}
	return conditions, cases
}

// Case is met where all its conditions are.
type Case []Condition

// Condition says that a linear function of a model's inputs and outputs is at most zero.
type Condition struct {
	Terms    []Term
	Constant float64
	Strict   bool // it must be below zero
}

// ReadsModel reports whether c depends on more than the inputs.
func (c Condition) ReadsModel() bool {
	return slices.ContainsFunc(c.Terms, func(t Term) bool { return t.Of != Input })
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

	// If it is Unknown, Proved is a lower bound on the margin over the whole space, and Reached the least margin of an
	// input that was tried. A margin is the least, over the cases, of the greatest left side of their conditions.
	Proved, Reached float64
}
