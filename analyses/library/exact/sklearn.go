package exact

import (
	"slices"
	"strings"

	"nbcheck/analyses/library"
)

// skill is what an estimator needs and gives.
type skill uint8

const (
	needsFit    skill = 1 << iota
	needsMatrix       // its features have two dimensions
	needsTarget       // it has one label for each row
	keepsWidth        // it predicts and transforms only rows as wide as those that it was fitted on
	givesArrays       // dense or sparse, and with a row for each that it is given
	givesDense
)

func sklearnFunction(name string) Model {
	switch name {
	case "train_test_split":
		return trainTestSplit
	case "cross_val_score", "cross_validate", "cross_val_predict":
		return crossValidate
	case "accuracy_score", "balanced_accuracy_score", "f1_score", "precision_score", "recall_score", "confusion_matrix",
		"classification_report", "roc_auc_score", "log_loss", "mean_squared_error", "mean_absolute_error", "r2_score":
		return metric
	case "Pipeline", "make_pipeline":
		return newPipeline
	}
	row := library.Package("sklearn").Listed(name)
	if row == nil || row.Op != library.Construct || row.Returns != library.Model && row.Returns != library.Transformer {
		return nil
	}
	return func(c *Call) Value { return Value{Class: Estimator, Name: name, Fresh: true, skills: skillsOf(c, row)} }
}

func skillsOf(c *Call, row *library.Row) (skills skill) {
	// These work without a fit, at least in some version, or where their parts are fitted or stateless.
	ready := among("GaussianProcessRegressor FeatureUnion make_union FixedThresholdClassifier", c.Name) ||
		row.Traits.Has(library.Stateless) && c.Name != "PolynomialFeatures" ||
		slices.ContainsFunc(c.Args, func(arg Argument) bool {
			return among("prefit vocabulary use_idf with_std categories n_values", arg.Name)
		})
	if !ready {
		skills |= needsFit
	}
	if inner, _ := c.arg(0, "estimator"); row.Traits.Has(library.Searches) && inner.Name != "Pipeline" {
		return skills | inner.skills&^needsFit
	}
	kernel, hasKernel := c.arg(-1, "kernel")
	isNumeric := row.Traits.Has(library.Numeric) && !among("IsotonicRegression GMM", c.Name) && (!hasKernel || kernel.Class == Text)
	if !isNumeric && !among("SimpleImputer KNNImputer OneHotEncoder OrdinalEncoder", c.Name) {
		return skills
	}
	if skills |= needsMatrix | givesArrays; !ready {
		skills |= keepsWidth
	}
	if row.Returns == library.Model && isSupervised(c.Name) {
		skills |= needsTarget
	}
	if among("StandardScaler MinMaxScaler PowerTransformer PCA", c.Name) && !c.has(-1, "with_mean") {
		skills |= givesDense
	}
	return skills
}

func isSupervised(class string) bool {
	class = strings.TrimSuffix(class, "CV")
	return slices.ContainsFunc([]string{"Classifier", "Regressor", "Regression", "NB", "SVC", "SVR", "Ridge", "DiscriminantAnalysis"},
		func(end string) bool { return strings.HasSuffix(class, end) }) || among("Lasso ElasticNet Perceptron", class)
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
	v := Value{Class: Estimator, Name: "Pipeline", Fresh: last.Fresh, skills: last.skills&needsFit | steps[0].skills&needsMatrix}
	if !slices.ContainsFunc(steps, func(step Value) bool { return step.skills&givesArrays == 0 }) { // so none drops a row
		v.skills |= last.skills & (needsTarget | givesArrays | givesDense)
	}
	return v
}

func (v *Value) estimatorMethod(name string) Model {
	switch name {
	case "predict", "predict_proba", "predict_log_proba", "decision_function", "score", "score_samples", "transform":
		return apply
	case "inverse_transform", "kneighbors":
		return useFitted
	case "fit", "fit_transform", "fit_predict":
		return fit
	case "get_params":
	case "set_params":
		v.Forget()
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

func (v *Value) can(skills skill) bool { return v.skills&skills != 0 }

func useFitted(c *Call) Value {
	if c.Self.Fresh && c.Self.can(needsFit) {
		return c.fail(NotFitted, c.Self)
	}
	return Value{}
}

// features returns the rows that a call gives an estimator, and fails the call if it cannot take them.
func features(c *Call) Value {
	x, given := c.arg(0, "X")
	y, hasTarget := c.arg(1, "y")
	x = measured(x)
	switch needsTarget := c.Self.can(needsTarget) && (c.Name == "fit" || c.Name == "score"); {
	case !c.Self.can(needsMatrix):
	case !given && len(c.Args) == 0:
		c.Fault = &Fault{Problem: MissingArgument, Name: "X", Culprits: []Value{{Read: c.Callee}}}
	case x.isVoid():
		c.fail(GivenNone, x)
	case needsTarget && !hasTarget && len(c.Args) == 1:
		c.Fault = &Fault{Problem: MissingArgument, Name: "y", Culprits: []Value{{Read: c.Callee}}}
	case needsTarget && !sameRows(c, x, y):
	case x.Shape.Ranked && len(x.Shape.Dims) != 2:
		c.fail(NoMatrix, x, c.Self)
	}
	return x
}

func fit(c *Call) Value {
	x := features(c)
	if c.Self.can(keepsWidth) && x.Shape.hasRank(2) && x.Shape.Dims[1] != Any {
		c.Learnt = &Value{Class: x.Class, Shape: x.Shape, Made: c.At}
	}
	return output(c, x)
}

func apply(c *Call) Value {
	useFitted(c)
	if c.Fault != nil {
		return Value{}
	}
	x := features(c)
	// Between two frames it is a matter of names, and feature-mismatch tells which.
	if seen := c.Self.Items; len(seen) == 1 && x.Shape.hasRank(2) && differ(seen[0].Shape.Dims[1], x.Shape.Dims[1]) && (x.Class != Frame || seen[0].Class != Frame) {
		return c.failCount(OtherWidth, seen[0].Shape.Dims[1], x.Shape.Dims[1], x, c.Self, seen[0])
	}
	return output(c, x)
}

func output(c *Call, x Value) Value {
	transforms := strings.HasSuffix(c.Name, "transform")
	v := Value{Class: Values, Name: c.Name, Part: x.Part}
	switch {
	case !c.Self.can(givesArrays) || !transforms && c.Name != "predict":
		return Value{}
	case transforms && c.Frames:
		return Value{Part: x.Part}
	case !transforms:
		return v
	case c.Self.can(givesDense):
		v.Class = Array
	}
	if v.Shape = ranked(x.Shape.rows(), Any); strings.HasSuffix(c.Self.Name, "Scaler") && x.Shape.hasRank(2) {
		v.Shape = x.Shape
	}
	return v
}
