package datafile

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/judge"
)

func TestFaults(t *testing.T) {
	const quote = "; quote the fields that hold a separator, or pass `on_bad_lines=\"skip\"`"
	for _, c := range []struct {
		name, reader, content string
		options               options
		want                  string
	}{
		{"too many fields", "read_csv", "a,b\n\"1\n1\",2\n\n3,4,5\n", nil, "1 5=3,4,5; it has 3 fields, and the header 2" + quote},
		{"too few", "read_csv", "a,b\n1,2\n3\n", nil, ""},
		{"bad lines skipped", "read_csv", "a\n1\n2,3\n", options{"on_bad_lines": "skip"}, ""},
		{"usecols puts up with them", "read_csv", "a\n1\n2,3\n", options{"usecols": list{"a"}}, ""},
		{"beyond nrows", "read_csv", "a\n1\n2,3\n", options{"nrows": 1.0}, ""},
		{"in the footer", "read_csv", "a\n1\n2\n3\n4,5\n", options{"skipfooter": 1.0}, ""},
		{"shifted", "read_csv", "a,b\n1,2,3\n4,5\n", options{"index_col": 0.0},
			"1 2=1,2,3; it has 3 fields, and the header 2, so every column takes the values of the next; remove the extra field"},
		{"as R writes an index", "read_csv", "a,b\n1,2,3\n4,5,6\n", options{"index_col": 0.0}, ""},
		{"a separator after each row", "read_csv", "a,b\n1,2,\n3,4,\n", nil, "1 2=1,2,; it ends with a separator that the header lacks" +
			everyColumnShifts + "; remove the last separator of each row, or pass `index_col=False`"},
		{"that separator allowed for", "read_csv", "a,b\n1,2,\n3,4,\n", options{"index_col": false}, ""},
		{"records without lines", "read_json", "{\"a\":1}\n{\"a\":2}\n", nil, "1; it holds a record in each line; pass `lines=True`"},
		{"a list with lines", "read_json", "[\n{\"a\":1}\n]\n", options{"lines": true}, "1; it holds one list, and not a record in each line; leave out `lines=True`"},
		{"the second row decides", "read_csv", "a,b\n1,2,3\n1,2,3,4\n", options{"engine": "python", "header": 0.0, "names": list{"x", "y"}}, ""},
		{"empty", "read_csv", "", nil, "1; it is empty"},
		{"open quote", "read_csv", "a\n1\n\"2\n3\n", nil, "1 3=; a quote is never closed; close it, or pass `quoting=csv.QUOTE_NONE`"},
		{"not UTF-8", "read_csv", "a\n1\ncaf\xe9\n", nil,
			"1 3=caf\ufffd; it has bytes that are not UTF-8; pass the file's encoding, such as `encoding=\"cp1252\"` or `encoding=\"latin-1\"`"},
		{"UTF-16", "read_csv", "\xff\xfea\x00\n\x00", nil, "1 1=; it has bytes that are not UTF-8; pass `encoding=\"utf-16\"`"},
		{"a gap in an integer", "read_csv", "a,b\n1.0,1\n,2\n", options{"dtype": "int64"},
			"1 3=; `a` cannot be read as int64, which has no missing value; read it as `\"Int64\"`"},
		{"a word in a float", "read_csv", "a\n1\n?\n", options{"dtype": schema.TypeName("float")}, "1 3=?; `a` cannot be read as float; pass `na_values=[\"?\"]`"},
		{"polars infers from few rows", "pl.read_csv", "a\n" + strings.Repeat("1\n", 100) + "1.5\n", nil,
			"1 102=1.5; `a` cannot be read as Int64, the type of its first 100 rows; pass `infer_schema_length=None`"},
		{"a lazy scan may never read the column", "pl.scan_csv", "a,b\n" + strings.Repeat("1,1\n", 100) + "1.5,1\n", nil, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := showViolation(beside(t, "d", c.content).Check(sourceOf(c.reader, "d", c.options), nil).Fault); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestExpectations(t *testing.T) {
	oneOf := func(values ...any) schema.Test { return schema.Test{Kind: schema.OneOf, Values: values} }
	date := func(format string) schema.Expectation { return on("a", schema.Test{Kind: schema.Date, Format: format}) }
	positive := schema.Test{Kind: schema.Between, Max: math.Inf(1), Above: true}
	where := func(e schema.Expectation, condition schema.Expectation) schema.Expectation {
		e.Where = []schema.Condition{condition.Condition}
		return e
	}
	rewrite := func(pattern string) schema.Step {
		return schema.Step{Action: schema.Rewrite, Old: list{pattern}, New: list{""}}
	}
	lookup := schema.Step{Action: schema.Lookup, Old: list{1.0}, New: list{"one"}}
	for _, c := range []struct {
		name, rows  string // below the header a;b, with | for a line end
		options     options
		expectation schema.Expectation
		want        string
	}{
		{"present", "1|NA|;1|x|null|nan", nil, is("a", schema.Present), "4 3= 4= 6="},
		{"own markers", "NA|?|-1", options{"na_values": list{"?", -1.0}, "keep_default_na": false}, is("a", schema.Present), "2 3= 4="},
		{"float", "1| 2 |1_0|inf|NA|?", nil, is("a", schema.Float), "1 7=?; pass `na_values=[\"?\"]`"},
		{"decimal comma", "1,5|2", nil, is("a", schema.Float), "1 2=1,5; pass `decimal=\",\"`"},
		{"thousands", "1,234.5|2", nil, is("a", schema.Numeric), "1 2=1,234.5; pass `thousands=\",\"`"},
		{"either", "1,234", nil, is("a", schema.Float), "1 2=1,234; pass `thousands=\",\"` or `decimal=\",\"`, whichever the comma means"},
		{"decimal given", "1,5", options{"decimal": ","}, is("a", schema.Float), ""},
		{"words are no markers", "x|y", nil, is("a", schema.Float), "2 2=x 3=y"},
		{"a float is cut", "1.5|2", nil, is("a", schema.Integer), ""},
		{"its spelling is not", "1.5|x|NA", nil, is("a", schema.Integer), "3 2=1.5 3=x 4="},
		{"among numbers", "1|1.0|2", nil, on("a", oneOf(1.0)), "1 4=2"},
		{"among strings", "1|1.0|x", nil, on("a", oneOf(1.0, "1", "x")), "1 3=1.0"},
		{"booleans", "TRUE|false", nil, on("a", oneOf(true)), "1 3=false"},
		{"true_values", "yes|no", options{"true_values": list{"yes"}, "false_values": list{"no"}}, on("a", oneOf("yes", "no")), "2 2=yes 3=no"},
		{"between", "1|0|-1|NA", nil, on("a", positive), "2 3=0 4=-1"},
		{"text is not between", "-1|x", nil, on("a", positive), ""},
		{"rounding decides", "0.1", options{"dtype": "float32"}, on("a", oneOf(0.10000000149011612)), ""},
		{"lookup", "1|2", nil, is("a", schema.Present, lookup), "1 3=2"},
		{"lookup among strings", "1|x", nil, is("a", schema.Present, lookup), "2 2=1 3=x"},
		{"cleaning", "$1,0|n.a.", nil, is("a", schema.Float, rewrite(`[$,]`)), "1 3=n.a."},
		{"a pattern that Go lacks", "x", nil, is("a", schema.Float, rewrite(`(?<=a)b`)), ""},
		{"a string step on numbers", "1", nil, on("a", oneOf("x"), schema.Step{Action: schema.Lower}), ""},
		{"coerce", "1|x", nil, is("a", schema.Integer, schema.Step{Action: schema.Coerce}), "1 3=x"},
		{"where", "-1;1|-2;2", nil, where(on("a", positive), on("b", oneOf(2.0))), "1 3=-2"},
		{"where, among strings", "-1;2|-2;x", nil, where(on("a", positive), on("b", oneOf(2.0))), ""},
		{"where, on no column", "-1", nil, where(on("a", positive), is("z", schema.Present)), ""},
		{"positions", "0|0|0", nil, schema.Expectation{Condition: on("a", positive).Condition, From: 1, To: 2}, "1 3=0"},
		{"skipped rows count for nrows", "1|1;2;3|NA", options{"engine": "python", "on_bad_lines": "skip", "nrows": 2.0}, is("a", schema.Present), ""},
		{"versions differ on markers by position", "x", options{"engine": "python", "na_values": byColumn{0.0: list{"x"}}}, is("a", schema.Present), ""},
		{"a listed row that is kept", "|NA|NA", options{"engine": "python", "skiprows": list{2.0}}, is("a", schema.Present), ""},
		{"dates behind an index without a name", "x;1;2020-01-01", options{"parse_dates": list{"b"}}, is("a", schema.Textual), ""},
		{"converters", "NA", options{"converters": byColumn{"a": schema.Unsure{}}}, is("a", schema.Present), ""},
		{"unique numbers", "2|1|1.0", nil, is("a", schema.Unique), "1 4=1.0; it first occurs in line 3"},
		{"unique strings", "1|1.0|x|1.0", nil, is("a", schema.Unique), "1 5=1.0; it first occurs in line 3"},
		{"long identifiers", "9007199254740992|9007199254740993", nil, is("a", schema.Unique), ""},
		{"a key of two", "1;x|1;y|1;x", nil, on("a", schema.Test{Kind: schema.Unique, With: []string{"b"}}), "1 4=1; it first occurs in line 2"},
		{"textual", "1|2", nil, is("a", schema.Textual), "2 2=1 3=2"},
		{"textual by dtype", "1", options{"dtype": "str"}, is("a", schema.Textual), ""},
		{"numeric but for dtype", "1", options{"dtype": "str"}, is("a", schema.Numeric), "1 2=1; these values are loaded as text"},
		{"temporal", "2020-01-01", nil, is("a", schema.Temporal), "1 2=2020-01-01"},
		{"parsed dates", "2020-01-05|NaT", options{"parse_dates": list{"a"}}, is("a", schema.Temporal), ""},
		{"dates that do not parse", "2020-01-05|x", options{"parse_dates": list{"a"}}, is("a", schema.Temporal), "1 3=x"},
		{"format", "2020-1-5|2021-02-29|NaT", nil, date("%Y-%m-%d"), "1 3=2021-02-29"},
		{"format of numbers", "20200105|20201305", nil, date("%Y%m%d"), "1 3=20201305"},
		{"unknown directive", "x", nil, date("%U"), ""},
		{"inferred format", "01/02/2020|13/02/2020", nil, date(""), "1 3=13/02/2020; pandas takes the format `%m/%d/%Y` from the first value, `01/02/2020`"},
		{"days first", "13/02/2020|01/02/2020", nil, date(""), ""},
		{"mixed", "5 May 2020|0000-00-00|unknown", nil, date("mixed"), "2 3=0000-00-00 4=unknown"},
		{"numbers and strings, chunk by chunk", strings.Repeat("1|", 1<<18) + "1|x", nil, on("a", oneOf(1.0)), "1 262147=x"},
	} {
		t.Run(c.name, func(t *testing.T) {
			source := sourceOf("read_csv", "d", options{"sep": ";"})
			for name, value := range c.options {
				source.Options[name] = value
			}
			report := beside(t, "d", "a;b\n"+strings.ReplaceAll(c.rows, "|", "\n")).Check(source, []schema.Expectation{c.expectation})
			if got := showViolation(report.Fault) + showViolation(report.Violations[0]); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestUniqueBeyondItsLimit(t *testing.T) {
	var content strings.Builder
	for i := range judge.MaxKeys + 2 {
		fmt.Fprintln(&content, i)
	}
	fmt.Fprintln(&content, judge.MaxKeys+1)
	fmt.Fprintln(&content, 7)
	report := beside(t, "d", content.String()).Check(sourceOf("read_csv", "d", options{"names": list{"a"}}), []schema.Expectation{is("a", schema.Unique)})
	if got, want := showViolation(report.Violations[0]), fmt.Sprintf("1 %d=7; it first occurs in line 8", judge.MaxKeys+4); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTypes(t *testing.T) {
	got := showColumns(beside(t, "d", "a,b,c,d\n1,1,True,\n2.5,x,false,\n").Types(sourceOf("read_csv", "d", nil)))
	if want := []string{"a:number", "b:text", "c:boolean", "d:number"}; !slices.Equal(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func BenchmarkCheck(b *testing.B) {
	var content strings.Builder
	content.WriteString("id,age,score,city,day\n")
	for i := range 200_000 {
		fmt.Fprintf(&content, "%d,%d,%v,%s,2020-%02d-%02d\n", i, i*7919%90, math.Sqrt(float64(i)), []string{"Oslo", "Lima", `"Washington, DC"`}[i%3], 1+i%12, 1+i%28)
	}
	folder := beside(b, "d", content.String())
	var everywhere []schema.Expectation
	for _, name := range []string{"id", "age", "score", "city", "day"} {
		everywhere = append(everywhere, is(name, schema.Float), is(name, schema.Present))
	}
	for name, expectations := range map[string][]schema.Expectation{
		"none":       nil,
		"few":        {on("age", schema.Test{Kind: schema.Between, Max: 120}), is("score", schema.Float), is("city", schema.Textual), is("day", schema.Date)},
		"unique":     {is("id", schema.Unique)},
		"everywhere": everywhere,
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(content.Len()))
			for b.Loop() {
				folder.Check(sourceOf("read_csv", "d", nil), expectations)
			}
		})
	}
}
