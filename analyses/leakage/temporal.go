package leakage

import (
	"fmt"

	"nbcheck/analyses"
)

var temporalRule = &analyses.Rule{
	Name: "leak-temporal", Family: "leak", Severity: analyses.Warning,
	Summary: "A shuffled split follows lags or rolling windows.",
	Doc: `A lag or a moving window puts each row's values into its neighbours. After a shuffle those neighbours are on
both sides of the split, so the model has seen the test rows' past and future. A shuffled KFold counts too.

Not reported: lags and windows that are no features, and those made after the split.`,
	Bad: exampleImports + `
df = pd.read_csv("sales.csv")
df["yesterday"] = df["units"].shift(1)
train, test = train_test_split(df.dropna())
Ridge().fit(train[["yesterday"]], train["units"]).score(test[["yesterday"]], test["units"])`,
	Good: exampleImports + `
df = pd.read_csv("sales.csv")
df["yesterday"] = df["units"].shift(1)
train, test = train_test_split(df.dropna(), shuffle=False)
Ridge().fit(train[["yesterday"]], train["units"]).score(test[["yesterday"]], test["units"])`,
}

func (a *analysis) reportTemporal(p *pair) {
	split := p.relation.at
	if split == nil || !p.relation.heldOut() {
		return
	}
	for _, i := range p.leaks {
		if i.reach != window || shuffledBy(split, i.over) == nil || !a.isNew(temporalRule, split.node.Place) {
			continue
		}
		what := "a moving window"
		if i.node.Name == "shift" || i.node.Name == "diff" || i.node.Name == "pct_change" {
			what = "`" + i.node.Name + "`"
		}
		a.report(split.node, analyses.Finding{
			Rule:    temporalRule,
			Message: fmt.Sprintf("the rows are split at random after %s has put each into its neighbours", what),
			Label:   "neighbours in time land on both sides",
			Related: append([]analyses.Note{analyses.NoteAt(i.node, "a feature takes values from other rows here")}, a.evaluation(p)...),
			Help:    "split by time: pass `shuffle=False`, or use `TimeSeriesSplit`",
		})
	}
}
