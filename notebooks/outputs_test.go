package notebooks

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func encode(text string) string {
	lines, _ := json.Marshal(strings.SplitAfter(text, "\n"))
	return strings.NewReplacer(`\u003c`, "<", `\u003e`, ">").Replace(string(lines))
}

func htmlOutput(kind, html string) string {
	return `{"data": {"image/png": "AAAA", "text/html": ` + encode(html) + `}, "output_type": "` + kind + `"}`
}

func resultOf(html string) string { return "[" + htmlOutput("execute_result", html) + "]" }

func textOf(text string) string { return `[{"output_type": "pyout", "text": ` + encode(text) + `}]` }

func printedOf(text string) string {
	return `[{"output_type": "stream", "stream": "stdout", "text": ` + encode(text) + `}]`
}

func table(head, row string) string {
	return "<table border=\"1\" class=\"dataframe\">\n<thead>\n<tr>" + head + "</tr></thead><tbody><tr>" + row + "</tr></tbody></table>"
}

const infoStart = "<class 'pandas.core.frame.DataFrame'>\nInt64Index: 2 entries, 0 to 1\n"

var (
	plainTable  = table("<th></th><th>a</th><th>b c</th>", "<th>0</th><td>1</td><td>2</td>")
	levelsTable = table("<th></th><th>a</th></tr><tr><th></th><th>min</th>", "<th>0</th><td>1</td>")
	both        = []string{"a", "b c"}
)

// layouts holds what the generated notebooks lack. A nil want means that the output is refused.
var layouts = map[string]struct {
	method, outputs string
	want            *Shown
}{
	"Colab":           {"Table", resultOf(`<div class="colab-df-container"><div>` + plainTable + "</div><button></button></div>"), &Shown{Columns: both}},
	"Colab's Series":  {"Table", resultOf(plainTable + "<br><label><b>dtype:</b> int64</label>"), nil},
	"escaped tags":    {"Table", strings.NewReplacer("<", `\u003c`, ">", `\u003e`).Replace(resultOf(plainTable)), &Shown{Columns: both}},
	"nbformat 3":      {"Table", `[{"output_type": "pyout", "html": ` + encode(plainTable) + `}]`, &Shown{Columns: both}},
	"index as values": {"Table", resultOf(table("<th></th><th>a</th><th>b c</th>", "<td>0</td><td>1</td><td>2</td>")), &Shown{Columns: both}},
	"more are stated": {"Table", resultOf(plainTable + "\n<p>1 rows × 30 columns</p>"), &Shown{Columns: both, Cut: true}},
	"levels":          {"Table", resultOf(levelsTable), nil},
	"Styler":          {"Table", resultOf(strings.Replace(plainTable, "border", `id="T_1" border`, 1)), nil},
	"two tables":      {"Table", resultOf(plainTable + plainTable), nil},
	"under a title":   {"Table", resultOf("<p>Summary</p>" + plainTable), nil},
	"two results":     {"Table", "[" + htmlOutput("pyout", plainTable) + "," + htmlOutput("pyout", plainTable) + "]", nil},
	"to_html":         {"Table", `[{"output_type": "pyout", "text": "<IPython.core.display.HTML object>", "html": ` + encode(plainTable) + `}]`, nil},
	"polars Series":   {"Table", resultOf("<small>shape: (1,)</small>" + table("<th>a</th></tr><tr><td>i64</td>", "<td>1</td>")), nil},
	"early polars": {"Table", resultOf("<small>shape: (1, 1)</small>" + table("<th>\na\n</th></tr><tr><td>\ni64\n</td>", "<td>1</td>")),
		&Shown{Columns: []string{"a"}, Types: []string{"i64"}}},

	"pandas 0.2x": {"Infos", printedOf(infoStart + "Freq: D\nData columns (total 2 columns):\na      2 non-null int64\nb c    2 non-null datetime64[ns, UTC]\ndtypes: "),
		&Shown{Columns: both, Types: []string{"int64", "datetime64[ns, UTC]"}}},
	"pandas 0.12": {"Infos", printedOf(infoStart + "Data columns (total 2 columns):\na      2  non-null values\nb c    2  non-null values\ndtypes: "), &Shown{Columns: both}},
	"summary":     {"Infos", printedOf(infoStart + "Columns: 785 entries, a to z\ndtypes: "), &Shown{Cut: true}},
	"tuples":      {"Infos", printedOf(infoStart + "Data columns (total 1 columns):\n(a, min)    2 non-null int64\ndtypes: "), &Shown{Cut: true}},
	"only a type": {"Infos", printedOf("<class 'pandas.core.frame.DataFrame'>\n(2, 2)\n"), nil},

	"Python 2":     {"Labels", textOf("Index([u'a', u'b c'], dtype='object')"), &Shown{Columns: both}},
	"bytes":        {"Labels", textOf(`['a', 'caf\xc3\xa9', 'b c']`), &Shown{Columns: both, Cut: true}},
	"long list":    {"Labels", textOf("['a',\n 'b c',\n ...]"), &Shown{Columns: both, Cut: true}},
	"mixed labels": {"Labels", textOf("Index(['a', 0, 'b'], dtype='object')"), nil},
	"MultiIndex":   {"Labels", textOf("MultiIndex([('a', 'min')], )"), nil},

	"dtypes":           {"Dtypes", textOf("a        int64\nb c     object\ndtype: object"), &Shown{Columns: both, Types: []string{"int64", "object"}}},
	"dtypes of levels": {"Dtypes", textOf("b  min    int64\n   max    int64\ndtype: object"), nil},
	"another Series":   {"Dtypes", textOf("a    Paris\ndtype: object"), nil},
}

func TestLayouts(t *testing.T) {
	for name, test := range layouts {
		outputs := Outputs(test.outputs)
		got, ok := readWith(test.method, outputs)
		clear(outputs) // as when the Reader takes the next file
		if ok != (test.want != nil) || ok && !reflect.DeepEqual(got, *test.want) {
			t.Errorf("%s: got %#v, %v, want %#v", name, got, ok, test.want)
		}
	}
}

func TestSeveralOutputs(t *testing.T) {
	outputs := Outputs("[" + strings.Join([]string{
		`{"output_type": "stream", "name": "stdout", "text": "one\n"}`,
		htmlOutput("display_data", levelsTable),
		`{"output_type": "stream", "name": "stderr", "text": "warning\n"}`,
		htmlOutput("display_data", "<b>no frame</b>"),
		htmlOutput("display_data", plainTable),
		`{"name": "stdout", "text": ["two\n"], "output_type": "stream"}`,
		`{"output_type": "execute_result", "data": {"text/plain": ["1\n", "2"]}}`,
	}, ",") + "]")
	if got, want := outputs.Displayed(), []Shown{{Cut: true}, {Columns: both}}; !reflect.DeepEqual(got, want) {
		t.Errorf("displayed %#v, want %#v", got, want)
	}
	if printed, result := outputs.Printed(), outputs.ResultText(); printed != "one\ntwo\n" || result != "1\n2" {
		t.Errorf("printed %q, with the result %q", printed, result)
	}
	for text, want := range map[string]bool{string(outputs): false, "": false, `[{"output_type": "error"}]`: true, `[1, {"output_type": "pyerr"}]`: true} {
		if Outputs(text).Raised() != want {
			t.Errorf("Raised is not %v for %s", want, text)
		}
	}
}

// FuzzOutputs takes its text as the JSON, and as the content of each kind of output.
func FuzzOutputs(f *testing.F) {
	for _, test := range layouts {
		outputs := Outputs(test.outputs)
		f.Add(test.outputs)
		f.Add(outputs.Printed() + outputs.ResultText() + string(appendText(nil, outputs.result().html)))
	}
	f.Add(infoStart + "Data columns (total 1 columns):\n #   Column  Non-Null Count  Dtype\n---\n 0   a       1 non-null      int64\ndtypes: ")
	f.Fuzz(func(t *testing.T, text string) {
		for _, encoded := range []string{text, resultOf(text), textOf(text), printedOf(text)} {
			all := Outputs(encoded).Displayed()
			for _, method := range []string{"Table", "Labels", "Dtypes", "Infos"} {
				shown, _ := readWith(method, Outputs(encoded))
				all = append(all, shown)
			}
			for _, shown := range all {
				if shown.Types != nil && len(shown.Types) != len(shown.Columns) || slices.Contains(shown.Columns, "") {
					t.Errorf("%#v from %s", shown, encoded)
				}
			}
		}
	})
}

func BenchmarkTable(b *testing.B) {
	outputs := Outputs(resultOf(table("<th></th>\n"+strings.Repeat("<th>name</th>\n", 12), "<th>0</th>\n"+strings.Repeat("<td>1</td>\n", 12))))
	for b.Loop() {
		if _, ok := outputs.Table(); !ok {
			b.Fatal("refused")
		}
	}
}
