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
	transforms []*dataflow.Node // by transformers that have learnt something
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
	prepared := &preparation{}
	for open := []*dataflow.Node{data}; len(open) > 0; p.steps++ {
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
			if fitted := inputs[1]; fitted.Op == library.Fit && !fitted.Traits.Has(library.Stateless|library.Unsure) {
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
		case library.Map: // scaled by hand, maybe
			prepared.unclear = prepared.unclear || n.Name == "/" || n.Name == "*" || n.Traits.Has(library.Unlisted)
		}
		open = append(open, inputs...)
	}
	p.known[data] = prepared
	return prepared
}

func (p *preparation) has(fitted *dataflow.Node) bool {
	return slices.ContainsFunc(p.transforms, func(t *dataflow.Node) bool { return t.Inputs[1] == fitted })
}

// reaches reports whether a column of data comes from a transform, and not only one that was left behind.
func (p *preparer) reaches(transform, data *dataflow.Node) bool {
	p.steps += len(p.graph.Nodes)
	return usage.Solve(p.graph, usage.Syntactic, func(n *dataflow.Node) bool { return n == data }).Reaches(transform)
}

// otherPreparation returns a finding, and the operation that is its cause.
func (p *preparer) otherPreparation(data, fitted *dataflow.Node) (*analyses.Finding, *dataflow.Node) {
	if p.steps > maxSteps || p.reported[data.Place] {
		return nil, nil
	}
	training, model := fitted.Inputs[1], modelName(fitted)
	given, learnt := p.of(data), p.of(training)
	for _, anew := range given.transforms {
		refit := anew.Inputs[1]
		if p.reported[refit.Place] || learnt.has(refit) || !alike(refit.Inputs[1], anew.Inputs[0], maxAlikeDepth) {
			continue
		}
		for _, first := range learnt.transforms {
			fit := first.Inputs[1]
			if fit.Row == refit.Row && !given.has(fit) && !alike(fit.Inputs[1], refit.Inputs[1], maxAlikeDepth) && p.steps <= maxSteps &&
				p.reaches(anew, data) && p.reaches(first, training) {
				name := analyses.EstimatorName(refit, "a transformer")
				return &analyses.Finding{
					Message: fmt.Sprintf("%s gets data that %s was fitted anew on", model, name),
					Related: []analyses.Note{
						analyses.NoteAt(refit, "%s is fitted anew here", name),
						analyses.NoteAt(fit, "the training data was prepared by this fit"),
					},
					Help: "keep the transformer that was fitted on the training data, and only call its `transform`",
				}, refit
			}
		}
	}
	if scaling := p.onlyScaling(learnt, training, given); scaling != nil {
		return &analyses.Finding{
			Message: fmt.Sprintf("%s was trained on scaled data, and gets data that is not scaled", model),
			Related: []analyses.Note{analyses.NoteAt(scaling, "the training data is scaled here")},
			Help:    fmt.Sprintf("pass the data through the `transform` of %s", analyses.EstimatorName(scaling.Inputs[1], "that scaler")),
		}, data
	}
	if scaling := p.onlyScaling(given, data, learnt); scaling != nil {
		return &analyses.Finding{
			Message: fmt.Sprintf("%s gets scaled data, and was trained on data that is not scaled", model),
			Related: []analyses.Note{analyses.NoteAt(scaling, "it is scaled here")},
			Help:    "scale both, or neither",
		}, data
	}
	return nil, nil
}

func isScaling(transform *dataflow.Node) bool {
	return transform.Inputs[1].Traits&(library.Numeric|library.Mixes) == library.Numeric
}

// onlyScaling returns a scaler's transform that data has gone through, if the other data has gone through none.
func (p *preparer) onlyScaling(prepared *preparation, data *dataflow.Node, other *preparation) *dataflow.Node {
	mayScale := func(t *dataflow.Node) bool {
		return isScaling(t) || t.Inputs[1].Inputs[0].Traits.Has(library.Composite)
	}
	i := slices.IndexFunc(prepared.transforms, isScaling)
	if i < 0 || !other.loaded || other.unclear || slices.ContainsFunc(other.transforms, mayScale) || !p.reaches(prepared.transforms[i], data) {
		return nil
	}
	return prepared.transforms[i]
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
