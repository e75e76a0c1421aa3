package sketch

import (
	"cmp"
	"strings"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// describe names an operation by the user's variable where it has one, and else by its call.
func (t *tracer) describe(kind Kind, n *dataflow.Node) *Item {
	item := &Item{Name: n.Name, Named: t.named[n.Place] && kind != Part, place: n.Place}
	switch {
	case kind == Load:
		item.Name, item.Detail = fileName(n), n.Variable
	case kind == Part:
		item.Name = n.Variable
	case kind == Made, kind == Selection:
		item.Name, item.Detail = n.Variable, t.code(n)
	case kind == Evaluation:
		item.Name, item.Detail = estimatorName(n.Inputs[1]), n.Name+on(n.Inputs[0])
		if n.Traits.Has(library.Searches) {
			item.Detail = "validation" + on(n.Inputs[0])
		}
	case kind == Folds:
		item.Name, item.Detail = estimatorName(n.Inputs[0]), n.Name+on(n.Inputs[1])
	case kind == Model, n.Op == library.Fit:
		item.Name, item.Detail = estimatorName(n), className(n)
	case kind == Prepare:
		item.Detail = t.code(n)
		item.Name = cmp.Or(n.Name, strings.Join(n.Columns, ", "), n.Variable)
	}
	if item.Detail == item.Name {
		item.Detail = ""
	}
	return item
}

// fileName leaves out the folders, which the table of inputs shows.
func fileName(load *dataflow.Node) string {
	name, quoted := strings.CutPrefix(analyses.FileName(load), "`")
	if !quoted {
		return load.Name
	}
	name = strings.TrimRight(strings.TrimSuffix(name, "`"), `/\`)
	return name[strings.LastIndexAny(name, `/\`)+1:]
}

func estimatorName(n *dataflow.Node) string {
	return strings.Trim(analyses.EstimatorName(n, "model"), "`")
}

func className(n *dataflow.Node) string {
	for n.Op != library.Construct && len(n.Inputs) > 0 {
		n = n.Inputs[0]
	}
	return n.Name
}

// on names the data of an evaluation, looking through conversions.
func on(data *dataflow.Node) string {
	for data.Variable == "" && len(data.Inputs) > 0 && data.Op != library.Load && kindOf(data) == "" {
		data = data.Inputs[0]
	}
	if data.Variable == "" {
		return ""
	}
	return " on " + data.Variable
}

// maxCode is more than a picture has room for.
const maxCode = 200

// code returns the start of an operation's source, on one line.
func (t *tracer) code(n *dataflow.Node) string {
	source := t.graph.Sources[n.Place.Cell][n.Place.Start:max(n.Place.Start, n.Place.End)]
	return strings.Join(strings.Fields(strings.ToValidUTF8(source[:min(len(source), maxCode)], "")), " ")
}

// nameRows gives rows that have no name yet that of the first variable to hold them.
func nameRows(n *dataflow.Node, rows []*Step) {
	if len(rows) == 1 && rows[0].Items[0].Name == "" {
		rows[0].Items[0].Name = n.Variable
	}
}

// nameMetric calls predictions by the first metric that scores them.
func nameMetric(metric *dataflow.Node, learnt []*Step) {
	for _, step := range filter(learnt, is(Evaluation)) {
		item := step.Items[0]
		if call, data, _ := strings.Cut(item.Detail, " "); strings.HasPrefix(call, "predict") && metric.Name != "" {
			item.Detail = strings.TrimSpace(metric.Name + " " + data)
		}
	}
}
