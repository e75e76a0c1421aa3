package leakage

import (
	"fmt"
	"strings"
	"testing"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/frontend"
)

const prelude = `import numpy as np, pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import *
from sklearn.preprocessing import *
df = pd.read_csv("d.csv")
test = lambda a, b: Ridge().fit(a[["p"]], a.y).score(b[["p"]], b.y)
`

// analyze returns nil if source does not parse.
func analyze(source string) *analyses.Pass {
	body, err := frontend.Parse(source)
	if err != nil {
		return nil
	}
	pass := &analyses.Pass{Strict: true, Graph: dataflow.Interpret(dataflow.Program{Cells: []dataflow.Cell{{Number: 1, Source: source, Body: body}}})}
	Analysis.Run(pass)
	return pass
}

// The findings are tested by the cases in testdata. These are the verdicts: preprocessing, then overlap.
func TestVerdicts(t *testing.T) {
	const split = "\ntest(*train_test_split(df))"
	for source, want := range map[string]string{
		split:                            "clean clean",
		"test(df, df)":                   "clean leak",
		"test(df, pd.read_csv('e.csv'))": "clean clean",
		"test(df, pd.read_csv(input()))": "clean unknown",
		"test(df, pd.read_csv('d.csv', skiprows=9))": "clean unknown",
		"import random\nrandom.seed(0)\na, _ = train_test_split(df)\nrandom.seed(0)\n_, b = train_test_split(df)\ntest(a, b)": "clean unknown",
		"np.random.seed(0)" + split:                                                    "clean clean",
		"test(df[:-9], df.tail(9))":                                                    "clean clean",
		"test(df[:100], df[-50:])":                                                     "clean unknown",
		"n = len(df) // 2\ntest(df[:n], df[n + 1:])":                                   "clean clean",
		"n = len(df) // 2\ntest(df[:n], df[n - 1:])":                                   "clean leak",
		"test(df[:int(.8 * len(df))], df[int(.8 * len(df)):])":                         "clean clean",
		"test(df[:50], df.sample(frac=1)[50:])":                                        "clean unknown",
		"test(df.loc[:50], df.loc[50:])":                                               "clean unknown",
		"test(df[df.k == 'a'], df[df.k == 'b'])":                                       "clean clean",
		"test(df[df.t.dt.year <= 2016], df[df.t.dt.year >= 2017])":                     "clean clean",
		"test(df[df.y.notna()], df[df.y.isna()])":                                      "clean clean",
		"test(df[df.k > 1], df[df.j < 1])":                                             "clean unknown",
		"a = df.sample(frac=.8)\ntest(a, df.drop(a.index))":                            "clean clean",
		"a = df.sample(frac=.8).reset_index()\ntest(a, df.drop(a.index))":              "clean unknown",
		"for i, j in KFold().split(df): test(df.iloc[i], df.iloc[j])":                  "clean clean",
		"for i, j in KFold().split(df): test(df.iloc[i], df.sample(frac=1).iloc[j])":   "clean unknown",
		"for i in range(99): pass\ntest(pd.DataFrame([i + 1]), pd.DataFrame([i + 2]))": "clean unknown",
		"df = pd.concat([df[df.k > 1], df[df.j > 1]])" + split:                         "clean unknown",

		"df['p'] -= df.p.mean()" + split:                                                                 "leak clean",
		"df['q'] -= df.p.mean()" + split:                                                                 "clean clean",
		"df['p'] = LabelEncoder().fit_transform(df.p)" + split:                                           "clean clean",
		"X = df[['p']]\nX['z'] = df.q - df.q.mean()\ncross_val_score(Ridge(), X, df.iloc[:, -1])":        "leak clean",
		"df['p'] = df.p.ffill()" + split:                                                                 "unknown clean",
		"df['p'] = df.p / df.p.iloc[0]" + split:                                                          "unknown clean",
		"df['p'] = df.k.map(df.p)" + split:                                                               "unknown clean",
		"df = df.eval('p = p - p.mean()')" + split:                                                       "unknown clean",
		"if df.p.skew() > 1: df['p'] = np.log(df.p)" + split:                                             "unknown clean",
		"s = 0\nfor v in df.p: s += v\ndf['p'] /= s" + split:                                             "unknown clean",
		"import company\ncompany.clean(df)" + split:                                                      "unknown unknown",
		"while input(): df['p'], df['q'] = df.q + 0, df.q - df.q.mean()" + split:                         "unknown unknown",
		"a, b = train_test_split(df)\nm = a.p.mean()\ntest(a - m, b - m)":                                "clean clean",
		"a, b = train_test_split(df)\na[['p']], b[['p']] = scale(a[['p']]), scale(b[['p']])\ntest(a, b)": "leak clean",
		"cross_val_score(Ridge(), df[['p']], df.y)":                                                      "clean clean",
	} {
		var got []string
		for _, pair := range analyze(prelude + source).Pairs {
			got = append(got, fmt.Sprint(pair.Preprocessing, " ", pair.Overlap))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\ngot %q, want %q", source, got, want)
		}
	}
}

func TestAFindingShowsItsPath(t *testing.T) {
	source := prelude + `scaler = StandardScaler()
X = scaler.fit_transform(df[["p"]])
X_train, X_test, y_train, y_test = train_test_split(X, df.y)
model = Ridge().fit(X_train, y_train)
model.score(X_test, y_test)
Ridge().fit(X_train, y_train).predict(X_test)`
	var got strings.Builder
	for _, f := range analyze(source).Findings {
		fmt.Fprintf(&got, "%s: %s\n", source[f.At.Start:f.At.End], f.Message)
		for _, note := range f.Related {
			fmt.Fprintf(&got, "%s: %s\n", source[note.At.Start:note.At.End], note.Message)
		}
		fmt.Fprintln(&got, f.Help)
	}
	want := strings.ReplaceAll(`scaler.fit_transform(df[["p"]]): 'scaler' learns from rows that later become 'X_test'
train_test_split(X, df.y): the rows are split here
model.score(X_test, y_test): 'model' is scored on 'X_test' here, so the result can look better than it is
split first, fit 'scaler' on 'X_train', and only transform 'X_test'; or use a Pipeline
`, "'", "`")
	if got.String() != want {
		t.Errorf("got:\n%s\nwant:\n%s", &got, want)
	}
}
