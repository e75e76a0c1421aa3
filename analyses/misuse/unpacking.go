package misuse

import (
	"fmt"
	"strings"

	"nbcheck/analyses"
)

var unpackingRule = &analyses.Rule{
	Name: "wrong-unpacking", Family: "misuse", Severity: analyses.Error,
	Summary: "An assignment has more or fewer targets than values.",
	Doc: `Python raises a ` + "`ValueError`" + `. The values can be those of ` + "`train_test_split`" + `, which gives two for each array, of the
notebook's own function, or of a shape.` + exemptions,
	Bad: `def bounds(values):
    return min(values), max(values)

low, middle, high = bounds([3, 1, 2])`,
	Good: `def bounds(values):
    return min(values), max(values)

low, high = bounds([3, 1, 2])`,
}

func miscounted(c crash) analyses.Finding {
	f := analyses.Finding{
		Rule:    unpackingRule,
		Message: fmt.Sprintf("%s gives %s, but there are %s", c.name(0, "the right side"), count(c.Got, "value"), count(c.Want, "target")),
		Related: c.origin(0, "the values are put together here"),
		Help:    "name one target for each value; `_` can take one that is not needed",
	}
	if strings.Contains(c.graph.Text(c.Culprits[0].Made), "train_test_split(") {
		f.Help = "it gives two parts of each array in turn, as in `X_train, X_test, y_train, y_test`"
	}
	return f
}
