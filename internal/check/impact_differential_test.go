//go:build differential

package check

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"nbcheck/analyses"
	"nbcheck/analyses/impact"
	"nbcheck/internal/rules"
)

var (
	seed          = flag.Uint64("seed", 1, "of the generated notebooks")
	notebookCount = flag.Int("notebooks", 500, "how many to generate")
	placeholder   = regexp.MustCompile(`\$[a-z]\d?`)
)

// generator makes notebooks from testdata/statements.txtar.
type generator struct {
	*rand.Rand
	start, shows []string
	groups       [][]string
}

func newGenerator(t *testing.T) *generator {
	archive, err := txtar.ParseFile("testdata/statements.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var groups [][]string
	for _, file := range archive.Files {
		groups = append(groups, strings.Split(strings.TrimSpace(string(file.Data)), "\n\n"))
	}
	return &generator{rand.New(rand.NewPCG(*seed, 0)), groups[0], groups[1], groups[2:]}
}

func (g *generator) draw(statements []string) string {
	chosen := map[string]string{}
	return placeholder.ReplaceAllStringFunc(statements[g.IntN(len(statements))], func(name string) string {
		if len(name) == 2 || chosen[name] == "" {
			chosen[name] = fmt.Sprint(name[1:2], g.IntN(3))
		}
		return chosen[name]
	})
}

// notebook returns cells, and each again with other constants. It keeps to two groups, so that its cells meet.
func (g *generator) notebook() (cells, edited []string) {
	templates := slices.Clone(g.start)
	statements := slices.Concat(g.groups[g.IntN(len(g.groups))], g.groups[g.IntN(len(g.groups))])
	for range 6 + g.IntN(8) {
		var lines []string
		for range 1 + g.IntN(5)/3 {
			lines = append(lines, g.draw(statements))
		}
		if templates = append(templates, strings.Join(lines, "\n")); g.IntN(2) == 0 {
			templates = append(templates, g.draw(g.shows))
		}
	}
	for _, name := range "nldafgo" {
		templates = append(templates, g.draw(slices.DeleteFunc(slices.Clone(g.shows), func(s string) bool { return !strings.Contains(s, "$"+string(name)) })))
	}
	for _, template := range templates {
		constant := 2 + g.IntN(6)
		cells, edited = append(cells, strings.ReplaceAll(template, "$K", fmt.Sprint(constant))), append(edited, strings.ReplaceAll(template, "$K", fmt.Sprint(constant+3)))
	}
	return cells, edited
}

// outcome is what a real Python made of a list of cells.
type outcome struct {
	Printed           []string
	Raised, Variables string
}

// experiment holds the lists of cells that one claim is tested by, and a function that returns how it fails.
type experiment struct {
	claim string
	lists [][]string
	judge func([]outcome) string
}

// trial tests what impact says of one cell of one notebook.
type trial struct {
	*Impact
	cells, changed []string // the latter with that cell edited
}

func (t trial) pick(from []string, numbers []int) (cells []string) {
	for _, number := range numbers {
		cells = append(cells, from[number-1])
	}
	return cells
}

// unnamed returns the first of some cells that prints differently in two outcomes and is not among those named.
func unnamed(order []int, a, b []string, named []int) string {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] && !slices.Contains(named, order[i]) {
			return fmt.Sprintf("in the order %v, step %d prints %q, and else %q; named are %v", order, i+1, a[i], b[i], named)
		}
	}
	return ""
}

func (t trial) experiments(random *rand.Rand) []experiment {
	count, named, all := len(t.cells), []int{t.Cell}, []int{}
	for i := range count {
		all = append(all, i+1)
	}
	for _, stale := range t.Stale {
		named = append(named, stale.At.Cell)
	}
	list := []experiment{
		{"stale", [][]string{t.cells, t.changed}, func(o []outcome) string { return unnamed(all, o[0].Printed, o[1].Printed, named) }},
		{"rerun", [][]string{slices.Concat(t.cells, t.pick(t.changed, t.Rerun)), t.changed}, t.judgeRerun},
		{"twice " + string(t.Twice), [][]string{t.cells[:t.Cell], slices.Concat(t.cells[:t.Cell], t.cells[t.Cell-1:t.Cell])}, t.judgeTwice},
	}
	exposed := slices.Clone(named)
	for _, note := range t.Exposed {
		exposed = append(exposed, note.At.Cell)
	}
	for range 4 {
		order := make([]int, 25)
		for i := range order {
			order[i] = 2 + random.IntN(count-1)
		}
		with, without := slices.Concat(t.cells, t.changed[t.Cell-1:t.Cell], t.pick(t.cells, order)), slices.Concat(t.cells, []string{""}, t.pick(t.cells, order))
		list = append(list, experiment{"orders", [][]string{with, without}, func(o []outcome) string {
			after := func(o outcome) []string { return o.Printed[min(count+1, len(o.Printed)):] }
			return unnamed(order, after(o[0]), after(o[1]), exposed)
		}})
	}
	for _, witness := range t.Witnesses {
		if witness.Severity == analyses.Error {
			list = append(list, experiment{"witness", [][]string{slices.Concat(t.cells, t.pick(t.cells, witness.Cells))}, func(o []outcome) string {
				return map[bool]string{true: fmt.Sprint(witness.Cells, " raises nothing: ", witness.Message)}[o[0].Raised == ""]
			}})
		}
	}
	return list
}

func (t trial) judgeRerun(o []outcome) string {
	if len(o[0].Printed) <= len(t.cells) || o[1].Raised != "" {
		return ""
	}
	stored := slices.Clone(o[0].Printed[:len(t.cells)])
	for i, printed := range o[0].Printed[len(t.cells):] {
		stored[t.Rerun[i]-1] = printed
	}
	for i := range stored {
		if stored[i] != o[1].Printed[i] {
			return fmt.Sprintf("after %v, cell %d shows %q, and after Run All %q", t.Rerun, i+1, stored[i], o[1].Printed[i])
		}
	}
	return ""
}

// judgeTwice does not hold Changes to be wrong if nothing changes, as when a list of zeros is doubled.
func (t trial) judgeTwice(o []outcome) string {
	if o[0].Raised == "" && (t.Twice == impact.Same && o[0].Variables != o[1].Variables || t.Twice == impact.Fails && o[1].Raised == "") {
		return fmt.Sprintf("once: %s\ntwice: %s %s", o[0].Variables, o[1].Variables, o[1].Raised)
	}
	return ""
}

// TestImpactAgreesWithPython runs generated notebooks in the Python that NBCHECK_PYTHON names, which needs pandas.
func TestImpactAgreesWithPython(t *testing.T) {
	g, path := newGenerator(t), filepath.Join(t.TempDir(), "notebook.py")
	selection, _ := rules.Select(nil, nil)
	var experiments []experiment
	var lists [][]string
	var trials []trial
	for range *notebookCount {
		cells, edited := g.notebook()
		writeFile(t, path, "# %%\n"+strings.Join(cells, "\n# %%\n"))
		for range 2 {
			cell, changed := 2+g.IntN(len(cells)-8), slices.Clone(cells)
			changed[cell-1] = edited[cell-1]
			answer, err := (&Checker{Analyses: rules.Analyses, Selected: selection}).Impact(path, cell, 3, 100)
			if err != nil {
				t.Fatal(err)
			}
			for _, e := range (trial{answer, cells, changed}).experiments(g.Rand) {
				experiments, lists, trials = append(experiments, e), append(lists, e.lists...), append(trials, trial{answer, cells, changed})
			}
		}
	}
	outcomes, counts := runInPython(t, lists), map[string]int{}
	for i, e := range experiments {
		own := outcomes[:len(e.lists)]
		if outcomes, counts[e.claim] = outcomes[len(own):], counts[e.claim]+1; strings.HasPrefix(e.claim, "twice") && own[0].Variables != own[1].Variables {
			counts[e.claim+", and it did"]++
		}
		if e.claim == "stale" && own[0].Raised != "" {
			counts["Run All raises"]++
		}
		if fault := e.judge(own); fault != "" {
			t.Errorf("%s, of cell %d: %s\n%s", e.claim, trials[i].Cell, fault, listing(trials[i].cells))
		}
	}
	t.Log(counts)
}

func listing(cells []string) (text string) {
	for i, cell := range cells {
		text += fmt.Sprintf("# %%%% %d\n%s\n", i+1, cell)
	}
	return text
}

func runInPython(t *testing.T, lists [][]string) (outcomes []outcome) {
	input, err := json.Marshal(lists)
	if err != nil {
		t.Fatal(err)
	}
	python := exec.Command(cmp.Or(filepath.SplitList(os.Getenv("NBCHECK_PYTHON") + string(filepath.ListSeparator))[0], "python3"), "testdata/run_cells.py")
	python.Stdin, python.Stderr = bytes.NewReader(input), os.Stderr
	output, err := python.Output()
	if err == nil {
		err = json.Unmarshal(output, &outcomes)
	}
	if err != nil || len(outcomes) != len(lists) {
		t.Fatalf("%d outcomes of %d: %v", len(outcomes), len(lists), err)
	}
	return outcomes
}
