package expectations

import (
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/analyses/usage"
)

// preparer works out which transformers some data has gone through.
type preparer struct {
	graph    *dataflow.Graph
	reported map[dataflow.Place]bool // the findings, and their causes
	known    map[*dataflow.Node]*preparation
	seen     []*preparation // by node: the latest search that came to it
	steps    int
}

type preparation struct {
	data       *dataflow.Node
	transforms []*dataflow.Node // by transformers that are known
	loaded     bool
	unclear    bool // something else may have prepared it too
}

func (p *preparer) of(data *dataflow.Node) *preparation {
	if known := p.known[data]; known != nil {
		return known
	}
	if p.known == nil {
		p.known, p.seen = map[*dataflow.Node]*preparation{}, make([]*preparation, len(p.graph.Nodes))
	}
	prepared := &preparation{data: data}
	for open := append(make([]*dataflow.Node, 0, 64), data); len(open) > 0; p.steps++ {
		n := open[len(open)-1]
		if open = open[:len(open)-1]; p.seen[n.ID] == prepared {
			continue
		}
		p.seen[n.ID] = prepared
		inputs := n.Inputs
		switch n.Op {
		case library.Load:
			prepared.loaded, inputs = true, nil
		case library.Transform:
			if fitted := inputs[1]; fitted.Op == library.Fit && !fitted.Traits.Has(library.Unsure) && (learns(n) || isNumeric(n)) {
				prepared.transforms = append(prepared.transforms, n)
			} else {
				prepared.unclear = true
			}
			inputs = inputs[:1]
		case library.Part, library.Mask, library.Take, library.Slice, library.Without:
			inputs = inputs[:1]
		case library.Opaque, library.Touch, library.Choice, library.Rescale, library.Aggregate, library.Generate, library.Collect:
			prepared.unclear = true
		case library.Fit, library.Train, library.Evaluate:
			prepared.unclear, inputs = true, nil
		case library.Map:
			if n.Name == "inverse_transform" {
				prepared.unclear, inputs = true, nil
			}
			byHand := n.Name == "/" || n.Name == "*" || n.Name == "**" || n.Name == "@"
			prepared.unclear = prepared.unclear || byHand || n.Traits.Has(library.Unlisted)
		}
		open = append(open, inputs...)
	}
	p.known[data] = prepared
	return prepared
}

func learns(transform *dataflow.Node) bool { return !transform.Inputs[1].Traits.Has(library.Stateless) }

// isNumeric reports whether a transform makes other numbers of numbers, as scaling and PCA do.
func isNumeric(transform *dataflow.Node) bool { return transform.Inputs[1].Traits.Has(library.Numeric) }

func isScaling(transform *dataflow.Node) bool {
	return isNumeric(transform) && !transform.Inputs[1].Traits.Has(library.Mixes)
}

func (p *preparation) has(fitted *dataflow.Node) bool {
	return slices.ContainsFunc(p.transforms, func(t *dataflow.Node) bool { return t.Inputs[1] == fitted })
}

// reaches reports whether a column of data comes from a transform, and not only one that was left behind.
func (p *preparer) reaches(transform, data *dataflow.Node) bool {
	if data == transform {
		return true
	}
	p.steps += len(p.graph.Nodes)
	return p.steps <= maxSteps && usage.Solve(p.graph, usage.Syntactic, func(n *dataflow.Node) bool { return n == data }).Reaches(transform)
}

// otherPreparation returns a finding, and the operation that is its cause.
func (p *preparer) otherPreparation(data, fitted *dataflow.Node) (*analyses.Finding, *dataflow.Node) {
	if p.steps > maxSteps || p.reported[data.Place] {
		return nil, nil
	}
	given, learnt, model := p.of(data), p.of(fitted.Inputs[1]), modelName(fitted)
	if refit, first := p.refitted(given, learnt); refit != nil {
		name := analyses.EstimatorName(refit, "a transformer")
		return &analyses.Finding{
			Message: fmt.Sprintf("%s gets data that %s was fitted anew on", model, name),
			Related: []analyses.Note{
				analyses.NoteAt(refit, "%s is fitted anew here", name),
				analyses.NoteAt(first, "the training data was prepared by this fit"),
			},
			Help: "keep the transformer that was fitted on the training data, and only call its `transform`",
		}, refit
	}
	if skipped := p.oneSided(learnt, given); skipped != nil {
		name := analyses.EstimatorName(skipped.Inputs[1], "a transformer")
		return &analyses.Finding{
			Message: fmt.Sprintf("%s was trained on data from %s, which this data has not gone through", model, name),
			Related: []analyses.Note{analyses.NoteAt(skipped, "the training data is transformed here")},
			Help:    fmt.Sprintf("pass the data through the `transform` of %s", name),
		}, data
	}
	if added := p.oneSided(given, learnt); added != nil {
		name := analyses.EstimatorName(added.Inputs[1], "a transformer")
		return &analyses.Finding{
			Message: fmt.Sprintf("%s gets data from %s, which its training data has not gone through", model, name),
			Related: []analyses.Note{analyses.NoteAt(added, "it is transformed here")},
			Help:    "transform both, or neither",
		}, added
	}
	return nil, nil
}

// refitted returns a fit on the given data that stands in the place of one on the training data, and that one.
func (p *preparer) refitted(given, learnt *preparation) (refit, first *dataflow.Node) {
	for _, anew := range given.transforms {
		refit := anew.Inputs[1]
		if !learns(anew) || p.reported[refit.Place] || learnt.has(refit) || !alike(refit.Inputs[1], anew.Inputs[0], maxAlikeDepth) {
			continue
		}
		for _, original := range learnt.transforms {
			fit := original.Inputs[1]
			if fit.Row == refit.Row && !given.has(fit) && !alike(fit.Inputs[1], refit.Inputs[1], maxAlikeDepth) &&
				p.reaches(anew, given.data) && p.reaches(original, learnt.data) {
				return refit, fit
			}
		}
	}
	return nil, nil
}

// oneSided returns a numeric transform of some data, if the other data has gone through none of its kind.
func (p *preparer) oneSided(prepared, other *preparation) *dataflow.Node {
	for _, own := range prepared.transforms {
		matches := func(t *dataflow.Node) bool {
			return t.Inputs[1].Row == own.Inputs[1].Row || isComposite(t) || isComposite(own) && isNumeric(t)
		}
		if !isNumeric(own) || slices.ContainsFunc(other.transforms, matches) {
			continue
		}
		whole := splitFrom(other.data)
		if (other.loaded && !other.unclear || whole != nil && whole == splitFrom(own.Inputs[0])) && p.reaches(own, prepared.data) {
			return own
		}
	}
	return nil
}

func isComposite(transform *dataflow.Node) bool {
	estimator := transform.Inputs[1]
	for estimator.Op == library.Fit {
		estimator = estimator.Inputs[0]
	}
	return estimator.Traits.Has(library.Composite)
}

// splitFrom returns the data of which n is a part, with no value changed since the split, or nil.
func splitFrom(n *dataflow.Node) *dataflow.Node {
	for range maxRowSearch {
		switch {
		case n.Op == library.Part:
			return n.Inputs[0]
		case n.Op == library.SelectColumns || n.Op == library.DropColumns:
		case n.Flow != dataflow.Intact || n.Op == library.Join || n.Op == library.Concat || n.Details().Changes != nil:
			return nil
		}
		n = n.Inputs[0]
	}
	return nil
}

const maxAlikeDepth = 6

// alike reports whether two nodes are the same, or are written alike and made from the same.
func alike(a, b *dataflow.Node, depth int) bool {
	switch {
	case a == b:
		return true
	case depth == 0 || a.Op != b.Op || a.Name != b.Name || a.Part != b.Part || !slices.Equal(a.Columns, b.Columns) || len(a.Inputs) != len(b.Inputs):
		return false
	case a.Constant != nil && b.Constant != nil && (a.Constant.Text != b.Constant.Text || a.Constant.Number != b.Constant.Number):
		return false
	}
	return slices.EqualFunc(a.Inputs, b.Inputs, func(x, y *dataflow.Node) bool { return alike(x, y, depth-1) })
}
