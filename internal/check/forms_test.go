package check

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"nbcheck/analyses"
	"nbcheck/notebooks"
)

const formsFolder = "../../testdata/forms"

func TestForms(t *testing.T) {
	table, err := os.Open(filepath.Join(formsFolder, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	reader := csv.NewReader(table)
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		file, outcome, place, tolerated, reason := row[0], row[1], strings.Join(row[2:5], " "), row[5], row[6]
		t.Run(file, func(t *testing.T) {
			result := newChecker(t).File(filepath.Join(formsFolder, file), new(notebooks.Reader).Read)
			if outcome != "leak" {
				if string(result.Status) != outcome || !regexp.MustCompile("(?i)"+reason).MatchString(result.Reason) {
					t.Errorf("got %s: %s; want %s: /%s/", result.Status, result.Reason, outcome, reason)
				}
				return
			}
			var leaks []string
			for _, f := range result.Findings {
				if f.Rule.Name == "leak-preprocessing" {
					leaks = append(leaks, fmt.Sprint(f.Start.Cell, f.Start.Line, f.Start.FileLine))
				}
				if f.Severity == analyses.Error && !slices.Contains(strings.Split(tolerated, ","), f.Rule.Name) {
					t.Errorf("%s at %+v: %s", f.Rule.Name, f.Start, f.Message)
				}
			}
			if !slices.Equal(leaks, []string{place}) {
				t.Errorf("leaks at cell, line and file line %q, want %q %s", leaks, place, result.Reason)
			}
		})
	}
}
