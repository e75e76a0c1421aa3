package dataflow

import (
	"strings"
	"testing"

	"nbcheck/analyses/library"
	"nbcheck/frontend"
)

func interpret(t *testing.T, source string, files map[string]string) *Graph {
	t.Helper()
	parse := func(source string) []frontend.Stmt {
		body, err := frontend.Parse(source)
		if err != nil {
			t.Fatalf("%q: %s", source, err.Message)
		}
		return body
	}
	source = "import pandas as pd\ndf = pd.read_csv('d.csv')\nmaybe = input()\n" + source
	return Interpret(Program{
		Cells: []Cell{{Number: 1, Source: source, Body: parse(source)}},
		Open:  func(path string) ([]frontend.Stmt, bool) { return parse(files[path]), files[path] != "" },
	})
}

// selected lists the columns that a program reads, with ? for those that are not known. It shows what the
// interpreter knows of the value in each df[value].
func selected(g *Graph) string {
	var reads []string
	for _, n := range g.Nodes {
		if n.Op == library.SelectColumns && n.Columns == nil {
			reads = append(reads, "?")
		} else if n.Op == library.SelectColumns {
			reads = append(reads, strings.Join(n.Columns, ","))
		}
	}
	return strings.Join(reads, " ")
}

func TestPythonSemantics(t *testing.T) {
	for source, want := range map[string]string{
		`df[f"a{1 + 1}" + "_%s" % "b" + "{}".format(3)]`: "a2_b3",
		`df[f"{1.5:.1f}"]`:                                                                 "?",
		`df["A B".lower().split()]`:                                                        "a,b",
		`df[[c + "x" for c in ("a", "b", "c") if c != "b"]]`:                               "ax,cx",
		`df[[c for c in "ab" if maybe]]`:                                                   "?",
		"a = ['p']\nb = a\nb.append('q')\nb += ['r']\ndf[a]":                               "p,q,r",
		"a = ['p']\nb = a[:]\nb.append('q')\ndf[a]":                                        "p",
		"a, *b, c = 'p q r s'.split()\ndf[b]":                                              "q,r",
		"d = {'a': 'p', **{'b': 'q'}}\ndel d['a']\ndf[list(d.values())]":                   "q",
		"for i, c in enumerate(['p', 'q']):\n df[c + str(i)]":                              "p0 q1",
		"for c in ['p', 'q', 'r']:\n if c == 'q': break\nelse: c = 's'\ndf[c]":             "q",
		"c = 'p'\nif maybe: c = 'q'\ndf[c]":                                                "?",
		"if maybe: c = 'p'\nelse: c = 'p'\ndf[c]":                                          "p",
		"c = 'p'\nwhile maybe: c += 'x'\ndf[c]":                                            "?",
		"c = 'p'\nwhile maybe: d = 1\ndf[c]":                                               "p",
		"c = 'p'\ntry:\n c = 'q'\n maybe()\nexcept E:\n df[c]":                             "?",
		"try:\n maybe()\nfinally:\n c = 'p'\ndf[c]":                                        "p",
		"match 2:\n case 1: df['p']\n case 2: df['q']\n case _: df['r']":                   "q",
		"df[None or 'p' and (c := 'q')]\ndf[c]":                                            "q q",
		"def f(a, b='q', *c, d, **e): return [a, b, *c, d, *e]\ndf[f('p', d='r', s=1)]":    "p,q,r,s",
		"def f():\n c = 'p'\n def g():\n  nonlocal c\n  c = 'q'\n g()\n return c\ndf[f()]": "q",
		"c = 'p'\ndef f(): c = 'q'\nf()\ndf[c]":                                            "p",
		"def f(): return f()\ndf[f()]":                                                     "?",
		"def f():\n yield 'p'\n yield from ['q']\ndf[list(f())]":                           "p,q",
		"class A:\n c = 'p'\n def f(self): return self.c\nclass B(A):\n @property\n def g(self): return super().f() + 'q'\ndf[B().g]": "pq",
		"class A:\n c: str\ndf[A('p').c]":                   "p",
		"c = 'p'\n%timeit c = 'q'\ndf[c]":                   "p",
		"if __name__ == '__main__': df['p']\nelse: df['q']": "p",
	} {
		if got := selected(interpret(t, source, nil)); got != want {
			t.Errorf("%s\ngot %q, want %q", source, got, want)
		}
	}
}

func TestLocalModules(t *testing.T) {
	files := map[string]string{
		"config.py":          "NAME = 'p'\nif __name__ == '__main__': NAME = 'run'",
		"pkg/__init__.py":    "from .inner import NAME",
		"pkg/inner.py":       "NAME = 'q'",
		"plain/leaf.py":      "NAME = 'r'",
		"../common/tools.py": "NAME = 's'",
		"ping.py":            "from pong import NAME",
		"pong.py":            "from ping import NAME",
	}
	for source, want := range map[string]string{
		"import config\ndf[config.NAME]":                                         "p",
		"from config import *\ndf[NAME]":                                         "p",
		"%run config.py\ndf[NAME]":                                               "run",
		"from pkg import NAME as n\ndf[n]":                                       "q",
		"import plain.leaf\ndf[plain.leaf.NAME]":                                 "r",
		"from plain import leaf\ndf[leaf.NAME]":                                  "r",
		"import sys\nsys.path.append('../common')\nimport tools\ndf[tools.NAME]": "s",
		"from ping import NAME\ndf[NAME]":                                        "?",
		"from absent import NAME\ndf[NAME]":                                      "?",
	} {
		if got := selected(interpret(t, source, files)); got != want {
			t.Errorf("%s\ngot %q, want %q", source, got, want)
		}
	}
}

func TestWorkIsBounded(t *testing.T) {
	var source strings.Builder
	for depth := range 19 {
		source.WriteString(strings.Repeat(" ", depth) + "for c in df.columns:\n")
	}
	source.WriteString(strings.Repeat(" ", 19) + "df = df + 1")
	if g := interpret(t, source.String(), nil); g.Abandoned == nil || len(g.Nodes) > 2*baseSteps {
		t.Errorf("abandoned at %v, after %d nodes", g.Abandoned, len(g.Nodes))
	}
	if g := interpret(t, "a = []\nwhile maybe: a = [a]", nil); !g.Unsettled {
		t.Error("a list that grows ever deeper has settled")
	}
}
