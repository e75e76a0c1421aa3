package check

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"nbcheck/notebooks"
)

var (
	cellMarker = regexp.MustCompile(`(?m)^# %%(?: \[(\w+)\])?\n`)
	markedLine = regexp.MustCompile(`\s*# (want|may): (.+)$`)
)

// mark is a rule at a line of a cell.
type mark struct {
	rule       string
	cell, line int
}

// TestCases runs each archive's notebook.py as a notebook, beside the archive's other files.
//
// `# want: RULE` marks a finding that must be there, and `# may: RULE` one that is tolerated. Selected are
// syntax errors, the family that the archive's name starts with, and every wanted rule. `--strict` counts
// in the first line of the description. `# %% [3]` gives a cell an execution count and an output.
// The files 2.html, 2.text and 2.stdout, if they are there, are the stored outputs of cell 2.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/cases/*.txtar")
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		t.Run(name, func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			family, _, _ := strings.Cut(name, "-")
			runCase(t, archive, family)
		})
	}
}

func runCase(t *testing.T, archive *txtar.Archive, family string) {
	folder, required := t.TempDir(), map[mark]bool{}
	notebook := filepath.Join(folder, "notebook.ipynb")
	for _, file := range archive.Files {
		if file.Name == "notebook.py" {
			writeFile(t, notebook, toNotebook(t, string(file.Data), archive.Files, required))
		} else {
			writeFile(t, filepath.Join(folder, file.Name), string(file.Data))
		}
	}
	selected := []string{"syntax", family}
	for mark, wanted := range required {
		if wanted {
			selected = append(selected, mark.rule)
		}
	}
	checker := newChecker(t, selected...)
	title, _, _ := strings.Cut(string(archive.Comment), "\n")
	checker.Strict = strings.Contains(title, "--strict")

	result := checker.File(notebook, new(notebooks.Reader).Read)
	if result.Status != Checked {
		t.Fatal(result.Reason)
	}
	for _, finding := range result.Findings {
		found := mark{finding.Rule.Name, finding.Start.Cell, finding.Start.Line}
		if _, marked := required[found]; !marked {
			t.Errorf("unexpected %+v: %s", found, finding.Message)
		}
		required[found] = false
	}
	for mark, missing := range required {
		if missing {
			t.Errorf("missing %+v", mark)
		}
	}
}

// toNotebook returns the JSON for a script, and moves its marks into required.
func toNotebook(t *testing.T, script string, files []txtar.File, required map[mark]bool) string {
	markers, bodies := cellMarker.FindAllStringSubmatch(script, -1), cellMarker.Split(script, -1)
	if strings.TrimSpace(bodies[0]) != "" {
		t.Fatal("notebook.py must start with `# %%`")
	}
	var cells []map[string]any
	for i, body := range bodies[1:] {
		lines := strings.Split(strings.TrimRight(body, "\n"), "\n")
		for j, line := range lines {
			if match := markedLine.FindStringSubmatch(line); match != nil {
				lines[j] = strings.TrimSuffix(line, match[0])
				for rule := range strings.FieldsSeq(strings.ReplaceAll(match[2], ",", " ")) {
					required[mark{rule, i + 1, j + 1}] = match[1] == "want"
				}
			}
		}
		cell, tag := map[string]any{"cell_type": "code", "source": strings.Join(lines, "\n")}, markers[i][1]
		if count, err := strconv.Atoi(tag); err == nil {
			cell["execution_count"] = count
			cell["outputs"] = storedOutputs(files, i+1)
		} else if tag != "" {
			cell["cell_type"] = tag
		}
		cells = append(cells, cell)
	}
	data, err := json.Marshal(map[string]any{"cells": cells, "nbformat": 4})
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func storedOutputs(files []txtar.File, cell int) (outputs []map[string]any) {
	printed := func(text string) map[string]any {
		return map[string]any{"output_type": "stream", "name": "stdout", "text": text}
	}
	for _, file := range files {
		switch kind, _ := strings.CutPrefix(file.Name, strconv.Itoa(cell)+"."); kind {
		case "stdout":
			outputs = append(outputs, printed(string(file.Data)))
		case "html", "text":
			format := map[string]string{"html": "text/html", "text": "text/plain"}[kind]
			outputs = append(outputs, map[string]any{"output_type": "execute_result", "data": map[string]string{format: strings.TrimSpace(string(file.Data))}})
		}
	}
	if outputs == nil {
		return []map[string]any{printed("...\n")}
	}
	return outputs
}
