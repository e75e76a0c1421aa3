package datafile

import (
	"fmt"
	"strings"
	"testing"

	"nbcheck/analyses/schema"
)

const abc = "a,b,c\n1,2,3\n"

func TestHeader(t *testing.T) {
	for _, c := range []struct {
		name, reader, content string
		options               options
		want                  string
	}{
		{"plain", "read_csv", abc, nil, "a b c"},
		{"BOM and CRLF", "read_csv", "\ufeff\"a\",b\r\n1,2\r\n", nil, "a b"},
		{"CR", "read_csv", "a,b\r1,2\r", nil, "a b"},
		{"repeated and empty names", "read_csv", "a,a,,a.1,a\n", nil, "a a.2 Unnamed: 2 a.1 a.3"},
		{"tabs", "read_table", "a\tb,c\n", nil, "a b,c"},
		{"white space", "read_csv", "  a \t \"b c\" \n1 2\n", options{"sep": `\s+`}, "a b c"},
		{"pattern", "read_csv", "a :: b\n", options{"sep": `\s*::\s*`}, "a b"},
		{"a sniffed separator", "read_csv", abc, options{"sep": nil}, "unread ..."},
		{"later header", "read_csv", "x\n\n#y\ny\na,b\n", options{"skiprows": 1.0, "header": 1.0, "comment": "#"}, "a b"},
		{"no header", "read_csv", abc, options{"header": nil}, "..."},
		{"names", "read_csv", abc, options{"names": list{"x", "y"}}, `x y index[""]`},
		{"names of some fields", "read_csv", abc, options{"names": list{"x", "y"}, "usecols": list{2.0, 0.0}}, "x y"},
		{"index", "read_csv", abc, options{"index_col": list{"c", 0.0}}, `b index["c" "a"]`},
		{"unnamed index", "read_csv", ",a\n0,1\n", options{"index_col": 0.0}, `a index[""]`},
		{"implicit index", "read_csv", "a\n0,1\n", nil, `a index[""]`},
		{"never an index", "read_csv", "a\n0,1\n", options{"index_col": false}, "a"},
		{"usecols", "read_csv", abc, options{"usecols": list{"c", "a", "z"}}, `a c lacks["z"]`},
		{"types", "read_csv", abc, options{"dtype": byColumn{"a": schema.TypeName("str"), "b": schema.Unsure{}}, "parse_dates": list{"c"}}, "a:text b c:time"},
		{"encoding", "read_csv", "caf\xe9\n", options{"encoding": "ISO-8859-1"}, "café"},
		{"a DOS code page", "read_csv", "caf\x82\n", options{"encoding": "cp850"}, "café"},
		{"UTF-16", "read_csv", "\xff\xfea\x00\n\x00", options{"encoding": "utf-16"}, "a"},
		{"bytes ignored", "read_csv", "caf\xe9\n", options{"encoding_errors": "ignore"}, "caf"},
		{"unsure of the rows", "read_csv", abc, options{"nrows": schema.Unsure{}}, "a b c"},
		{"unsure of nothing that matters", "read_csv", abc, options{"low_memory": schema.Unsure{}}, "a b c"},
		{"unsure of the syntax", "read_csv", abc, options{"sep": schema.Unsure{}, "names": list{"x"}}, "unread x"},
		{"unseen arguments", "read_csv", abc, options{"**": schema.Unsure{}, "names": list{"x"}}, "unread ..."},
		{"unknown argument", "read_csv", abc, options{"novel": true}, "unread ..."},
		{"chunks", "read_csv", abc, options{"chunksize": 9.0}, "unread ..."},
		{"another reader", "read_fwf", abc, nil, "unread ..."},
		{"polars", "pl.scan_csv", "a;a;b\n", options{"separator": ";"}, "a a_duplicated_0 b"},
		{"polars without a header", "pl.read_csv", abc, options{"has_header": false, "new_columns": list{"x"}}, "x column_2 column_3"},
		{"records", "read_json", `[{"a":1},{"b":2,"a":3}]`, nil, "a b"},
		{"lines", "read_json", "{\"a\":1}\n\n{\"b\":2}\n", options{"lines": true}, "a b"},
		{"columns", "read_json", `{"a":{"0":1},"b":{"0":2}}`, nil, "a b"},
		{"split", "read_json", `{"columns":["a"],"data":[[1]]}`, options{"orient": "split"}, "a"},
		{"labels that become numbers", "read_json", `{"1":[1],"2":[2]}`, nil, "unread ..."},
		{"long records", "read_json", "[" + strings.Repeat(`{"a":1},`, 20000) + `{"b":1}]`, nil, "a ..."},
		{"cut-off JSON", "read_json", `[{"a":1},{"b`, nil, "unread ..."},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := showHeader(beside(t, "d", c.content).Header(sourceOf(c.reader, "d", c.options))); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestHeaderWithoutFile(t *testing.T) {
	for _, c := range []struct {
		options options
		want    string
	}{
		{nil, "..."},
		{options{"names": list{"a", "b"}, "index_col": "a", "dtype": "float32"}, `b:number index["a"]`},
		{options{"names": list{"a", "b"}, "index_col": 0.0}, `... index[""]`},
		{options{"usecols": list{"b", "a"}}, "b a ~"},
		{options{"parse_dates": list{"d"}, "dtype": byColumn{"a": "category"}}, "d:time a:category? ..."},
	} {
		if got := showHeader(new(Store).Beside("n.ipynb").Header(sourceOf("read_csv", "", c.options))); got != "unread "+c.want {
			t.Errorf("%v: got %s, want unread %s", c.options, got, c.want)
		}
	}
}

func TestMisread(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"semicolons", "a;b\n1,5;2\n3;4\n", "{its fields are separated by `;` pass `sep=\";\"` [a b]}"},
		{"tabs", "a\tb\n1\t2\n", "{its fields are separated by tabs pass `sep=\"\\t\"` [a b]}"},
		{"title", "Sales\n\na,b\n1,2\n", "{its header seems to be in line 3 pass `skiprows=2` [a b]}"},
		{"padded title", "Sales,,\n,,\na,b,c\n1,2,3\n", "{its header seems to be in line 3 pass `skiprows=2` [a b c]}"},
		{"Excel's note", "sep=;\na;b\n1;2\n", "{its first line is Excel's note of the separator, and its fields are separated by `;` pass `skiprows=1, sep=\";\"` [a b]}"},
		{"a sound file", abc, ""},
		{"one column", "text\nx;y\nz\nw\n", ""},
		{"unnamed index", ",a\nx,y\nz,w\n", ""},
		{"a sign within a name", "a|b,c\n1,2\n", ""},
	} {
		got := ""
		if m := beside(t, "d", c.content).Header(sourceOf("read_csv", "d", nil)).Misread; m != nil {
			got = fmt.Sprint(*m)
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestHeaderReadsOnlyTheStart(t *testing.T) {
	folder, source := beside(t, "d", "a\n"+strings.Repeat("1\n", 40000)+"1,2\n"), sourceOf("read_csv", "d", nil)
	if fault := folder.Header(source).Fault; fault != nil {
		t.Errorf("Header saw %s", showViolation(fault))
	}
	if fault := folder.Check(source, nil).Fault; fault == nil || fault.First[0].Line != 40002 {
		t.Errorf("Check saw %q", showViolation(fault))
	}
}
