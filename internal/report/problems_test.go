package report

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"nbcheck/internal/check"
	"nbcheck/internal/rules"
	"nbcheck/notebooks"
)

// leaveRepository keeps paths as they are, wherever the tests run.
func leaveRepository(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GITHUB_WORKSPACE", "")
	t.Setenv("CI_PROJECT_DIR", "")
}

// fileWith makes a notebook that breaks each of the named rules, one on a line.
func fileWith(path string, names ...string) *check.Result {
	file := &check.Result{Path: path, Status: check.Checked}
	for i, name := range names {
		named, _ := rules.Named(name)
		at := notebooks.Position{Cell: 1, Line: i + 1, Column: 3, FileLine: i + 11}
		file.Findings = append(file.Findings, check.Finding{
			Rule: named[0], Severity: named[0].Severity, Message: "wrong", Start: at, End: at, Fingerprint: fmt.Sprint("f:", i),
		})
	}
	return file
}

func withUnchecked(files ...*check.Result) []*check.Result {
	return append(files,
		&check.Result{Path: "r.ipynb", Status: check.Skipped, Reason: "it is R"},
		&check.Result{Path: "x.ipynb", Status: check.Failed, Reason: "cut off"})
}

func decoded[Report any](t *testing.T, format Format, results ...*check.Result) (report Report) {
	output, _ := format(results)
	if err := json.Unmarshal([]byte(output), &report); err != nil {
		t.Fatal(err)
	}
	return report
}

func TestWorstAnnotationsComeFirst(t *testing.T) {
	output, _ := GitHub(withUnchecked(
		fileWith("a.ipynb", "idle-cell", "unused-data", "stale-cell", "undefined-name"),
		fileWith("b.ipynb", "leak-target", "syntax-error"),
	))
	got := regexp.MustCompile(`::(\w+) .*title=(.*?)( \(|::).*`).ReplaceAllString(output, "$1 $2")
	want := `error nbcheck%3A file not checked
error syntax-error
error undefined-name
warning leak-target
warning stale-cell
warning unused-data
notice idle-cell
notice nbcheck%3A file skipped
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestJobSummaryHasWhatAnnotationsCannotShow(t *testing.T) {
	results := withUnchecked(fileWith("a.ipynb", slices.Repeat([]string{"leak-target"}, 25)...))
	if _, notes := GitHub(results); !strings.Contains(notes, "job summary for the other 15.") {
		t.Errorf("notes: %s", notes)
	}
	whole := JobSummary(results, 1<<20)
	if items := strings.Count(whole, "\n- "); items != 27 || strings.Contains(whole, "is full") {
		t.Errorf("%d items in\n%s", items, whole)
	}
	for room := 0; room < len(whole); room += 17 {
		page := JobSummary(results, room)
		ending := fmt.Sprintf("has the other %d.\n", 27-strings.Count(page, "\n- "))
		if len(page) > room || room > len(whole)/2 && !strings.HasSuffix(page, ending) {
			t.Fatalf("in %d bytes:\n%s", room, page)
		}
	}
}

func TestGitLab(t *testing.T) {
	leaveRepository(t)
	if output, _ := GitLab(nil); output != "[]\n" {
		t.Errorf("an empty report is %q", output)
	}
	issues := decoded[[]gitlabIssue](t, GitLab, withUnchecked(
		fileWith("a.ipynb", "leak-target", "leak-target"), fileWith("copy.ipynb", "leak-target"))...)
	fingerprints := map[string]bool{}
	got := convert(issues, func(issue gitlabIssue) string {
		fingerprints[issue.Fingerprint] = true
		return fmt.Sprint(issue.Severity, " ", issue.CheckName, issue.Location, issue.Description)
	})
	want := []string{
		"major leak-target{a.ipynb {11 11}}cell 1, line 1: wrong",
		"major leak-target{a.ipynb {12 12}}cell 1, line 2: wrong",
		"major leak-target{copy.ipynb {11 11}}cell 1, line 1: wrong",
		"critical file-not-checked{x.ipynb {1 1}}cut off",
	}
	if !slices.Equal(got, want) || len(fingerprints) != len(want) {
		t.Errorf("got %q with %d fingerprints", got, len(fingerprints))
	}
}

func TestSARIFResults(t *testing.T) {
	leaveRepository(t)
	notebook, script := fileWith("a.ipynb", "leak-target"), fileWith("a.py", "idle-cell")
	script.Script = true
	notebook.Findings[0].Related = []check.Note{
		{At: notebooks.Position{Cell: 1, Line: 1, FileLine: 5}, Message: "cause"},
		{At: notebooks.Position{Cell: 2, Line: 1, FileLine: 20}, Message: "effect"},
	}
	run := decoded[sarifLog](t, SARIF, withUnchecked(notebook, script)...).Runs[0]

	got := convert(run.Results, func(result sarifResult) string {
		return fmt.Sprint(result.Level, " ", run.Tool.Driver.Rules[result.RuleIndex].ID, result.Locations[0].Physical.Region)
	})
	for _, step := range run.Results[0].CodeFlows[0].ThreadFlows[0].Locations {
		got = append(got, fmt.Sprint(step.Location.Physical.Region.StartLine, " ", step.Location.Message.Text))
	}
	for _, notification := range run.Invocations[0].Notifications {
		got = append(got, fmt.Sprint(notification.Level, notification.Locations[0].Physical.Artifact, notification.Message.Text))
	}
	want := []string{
		"warning leak-target{11 0 11 0}", "note idle-cell{11 3 11 3}",
		"5 cell 1, line 1: cause", "11 cell 1, line 1: wrong", "20 cell 2, line 1: effect",
		"note{r.ipynb %SRCROOT%}skipped: it is R", "warning{x.ipynb %SRCROOT%}failed: cut off",
	}
	if !slices.Equal(got, want) || !run.Invocations[0].ExecutionSuccessful {
		t.Errorf("got %q", got)
	}
}

func TestFingerprintsIgnorePlaceAndWording(t *testing.T) {
	before, after := fileWith("a.ipynb", "leak-target"), fileWith("a.ipynb", "leak-target")
	after.Findings[0].Start, after.Findings[0].Message = notebooks.Position{Cell: 7, Line: 2, FileLine: 90}, "reworded"
	ids := convert(problemsOf([]*check.Result{before, after}), problem.id)
	if ids[0] != ids[1] {
		t.Errorf("got %q", ids)
	}
}

func TestRuleDescriptionsFitGitHub(t *testing.T) {
	for _, rule := range convert(rules.All(), sarifRuleOf) {
		if length := len(rule.FullDescription.Text); length == 0 || length > 1000 {
			t.Errorf("%s: the first paragraph has %d bytes", rule.ID, length)
		}
	}
}
