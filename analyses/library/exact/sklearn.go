package exact

import (
	"strings"

	"nbcheck/analyses/library"
)

// skill is what an estimator needs and gives.
type skill uint8

const (
	needsFit skill = 1 << iota
)

func sklearnFunction(name string) Model {
	row := library.Package("sklearn").Listed(name)
	switch {
	case row == nil || row.Op != library.Construct:
	case name == "Pipeline" || name == "make_pipeline":
		return newPipeline
	case row.Returns == library.Model || row.Returns == library.Transformer:
		return func(c *Call) Value { return newEstimator(c, row) }
	}
	return nil
}

func newEstimator(c *Call, row *library.Row) Value {
	v := Value{Class: Estimator, Name: c.Name, Fresh: true}
	// These work without a fit, at least where their parts are fitted or stateless.
	ready := among("GaussianProcessRegressor FeatureUnion make_union FixedThresholdClassifier", c.Name) ||
		row.Traits.Has(library.Stateless) && c.Name != "PolynomialFeatures" || c.has(-1, "prefit") || c.has(-1, "vocabulary") ||
		c.has(-1, "use_idf") || c.has(-1, "with_std") || c.has(-1, "categories") || c.has(-1, "n_values")
	if !ready {
		v.skills |= needsFit
	}
	return v
}

func newPipeline(c *Call) Value {
	var steps []Value
	if c.Name == "make_pipeline" {
		for _, arg := range c.Args {
			if arg.Name == "" {
				steps = append(steps, arg.Value)
			}
		}
	} else if list, _ := c.arg(0, "steps"); list.Class == List {
		for _, pair := range list.Items {
			if len(pair.Items) != 2 {
				return Value{}
			}
			steps = append(steps, pair.Items[1])
		}
	}
	if len(steps) == 0 {
		return Value{}
	}
	last := steps[len(steps)-1]
	return Value{Class: Estimator, Name: "Pipeline", Fresh: last.Fresh, skills: last.skills & needsFit}
}

func (v *Value) estimatorMethod(name string) Model {
	switch name {
	case "predict", "predict_proba", "predict_log_proba", "decision_function", "score", "score_samples", "transform",
		"inverse_transform", "kneighbors":
		return useFitted
	case "fit", "fit_transform", "fit_predict", "get_params":
	default:
		v.Lend()
	}
	return nil
}

func (v *Value) estimatorAttribute(name string) Model {
	if strings.HasSuffix(name, "_") && name[0] != '_' && !strings.HasSuffix(name, "estimator_") || name == "best_estimator_" {
		return useFitted
	}
	v.Lend() // it may be a part, or a method
	return nil
}

func useFitted(c *Call) Value {
	if c.Self.Fresh && c.Self.skills&needsFit != 0 {
		return c.fail(NotFitted, c.Self)
	}
	return Value{}
}
