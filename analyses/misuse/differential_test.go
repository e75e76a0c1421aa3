//go:build differential

package misuse

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// realRun is a program, with the exception at each line that raised.
type realRun struct {
	Name, Source string
	Raised       map[int]string
	Cut          []int // lines that an exception kept from running
}

func (r *realRun) lineOf(at dataflow.Place) int { return 1 + strings.Count(r.Source[:at.Start], "\n") }

// isForestalled reports whether the loop or the call around a finding raised before it got that far.
func (r *realRun) isForestalled(f analyses.Finding) bool {
	return slices.Contains(r.Cut, r.lineOf(f.At)) || slices.ContainsFunc(f.Related, func(note analyses.Note) bool {
		return note.Message == "called from here" && (r.Raised[r.lineOf(note.At)] != "" || slices.Contains(r.Cut, r.lineOf(note.At)))
	})
}

// written returns the cases, and a program for each estimator that the tables list.
func written(t *testing.T) map[string]string {
	programs := map[string]string{}
	paths, _ := filepath.Glob("../../testdata/cases/misuse-*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		programs[strings.TrimSuffix(filepath.Base(path), ".txtar")] = string(archive.Files[0].Data)
	}
	var program strings.Builder
	program.WriteString("import numpy as np\nfrom sklearn.utils import all_estimators\nX, y = np.random.rand(20, 2), np.arange(20) % 2\n")
	// The analysis takes a name that is not defined for scikit-learn's, and Python finds it among the built-in ones.
	program.WriteString("__builtins__.update(all_estimators())\n")
	for _, row := range library.Package("sklearn").Rows {
		for class := range strings.FieldsSeq(row.Names) {
			if row.Returns != library.Model && row.Returns != library.Transformer {
				break
			}
			for _, use := range []string{"predict(X)", "transform(X)", "inverse_transform(X)", "score(X, y)", "n_features_in_", "fit(X)",
				"fit(X[:, 0], y)", "fit(X[:, :, None], y)", "fit(X, y[:15])", "fit(X, y).predict(X[:, :1])", "fit(X, y).transform(X[:, :1])",
				"fit(X, y).predict(X).head", "fit_transform(X, y).head"} {
				program.WriteString(class + "()." + use + "\n")
			}
		}
	}
	programs["estimators"] = program.String()
	return programs
}

func runInPython(t *testing.T) (runs []realRun) {
	python := os.Getenv("NBCHECK_PYTHON")
	if python == "" {
		t.Fatal("NBCHECK_PYTHON must name a Python that has pandas and scikit-learn, and may have PyTorch and Keras")
	}
	input, err := json.Marshal(written(t))
	if err != nil {
		t.Fatal(err)
	}
	oracle := exec.Command(python, "-B", "testdata/crash_oracle.py", cmp.Or(os.Getenv("NBCHECK_SEED"), "1"), cmp.Or(os.Getenv("NBCHECK_PROGRAMS"), "600"))
	oracle.Stdin, oracle.Stderr = bytes.NewReader(input), os.Stderr
	output, err := oracle.Output()
	if err == nil {
		err = json.Unmarshal(output, &runs)
	}
	if err != nil {
		t.Fatal(err)
	}
	return runs
}

func TestEveryErrorRaises(t *testing.T) {
	type tally struct{ programs, raised, reported, forestalled int }
	tallies := map[string]tally{}
	for _, r := range runInPython(t) {
		found := check(cell(t, 1, r.Source))
		group, _, _ := strings.Cut(r.Name, "-")
		sum := tallies[group]
		for _, f := range found {
			line := r.lineOf(f.At)
			if r.Raised[line] != "" {
				continue
			}
			if r.isForestalled(f) {
				sum.forestalled++
				continue
			}
			t.Errorf("%s, line %d, does not raise: %s\n%.2000s", r.Name, line, f.Message, r.Source)
		}
		if (strings.HasSuffix(r.Name, "-innocent") || strings.HasSuffix(r.Name, "-guarded")) && len(r.Raised) > 0 {
			t.Errorf("%s raises: %v", r.Name, r.Raised)
		}
		tallies[group] = tally{sum.programs + 1, sum.raised + len(r.Raised), sum.reported + len(found), sum.forestalled}
	}
	for _, group := range []string{"misuse", "estimators", "python", "numpy", "sklearn", "torch", "keras"} {
		sum, ran := tallies[group]
		if t.Logf("%s: %+v", group, sum); sum.reported == 0 && (ran || group != "torch" && group != "keras") {
			t.Errorf("nothing is reported for %s", group)
		}
	}
}
