package expectations

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

// headerOnly serves every path as a file with these columns.
type headerOnly []string

func (h headerOnly) Header(*schema.Source) schema.Header {
	return schema.Header{Read: true, Columns: schema.Named(h), Complete: true, Ordered: true, Found: h}
}

func (headerOnly) Check(*schema.Source, []schema.Expectation) schema.Report { return schema.Report{} }

func interpret(t *testing.T, columns []string, code string) *dataflow.Graph {
	t.Helper()
	source := "import pandas as pd\ndf = pd.read_csv('d.csv')\n" + code
	body, err := frontend.Parse(source)
	if err != nil {
		t.Fatalf("%s\n%s", err.Message, source)
	}
	return dataflow.Interpret(dataflow.Program{Files: headerOnly(columns), Cells: []dataflow.Cell{{Number: 1, Source: source, Body: body}}})
}

func integerDemands(g *dataflow.Graph) []Demand {
	return slices.DeleteFunc(Demands(g), func(d Demand) bool { return d.Kind != schema.Integer })
}

func TestWhatAnExpectationSurvives(t *testing.T) {
	for code, want := range map[string]string{ // the column, its steps, and the columns that pick its rows
		"pass":                                   "a 0 []",
		"df['a'] = df.b":                         "b 0 []",
		"df = df.fillna(0)":                      "a 1 []",
		"df['a'] = df.a.str.strip().str.lower()": "a 2 []",
		"df = df[(df.b > 0) & df.c.notna()]":     "a 0 [b c]",
		"df = df.query('b > 0 and c == 1')":      "a 0 [b c]",
		"df = df.dropna(subset='c')":             "a 0 [c]",
		"df = df.sort_values('b')":               "a 0 []",
		"if input(): df['b'] = 0":                "a 0 []",
		"while input(): df['b'] += 1":            "a 0 []",
		"if input(): raise ValueError":           "a 0 []",

		"if input(): df['a'] = 0":          "",
		"if input(): df = df.dropna()":     "",
		"df = df[(df.b > 0) | (df.c > 0)]": "",
		"df = df.query('b > c')":           "",
		"df = df.sample(9)":                "",
		"df['a'] = df.a * 2":               "",
		"df = clean(df)":                   "",
		"df = df.merge(df[['b']], on='b')": "",
	} {
		var got []string
		for _, d := range integerDemands(interpret(t, []string{"a", "b", "c"}, code+"\ndf['a'].astype(int)")) {
			where := []string{}
			for _, c := range d.Where {
				where = append(where, c.Column)
			}
			got = append(got, fmt.Sprint(d.Column, " ", len(d.Steps), where))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}

// A model follows which column of the file each column holds, through random renames, copies and drops.
func TestAnExpectationFindsItsColumn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		loaded := []string{"a", "b", "c", "d"}
		names, origins, code := slices.Clone(loaded), slices.Clone(loaded), ""
		for step := range random.IntN(8) {
			switch i, j, fresh := random.IntN(len(names)), random.IntN(len(names)), fmt.Sprint("n", step); {
			case i == j:
				code += fmt.Sprintf("df = df.rename(columns={%q: %q})\n", names[i], fresh)
				names[i] = fresh
			case step%4 == 0:
				code += fmt.Sprintf("df[%q] = df[%q]\n", names[i], names[j])
				origins[i] = origins[j]
			case step%4 == 1:
				code += fmt.Sprintf("df = df.rename(columns={%q: %q, %[2]q: %[1]q})\n", names[i], names[j])
				names[i], names[j] = names[j], names[i]
			case step%4 == 2:
				code += fmt.Sprintf("df = df.assign(%s=df[%q])\n", fresh, names[i])
				names, origins = append(names, fresh), append(origins, origins[i])
			default:
				code += fmt.Sprintf("df = df.drop(columns=%q)\n", names[i])
				names, origins = slices.Delete(names, i, i+1), slices.Delete(origins, i, i+1)
			}
		}
		i := random.IntN(len(names))
		code += fmt.Sprintf("df[%q].astype(int)", names[i])
		if demands := integerDemands(interpret(t, loaded, code)); len(demands) != 1 || demands[0].Column != origins[i] {
			t.Fatalf("want one on %s, got %+v for\n%s", origins[i], demands, code)
		}
	}
}

func TestFiltersOfAWideTableAreBounded(t *testing.T) {
	for width, want := range map[int]int{maxFilterColumns: maxFilterColumns, maxFilterColumns + 1: 0} {
		columns := make([]string, width)
		for i := range columns {
			columns[i] = fmt.Sprint("c", i)
		}
		if got := len(integerDemands(interpret(t, columns, "df.dropna().astype(int)"))); got != want {
			t.Errorf("%d columns give %d expectations, want %d", width, got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	columns := []string{"age", "Total Price", "price_x", "region"}
	for name, want := range map[string]string{"Age": "age", "total_price": "Total Price", "regoin": "region", "price": "price_x", "id": "", "income": ""} {
		if got := nearest(name, columns); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
