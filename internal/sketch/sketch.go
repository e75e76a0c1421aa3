// Package sketch condenses a notebook's operations to the few that a person wants to see: where the rows come from,
// what is learnt from them, how they are split, and which models are trained and scored on them.
//
// A sketch illustrates findings and proves nothing. It follows the features and not the target, tells no columns
// apart, and shows a loop as one round.
package sketch

import (
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/notebooks"
)

// Kind says what a step does, in words for its caption.
type Kind string

// The kinds of step.
const (
	Load       Kind = "data"
	Made       Kind = "made in code" // rows that are generated, or come from a call that no table knows
	Prepare    Kind = "preparation"  // a fitted transformer, a statistic or a window
	Resample   Kind = "resampling"
	Split      Kind = "split"
	Part       Kind = "part"
	Selection  Kind = "rows"
	Model      Kind = "model"
	Evaluation Kind = "evaluation"
	Folds      Kind = "cross-validation"
)

// Sketch is a graph of steps without cycles.
type Sketch struct {
	Steps   []*Step // each after its inputs
	Leaks   []Leak
	Omitted int // the number of steps that there was no room for
}

// Step is one operation, or several that play the same part.
type Step struct {
	Kind   Kind
	Items  []*Item
	Rows   []*Step // the steps that it gets rows from
	Learnt []*Step // those that it gets a statistic, a fitted transformer or a model from

	id    int              // higher than that of its inputs
	calls []dataflow.Place // of the user's functions in which its operations run
}

// Item is one operation of a step, in the user's words.
type Item struct {
	Name, Detail string
	At           notebooks.Position
	Named        bool // a leak's finding points at it

	place dataflow.Place
}

// Leak is the way of one finding through the steps.
type Leak struct {
	Message string // with At, it tells which finding this is
	At      notebooks.Position
	Item    *Item // where the finding stands
	Path    []*Step
}

// Inputs returns the steps that lead directly to s.
func (s *Step) Inputs() []*Step { return slices.Concat(s.Rows, s.Learnt) }

func (s *Step) isNamed() bool {
	return slices.ContainsFunc(s.Items, func(item *Item) bool { return item.Named })
}

// Of sketches a graph, with a path for each of the findings that is a leak. Without a model, it has no steps.
func Of(notebook *notebooks.Notebook, graph *dataflow.Graph, findings []analyses.Finding) Sketch {
	leaks := slices.DeleteFunc(slices.Clone(findings), func(f analyses.Finding) bool { return f.Rule.Family != "leak" })
	var sketch Sketch
	sketch.Steps, sketch.Omitted = crop(simplify(trace(graph, leaks)))
	position := func(at dataflow.Place) notebooks.Position { return notebook.Position(int(at.Cell), int(at.Start)) }
	for _, step := range sketch.Steps {
		step.tidy()
		for _, item := range step.Items {
			item.At = position(item.place)
		}
	}
	for _, finding := range leaks {
		if item, path := pathOf(finding, sketch.Steps); item != nil {
			sketch.Leaks = append(sketch.Leaks, Leak{finding.Message, position(finding.At), item, path})
		}
	}
	return sketch
}

// Islands returns the groups of steps that are connected.
func (s Sketch) Islands() (islands [][]*Step) {
	for _, step := range s.Steps {
		joined := []*Step{step}
		islands = slices.DeleteFunc(islands, func(island []*Step) bool {
			leads := slices.ContainsFunc(step.Inputs(), func(input *Step) bool { return slices.Contains(island, input) })
			if leads {
				joined = append(joined, island...)
			}
			return leads
		})
		islands = append(islands, sorted(joined))
	}
	return islands
}
