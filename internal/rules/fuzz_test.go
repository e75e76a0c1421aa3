package rules

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/analyses/usage"
	"nbcheck/frontend"
)

const prelude = `import numpy as np, pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import *
from sklearn.preprocessing import *
df = pd.read_csv("d.csv", index_col=0)
test = lambda a, b: Ridge().fit(a[["p"]], a.y).score(b[["p"]], b.y)
`

// badFile stands for any file. It has three columns, and breaks every expectation.
type badFile struct{}

func (badFile) Header(*schema.Source) schema.Header {
	names := []string{"p", "q", "y"}
	return schema.Header{Read: true, Columns: schema.Named(names), Complete: true, Ordered: true, Index: []string{"id"}, Found: names}
}

func (badFile) Check(_ *schema.Source, expectations []schema.Expectation) schema.Report {
	return schema.Report{Violations: slices.Repeat([]*schema.Violation{{Count: 1, First: []schema.Row{{Line: 2}}}}, len(expectations))}
}

// analyze runs all rules, or returns nil if source does not parse.
func analyze(source string) *analyses.Pass {
	body, err := frontend.Parse(source)
	if err != nil {
		return nil
	}
	graph := dataflow.Interpret(dataflow.Program{Cells: []dataflow.Cell{{Number: 1, Source: source, Body: body}}, Files: badFile{}})
	pass := &analyses.Pass{Graph: graph, Files: badFile{}, Selected: Selection{}, Strict: true}
	for _, rule := range All() {
		pass.Selected[rule] = true
	}
	for _, analysis := range Analyses {
		analysis.Run(pass)
	}
	return pass
}

// checkSanity analyses any text, and checks what must hold of every graph and every finding.
func checkSanity(t *testing.T, source string) {
	t.Helper()
	defer func() {
		if cause := recover(); cause != nil {
			t.Log(source)
			panic(cause)
		}
	}()
	pass := analyze(source)
	if pass == nil {
		return
	}
	for id, n := range pass.Graph.Nodes {
		if int(n.ID) != id || n.Op > library.Output && n.Op != library.Column {
			t.Fatalf("%s\nnode %d is a %v with the ID %d", source, id, n.Op, n.ID)
		}
		for _, input := range n.Inputs {
			if input.ID >= n.ID && !n.Traits.Has(library.Loops) {
				t.Fatalf("%s\nnode %d, a %v, has a later input", source, id, n.Op)
			}
		}
	}
	coarse, fine := usage.Solve(pass.Graph, usage.Liveness, usage.IsOutput), usage.Solve(pass.Graph, usage.Syntactic, usage.IsOutput)
	for id, n := range pass.Graph.Nodes {
		if fine.Reaches(n) && !coarse.Reaches(n) {
			t.Fatalf("%s\nstrong liveness proves more of node %d than syntactic non-usage", source, id)
		}
	}
	inside := func(at dataflow.Place) {
		if at.Cell != 1 || at.Start >= at.End || int(at.End) > len(source) {
			t.Fatalf("%s\na finding points to %v", source, at)
		}
	}
	for _, finding := range pass.Findings {
		inside(finding.At)
		for _, note := range finding.Related {
			inside(note.At)
		}
	}
}

func FuzzAnalysis(f *testing.F) {
	cases, _ := filepath.Glob("../../testdata/cases/*.txtar")
	for _, path := range cases {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(archive.Files[0].Data))
	}
	f.Fuzz(checkSanity)
}

// TestAnyCallWithAnyArguments makes seeded programs that call the tables' rows as no working code would.
func TestAnyCallWithAnyArguments(t *testing.T) {
	var functions, methods []string
	names := func(table *library.Table, prefix string) (all []string) {
		for i := 0; table != nil && i < len(table.Rows); i++ {
			if name, _, _ := strings.Cut(table.Rows[i].Names, " "); name != "*" && !table.Rows[i].Traits.Has(library.Reflects) {
				all = append(all, prefix+name)
			}
		}
		return all
	}
	libraries := strings.Fields("pandas numpy random scipy sklearn imblearn xgboost statsmodels keras tensorflow torch polars")
	for _, name := range libraries {
		functions = append(functions, names(library.Package(name), name+".")...)
	}
	functions = append(functions, strings.Fields("len zip map dict list range enumerate next sum getattr super unknown test")...)
	for kind := library.Inert; kind <= library.Plotter; kind++ {
		methods = append(methods, names(kind.Methods(), "")...)
	}
	methods = append(methods, strings.Fields("append extend pop get update items format join")...)

	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	name := func() string { return pick("a", "b", "c", "d", "df", "df") }
	operand := func() string {
		return pick(name(), name(), name(), "0", "'p'", "None", "[]", "["+name()+", "+name()+"]", "{'p': "+name()+"}",
			"lambda v: "+name(), name()+".y", name()+"[1:]", "[v for v in "+name()+"]", "polars.col('p')", "['p', 'q']",
			"{'p': 'q'}", name()+".columns", name()+".p > 0", "'p > @a'", "float", "True")
	}
	statement := func() string {
		var args []string
		for range random.IntN(4) {
			args = append(args, pick("", "", "", "", "*")+"("+operand()+")")
		}
		if random.IntN(3) == 0 {
			args = append(args, pick("axis=", "inplace=", "columns=", "cv=", "y=", "index=", "eval_set=", "on=", "x=", "data=", "subset=", "**")+"("+operand()+")")
		}
		call := pick(pick(functions...), name()+"."+pick(methods...), name()) + "(" + strings.Join(args, ", ") + ")"
		value := pick(call, call, call, call, operand(), name()+"["+operand()+"]", name()+" - "+name(), name()+"."+pick(methods...))
		target := pick(name(), name(), name(), name()+", "+name(), name()+"["+operand()+"]", name()+".loc["+name()+", 'p']",
			name()+".columns", "assert "+name()+".all(); a")
		return pick("", "", "", "if c: ", "for a in "+name()+": ", "while d: ") + pick(target+" = ", target+" = ", target+" = ", "") + value
	}
	for range 5000 {
		source := prelude + "import " + strings.Join(libraries, ", ") + "\na, b = train_test_split(df)\nc, d = Ridge(), StandardScaler()\n"
		for range 8 {
			source += statement() + "\n"
		}
		checkSanity(t, source+fmt.Sprintf("c.fit(%s, %s)\nc.predict(%s)\ntest(a, b)", name(), name(), name()))
	}
}
