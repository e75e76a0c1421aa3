package datafile

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/delimited"
	"nbcheck/internal/datafile/judge"
)

// sample returns a file that testdata/write_samples.py wrote.
func sample(tb testing.TB, name string) string {
	tb.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}

var ofSample = []schema.Expectation{
	is("price", schema.Present), on("price", schema.Test{Kind: schema.Between, Max: math.Inf(1)}), is("id", schema.Unique), is("day", schema.Temporal),
}

func TestFormats(t *testing.T) {
	const (
		inText  = "1 3= | 1 4=-3.0 | 1 4=2; it first occurs in line 3 | 3 2=2020-01-01 3=2020-01-02 4=2020-01-03"
		inSheet = "1 3= | 1 4=-3 | 1 4=2; it first occurs in line 3 | "
	)
	for _, c := range []struct {
		file, reader     string
		options          options
		header, breaches string
	}{
		{"sample.csv.gz", "read_csv", nil, "id price city day", inText},
		{"sample.csv.bz2", "read_csv", nil, "id price city day", inText},
		{"sample.csv.zip", "read_csv", nil, "id price city day", inText},
		{"sample.csv.xz", "read_csv", nil, "id price city day", inText},
		{"sample.csv.zst", "pl.read_csv", nil, "id price city day", inText},
		{"sample.xlsx", "read_excel", nil, "id price city day", inSheet},
		{"sample.xlsx", "read_excel", options{"sheet_name": "titled", "header": 2.0, "usecols": "B:C"}, "price city", "1 5= | 1 6=-3 |  | "},
		{"sample.xlsx", "read_excel", options{"sheet_name": 2.0, "index_col": 0.0}, `city day ... index["id"]`, " |  | 1 4=2; it first occurs in line 3 | "},
		{"sample.xlsx", "read_excel", options{"sheet_name": nil}, "unread ...", " |  |  | "},
		{"sample.parquet", "read_parquet", nil, `price:number city:text day:time index["id"]`,
			"1; the file's statistics count missing values | 1; the file's statistics show the value `-3` |  | "},
		{"sample.parquet", "pl.read_parquet", options{"columns": list{"id", "z"}}, `id:number ~ lacks["z"]`, " |  |  | "},
	} {
		folder, source := beside(t, c.file, sample(t, c.file)), sourceOf(c.reader, c.file, c.options)
		var breaches []string
		for _, v := range folder.Check(source, ofSample).Violations {
			breaches = append(breaches, showViolation(v))
		}
		if header, got := showHeader(folder.Header(source)), strings.Join(breaches, " | "); header != c.header || got != c.breaches {
			t.Errorf("%s %v: got %s: %s\nwant %s: %s", c.file, c.options, header, got, c.header, c.breaches)
		}
	}
}

func TestSheets(t *testing.T) {
	folder := beside(t, "d", sample(t, "sample.xlsx"))
	header := func(sheet string) schema.Header {
		return folder.Header(sourceOf("read_excel", "d", options{"sheet_name": sheet}))
	}
	if got, want := fmt.Sprint(header("titled").Misread), "&{its header seems to be in line 3 pass `skiprows=2` [id price city day]}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := showViolation(header("Plain").Fault), "1; it has no sheet `Plain`; its sheets are `plain`, `titled`, `years`"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestJSONValues(t *testing.T) {
	folder := beside(t, "d", "{\"a\":\"1\",\"date\":1}\n\n{\"a\":2}\n{\"a\":null}\n")
	expectations := []schema.Expectation{on("a", schema.Test{Kind: schema.OneOf, Values: list{1.0}, Missing: true}), is("date", schema.Temporal)}
	v := folder.Check(sourceOf("read_json", "d", options{"lines": true}), expectations).Violations
	if got := showViolation(v[0]); got != "2 3=2 4=" || v[1] != nil {
		t.Errorf("got %s, and %s", got, showViolation(v[1]))
	}
}

func TestJSONAsPythonWritesIt(t *testing.T) {
	folder := beside(t, "d", `[{"a": -Infinity, "b": "\"NaN"}, {"a": NaN, "b": "Infinity pool"}]`)
	expectations := []schema.Expectation{is("a", schema.Present), on("b", schema.Test{Kind: schema.OneOf, Values: list{`"NaN`}})}
	v := folder.Check(sourceOf("read_json", "d", nil), expectations).Violations
	if got, want := showViolation(v[0])+" | "+showViolation(v[1]), "1 2= | 1 2=Infinity pool"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWhyUnread(t *testing.T) {
	cut := func(name string) string { return sample(t, name)[:60] }
	for _, c := range []struct {
		file, reader, content string
		options               options
		want                  string
	}{
		{"d", "read_csv", abc, nil, ""},
		{"d.zip", "read_csv", "version https://git-lfs.github.com/spec/v1\n", nil, errPointer.Error()},
		{"d", "read_csv", "\n<!DOCTYPE html>\n", nil, errWebPage.Error()},
		{"d.gz", "read_csv", cut("sample.csv.gz"), nil, errDamaged.Error()},
		{"d.zip", "read_csv", sample(t, "sample.xlsx"), nil, errArchive.Error()},
		{"d", "read_parquet", cut("sample.parquet"), nil, errDamaged.Error()},
		{"d", "read_csv", "a\n\x00\n", nil, delimited.ErrBinary.Error()},
		{"d", "read_csv", strings.Repeat("a", delimited.MaxRecord+1), nil, delimited.ErrTooLong.Error()},
		{"d", "read_csv", strings.Repeat(",", delimited.MaxFields), nil, delimited.ErrTooLong.Error()},
		{"d", "read_json", strings.Repeat("[", 1<<20), nil, "line 1 is not valid JSON"},
		{"d", "read_json", "[\n{\"a\": 1},\n]\n", nil, "line 3 is not valid JSON"},
		{"d", "read_json", "{\"a\": 1}\n// end\n", options{"lines": true}, "line 2 is not valid JSON"},
		{"d", "read_csv", abc, options{"sep": schema.Unsure{}}, "the value of `sep` is not known"},
		{"d", "read_csv", abc, options{"dtype_backend": "pyarrow"}, "this use of `dtype_backend` is not supported, so its values are not checked"},
		{"d", "read_sas", abc, nil, "files for `read_sas` are not supported"},
	} {
		if got := beside(t, c.file, c.content).WhyUnread(sourceOf(c.reader, c.file, c.options)); got != c.want {
			t.Errorf("%s %.20q: got %q, want %q", c.reader, c.content, got, c.want)
		}
	}
}

// FuzzRead checks that no file makes a reader panic, or report rows that it does not count.
func FuzzRead(f *testing.F) {
	sources := []*schema.Source{
		sourceOf("read_excel", "", nil), sourceOf("read_parquet", "", nil), sourceOf("read_json", "", nil),
		sourceOf("read_json", "", options{"lines": true}), sourceOf("read_json", "", options{"orient": "split"}), sourceOf("read_json", "", nil),
		sourceOf("read_csv", "", options{"index_col": 0.0}), sourceOf("pl.read_csv", "", nil), sourceOf("read_csv", "", options{"skipfooter": 1.0, "header": 1.0}),
	}
	const text = "id,price,day\n1,2.5,2020-01-01\n1,\"x\",\n"
	for i, seed := range []string{
		sample(f, "sample.xlsx"), sample(f, "sample.parquet"), `[{"id":1,"price":"2"}]`, `{"id":1}`, `{"columns":["id"],"data":[[1]]}`, `{"id":{"0":1}}`, text, text, text,
	} {
		f.Add(uint8(i), []byte(seed))
	}
	f.Fuzz(func(t *testing.T, which uint8, content []byte) {
		for _, e := range []extent{start, whole} {
			table, err := newCall(sources[int(which)%len(sources)]).open(input{bytes.NewReader(content), int64(len(content)), ""}, e)
			if err != nil {
				continue
			}
			report, _ := table.run(judge.New(table.columns, ofSample))
			if table.prove != nil {
				report.Violations = append(report.Violations, table.prove(ofSample[1]))
			}
			for _, v := range append(report.Violations, report.Fault) {
				if v != nil && (v.Count < max(1, len(v.First)) || len(v.First) > judge.Shown) {
					t.Error(showViolation(v))
				}
			}
		}
	})
}
