package leakage

import (
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/library"
)

const exampleImports = `import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
`

var preprocessingRule = &analyses.Rule{
	Name: "leak-preprocessing", Family: "leak", Severity: analyses.Warning,
	Summary: "Training data depends on statistics of rows that are later tested on.",
	Doc: `A scaler, imputer, feature selection, PCA, TF-IDF or a hand-written mean is computed over rows that are
later scored or predicted, and its result reaches the training features. The model then knows something of its
test rows, so their score says less about new data. The same holds ahead of cross-validation.

Not reported: a transform that works row by row, a statistic that reaches no feature (such as one that only
filters rows), and the folds inside a search whose model is also tested on untouched rows.`,
	Bad: exampleImports + `from sklearn.preprocessing import StandardScaler

df = pd.read_csv("houses.csv")
X = StandardScaler().fit_transform(df[["area", "rooms"]])
X_train, X_test, y_train, y_test = train_test_split(X, df["price"])
Ridge().fit(X_train, y_train).score(X_test, y_test)`,
	Good: exampleImports + `from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

df = pd.read_csv("houses.csv")
X_train, X_test, y_train, y_test = train_test_split(df[["area", "rooms"]], df["price"])
make_pipeline(StandardScaler(), Ridge()).fit(X_train, y_train).score(X_test, y_test)`,
}

var vocabularyRule = &analyses.Rule{
	Name: "leak-vocabulary", Family: "leak", Severity: analyses.Hint,
	Summary: "The set of categories or words is taken from rows that are later tested on.",
	Doc: `An encoder sees the test rows, but learns only which values occur. That hardly moves a score. It does hide
that new data can bring a category that the model has no column for.

A vectorizer that keeps words by their frequency learns more than that, and is a leak-preprocessing.`,
	Bad: exampleImports + `
df = pd.read_csv("houses.csv")
X = pd.get_dummies(df[["district"]])
X_train, X_test, y_train, y_test = train_test_split(X, df["price"])
Ridge().fit(X_train, y_train).score(X_test, y_test)`,
	Good: exampleImports + `from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

df = pd.read_csv("houses.csv")
X_train, X_test, y_train, y_test = train_test_split(df[["district"]], df["price"])
make_pipeline(OneHotEncoder(handle_unknown="ignore"), Ridge()).fit(X_train, y_train).score(X_test, y_test)`,
}

func (a *analysis) reportPreprocessing(p *pair) {
	if !p.relation.heldOut() || p.relation.kinship == meant && p.testRows.few() {
		return
	}
	for _, i := range p.leaks {
		if i.reach == window || a.onlyTunes(p, i) {
			continue
		}
		rule, learns := preprocessingRule, "statistics"
		if row := i.node.Row; i.reach == vocabulary {
			rule, learns = vocabularyRule, "categories"
		} else if row != nil && row.Learns != "" {
			learns = row.Learns
		} else if i.node.Op == library.Aggregate {
			learns = i.node.Name
		}
		p.preprocessingSaid = p.preprocessingSaid || rule == preprocessingRule
		if !a.isNew(rule, i.node.Place) {
			continue
		}
		test, train, over := a.testName(p), a.nameOf(p.trainData, "the training rows"), "the test rows"
		if a.covers(i.over, p.trainRows) {
			over = "training and test rows"
		}
		f := analyses.Finding{Rule: rule, Label: learns + " over " + over, Related: a.path(p)}
		if i.node.Op == library.Fit || i.node.Op == library.Train {
			name := analyses.EstimatorName(i.node, "this estimator")
			f.Message = fmt.Sprintf("%s learns from rows that later become %s", name, test)
			f.Help = fmt.Sprintf("split first, fit %s on %s, and only transform %s; or use a Pipeline", name, train, test)
		} else {
			f.Message = fmt.Sprintf("`%s` is computed over rows that later become %s, and reaches the training data", i.node.Name, test)
			f.Help = fmt.Sprintf("split first, compute it on %s, and apply that result to both parts", train)
		}
		if p.test.Op == library.CrossValidate {
			f.Help = "make this a step of a Pipeline and cross-validate that, so that each fold fits it anew"
		}
		a.report(i.node, f)
	}
}

// onlyTunes reports whether an influence reaches only the folds that tune a model, which is then tested without it.
func (a *analysis) onlyTunes(p *pair, i influence) bool {
	if !p.tunes() || p.test.Op != library.CrossValidate {
		return false
	}
	// Rows that were set aside before are the real test, whichever model is scored on them.
	for r := p.trainRows.parent; r != nil; r = r.parent {
		if (r.step == part || r.step == sliced) && a.covers(r, i.over) {
			return true
		}
	}
	return slices.ContainsFunc(a.pairs, func(other *pair) bool {
		return other.test.Op == library.Evaluate && other.trainRows == p.trainRows.parent && other.relation.heldOut() &&
			a.relate(i.over, other.testRows).kinship != shared
	})
}
