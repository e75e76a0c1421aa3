package notebooks

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestShownFrames reads what real libraries showed, in notebooks that testdata/shown_frames.py wrote.
func TestShownFrames(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.json")
	if len(paths) == 0 {
		t.Fatal("no notebooks")
	}
	for _, path := range paths {
		notebook, err := new(Reader).Read(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, cell := range notebook.Cells {
			var truth struct {
				Method         string
				Columns, Index []string
				Whole          bool
			}
			if err := json.Unmarshal([]byte(cell.Source), &truth); err != nil {
				t.Fatal(err)
			}
			got, ok := readWith(truth.Method, cell.Outputs)
			shown, columns := spellings(got.Columns), spellings(truth.Columns)
			invented := slices.ContainsFunc(shown, func(name string) bool { return !slices.Contains(columns, name) })
			complete := ok && !got.Cut
			if invented || truth.Whole && !complete ||
				complete && (!slices.Equal(shown, columns) || !slices.Equal(got.Index, truth.Index)) {
				t.Errorf("%s, cell %d: got %#v for %s", path, cell.Number, got, cell.Source)
			}
		}
	}
}

func readWith(method string, outputs Outputs) (Shown, bool) {
	switch method {
	case "Table":
		return outputs.Table()
	case "Labels":
		return outputs.Labels()
	case "Dtypes":
		return outputs.Dtypes()
	}
	if infos := outputs.Infos(); len(infos) == 1 {
		return infos[0], true
	}
	return Shown{}, false
}

func spellings(names []string) (all []string) {
	for _, name := range names {
		all = append(all, strings.TrimSpace(strings.NewReplacer("\t", `\t`, "\n", `\n`, "\r", `\r`).Replace(name)))
	}
	return all
}
