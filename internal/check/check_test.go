package check

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/frontend"
	"nbcheck/internal/rules"
	"nbcheck/internal/walk"
	"nbcheck/notebooks"
)

func newChecker(t *testing.T, selected ...string) *Checker {
	t.Helper()
	selection, err := rules.Select(selected, nil)
	if err != nil {
		t.Fatal(err)
	}
	return &Checker{Analyses: rules.Analyses, Selected: selection}
}

func checkScript(checker *Checker, source string) Result {
	return checker.File("a.py", func(path string) (*notebooks.Notebook, error) { return notebooks.Parse(path, []byte(source)) })
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestRuleExamples(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.Name, func(t *testing.T) {
			checker := newChecker(t, rule.Name, "syntax")
			if t.Chdir(t.TempDir()); rule.File != "" {
				writeFile(t, rule.File, rule.Data)
			}
			check := func(example string) Result {
				if !strings.HasPrefix(example, "# %% [") { // only a notebook has counts and outputs
					return checkScript(checker, example)
				}
				writeFile(t, "a.ipynb", toNotebook(t, example, nil, nil))
				return checker.File("a.ipynb", new(notebooks.Reader).Read)
			}
			bad := check(rule.Bad)
			if len(bad.Findings) == 0 || slices.ContainsFunc(bad.Findings, func(f Finding) bool { return f.Rule != rule }) {
				t.Errorf("the bad example gives %+v", bad)
			}
			if good := check(rule.Good); good.Status != Checked || len(good.Findings) > 0 {
				t.Errorf("the good example gives %+v", good)
			}
		})
	}
}

func TestPanicFailsOneFile(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"a.py", "b.py", "c.py"} {
		writeFile(t, filepath.Join(folder, name), "x = 1")
	}
	var runs atomic.Int32
	checker := Checker{Analyses: []*analyses.Analysis{{Run: func(*analyses.Pass) {
		if runs.Add(1) == 2 {
			panic("boom")
		}
	}}}}
	results := checker.Files(walk.Files([]string{folder}), 1)
	got := []Status{results[0].Status, results[1].Status, results[2].Status}
	if !slices.Equal(got, []Status{Checked, Failed, Checked}) || !strings.Contains(results[1].Reason, "boom") {
		t.Errorf("got %v, with the reason %q", got, results[1].Reason)
	}
}

func TestJobsChangeNothing(t *testing.T) {
	one := newChecker(t).Files(walk.Files([]string{formsFolder}), 1)
	many := newChecker(t).Files(walk.Files([]string{formsFolder}), 16)
	if len(one) == 0 || !reflect.DeepEqual(one, many) {
		t.Error("the results of 1 job and of 16 differ")
	}
}

func TestSuppression(t *testing.T) {
	rule := &analyses.Rule{Name: "toy-call", Family: "toy"}
	for source, suppressed := range map[string]bool{
		"f(1)  # nbcheck: ignore":                          true,
		"f(1)  # nbcheck: ignore  # on purpose":            true,
		"f(1)  #nbcheck:ignore[toy-call] on purpose":       true,
		"f(1)  # noqa # nbcheck: ignore [other, toy]":      true,
		"f(1,\n  2)  # nbcheck: ignore[toy]":               true,
		"if a:\n  # nbcheck: ignore[toy]\n  f(1)":          true,
		"f(1)  # nbcheck: ignore[other]":                   false,
		"f(1)  # nbcheck: ignore[]":                        false,
		"f(1)  # nbcheck: ignore other":                    false,
		"f(1)  # nbcheck: ignore[other":                    false,
		"f('# nbcheck: ignore[toy]')":                      false,
		"a = 1  # nbcheck: ignore\nf(1)":                   false,
		"# nbcheck: ignore\n\nf(1)":                        false,
		"f(1)\n# nbcheck: ignore":                          false,
		"é = 1\n\t# nbcheck: ignore[toy-call,other]\nf(1)": true,
	} {
		span := frontend.Span{Start: int32(strings.Index(source, "f(")), End: int32(strings.LastIndex(source, ")") + 1)}
		checker := Checker{Selected: rules.Selection{rule: true}, Analyses: []*analyses.Analysis{{Run: func(pass *analyses.Pass) {
			pass.Findings = append(pass.Findings, analyses.Finding{Rule: rule, At: dataflow.Place{Cell: 1, Span: span}})
		}}}}
		if result := checkScript(&checker, source); result.Status != Checked || (len(result.Findings) == 0) != suppressed {
			t.Errorf("%q: suppressed should be %v; got %+v", source, suppressed, result)
		}
	}
}

func TestModules(t *testing.T) {
	root := t.TempDir()
	for name, text := range map[string]string{
		"utils/prep.py":    "# %%\na = 1\n# %%\nb = 2\n",
		"work/broken.py":   "a = (",
		"work/huge.py":     strings.Repeat("#", maxModuleSize+1),
		"work/data.txt":    "a = 1",
		"work/folder.py/a": "",
	} {
		writeFile(t, filepath.Join(root, name), text)
	}
	var m modules
	first, _ := m.open(filepath.Join(root, "work", "../utils/prep.py"))
	second, _ := m.open(filepath.Join(root, "utils/prep.py"))
	if len(first) != 2 || len(second) != 2 || first[0] != second[0] {
		t.Errorf("the module is not parsed whole, and once: %v, %v", first, second)
	}
	for _, path := range []string{"absent.py", "broken.py", "huge.py", "data.txt", "folder.py"} {
		if _, ok := m.open(filepath.Join(root, "work", path)); ok {
			t.Errorf("%s was opened", path)
		}
	}
}
