package lsp

import (
	"strings"
	"testing"

	"nbcheck/internal/baseline"
	"nbcheck/internal/check"
	"nbcheck/notebooks"
)

func TestPlacesInEachFormOfText(t *testing.T) {
	const code = "print('😀é', df['agee'])\n"
	inLine := func(line, shift int) span { return span{position{line, 16 + shift}, position{line, 22 + shift}} }
	for _, test := range []struct {
		name, language, text string
		want                 span
	}{
		{"plain.py", "python", load + code, inLine(2, 0)},
		{"with spaces, é and %.py", "python", "# %%\n" + load + "# %% [markdown]\n# 😀\n# %%\n" + code, inLine(6, 0)},
		{"crlf.py", "python", strings.ReplaceAll("# %%\n"+load+"# %%\n"+code, "\n", "\r\n"), inLine(4, 0)},
		{"cr.py", "python", strings.ReplaceAll(load+code, "\n", "\r"), inLine(2, 0)},
		{"mark.py", "python", "\ufeff" + strings.ReplaceAll(load, "\n", ";") + code, inLine(0, 1+len(load))},
		{"no-extension", "python", load + code, inLine(2, 0)},
		{"report.qmd", "quarto", "Text\n```{python}\n#| echo: false\n" + load + code + "```\n", inLine(5, 0)},
		{"paired.md", "markdown", "---\njupytext:\n  x: y\n---\n```python\n" + load + code + "```\n", inLine(7, 0)},
		{"converted.ipynb", "python", "# %%\n" + load + code, inLine(3, 0)},
		{".virtual_documents/a.ipynb", "python", load + "\n\n" + code, inLine(4, 0)},
		{"json.ipynb", "json", `{"cells": [{"cell_type": "code", "source": [
  "import pandas as pd\n", "df = pd.read_csv('people.csv')\n",
  "print('\ud83d\ude00é', df[\"agee\"])"
]}]}`, span{position{2, 29}, position{2, 37}}},
		{"packed.ipynb", "json", "\n" + `{"cells": [{"cell_type": "code", "source": "nothing"}]}`, span{position{1, 0}, position{1, 0}}},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := start(t)
			if got := c.shown(c.open(test.name, test.language, test.text)); len(got) != 1 || got[0].Range != test.want {
				t.Errorf("got %+v, want one at %v", got, test.want)
			}
		})
	}
}

func TestJupyterLabsTextHasItsCellsBack(t *testing.T) {
	c := start(t)
	text := strings.Join([]string{"", "print(rate)", "x = (", "", "s = '''\n\n\nz'''\nrate = 1"}, "\n\n\n") + "\n"
	got := c.expect(c.open(".virtual_documents/a.ipynb", "python", text), "out-of-order", "syntax-error")
	if !strings.Contains(got[0].Message, "cell 5") {
		t.Errorf("got %s", got[0].Message)
	}
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	c := start(t)
	c.expect(c.open("README.md", "markdown", "```python\nnothing\n```\n"))
	c.expect(c.open("notes.txt", "text", "this is no Python"))
}

func TestIncrementalEditsCountInUTF16(t *testing.T) {
	c := start(t)
	uri := c.open("a.py", "python", strings.ReplaceAll(load, "\n", "\r\n")+"print('😀', df['agee'])\r\n")
	c.expect(uri, "missing-column")
	c.change(uri,
		object{"range": span{position{2, 0}, position{2, 0}}, "text": "\r\n"},
		object{"range": span{position{3, 19}, position{3, 20}}, "text": ""})
	c.expect(uri)
	c.change(uri, object{"range": span{position{9, 9}, position{99, 0}}, "text": "nothing"})
	c.expect(uri, "undefined-name")
}

var leaky = []string{
	load + "from sklearn.preprocessing import StandardScaler\nfrom sklearn.model_selection import train_test_split\nfrom sklearn.svm import SVC",
	"X = StandardScaler().fit_transform(df[['age']])",
	"X_train, X_test, y_train, y_test = train_test_split(X, df['churn'])",
	"SVC().fit(X_train, y_train).score(X_test, y_test)",
}

func TestRelatedLocationsAreInTheirCells(t *testing.T) {
	c := start(t)
	c.openCells(leaky...)
	d := c.expect(cellURI(2), "leak-preprocessing")[0]
	if len(d.Related) != 2 || d.Related[0].Location.URI != cellURI(3) || d.Related[1].Location.URI != cellURI(4) {
		t.Errorf("related: %+v", d.Related)
	}
	if d.Severity != 2 || !strings.Contains(d.Message, "\nhelp: ") {
		t.Errorf("got %+v", d)
	}
}

func TestChangesOfStructure(t *testing.T) {
	c := start(t)
	splice := func(start, count int, cells []object, opened, closed []object) {
		c.changeCells(object{"structure": object{"array": object{"start": start, "deleteCount": count, "cells": cells}, "didOpen": opened, "didClose": closed}})
	}
	c.openCells("print(rate)")
	c.expect(cellURI(1), "undefined-name")

	splice(1, 0, []object{{"kind": markupCell, "document": cellURI(2)}, codeCell(3)}, []object{cellText(2, "markdown", "A (title"), cellText(3, "python", "rate = 1")}, nil)
	c.expect(cellURI(2))
	if d := c.expect(cellURI(1), "out-of-order")[0]; !strings.Contains(d.Message, "cell 3") {
		t.Errorf("Markdown does not count as a cell: %s", d.Message)
	}

	splice(0, 3, []object{codeCell(3), codeCell(1)}, nil, []object{{"uri": cellURI(2)}})
	c.expect(cellURI(1))

	splice(0, 1, []object{codeCell(3)}, []object{cellText(3, "sql", "select (")}, []object{{"uri": cellURI(3)}})
	c.expect(cellURI(3))
	c.expect(cellURI(1), "undefined-name")

	tagged := codeCell(1)
	tagged["metadata"] = object{"metadata": object{"tags": []string{"nbcheck-ignore"}}}
	c.changeCells(object{"data": []object{tagged}})
	c.expect(cellURI(1))
	c.changeCells(object{"data": []object{codeCell(1)}})
	c.expect(cellURI(1), "undefined-name")

	splice(1, 1, nil, nil, []object{{"uri": cellURI(1)}})
	c.expect(cellURI(1))
}

func TestClosingClearsDiagnostics(t *testing.T) {
	c := start(t)
	c.openCells("nothing")
	uri := c.open("a.py", "python", "nothing")
	c.expect(uri, "undefined-name")
	c.notify("notebookDocument/didClose", object{"notebookDocument": object{"uri": c.uri("a.ipynb")}})
	c.notify("textDocument/didClose", object{"textDocument": object{"uri": uri}})
	c.expect(cellURI(1))
	c.expect(uri)
	c.expect(c.open("a.py", "python", "nothing"), "undefined-name")
}

func TestAHalfTypedCellRaisesNoAlarmElsewhere(t *testing.T) {
	const typed = "df = df.rename(columns=str.upper)"
	c := start(t)
	c.openCells(load, typed, "print(df['AGE'])", "print(nothing)")
	c.expect(cellURI(3))
	c.retype(2, strings.TrimSuffix(typed, ")"))
	c.expect(cellURI(2), "syntax-error")
	c.expect(cellURI(3))
	c.expect(cellURI(4), "undefined-name")

	c.retype(4, "print(nothing, nowhere)") // the user has left the broken cell
	c.expect(cellURI(4), "undefined-name", "undefined-name")
}

func TestSavedOutputsServeUnchangedCells(t *testing.T) {
	c := start(t)
	c.write("a.ipynb", `{"cells": [
		{"cell_type": "code", "execution_count": 1, "source": "rate = 1"},
		{"cell_type": "code", "execution_count": 2, "source": "print(rate)", "outputs": [{"output_type": "stream", "name": "stdout", "text": "1"}]}]}`)
	ran := func(id, count int) {
		cell := codeCell(id)
		cell["executionSummary"] = object{"executionOrder": count}
		c.changeCells(object{"data": []object{cell}})
	}
	c.openCells("rate = 1", "print(rate)")
	c.expect(cellURI(2))
	ran(1, 3)
	c.expect(cellURI(2), "stale-cell")
	ran(2, 4)
	c.expect(cellURI(2))

	ran(1, 5)
	c.expect(cellURI(2)) // its new output is not saved yet
	c.write("a.ipynb", `{"cells": [
		{"cell_type": "code", "execution_count": 4, "source": "print(rate)", "outputs": [{"output_type": "stream", "name": "stdout", "text": "2"}]}]}`)
	c.notify("notebookDocument/didSave", object{})
	c.expectSoon(cellURI(2), "stale-cell")
}

func TestChangesOnDiskAreSeen(t *testing.T) {
	c := start(t)
	c.write("prep.py", "def clean(d):\n    return d.drop(columns='age')\n")
	uri := c.open("a.py", "python", load+"from prep import clean\nprint(clean(df)['age'].astype(float))\n")
	save := func(name, text string, want ...string) {
		t.Helper()
		c.write(name, text)
		c.notify("textDocument/didSave", object{})
		c.expectSoon(uri, want...)
	}
	c.expect(uri, "missing-column")
	save("prep.py", "def clean(d):\n    return d\n")
	save("people.csv", "age\n1\nold\n", "data-mismatch")
	save("nbcheck.toml", `ignore = ["data-mismatch"]`)
	save("nbcheck.toml", `ignore = ["no-such-rule"]`, "")
	if message := c.shown(uri)[0].Message; !strings.Contains(message, "nbcheck.toml") || !strings.Contains(message, "no-such-rule") {
		t.Errorf("the fault is not named: %s", message)
	}
	save("nbcheck.toml", "", "data-mismatch")
	c.write("nbcheck.toml", `exclude = ["a.py"]`) // with no word from the client
	c.expectSoon(uri)
}

func TestTheBaselineApplies(t *testing.T) {
	c := start(t)
	c.write("a.ipynb", `{"cells": [{"cell_type": "code", "source": "print(old)"}]}`)
	checker, err := newChecker()
	c.must(err)
	result := checker.File(pathOf(c.uri("a.ipynb")), new(notebooks.Reader).Read)
	accepted, err := baseline.Open(pathOf(c.uri("accepted.json")))
	c.must(err)
	c.must(accepted.Write())
	c.write("nbcheck.toml", `baseline = "accepted.json"`)
	c.openCells("print(new)", "print(old)")
	c.expect(cellURI(2), "undefined-name")

	checker.Accept(accepted, []*check.Result{&result})
	c.must(accepted.Write())
	c.notify("workspace/didChangeWatchedFiles", object{})
	c.expectSoon(cellURI(2))
	c.expect(cellURI(1), "undefined-name")
}

func TestASuppressionIsNotUnusedForLackOfOutputs(t *testing.T) {
	c := start(t)
	c.write("a.ipynb", `{"cells": [{"cell_type": "code", "execution_count": 1, "source": "print(1)", "outputs": [{}]}]}`)
	c.openCells("print(1)", "print(2)  # nbcheck: ignore[stale-cell]")
	c.expect(cellURI(2))
}
