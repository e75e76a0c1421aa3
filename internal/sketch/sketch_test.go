package sketch

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/leakage"
	"nbcheck/frontend"
	"nbcheck/internal/rules"
	"nbcheck/notebooks"
)

const prelude = `import pandas as pd
from sklearn.datasets import make_classification
from sklearn.linear_model import Lasso, Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.preprocessing import StandardScaler
df = pd.read_csv("data/d.csv")
X, y = df[["p", "q"]], df.y
`

// sketchOf also returns the leaks that were found. Code that does not parse has neither.
func sketchOf(source string) (Sketch, []analyses.Finding) {
	notebook, err := notebooks.Parse("a.py", []byte(source))
	if err != nil {
		return Sketch{}, nil
	}
	var program dataflow.Program
	for _, cell := range notebook.Cells {
		if body, err := frontend.Parse(cell.Source); err == nil && cell.Kind == notebooks.Code {
			program.Cells = append(program.Cells, dataflow.Cell{Number: cell.Number, Source: cell.Source, Body: body})
		}
	}
	selected, _ := rules.Select([]string{"leak"}, nil)
	pass := analyses.Pass{Graph: dataflow.Interpret(program), Selected: selected}
	leakage.Analysis.Run(&pass)
	leaks := slices.DeleteFunc(pass.Findings, func(f analyses.Finding) bool { return !selected[f.Rule] })
	return Of(notebook, pass.Graph, leaks), leaks
}

// outline has a line for each step. `<` leads to its rows, and `~` to what was learnt. A step on a leak's path has
// a `*`, and the item at which the finding stands a `!`.
func outline(sketch Sketch) string {
	var lines []string
	for i, step := range sketch.Steps {
		line := fmt.Sprint(i, " ", step.Kind)
		if slices.ContainsFunc(sketch.Leaks, func(l Leak) bool { return slices.Contains(l.Path, step) }) {
			line += "*"
		}
		for _, item := range step.Items {
			line += " [" + strings.TrimSuffix(item.Name+": "+item.Detail, ": ") + "]"
			if slices.ContainsFunc(sketch.Leaks, func(l Leak) bool { return l.Item == item }) {
				line += "!"
			}
		}
		for _, input := range step.Rows {
			line += fmt.Sprint(" <", slices.Index(sketch.Steps, input))
		}
		for _, input := range step.Learnt {
			line += fmt.Sprint(" ~", slices.Index(sketch.Steps, input))
		}
		lines = append(lines, line+"\n")
	}
	return strings.Join(lines, "")
}

// TestOutlines takes pairs of files: code that follows the prelude, and its outline.
func TestOutlines(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/outlines.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for pair := range slices.Chunk(archive.Files, 2) {
		sketch, _ := sketchOf(prelude + string(pair[0].Data))
		if got, want := outline(sketch), string(pair[1].Data); got != want {
			t.Errorf("%s: got\n%swant\n%s", pair[0].Name, got, want)
		}
	}
}

func TestCroppingKeepsTheLeak(t *testing.T) {
	const toy = "A, t = make_classification()\nRidge().fit(A, t).score(A, t)\n"
	sketch, _ := sketchOf(prelude + strings.Repeat(toy, 30) + "cross_val_score(Ridge(), StandardScaler().fit_transform(X), y)")
	if len(sketch.Steps) > maxSteps || len(sketch.Steps)+sketch.Omitted != 3*31 || len(sketch.Leaks) != 1 {
		t.Errorf("%d steps are omitted from\n%s", sketch.Omitted, outline(sketch))
	}
}

func TestIslands(t *testing.T) {
	a, b := &Step{id: 0}, &Step{id: 1}
	apart, bridge := &Step{id: 2}, &Step{id: 3, Rows: []*Step{b}, Learnt: []*Step{a}}
	got := Sketch{Steps: []*Step{a, b, apart, bridge}}.Islands()
	if want := [][]*Step{{apart}, {a, b, bridge}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// leakCases returns the code of each test case of the leakage analysis, by its path.
func leakCases(t testing.TB) map[string]string {
	paths, _ := filepath.Glob("../../testdata/cases/leak-*.txtar")
	cases := map[string]string{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			if file.Name == "notebook.py" {
				cases[path] = string(file.Data)
			}
		}
	}
	return cases
}

func TestEveryLeakHasAPath(t *testing.T) {
	total := 0
	for path, source := range leakCases(t) {
		sketch, leaks := sketchOf(source)
		if total += len(leaks); len(sketch.Leaks) != len(leaks) {
			t.Errorf("%s: %d of %d leaks are in\n%s", path, len(sketch.Leaks), len(leaks), outline(sketch))
		}
	}
	if total == 0 {
		t.Error("no case has a leak")
	}
}

// FuzzSketch checks what drawing relies on.
func FuzzSketch(f *testing.F) {
	for _, source := range leakCases(f) {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		sketch, _ := sketchOf(source)
		for i, step := range sketch.Steps {
			if slices.ContainsFunc(step.Inputs(), func(input *Step) bool { return !slices.Contains(sketch.Steps[:i], input) }) {
				t.Errorf("step %d does not come after its inputs", i)
			}
		}
		for _, leak := range sketch.Leaks {
			holds := func(step *Step) bool { return slices.Contains(step.Items, leak.Item) }
			if !slices.ContainsFunc(leak.Path, holds) || len(Sketch{Steps: leak.Path}.Islands()) != 1 {
				t.Errorf("the path of %q is in pieces, or misses the finding", leak.Message)
			}
		}
		if again, _ := sketchOf(source); outline(again) != outline(sketch) {
			t.Errorf("a second run gives\n%s", outline(again))
		}
		if t.Failed() {
			t.Log(source, "\n", outline(sketch))
		}
	})
}
