package misuse

import (
	"fmt"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
)

var splitRule = &analyses.Rule{
	Name: "split-mismatch", Family: "misuse", Severity: analyses.Error,
	Summary: "The training side of a split is paired with its test side.",
	Doc: "`train_test_split(X, y)`" + ` returns both parts of ` + "`X`" + `, and then both parts of ` + "`y`" + `. If they are unpacked in another
order, or one name is mistyped, a fit or a score gets features and labels with different numbers of rows, and raises a
` + "`ValueError`" + `. Each split is reported once.

Not reported: a split whose sides may be of equal size. A table is taken to have ten rows or more.` + exemptions,
	Bad: `from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC

X, y = load_iris(return_X_y=True)
X_train, y_train, X_test, y_test = train_test_split(X, y)
print(SVC().fit(X_train, y_train).score(X_test, y_test))`,
	Good: `from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC

X, y = load_iris(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(X, y)
print(SVC().fit(X_train, y_train).score(X_test, y_test))`,
}

func otherSide(c crash) analyses.Finding {
	sides := map[bool]string{false: "training", true: "test"}
	return analyses.Finding{
		Rule: splitRule,
		Message: fmt.Sprintf("`%s` needs the same rows in both, but %s has the %s rows and %s the %s rows", c.Name,
			c.name(0, "the first argument"), sides[c.Culprits[0].Part.Test], c.name(1, "the second"), sides[c.Culprits[1].Part.Test]),
		Related: []analyses.Note{{At: dataflow.PlaceOf(*c.Culprits[0].Part.Split), Message: "this returns the training part and then the test part of each array in turn"}},
		Help:    "unpack it as `X_train, X_test, y_train, y_test`, and pass parts of the same side",
	}
}
