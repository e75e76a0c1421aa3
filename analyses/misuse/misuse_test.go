package misuse

import (
	"slices"
	"testing"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library/exact"
	"nbcheck/frontend"
)

func cell(t *testing.T, number int, source string, tags ...string) dataflow.Cell {
	t.Helper()
	body, err := frontend.Parse(source)
	if err != nil {
		t.Fatalf("%s in\n%s", err.Message, source)
	}
	return dataflow.Cell{Number: number, Source: source, Body: body, Tags: tags}
}

func findingsIn(g *dataflow.Graph) []analyses.Finding {
	pass := analyses.Pass{Graph: g}
	run(&pass)
	return pass.Findings
}

func check(cells ...dataflow.Cell) []analyses.Finding {
	return findingsIn(dataflow.Interpret(dataflow.Program{Cells: cells}))
}

func TestEveryProblemHasWords(t *testing.T) {
	for problem := exact.NotFitted; problem <= exact.RepeatedArgument; problem++ {
		if wordings[problem] == nil {
			t.Errorf("problem %d has no wording", problem)
		}
	}
}

func TestFindingShowsItsCause(t *testing.T) {
	found := check(cell(t, 1, "df = pd.read_csv('a.csv').dropna(inplace=True)"), cell(t, 2, "def show(t):\n    t.head()\nshow(df)"))
	if len(found) != 1 || found[0].Message != "`t` is `None`, so it has no `head`" {
		t.Fatalf("got %+v", found)
	}
	want := []analyses.Note{
		{At: dataflow.Place{Cell: 1, Span: frontend.Span{Start: 5, End: 46}}, Message: "with `inplace=True`, `dropna` returns `None`"},
		{At: dataflow.Place{Cell: 2, Span: frontend.Span{Start: 26, End: 34}}, Message: "called from here"},
	}
	if !slices.Equal(found[0].Related, want) {
		t.Errorf("got %+v", found[0].Related)
	}
}

func TestTags(t *testing.T) {
	for tag, want := range map[string]int{"slow": 1, "raises-exception": 0, "parameters": 0} {
		if found := check(cell(t, 1, "n = 0\n1 / n", tag)); len(found) != want {
			t.Errorf("%s: got %+v", tag, found)
		}
	}
}

func TestCellsInAnotherOrder(t *testing.T) {
	const build, fit, predict = "model = Ridge()", "model.fit(X, y)", "model.predict(X)"
	kernel, end := dataflow.Start(dataflow.Program{Cells: []dataflow.Cell{cell(t, 1, build), cell(t, 2, fit), cell(t, 3, predict)}})
	rebuilt := kernel.Run(end, cell(t, 4, build))
	kernel.Run(kernel.Run(rebuilt, cell(t, 5, fit)), cell(t, 6, predict))
	kernel.Run(rebuilt, cell(t, 7, predict))
	if found := findingsIn(kernel.Stop()); len(found) != 1 || found[0].Rule != notFittedRule || found[0].At.Cell != 7 {
		t.Errorf("got %+v", found)
	}
}
