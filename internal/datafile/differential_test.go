//go:build differential

package datafile

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"nbcheck/analyses/schema"
)

// oracleCase is a line that testdata/reader_oracle.py wrote.
type oracleCase struct {
	Path, Reader, Error string
	Options             options
	Columns, Index      []string
	Others              int // columns whose labels are not strings
	Types               map[string]string
	Checks              []struct {
		schema.Expectation
		Offenders int // -1 if a step raises; for tests of a whole column, the most that there can be
	}
}

// TestAgreesWithPandas fails on each false claim, and counts what is rightly said and what is left unsaid.
func TestAgreesWithPandas(t *testing.T) {
	root := os.Getenv("NBCHECK_READER_ORACLE")
	cases, err := os.Open(filepath.Join(root, "cases.jsonl"))
	if err != nil {
		t.Fatal("NBCHECK_READER_ORACLE must name a folder that testdata/reader_oracle.py wrote: ", err)
	}
	defer cases.Close()
	folder, counts := new(Store).Beside(filepath.Join(root, "n.ipynb")), map[string]int{}
	for decoder := json.NewDecoder(cases); decoder.More(); {
		var c oracleCase
		if err := decoder.Decode(&c); err != nil {
			t.Fatal(err)
		}
		for name, value := range c.Options {
			if dict, ok := value.(map[string]any); ok {
				pairs := byColumn{}
				for _, pair := range dict["pairs"].(list) {
					pairs[pair.(list)[0]] = pair.(list)[1]
				}
				c.Options[name] = pairs
			}
		}
		if problem := c.compare(folder, counts); problem != "" {
			content, _ := os.ReadFile(filepath.Join(root, c.Path))
			if c.Reader == "read_excel" || strings.HasSuffix(c.Reader, "parquet") {
				content = nil
			}
			t.Errorf("%s %s %v %q: %s", c.Path, c.Reader, c.Options, content, problem)
		}
	}
	t.Log(counts)
}

func (c *oracleCase) compare(folder *Folder, counts map[string]int) string {
	source := sourceOf(c.Reader, c.Path, c.Options)
	var expectations []schema.Expectation
	for _, check := range c.Checks {
		expectations = append(expectations, check.Expectation)
	}
	header, report := folder.Header(source), folder.Check(source, expectations)
	shifts := report.Fault != nil && strings.Contains(report.Fault.Cause, "every column")
	raises := report.Fault != nil || header.Fault != nil || len(header.Lacks) > 0
	switch {
	case c.Error != "" && raises:
		counts["errors found"]++
		return ""
	case c.Error != "":
		counts["errors missed"]++
		return ""
	case raises && !shifts:
		return "it does not raise: " + showViolation(report.Fault) + showViolation(header.Fault) + fmt.Sprint(header.Lacks)
	case header.Read:
		counts["tables read"]++
	default:
		counts["tables unread"]++
	}
	// A call alone cannot know that a sheet is empty, or that the file names an index of its own.
	// With nrows=0, pandas does not even look for the index.
	surprise := c.Options["nrows"] == 0.0 && c.Options["index_col"] != nil ||
		len(c.Columns) == 0 && c.Reader == "read_excel" || len(c.Index) > 0 && (c.Reader == "read_parquet" || newCall(source).engine == "python")
	if header.Read && !c.fits(header) || !surprise && !c.fits(newCall(source).alone()) {
		return fmt.Sprintf("header %s, and without the file %s, want %q index %q", showHeader(header), showHeader(newCall(source).alone()), c.Columns, c.Index)
	}
	for _, column := range folder.Types(source) {
		// parse_dates leaves text where it fails, and is trusted all the same.
		if want := c.Types[column.Name]; column.Type != schema.Unknown && want != "" && want != column.Type.String() && column.Type != schema.Time {
			return fmt.Sprintf("%s is %s, want %s", column.Name, column.Type, want)
		}
	}
	for i, v := range report.Violations {
		switch check := c.Checks[i]; {
		case v != nil && v.Count > check.Offenders && check.Offenders >= 0:
			return fmt.Sprintf("%+v: %s", check, showViolation(v))
		case v != nil:
			counts["violations found"]++
		case check.Offenders > 0:
			counts["violations missed"]++
		}
	}
	return ""
}

func (c *oracleCase) fits(h schema.Header) bool {
	var names []string
	for _, column := range h.Columns {
		if !column.Maybe {
			names = append(names, column.Name)
		}
	}
	named := func(all, some []string) bool {
		return !slices.ContainsFunc(some, func(name string) bool { return name != "" && !slices.Contains(all, name) })
	}
	return named(c.Columns, names) && named(c.Index, h.Index) &&
		(!h.Complete || len(names) == len(c.Columns)+c.Others) && (!h.Ordered || slices.Equal(names, c.Columns))
}
