package leakage

import (
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/library"
)

var multiTestRule = &analyses.Rule{
	Name: "leak-multi-test", Family: "leak", Severity: analyses.Hint,
	Summary: "The test rows also chose the model, and no untouched test set is left.",
	Doc: `Several models are scored on the same rows, or a model watches them while it trains and is then scored on
them. The best of several scores is partly luck, so it overstates the winner.

Not reported: when other rows, kept apart from these, are scored just once.`,
	Bad: exampleImports + `
df = pd.read_csv("houses.csv")
X_train, X_test, y_train, y_test = train_test_split(df[["area", "rooms"]], df["price"])
for alpha in [0.1, 1, 10]:
    print(Ridge(alpha).fit(X_train, y_train).score(X_test, y_test))`,
	Good: exampleImports + `from sklearn.model_selection import GridSearchCV

df = pd.read_csv("houses.csv")
X_train, X_test, y_train, y_test = train_test_split(df[["area", "rooms"]], df["price"])
GridSearchCV(Ridge(), {"alpha": [0.1, 1, 10]}).fit(X_train, y_train).score(X_test, y_test)`,
}

func (a *analysis) reportMultiTest() {
	var order []*rows
	uses := map[*rows][]*pair{}
	for _, p := range a.pairs {
		if !p.scored || p.carried || !p.relation.heldOut() || p.test.Op != library.Evaluate || p != p.rivals[0] {
			continue
		}
		earlier := uses[p.testRows]
		if earlier == nil {
			order = append(order, p.testRows)
		}
		if len(earlier) == 0 || earlier[len(earlier)-1].train != p.train || earlier[len(earlier)-1].tunes() != p.tunes() {
			uses[p.testRows] = append(earlier, p)
		}
	}
	for _, tested := range order {
		all := uses[tested]
		untouched := func(other *rows) bool {
			return len(uses[other]) == 1 && !uses[other][0].tunes() && a.relate(tested, other).heldOut()
		}
		first, last := all[0], all[len(all)-1]
		if len(all) < 2 || slices.ContainsFunc(order, untouched) || !a.isNew(multiTestRule, last.test.Place) {
			continue
		}
		f := analyses.Finding{
			Rule:    multiTestRule,
			Message: fmt.Sprintf("%s both chooses the model and reports its score", a.testName(last)),
			Help:    "choose on a validation part or by cross-validation, and score the test rows once, at the end",
		}
		if first.test.Place != last.test.Place {
			f.Related = []analyses.Note{analyses.NoteAt(first.test, "the same rows are first scored here")}
		}
		a.report(last.test, f)
	}
}
