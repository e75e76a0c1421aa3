package contract

import (
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"

	"nbcheck/analyses/schema"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var orders = Contract{
	Notebook: "sales.ipynb",
	Source:   &schema.Source{Path: "data/orders.csv", Reader: "read_csv", Options: options{"index_col": "id", "thousands": ",", "na_values": []any{"?"}}},
	Columns: []Column{
		{Name: "id", Index: true, Required: true, Expectations: all(kind(schema.Unique))},
		{Name: "x", Required: true, Expectations: all(numeric, present, of(between(0, 120)))},
		{Name: "y", Required: true, Expectations: all(of(oneOf("A", "B")), present)},
		{Name: "day", Required: true, Expectations: all(date("%Y-%m-%d"), present)},
		{Name: "price", Required: true, Expectations: all(whereY(kind(schema.Float, step(schema.Substitute, "$", "")), oneOf("A")))},
		{Name: "note"},
	},
}

var polarsOrders = Contract{
	Notebook: "fast.ipynb",
	Source:   &schema.Source{Path: "data/orders.csv", Reader: "scan_csv", Polars: true},
	Columns:  []Column{{Name: "x", Required: true, Expectations: all(present, float)}},
}

func checkGolden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || got != string(want) {
		t.Errorf("%s differs (%v); got:\n%s", path, err, got)
	}
}

func mustTableSchema(t *testing.T, c Contract) []byte {
	t.Helper()
	text, err := TableSchema(c)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestDescribe(t *testing.T) {
	for _, e := range examples {
		if got := strings.Join(each(e.expects, Describe), "; "); got != e.words {
			t.Errorf("got %s, want %s", got, e.words)
		}
	}
}

func TestPandera(t *testing.T) {
	everything := Column{Name: "x"}
	for _, e := range examples {
		if e.options == nil && len(e.expects) == 1 {
			everything.Expectations = append(everything.Expectations, e.expects...)
		}
	}
	unnamed := Contract{Source: &schema.Source{Reader: "read_excel", Options: options{"**": schema.Unsure{}}}, Columns: []Column{everything}}
	module := Pandera([]Contract{orders, polarsOrders, awkwardContract, unnamed})
	checkGolden(t, "testdata/pandera.golden", strings.TrimPrefix(module, prelude))
}

func TestTableSchema(t *testing.T) {
	checkGolden(t, "testdata/orders.golden", string(mustTableSchema(t, orders)))
	checkGolden(t, "testdata/awkward.golden", string(mustTableSchema(t, awkwardContract)))
}

func TestTableSchemaYieldsToOptions(t *testing.T) {
	for _, test := range []struct {
		options options
		want    string // the type of x, if it is a field
	}{
		{options{"sep": ";", "header": 0.0, "dtype": map[any]any{"y": "str"}, "parse_dates": []any{"y"}}, "number"},
		{options{"dtype": schema.TypeName("str")}, "any"},
		{options{"converters": map[any]any{0.0: schema.Unsure{}}}, "any"},
		{options{"na_values": schema.Unsure{}}, "any"},
		{options{"skipfooter": 1.0}, "any"},
		{options{"header": nil}, ""},
		{options{"names": []any{"x"}}, ""},
		{options{"parse_dates": map[any]any{"x": []any{"a", "b"}}}, ""},
		{options{"**": schema.Unsure{}}, ""},
	} {
		var table tableSchema
		c := Contract{Source: &schema.Source{Reader: "read_csv", Options: test.options}, Columns: polarsOrders.Columns}
		if err := json.Unmarshal(mustTableSchema(t, c), &table); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(each(table.Fields, func(f field) string { return f.Type }), ""); got != test.want {
			t.Errorf("%s: got %q, want %q", c.call(), got, test.want)
		}
	}
}
