package notebooks

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func mustParse(t *testing.T, name, text string) *Notebook {
	t.Helper()
	notebook, err := Parse(name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return notebook
}

func TestCells(t *testing.T) {
	tests := map[string]struct {
		text string
		want []Cell
	}{
		"v4.ipynb": {`{"cells": [
			{"cell_type": "markdown", "source": "# Title"},
			{"source": ["a = '\u00e9\ud83d\ude00\ud83d\u0041'\r", "\n", "b\\"], "cell_type": "code", "execution_count": 7,
			 "metadata": {"tags": ["parameters"]}, "outputs": [{"x": NaN}]},
			{"cell_type": "code", "source": "SELECT", "metadata": {"vscode": {"languageId": "sql"}}},
			{"cell_type": "raw", "source": null}]}`,
			[]Cell{
				{Kind: Markdown, Source: "# Title"},
				{Kind: Code, Source: "a = 'é😀\ufffdA'\nb\\", ExecutionCount: 7, Tags: []string{"parameters"}, Outputs: []byte(`[{"x": NaN}]`)},
				{Kind: Foreign, Source: "SELECT"},
				{Kind: Raw},
			}},
		"v3.IPYNB": {`{"worksheets": [
			{"cells": [{"cell_type": "heading", "source": ["T"]}], "metadata": {"language": "R"}},
			{"cells": [{"cell_type": "code", "input": ["x"], "prompt_number": 2, "language": "python"}]}]}`,
			[]Cell{{Kind: Markdown, Source: "T"}, {Kind: Code, Source: "x", ExecutionCount: 2}}},
		"renamed.py": {`{"cells": [{"cell_type": "code", "source": "x"}], "nbformat": 4}`, []Cell{{Kind: Code, Source: "x"}}},
		"empty.py":   {"", []Cell{{Kind: Code}}},
		"plain.py":   {"\ufeff# In[1]:\r\nx\r# %%time\ny", []Cell{{Kind: Code, Source: "# In[1]:\nx\n# %%time\ny"}}},
		"percent.py": {"x\n#%%\ny\n# %% Title [markdown]\n# text\n# %% tags=[\"a\"]\nz\n# %%", []Cell{
			{Kind: Code, Source: "x\n"}, {Kind: Code, Source: "y\n"}, {Kind: Markdown, Source: "# text\n"},
			{Kind: Code, Source: "z\n", Tags: []string{"a"}}, {Kind: Code},
		}},
		"jupytext.py": {"# ---\n# jupyter:\n# ---\n\n# %%\nx\n", []Cell{{Kind: Code, Source: "x\n"}}},
		"databricks.py": {"# Databricks notebook source\nx\n# COMMAND ----------\n\n# MAGIC %md\n# COMMAND ----------\ny\n", []Cell{
			{Kind: Code, Source: "x\n"}, {Kind: Markdown, Source: "\n# MAGIC %md\n"}, {Kind: Code, Source: "y\n"},
		}},
		"marker-in-string.py": {"a = '\"\"\"'\nb = '''\n# %%\n'''  # '''\n# %%\nc", []Cell{
			{Kind: Code, Source: "a = '\"\"\"'\nb = '''\n# %%\n'''  # '''\n"}, {Kind: Code, Source: "c"},
		}},
		"marker-in-block.py":  {"if a:\n# %%\n  b\n# %%\nelse:\n  c\n", []Cell{{Kind: Code, Source: "if a:\n# %%\n  b\n# %%\nelse:\n  c\n"}}},
		"markers-in-block.py": {"if a:\n# %% [markdown]\n# text\n# %%\n  b\n", []Cell{{Kind: Code, Source: "if a:\n# %% [markdown]\n# text\n# %%\n  b\n"}}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			got := mustParse(t, name, test.text).Cells
			for i := range got {
				got[i].offset = 0
			}
			for i := range test.want {
				test.want[i].Number = i + 1
			}
			if !reflect.DeepEqual(got, test.want) {
				t.Errorf("got  %+v\nwant %+v", got, test.want)
			}
		})
	}
}

func TestPositions(t *testing.T) {
	const jupyter = `{"cells": [
		{"cell_type": "code", "source": [
			"a\r\n",
			"é😀 = b\nc\f",
			"d\n"
		]},
		{"cell_type": "code", "source":
			"e\nf"}]}`
	tests := []struct {
		name, text, at string
		want           Position
	}{
		{"a.ipynb", jupyter, "a", Position{1, 1, 1, 3}},
		{"a.ipynb", jupyter, "b", Position{1, 2, 6, 4}},
		{"a.ipynb", jupyter, "d", Position{1, 3, 3, 4}},
		{"a.ipynb", jupyter, "f", Position{2, 2, 1, 8}},
		{"a.py", "a\r\n# %%\r\n\r\nx = b", "b", Position{2, 2, 5, 4}},
	}
	for _, test := range tests {
		notebook := mustParse(t, test.name, test.text)
		notebook.Position(len(notebook.Cells), 0) // so that lines are also counted backwards
		offset := strings.Index(notebook.Cells[test.want.Cell-1].Source, test.at)
		if got := notebook.Position(test.want.Cell, offset); got != test.want {
			t.Errorf("%s of %s: got %+v, want %+v", test.at, test.name, got, test.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	tests := []struct {
		name, text, want string
		skipped          bool
	}{
		{"a.ipynb", " \n", "the file is empty", true},
		{"a.ipynb", `{"cells": [], "metadata": {"language_info": {"name": "julia"}}}`, "language is julia", true},
		{"a.ipynb", `{"cells": [], "metadata": {"kernelspec": {"name": "ir"}}}`, "language is R", true},
		{"a.ipynb", `{"cells": [], "metadata": {"application/vnd.databricks.v1+notebook": {"language": "scala"}}}`, "language is scala", true},
		{"a.ipynb", "{\"cells\": [],\n\"a\": [1,\n]}", "invalid JSON at line 3: expected a value", false},
		{"a.ipynb", "{\"a\": [\n\"b,\n\"c\"]}", "invalid JSON at line 2: a string is not closed", false},
		{"a.ipynb", `{"cells": [{"source": "C:\data"}]}`, "backslash", false},
		{"a.ipynb", `{"cells": []}{"cells": []}`, "expected the end of the file", false},
		{"a.ipynb", `{"message": "Not Found"}`, "no list of cells", false},
		{"a.ipynb", `{"cells": [{"source": 3}]}`, "expected a cell's text at line 1", false},
		{"a.ipynb", `{"a": ` + strings.Repeat("[", 10*MaxDepth), "nested deeper than the limit", false},
		{"a.ipynb", "\xff\xfe{\x00", "not UTF-8", false},
		{"a.py", "x\n# caf\xe9\n", "not UTF-8: byte 0xE9 at line 2", false},
		{"a.py", "x\n<<<<<<< HEAD\ny\n=======\n>>>>>>> topic\n", "merge conflict markers at line 2", false},
		{"a.py", "<html lang=en>", "HTML page", false},
		{"a.py", strings.Repeat("x", MaxCodeSize+1), "more code than the limit", false},
	}
	for _, test := range tests {
		_, err := Parse(test.name, []byte(test.text))
		_, skipped := errors.AsType[*SkipError](err)
		if err == nil || !strings.Contains(err.Error(), test.want) || skipped != test.skipped {
			t.Errorf("%.60q: got %v, want %q", test.text, err, test.want)
		}
	}
}

func TestEveryCutIsNamed(t *testing.T) {
	const text = `{"cells": [{"source": ["é\n", "\"\u00e9"], "execution_count": null, "outputs": [-1.5e3, true, {}]}]}`
	for end := 1; end < len(text); end++ {
		if _, err := Parse("a.ipynb", []byte(text[:end])); err == nil || !strings.HasPrefix(err.Error(), "cut off") {
			t.Errorf("%s: got %v", text[:end], err)
		}
	}
}

func TestReader(t *testing.T) {
	folder := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	var reader Reader
	var sources []string
	for _, text := range []string{"first", "2nd"} {
		notebook, err := reader.Read(write("a.py", text))
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, notebook.Cells[0].Source)
	}
	if got := strings.Join(sources, " "); got != "first 2nd" {
		t.Errorf("sources do not outlive the buffer: %q", got)
	}

	huge := write("huge.ipynb", "")
	if err := os.Truncate(huge, MaxFileSize+1); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{huge: "larger than the limit", folder: "not a regular file"} {
		if _, err := reader.Read(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

// BenchmarkRead reads the notebooks of the folder that NBCHECK_CORPUS names.
func BenchmarkRead(b *testing.B) {
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("NBCHECK_CORPUS"), "*.ipynb"))
	if len(paths) == 0 {
		b.Skip("NBCHECK_CORPUS names no folder of notebooks")
	}
	var reader Reader
	for b.Loop() {
		for _, path := range paths {
			_, _ = reader.Read(path)
		}
	}
}
