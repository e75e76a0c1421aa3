package lsp

import (
	"encoding/json"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"
)

// experiment is five cells, in which # stands for a number.
var experiment = []string{
	"d# = df[df['age'] > #].copy()\nd#['ratio'] = d#['age'].astype(float) / d#['age'].max()\nd# = d#.dropna(subset=['city'])\nd#.head()",
	"by_city = d#.groupby('city')['ratio'].mean().sort_values()\nby_city.plot(kind='bar', title='Run #')\nplt.xlabel('city')\nplt.show()",
	"def encode#(table):\n    table = pd.get_dummies(table, columns=['city'])\n    return table.drop(columns=['churn', 'full name'])\n\nX, y = encode#(d#), d#['churn']",
	"X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=#)\nscaler = StandardScaler()\nX_train = scaler.fit_transform(X_train)\nX_test = scaler.transform(X_test)",
	"for c in [0.1, 1, 10]:\n    model = SVC(C=c).fit(X_train, y_train)\n    print(f'{c}: {model.score(X_test, y_test):.3f}')",
}

// openLong opens a saved notebook of 200 cells, which reads a file of 100,000 rows.
func openLong(b *testing.B) (c *client, sources []string) {
	c = start(b)
	c.write("people.csv", "age,full name,city,churn\n"+strings.Repeat("31,Ann,Oslo,0\n", 100_000))
	sources = []string{leaky[0] + "\nimport matplotlib.pyplot as plt"}
	for i := range 199 {
		sources = append(sources, strings.ReplaceAll(experiment[i%len(experiment)], "#", fmt.Sprint(i/len(experiment))))
	}
	var cells []object
	for i, source := range sources {
		outputs := []object{{"output_type": "display_data", "data": object{"image/png": strings.Repeat("A", 20_000)}}}
		cells = append(cells, object{"cell_type": "code", "source": source, "execution_count": i + 1, "outputs": outputs})
	}
	saved, err := json.Marshal(object{"cells": cells})
	c.must(err)
	c.write("a.ipynb", string(saved))
	c.openCells(sources...)
	c.expect(cellURI(1))
	return c, sources
}

// measure also reports the median and the 95th percentile.
func measure(b *testing.B, ask func()) {
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // as the command sets it for a small heap
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		ask()
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
}

// BenchmarkEdit times a change from the client's sending it to the client's having its diagnostics.
func BenchmarkEdit(b *testing.B) {
	c, sources := openLong(b)
	measure(b, func() {
		column := fmt.Sprint("age", c.version)
		c.retype(102, fmt.Sprintf("%s\nprint(df['%s'])", sources[101], column))
		p := c.await(cellURI(102), func(p publication) bool { return *p.Version == c.version })
		if !slices.ContainsFunc(p.Diagnostics, func(d diagnostic) bool { return strings.Contains(d.Message, column) }) {
			b.Fatalf("got %+v", p)
		}
	})
}

func BenchmarkHover(b *testing.B) {
	c, _ := openLong(b)
	measure(b, func() {
		var got hover
		if c.call("textDocument/hover", at(cellURI(105), position{}), &got); !strings.Contains(got.Contents.Value, "training rows") {
			b.Fatalf("got %+v", got)
		}
	})
}

func BenchmarkCompletion(b *testing.B) {
	c, _ := openLong(b)
	code, cursor := cursorIn("df['‸")
	c.retype(200, code)
	measure(b, func() {
		var items []completionItem
		if c.call("textDocument/completion", at(cellURI(200), cursor), &items); len(items) != 4 {
			b.Fatalf("got %+v", items)
		}
	})
}
