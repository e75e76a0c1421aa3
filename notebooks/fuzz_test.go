package notebooks

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzParse checks that any file is refused, or has a position for every offset.
func FuzzParse(f *testing.F) {
	forms, _ := filepath.Glob("../testdata/forms/*.ipynb")
	for _, path := range forms {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Add([]byte("x = '''\n# %%\n'''\r\n# %% [markdown] tags=[\"a\"]\n# COMMAND ----------\n y"))
	for _, example := range markdownExamples {
		f.Add([]byte(strings.ReplaceAll(example.text, "´", "`")))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		fileLines := 1 + bytes.Count(data, []byte("\n")) + bytes.Count(data, []byte("\r"))
		for _, name := range []string{"a.ipynb", "a.py", "a.md", "a.qmd"} {
			notebook, err := Parse(name, data)
			if err != nil {
				continue
			}
			for _, cell := range notebook.Cells {
				end := notebook.Position(cell.Number, len(cell.Source))
				if end.Line != 1+strings.Count(cell.Source, "\n") || end.FileLine < 1 || end.FileLine > fileLines {
					t.Errorf("%s: the cell %q ends at %+v", name, cell.Source, end)
				}
			}
		}
	})
}

// FuzzScanner compares the scanner's verdict with that of encoding/json.
func FuzzScanner(f *testing.F) {
	for _, seed := range []string{`{"a": [1, -0.5e+3, true, null, {}, []], "b\"": "\\"}`, ``, `[01]`, `[1.]`, `{"a" 1}`, `[1,]`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s := scanner{data: data}
		s.skip()
		s.end()
		if got, want := s.err == nil, json.Valid(data); got != want && got != json.Valid(tamed(data)) {
			t.Errorf("the scanner says %v, and encoding/json that validity is %v", s.err, want)
		}
	})
}

// tamed removes what the scanner lets pass on purpose: the inside of strings, and Python's numbers.
func tamed(data []byte) []byte {
	var outside []byte
	inString := false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			inString, outside = !inString, append(outside, c)
		case !inString:
			outside = append(outside, c)
		case c == '\\':
			i++
		}
	}
	return []byte(strings.NewReplacer("NaN", "null", "-Infinity", "null", "Infinity", "null").Replace(string(outside)))
}

// FuzzSource compares a decoded source with what encoding/json makes of it.
func FuzzSource(f *testing.F) {
	f.Add(`a\n\"\\\/\b\f\r\t\u00e9\ud83d\ude00\ud83d\u0041\ude00`)
	f.Fuzz(func(t *testing.T, inside string) {
		var want string
		literal := `"` + inside + `"`
		if !utf8.ValidString(inside) || json.Unmarshal([]byte(literal), &want) != nil {
			return
		}
		notebook := mustParse(t, "a.ipynb", `{"cells": [{"source": [`+literal+`]}]}`)
		if got := notebook.Cells[0].Source; got != universalNewlines([]byte(want)) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
