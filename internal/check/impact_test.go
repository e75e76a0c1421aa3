package check

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"nbcheck/analyses/impact"
	"nbcheck/internal/rules"
)

const impactImports = `import random
import numpy as np
import pandas as pd
import mystery
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler`

// impactOf asks about the cell that starts with "*". Cells are separated by " | ", and cell 1 holds the imports.
func impactOf(t *testing.T, notebook string) *Impact {
	t.Helper()
	cells, asked := append([]string{impactImports}, strings.Split(notebook, " | ")...), 0
	for i := range cells {
		if code, marked := strings.CutPrefix(cells[i], "*"); marked {
			cells[i], asked = code, i+1
		}
	}
	path := filepath.Join(t.TempDir(), "notebook.py")
	writeFile(t, path, "# %%\n"+strings.Join(cells, "\n# %%\n"))
	selection, _ := rules.Select(nil, nil)
	answer, err := (&Checker{Analyses: rules.Analyses, Selected: selection}).Impact(path, asked, 5, 1000)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestStaleAndRerun(t *testing.T) {
	for _, test := range []struct{ notebook, stale, exposed, rerun string }{
		{"*a = 1 | b = a | c = 2 | print(b) | print(c)", "3 5", "", "[2 3 5]"},
		{"*a = 1 | a = 2 | print(a)", "", "4", "[2]"},
		{"*a = 1 | b = a; c = 2 | print(c)", "3", "", "[2 3]"},
		{"*a = 1 | def f(): return a | print(f())", "4", "", "[2 4]"},
		{"xs = [] | ys = xs | *xs.append(1) | print(ys)", "5", "3", "[2 3 4 5]"},
		{"xs = [] | ys = list(xs) | *xs.append(1) | print(ys)", "", "3 5", "[2 4]"},
		{"a = np.zeros(3) | b = a[::-1] | *b += 1 | print(a)", "5?", "3", "[2 3 4 5]"},
		{"*a = 1 | if mystery.flag: a = 2 | print(a)", "4?", "", "[2 3 4]"},
		{"a = 1 | *b = 2 | print(a + b) | a = 3", "4", "", "[2 3 4]"},
		{"a = 1; c = 0 | c = 5 | *b = 2 | print(a + b + c) | a = 3", "5", "", "[2 3 4 5]"},
		{"df = pd.read_csv('a.csv') | *df.to_csv('b.csv') | print(pd.read_csv('b.csv'))", "4", "", "[3 4]"},
		{"*limit = 3 | df = pd.read_csv('a.csv') | print(df.query('a < @limit'))", "4", "", "[2 4]"},
		{"*k = 3 | df = pd.read_csv('a.csv') | print(df.a.apply(lambda v: v * k))", "4", "", "[2 4]"},
		{"*k = 3 | !echo {k} | !echo $k | !echo k", "3 4", "", "[2 3 4]"},
		{"random.seed(0) | np.random.seed(0) | *a = random.random() | print(np.random.rand()) | print(random.random())", "6?", "", "[2 4 6]"},
		{"*a = 1 | def f(): return 0 | print(f()) | def f(): return a | def f(): return 1", "", "4", "[2]"},
		{"*import os | print(os.sep)", "", "", "[2]"},
	} {
		answer := impactOf(t, test.notebook)
		var stale, exposed []string
		for _, cell := range answer.Stale {
			stale = append(stale, fmt.Sprint(cell.At.Cell)+map[bool]string{false: "?"}[cell.Sure])
		}
		for _, cell := range answer.Exposed {
			exposed = append(exposed, fmt.Sprint(cell.At.Cell))
		}
		got := [3]string{strings.Join(stale, " "), strings.Join(exposed, " "), fmt.Sprint(answer.Rerun)}
		if want := [3]string{test.stale, test.exposed, test.rerun}; got != want {
			t.Errorf("%s: got %q, want %q", test.notebook, got, want)
		}
	}
}

func TestTwice(t *testing.T) {
	const before = `df, other = pd.read_csv('a.csv'), pd.read_csv('b.csv')
x, n, xs, scaler = np.ones(3), 1, [], StandardScaler().fit(df)
import keras
network = keras.Sequential() | *`
	for verdict, cells := range map[impact.Verdict][]string{
		impact.Same: {
			"y = x / 255", "df['b'] = df['a'] * 2", "df = df.dropna()", "df.dropna(inplace=True)", "df = df[df['a'] > 0]",
			"df = df[(df.a > 0) & (df.b < n)].drop_duplicates()", "df['a'] = df['a'].fillna(df['a'].mean())",
			"df['a'] = pd.to_datetime(df['a'])", "df['a'] = df['a'].str.lower()", "df = df[['a', 'b']]", "n = n * 1",
			"xs = []\nxs.append(1)", "xs.append(1)\nxs.pop()", "df = df.drop(columns='a', errors='ignore')", "scaler.fit(x)",
			"np.random.seed(0)\ny = np.random.rand(3)", "a, b = train_test_split(df, random_state=0)", "y = mystery.make(3)",
			"model = LogisticRegression()\ndf['b'] = df['a'] * 2", "df = df.rename(columns={'a': 'b'})",
			"df = df.sort_index()", "df = df.loc[df.a > 0]",
		},
		impact.Changes: {
			"x = x / 255", "x /= 255", "x = x.astype('float32') / 255", "n += 1", "xs.append(n)", "df['a'] = np.log(df['a'])",
			"df['a'] = 2020 - df['a']", "df = df.iloc[1:]", "df = pd.concat([df, other])", "x = scaler.transform(x)",
			"a, b = train_test_split(df)", "y = np.random.rand(3)", "network.fit(x, x)", "for v in df.a: xs.append(v)",
			"m = n\nn = 2",
		},
		impact.Fails: {"df = df.drop(columns=['a'])", "df = df.set_index('a')", "y = df.pop('a')", "del x", "df = pd.get_dummies(df, columns=['a'])"},
		impact.Unknown: {
			"x = x - x.mean()", "df = df[df.a > df.a.mean()]", "mystery.change(df)", "df, other = other, df",
			"df['a'] = df['a'].apply(mystery.f)", "df['a'], df['b'] = df['b'], df['a']", "df['b'] = df['a']\ndf['a'] = df['c']",
			"y = x.round(n)\nn = 2", "df = df.rename(columns={'a': 'b', 'b': 'a'})", "df = df.reset_index()",
			"df = df.replace({1: 2, 2: 1})",
		},
	} {
		for _, cell := range cells {
			if answer := impactOf(t, before+cell); answer.Twice != verdict {
				t.Errorf("%q: got %s (%v), want %s", cell, answer.Twice, answer.Why, verdict)
			}
		}
	}
}

func TestOrders(t *testing.T) {
	const (
		load  = "df = pd.read_csv('a.csv'); X, y = df.drop(columns='y'), df['y']"
		split = "X_train, X_test, y_train, y_test = train_test_split(X, y)"
		train = "model = LogisticRegression().fit(X_train, y_train)"
		score = "print(model.score(X_test, y_test))"
		scale = "X = StandardScaler().fit_transform(X)"
	)
	for _, test := range []struct {
		cells []string
		want  string
	}{
		{[]string{"*" + load, split + "\n" + train + "\n" + score}, ""},
		{[]string{"*" + load, split + "\n" + train + "\n" + score, scale}, "leak-preprocessing [2 4 3]"},
		{[]string{"*" + load, scale, split + "\n" + train + "\n" + score}, ""}, // Run All has it
		{[]string{load, "*" + split, train, score}, "leak-overlap [3 5]"},
		{[]string{load, "*" + strings.Replace(split, "y)", "y, random_state=0)", 1), train, score}, ""},
		{[]string{load, "print(df['a'])", "*df2 = df; df2.drop(columns='a', inplace=True, errors='ignore')"}, "missing-column [4 3]"},
		{[]string{"*df = pd.DataFrame({'a': [1]})", "df['b'] = 1", "print(df['b'])"}, "missing-column [2 4]"},
	} {
		var got []string
		for _, witness := range impactOf(t, strings.Join(test.cells, " | ")).Witnesses {
			got = append(got, fmt.Sprint(witness.Rule.Name, " ", witness.Cells))
		}
		if strings.Join(got, ", ") != test.want {
			t.Errorf("%q: got %q, want %q", test.cells, got, test.want)
		}
	}
}
