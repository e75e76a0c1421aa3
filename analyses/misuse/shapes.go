package misuse

import (
	"fmt"

	"nbcheck/analyses"
	"nbcheck/analyses/library/exact"
)

var shapeRule = &analyses.Rule{
	Name: "shape-mismatch", Family: "misuse", Severity: analyses.Error,
	Summary: "Shapes cannot agree.",
	Doc: `Shapes are followed from the sizes that the code states. Reported are:

- in NumPy and PyTorch: broadcasting, a product of matrices, a reshape or a concatenation that cannot work, and too many indices;
- in scikit-learn: features that have not two dimensions, such as one column ` + "`df[\"age\"]`" + `, or another width than at the fit,
  and labels with another number of rows.

In a message, ` + "`?`" + ` is a size that is not known.` + exemptions,
	Bad: `import numpy as np

prices = np.array([10, 8, 12])
sales = np.ones((5, 3))
print(prices @ sales)`,
	Good: `import numpy as np

prices = np.array([10, 8, 12])
sales = np.ones((5, 3))
print(sales @ prices)`,
}

var truthRule = &analyses.Rule{
	Name: "ambiguous-truth", Family: "misuse", Severity: analyses.Error,
	Summary: "A frame, a series or an array stands where one truth value is needed.",
	Doc: "`if`, `and`, `or`, `not`" + ` and a chain such as ` + "`0 < x < 5`" + ` need one truth value. A frame or a series never has one, and
neither has an array or a tensor with several elements.` + exemptions,
	Bad: `import pandas as pd

trips = pd.read_csv("trips.csv")
print(trips[(trips["fare"] > 5) and (trips["miles"] < 2)])`,
	Good: `import pandas as pd

trips = pd.read_csv("trips.csv")
print(trips[(trips["fare"] > 5) & (trips["miles"] < 2)])`,
}

// shaped names a culprit with its shape.
func (c crash) shaped(culprit int, otherwise string) string {
	return fmt.Sprintf("%s of shape %v", c.name(culprit, otherwise), c.Culprits[culprit].Shape)
}

func (c crash) shapeOrigin(culprit int) []analyses.Note {
	return c.origin(culprit, "this has the shape %v", c.Culprits[culprit].Shape)
}

// twoShapes words the problems of two arrays that do not fit each other.
func twoShapes(c crash) analyses.Finding {
	f := analyses.Finding{Rule: shapeRule, Related: append(c.shapeOrigin(0), c.shapeOrigin(1)...)}
	both := c.shaped(0, "an array") + " and " + c.shaped(1, "an array")
	switch c.Problem {
	case exact.NoBroadcast:
		f.Message = both + " cannot be broadcast together"
		f.Help = "from the last dimension back, each pair of sizes must be equal or hold a 1: transpose one, or add a dimension"
	case exact.NoProduct:
		f.Message = fmt.Sprintf("%s cannot be multiplied: the inner sizes are %d and %d", both, c.Want, c.Got)
		f.Help = "transpose one of them, or exchange them"
	case exact.NoJoin:
		f.Message = fmt.Sprintf("`%s` cannot join %s", c.Name, both)
		f.Help = "join along another axis, or reshape one so that all other dimensions agree"
	default:
		f.Message = fmt.Sprintf("`%s` needs as many rows in both, but %s has %d and %s has %d", c.Name,
			c.name(0, "the first argument"), c.Want, c.name(1, "the second"), c.Got)
		f.Help = "give each sample one row in both"
	}
	return f
}

func noReshape(c crash) analyses.Finding {
	return analyses.Finding{
		Rule:    shapeRule,
		Message: fmt.Sprintf("%s has %s, which cannot fill the shape %v", c.shaped(0, "an array"), count(c.Got, "element"), c.Culprits[1].Shape),
		Related: c.shapeOrigin(0),
		Help:    fmt.Sprintf("choose sizes whose product is %d", c.Got),
	}
}

func tooManyIndices(c crash) analyses.Finding {
	return analyses.Finding{
		Rule:    shapeRule,
		Message: fmt.Sprintf("%s has %s, but is indexed in %d", c.shaped(0, "an array"), count(c.Want, "dimension"), c.Got),
		Related: c.shapeOrigin(0),
		Help:    "remove an index, or reshape it first",
	}
}

func noMatrix(c crash) analyses.Finding {
	rank := len(c.Culprits[0].Shape.Dims)
	f := analyses.Finding{
		Rule: shapeRule,
		Message: fmt.Sprintf("%s needs features with 2 dimensions, but %s has %d",
			c.name(1, "`"+c.Culprits[1].Name+"`"), c.name(0, "the argument"), rank),
		Related: c.shapeOrigin(0),
		Help:    "use the shape `(-1, 1)` for one feature, or `(1, -1)` for one sample",
	}
	if c.Culprits[0].Class == exact.Series {
		f.Related, f.Help = c.origin(0, "this is a series"), "select the column with two brackets, or call `to_frame()`"
	} else if rank > 2 {
		f.Help = "flatten each sample, as with `X.reshape(len(X), -1)`"
	}
	return f
}

func otherWidth(c crash) analyses.Finding {
	return analyses.Finding{
		Rule:    shapeRule,
		Message: fmt.Sprintf("%s was fitted on %s, but %s has %d", c.name(1, "the estimator"), count(c.Want, "feature"), c.name(0, "the argument"), c.Got),
		Related: append(c.origin(2, "it is fitted here"), c.shapeOrigin(0)...),
		Help:    "give it the same features as at the fit",
	}
}

func ambiguousTruth(c crash) analyses.Finding {
	return analyses.Finding{
		Rule:    truthRule,
		Message: fmt.Sprintf("%s is %s, which is neither true nor false", c.name(0, "this value"), c.class(0)),
		Related: c.classOrigin(0),
		Help:    "combine masks with `&`, `|` and `~`, or reduce one with `any()` or `all()`",
	}
}
