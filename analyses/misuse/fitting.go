package misuse

import (
	"fmt"
	"strings"

	"nbcheck/analyses"
)

var notFittedRule = &analyses.Rule{
	Name: "not-fitted", Family: "misuse", Severity: analyses.Error,
	Summary: "An estimator is used before it is fitted.",
	Doc: `A scikit-learn estimator can predict, transform and score only after ` + "`fit`" + `, and only then has attributes such as
` + "`coef_`" + ` and ` + "`best_params_`" + `. Often the fit went to a copy: ` + "`cross_val_score`" + ` and ` + "`GridSearchCV`" + ` leave the estimator
that they are given as it was. Each estimator is reported once.` + exemptions,
	Bad: `from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

X, y = load_iris(return_X_y=True)
model = LogisticRegression(max_iter=500)
print(cross_val_score(model, X, y))
print(model.coef_)`,
	Good: `from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

X, y = load_iris(return_X_y=True)
model = LogisticRegression(max_iter=500)
print(cross_val_score(model, X, y))
print(model.fit(X, y).coef_)`,
}

func notFitted(c crash) analyses.Finding {
	class := c.Culprits[0].Name
	name := c.name(0, "this `"+class+"`")
	f := analyses.Finding{
		Rule:    notFittedRule,
		Message: fmt.Sprintf("`%s` is called on %s before it is fitted", c.Name, name),
		Related: c.origin(0, "a new `%s` is made here, and nothing fits it", class),
		Help:    "call `fit` on it first",
	}
	if strings.HasSuffix(c.Name, "_") {
		f.Message = fmt.Sprintf("%s has no `%s` before it is fitted", name, c.Name)
	} else if c.Name == "transform" {
		f.Help = "call `fit` or `fit_transform` on the training data first"
	}
	return f
}
