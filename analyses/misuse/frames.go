package misuse

import (
	"fmt"
	"strings"

	"nbcheck/analyses"
)

var frameRule = &analyses.Rule{
	Name: "not-a-frame", Family: "misuse", Severity: analyses.Error,
	Summary: "An array is used as if it were a frame.",
	Doc: `A scaler, an imputer, ` + "`predict`" + `, ` + "`.values`" + ` and ` + "`to_numpy`" + ` return arrays, which have no ` + "`head`" + `, no ` + "`iloc`" + ` and no
named columns. Each array is reported once.

What a transformer returns is not reported in a notebook that calls ` + "`set_output`" + ` or ` + "`set_config`" + `.` + exemptions,
	Bad: `import pandas as pd
from sklearn.preprocessing import StandardScaler

trips = pd.read_csv("trips.csv")
trips = StandardScaler().fit_transform(trips)
print(trips.head())`,
	Good: `import pandas as pd
from sklearn.preprocessing import StandardScaler

trips = pd.read_csv("trips.csv")
trips = StandardScaler().set_output(transform="pandas").fit_transform(trips)
print(trips.head())`,
}

func notAFrame(c crash) analyses.Finding {
	lack := "`" + c.Name + "`"
	if c.Name == "[]" {
		lack = "named columns"
	}
	f := analyses.Finding{
		Rule:    frameRule,
		Message: fmt.Sprintf("%s is %s and not a frame, so it has no %s", c.name(0, "this value"), c.class(0), lack),
		Related: c.origin(0, "this returns %s", c.class(0)),
		Help:    "wrap it in `pd.DataFrame` or `pd.Series`, or use the frame that it was made from",
	}
	if strings.HasSuffix(c.Culprits[0].Name, "transform") {
		f.Help = "call `set_output(transform=\"pandas\")` on the transformer, or wrap its result in `pd.DataFrame`"
	}
	return f
}
