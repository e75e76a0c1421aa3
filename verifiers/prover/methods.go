package prover

import (
	"nbcheck/verifiers/bounds"
	"nbcheck/verifiers/search"
)

// Method is a way to decide queries. An attack comes first in each.
type Method struct {
	Name, Summary string

	domain func(stop func() bool) bounds.Domain // if it is not nil, it bounds the whole space first
	plan   func(*run) []*search.Search          // if it is not nil, these take turns until one decides
}

// Methods has the default first, then the complete ones, and last those that only bound.
var Methods = []Method{
	{"auto", "choose by the number of inputs and of unstable neurons", nil, (*run).automatic},
	{"input-split", "halve inputs over DeepPoly, and cut off what the bounds rule out", nil, (*run).inputSplit},
	{"neuron-split", "split ReLUs over a linear program, as Planet, Reluplex and MILP solvers do", nil, (*run).neuronSplit},
	{"star", "split ReLUs layer by layer, into star sets", nil, (*run).starSets},
	{"reluval", "halve inputs over symbolic intervals", forward(bounds.Flat), (*run).halve},
	{"neurify", "halve inputs over symbolic linear relaxation", forward(bounds.Parallel), (*run).halve},
	{"lipschitz", "halve inputs over Lipschitz bounds, as DeepGO does", lipschitz, (*run).halve},

	{"attack", "only look for a counterexample", intervals, (*run).attackOnly},
	{"intervals", "the range of each neuron", intervals, nil},
	{"merged", "an interval network, with neurons merged in pairs", merged, nil},
	{"symbolic-intervals", "linear bounds in the inputs, which an unstable ReLU makes constant", forward(bounds.Flat), nil},
	{"symbolic-linear", "the same with Neurify's parallel lines", forward(bounds.Parallel), nil},
	{"symbolic-constants", "each neuron as a sum of inputs and unstable ReLUs", backward(bounds.Flat, 0), nil},
	{"zonotopes", "affine forms, as in DeepZ", backward(bounds.Parallel, 0), nil},
	{"deeppoly", "back-substitution to the inputs", backward(bounds.LeastArea, 0), nil},
	{"deeppoly-partial", "back-substitution through two layers", backward(bounds.LeastArea, 2), nil},
	{"deeppoly-forward", "DeepPoly's lines, as bounds in the inputs", forward(bounds.LeastArea), nil},
	{"slopes", "DeepPoly with optimised slopes", slopes, nil},
	{"krelu", "DeepPoly with joint constraints on groups of three ReLUs", joint, nil},
	{"product", "the reduced product of the domains that need no linear program", product, nil},
}

type domain = func(stop func() bool) bounds.Domain

func intervals(func() bool) bounds.Domain { return new(bounds.Intervals) }

func merged(stop func() bool) bounds.Domain {
	return bounds.Until{Domain: &bounds.Merged{Size: 2}, Stop: stop}
}

func lipschitz(func() bool) bounds.Domain { return withIntervals(new(bounds.Lipschitz)) }

func withIntervals(domains ...bounds.Domain) bounds.Domain {
	return append(bounds.Product{new(bounds.Intervals)}, domains...)
}

func forward(relaxation bounds.Relaxation) domain {
	return func(stop func() bool) bounds.Domain { return withIntervals(symbolic(relaxation, stop)) }
}

func symbolic(relaxation bounds.Relaxation, stop func() bool) bounds.Domain {
	return bounds.Until{Domain: &bounds.Forward{Relaxation: relaxation}, Stop: stop}
}

func backward(relaxation bounds.Relaxation, depth int) domain {
	return func(stop func() bool) bounds.Domain {
		return withIntervals(&bounds.Backward{Relaxation: relaxation, Depth: depth, Stop: stop})
	}
}

func slopes(stop func() bool) bounds.Domain {
	return withIntervals(&bounds.Slopes{Backward: bounds.Backward{Stop: stop}, Steps: 20})
}

func joint(stop func() bool) bounds.Domain {
	return withIntervals(&bounds.Joint{Backward: bounds.Backward{Stop: stop}})
}

func product(stop func() bool) bounds.Domain {
	return withIntervals(
		symbolic(bounds.Flat, stop), symbolic(bounds.Parallel, stop), symbolic(bounds.LeastArea, stop),
		&bounds.Backward{Relaxation: bounds.Flat, Stop: stop}, &bounds.Backward{Relaxation: bounds.Parallel, Stop: stop},
		&bounds.Slopes{Backward: bounds.Backward{Stop: stop}, Steps: 20},
	)
}
