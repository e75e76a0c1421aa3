package sketch

import (
	"cmp"
	"maps"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// tracer walks back from each training and evaluation, and makes a step of each operation that matters.
type tracer struct {
	graph   *dataflow.Graph
	named   map[dataflow.Place]bool // by the leaks
	unshown map[dataflow.Place]bool // those of them at which no operation is a step in its own right
	origins []*origin               // by node
	steps   map[identity]*Step
}

// identity makes one step of an operation that a loop or a function repeats on the same data.
type identity struct {
	kind         Kind
	place        dataflow.Place
	part         uint8
	name, inputs string
}

func trace(graph *dataflow.Graph, leaks []analyses.Finding) []*Step {
	t := &tracer{graph: graph, named: map[dataflow.Place]bool{}, origins: make([]*origin, len(graph.Nodes)), steps: map[identity]*Step{}}
	for _, leak := range leaks {
		t.named[leak.At] = true
		for _, note := range leak.Related {
			t.named[note.At] = true
		}
	}
	t.unshown = maps.Clone(t.named)
	for _, n := range graph.Nodes {
		if kindOf(n) != "" {
			delete(t.unshown, n.Place)
		}
	}
	var ends []*Step
	for _, n := range graph.Nodes {
		if kind := kindOf(n); (kind == Model || kind == Evaluation || kind == Folds) && !n.Traits.Has(library.Composite) {
			ends = append(ends, t.origin(n).learnt...)
		}
	}
	for _, n := range graph.Nodes {
		if n.Op == library.Metric && ends != nil {
			nameMetric(n, t.origin(n).learnt)
		}
	}
	return sorted(slices.Collect(maps.Keys(upstream(ends, (*Step).Inputs))))
}

func (t *tracer) origin(n *dataflow.Node) *origin {
	if known := t.origins[n.ID]; known != nil {
		return known
	}
	from, later := nothing, []*dataflow.Node(nil)
	for _, input := range followed(n) {
		if input.ID >= n.ID {
			later = append(later, input)
		} else {
			from = from.with(t.origin(input))
		}
	}
	for test := n.Guard; test != nil && n.Op == library.Choice; test = test.Below {
		if test.Top.ID < n.ID {
			from = from.with(t.origin(test.Top).blamed())
		}
	}
	if known := t.origins[n.ID]; known != nil { // the way led around a loop, and back to n
		return known
	}
	t.origins[n.ID] = t.apply(n, from)
	for _, input := range later { // a loop's body sees its head as it is on entry
		brought := t.origin(input)
		t.origins[n.ID] = t.origins[n.ID].with(brought)
	}
	nameRows(n, t.origins[n.ID].rows)
	return t.origins[n.ID]
}

// apply returns the origin of n's value, given that of its inputs.
func (t *tracer) apply(n *dataflow.Node, from *origin) *origin {
	kind := kindOf(n)
	if kind == "" && t.unshown[n.Place] && n.HasRows() {
		kind = Prepare
	}
	if len(from.rows) == 0 && kind != Load {
		switch {
		case len(from.learnt) > 0 && (n.HasRows() && kind != Evaluation || kind == Prepare && t.named[n.Place]): // statistics are the rows of a new table
			from = &origin{rows: from.learnt}
		case n.HasRows() && (n.Op == library.Generate || n.Op == library.Opaque):
			kind = Made
		case kind != Model && kind != Evaluation && kind != Folds:
			return from
		}
	}
	switch kind {
	case "":
		if n.Summary {
			return &origin{learnt: from.learnt}
		}
		return from
	case Part:
		from = &origin{rows: []*Step{t.step(Split, n.Inputs[1], from)}}
	case Selection:
		if n.Op == library.Take && len(n.Inputs) > 1 && slices.ContainsFunc(t.origin(n.Inputs[1]).rows, is(Part)) {
			return from.latest() // the positions of a fold stand for its rows
		}
	case Model:
		layers := t.origin(n.Inputs[0]).blamed()
		trainings := []*Step{t.step(kind, n, t.origin(n.Inputs[1]).with(layers))}
		if n.Traits.Has(library.Incremental) {
			trainings = append(trainings, filter(t.origin(n.Inputs[0]).learnt, is(Model))...)
		}
		return &origin{learnt: sorted(trainings)}
	case Evaluation, Folds:
		return &origin{rows: from.rows, learnt: []*Step{t.step(kind, n, from)}}
	}
	step := []*Step{t.step(kind, n, from)}
	if n.Summary && kind == Prepare {
		return &origin{learnt: step}
	}
	return &origin{rows: step}
}

func (t *tracer) step(kind Kind, n *dataflow.Node, from *origin) *Step {
	item := t.describe(kind, n)
	key := identity{kind, n.Place, n.Part, item.Name + " " + item.Detail, signature(from.rows, from.learnt)}
	if kind == Part {
		key.name = "" // the features and the target have the same rows
	}
	step := cmp.Or(t.steps[key], &Step{Kind: kind, Items: []*Item{item}, Rows: from.rows, Learnt: from.learnt, id: len(t.steps)})
	for call := n.Calls; call != nil; call = call.Below {
		step.calls = append(step.calls, call.Top)
	}
	t.steps[key] = step
	return step
}
