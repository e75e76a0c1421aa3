package report

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/fatih/color"

	"nbcheck/analyses"
	"nbcheck/internal/check"
	"nbcheck/notebooks"
)

var toyRule = &analyses.Rule{Name: "toy", Severity: analyses.Warning}

func TestMain(m *testing.M) {
	color.NoColor = true
	os.Exit(m.Run())
}

// findingAt makes a finding of what stands between « and ».
func findingAt(marked string) check.Finding {
	position := func(before string) notebooks.Position {
		lines := strings.Split(strings.ReplaceAll(before, "«", ""), "\n")
		return notebooks.Position{Cell: 4, Line: len(lines), Column: len([]rune(lines[len(lines)-1])) + 1, FileLine: 60 + len(lines)}
	}
	return check.Finding{
		Rule: toyRule, Severity: toyRule.Severity,
		Start: position(marked[:strings.Index(marked, "«")]),
		End:   position(marked[:strings.Index(marked, "»")]),
		Lines: strings.Split(strings.NewReplacer("«", "", "»", "").Replace(marked), "\n"),
	}
}

func TestExcerpt(t *testing.T) {
	repeat := strings.Repeat
	for marked, want := range map[string][]string{
		"\tx = «f(\t)»":          {"   1 |     x = f(    )", "     |         ^^^^^^^"},
		"名e\u0301 = «f('😀')»":    {"   1 | 名e\u0301 = f('😀')", "     |       ^^^^^^^"},
		"'\x1b' + «x»":           {`   1 | '\x1b' + x`, "     |          ^"},
		"'##«[a]»'":              {`   1 | '##\[a]'`, "     |    ^^^^"},
		"f(«»":                   {"   1 | f(", "     |   ^"},
		"x = «f(\n\n  a)» + 1":   {"   1 | x = f(", "     |     ^^", "   2 |", "   3 |   a) + 1", "     |   ^^"},
		"«a\nb\nc\nd\ne\nf»":     {"   1 | a", "     | ^", "   2 | b", "     | ^", " ... |", "   6 | f", "     | ^"},
		"«x»" + repeat("b", 500): {"   1 | x" + repeat("b", 118) + "…", "     | ^"},
		repeat("a", 500) + "«" + repeat("x", 500) + "»": {
			"   1 | …" + repeat("a", 19) + repeat("x", 99) + "…", "     | " + repeat(" ", 20) + repeat("^", 100),
		},
		repeat("a", 500) + "«»": {"   1 | …" + repeat("a", 119), "     | " + repeat(" ", 120) + "^"},
	} {
		var page strings.Builder
		writeExcerpt(&page, findingAt(marked), 1, color.New())
		if want := strings.Join(want, "\n") + "\n"; page.String() != want {
			t.Errorf("got\n%swant\n%s", &page, want)
		}
	}
}

func TestFormats(t *testing.T) {
	leaveRepository(t)
	finding := findingAt("X = «scale(X)»")
	finding.Message, finding.Label, finding.Help = "100% leaks", "all rows", "split first"
	finding.Related = []check.Note{{At: notebooks.Position{Cell: 5, Line: 1, Column: 1, FileLine: 70}, Message: "split here"}}
	results := []*check.Result{{Path: "a,b.ipynb", Status: check.Checked, Findings: []check.Finding{finding}}}
	for name, want := range map[string]string{
		"text": `warning[toy]: 100% leaks
  a,b.ipynb:61, cell 4, line 1
   1 | X = scale(X)
     |     ^^^^^^^^ all rows
  cell 5, line 1: split here
  help: split first

Checked 1 file: 1 warning.
`,
		"github": "::warning file=a%2Cb.ipynb,line=61,endLine=61,title=toy (cell 4%2C line 1)::" +
			"a,b.ipynb, cell 4, line 1: 100%25 leaks%0Acell 5, line 1: split here%0Ahelp: split first\n",
	} {
		if got, _ := Formats[name](results); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestUsersTextIsInert(t *testing.T) {
	const text = "::group::\x1b[2J\r\n::group::\u009b\u202e\x7f##[group]##vso[task]"
	finding := findingAt("«" + strings.ReplaceAll(text, "\n", "") + "»")
	finding.Message, finding.Label, finding.Help, finding.Related = text, text, text, []check.Note{{Message: text}}
	results := []*check.Result{
		{Path: text, Status: check.Checked, Findings: []check.Finding{finding}},
		{Path: text, Status: check.Failed, Reason: text},
	}
	for name, format := range Formats {
		output, notes := format(results)
		for line := range strings.SplitSeq(output+notes, "\n") {
			if strings.ContainsFunc(line, isControl) || strings.HasPrefix(strings.TrimSpace(line), "::group") ||
				strings.Contains(line, "##[") || strings.Contains(line, "##vso[") {
				t.Errorf("%s: %q", name, line)
			}
		}
	}
	var decoded jsonReport
	output, _ := JSON(results)
	if err := json.Unmarshal([]byte(output), &decoded); err != nil || decoded.Findings[0].Message != text {
		t.Errorf("the JSON lost its meaning (%v): %s", err, output)
	}
}
