package misuse

import (
	"fmt"
	"strings"

	"nbcheck/analyses"
	"nbcheck/analyses/library/exact"
)

var noneRule = &analyses.Rule{
	Name: "none-used", Family: "misuse", Severity: analyses.Error,
	Summary: "The `None` that a call returned is used as a value.",
	Doc: `A call that changes its data in place returns ` + "`None`" + `: pandas' methods with ` + "`inplace=True`" + `, a list's ` + "`sort`" + ` and
` + "`append`" + `, ` + "`shuffle`" + `. So does a function with no ` + "`return`" + `. It is reported where the ` + "`None`" + ` is first indexed, called,
iterated over or asked for an attribute, also under a condition if the call stands under the same.

Not reported: ` + "`fillna`" + `, ` + "`replace`" + ` and the like, which return the frame since pandas 3, and a ` + "`None`" + ` that is written out.` + exemptions,
	Bad: `import pandas as pd

trips = pd.read_csv("trips.csv")
trips = trips.dropna(inplace=True)
print(trips.head())`,
	Good: `import pandas as pd

trips = pd.read_csv("trips.csv")
trips = trips.dropna()
print(trips.head())`,
}

func usesNone(c crash) analyses.Finding {
	source := c.Culprits[0].Name
	f := analyses.Finding{Rule: noneRule, Message: fmt.Sprintf("%s is `None`, so it %s", c.name(0, "this value"), c.inability())}
	switch {
	case strings.HasSuffix(source, "()"):
		f.Related = c.origin(0, "`%s` returns `None`, since it has no `return` with a value", source)
		f.Help = fmt.Sprintf("make `%s` return its result", source)
	case exact.ReturnsNoneInPlace(source, true):
		f.Related = c.origin(0, "with `inplace=True`, `%s` returns `None`", source)
		f.Help = fmt.Sprintf("remove `inplace=True`, or call `%s` as a statement of its own", source)
	default:
		f.Related = c.origin(0, "`%s` works in place, and returns `None`", source)
		f.Help = fmt.Sprintf("call `%s` as a statement of its own, and go on with what it changed", source)
	}
	return f
}

// inability says what the failing operation cannot do with its first culprit.
func (c crash) inability() string {
	switch {
	case c.Name == "[]":
		return "has no items"
	case c.Name == "()":
		return "cannot be called"
	case c.Name == "for":
		return "cannot be iterated over"
	case c.Name == "unpack":
		return "cannot be unpacked"
	case c.Name == "len":
		return "has no length"
	case c.Problem == exact.GivenNone:
		return "cannot be given to `" + c.Name + "`"
	case c.Name[0] < 'A':
		return "cannot be an operand of `" + c.Name + "`"
	}
	return "has no `" + c.Name + "`"
}
