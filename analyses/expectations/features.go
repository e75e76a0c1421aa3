package expectations

import (
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
)

var featureRule = &analyses.Rule{
	Name: "feature-mismatch", Family: "expect", Severity: analyses.Warning, ReadsData: true,
	Summary: "A prediction gets other columns, or other preprocessing, than the training did.",
	Doc: `A model is right only on data that is prepared as its training data was. Reported are other columns, the same
columns in another order, a scaler, a PCA, a logarithm or a division that only one of the two has gone through, and a
transformer that is fitted anew on the data to be predicted. With arrays most of these raise nothing: the predictions
are just wrong.

Not reported: a model that picks its columns by name, as a pipeline with a ColumnTransformer does.`,
	Bad: `import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

past, new, scaler = pd.read_csv("past.csv"), pd.read_csv("new.csv"), StandardScaler()
model = Ridge().fit(scaler.fit_transform(past[["area", "rooms"]]), past["price"])
print(model.predict(scaler.fit_transform(new[["area", "rooms"]])))`,
	Good: `import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

past, new, scaler = pd.read_csv("past.csv"), pd.read_csv("new.csv"), StandardScaler()
model = Ridge().fit(scaler.fit_transform(past[["area", "rooms"]]), past["price"])
print(model.predict(scaler.transform(new[["area", "rooms"]])))`,
}

func reportFeatures(pass *analyses.Pass) {
	p := preparer{graph: pass.Graph, reported: map[dataflow.Place]bool{}}
	nodes, transforms, rescales := pass.Graph.Nodes[:pass.Graph.Run], false, false
	compared := map[[2]*dataflow.Node]bool{}
	for _, n := range nodes {
		transforms, rescales = transforms || n.Op == library.Transform, rescales || isUniform(n) && n.HasRows()
		if n.Op != library.Evaluate && n.Op != library.Transform || n.Tried || p.reported[n.Place] {
			continue
		}
		data, fitted := n.Inputs[0], n.Inputs[1]
		if fitted.Op != library.Train && fitted.Op != library.Fit || fitted.Traits.Has(library.Composite) || fitted.Inputs[1] == data {
			continue
		}
		f, cause := otherColumns(data, fitted), data
		if f == nil && n.Op == library.Evaluate && transforms {
			f, cause = p.otherPreparation(data, fitted)
		}
		if pair := [2]*dataflow.Node{data, fitted.Inputs[1]}; f == nil && n.Op == library.Evaluate && rescales && !compared[pair] {
			f, cause, compared[pair] = p.otherScale(data, fitted), data, true
		}
		if f == nil || p.reported[cause.Place] {
			continue
		}
		at := p.prediction(n, nodes)
		if at != n {
			f.Label, f.Related = "", append(f.Related, analyses.NoteAt(n, "%s gets the data here", modelName(fitted)))
		}
		p.reported[n.Place], p.reported[at.Place], p.reported[cause.Place] = true, true, true
		f.Rule, f.At = featureRule, at.Place
		f.Related = slices.Concat(analyses.Callers(at), f.Related, []analyses.Note{analyses.NoteAt(fitted, "%s is fitted here", modelName(fitted))})
		pass.Findings = append(pass.Findings, *f)
	}
}

// prediction returns the first prediction that is made from a transform, or else n itself.
func (p *preparer) prediction(n *dataflow.Node, nodes []*dataflow.Node) *dataflow.Node {
	for _, later := range nodes[n.ID:] {
		if p.steps++; n.Op != library.Transform || p.steps > maxSteps {
			break
		}
		if later.Op == library.Evaluate && !p.reported[later.Place] && slices.Contains(p.of(later.Inputs[0]).transforms, n) {
			return later
		}
	}
	return n
}

func modelName(fitted *dataflow.Node) string { return analyses.EstimatorName(fitted, "the model") }

func otherColumns(data, fitted *dataflow.Node) *analyses.Finding {
	training := fitted.Inputs[1]
	if !fitted.Traits.Has(library.Numeric|library.InOrder) || !isTable(data) || !isTable(training) {
		return nil
	}
	given, wanted := data.Schema, training.Schema
	if given == wanted {
		return nil
	}
	lacking, extra := wanted.Surplus(given), given.Surplus(wanted)
	reordered := lacking == nil && extra == nil && given.Exact() != nil && wanted.Exact() != nil && !slices.Equal(given.Exact(), wanted.Exact())
	if lacking == nil && extra == nil && !reordered {
		return nil
	}
	model, help := modelName(fitted), "give it the columns that it was fitted on"
	if names := wanted.Exact(); names != nil {
		help = fmt.Sprintf("give it %s, in this order", analyses.List(names))
	}
	// An array has no names, so one column may stand for another.
	named := data.Type != library.Array && training.Type != library.Array
	switch counted := given.Complete() && wanted.Complete() && len(given.Columns) != len(wanted.Columns); {
	case lacking != nil && (named || counted || extra == nil && given.Rest == wanted.Rest):
		return &analyses.Finding{Message: fmt.Sprintf("%s was fitted with %s, which it does not get here", model, analyses.List(lacking)), Help: help}
	case extra != nil && (named || counted || lacking == nil && given.Rest == wanted.Rest):
		return &analyses.Finding{Message: fmt.Sprintf("%s gets %s here, which it was not fitted with", model, analyses.List(extra)), Help: help}
	case reordered:
		return &analyses.Finding{
			Message: fmt.Sprintf("%s gets its columns in another order than it was fitted with", model),
			Label:   analyses.List(schema.Names(given.Columns)), Help: help,
		}
	}
	return nil
}
