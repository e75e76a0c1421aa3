package check_test

import (
	"strings"
	"testing"

	"nbcheck/internal/check"
	"nbcheck/internal/rules"
	"nbcheck/notebooks"
)

const fixPrelude = `import pandas as pd
df = pd.DataFrame({"income": [1], "first name": ["a"], "it's %": [2], "count": [3]})
# %%
`

func findingsAfterPrelude(t *testing.T, code string) []check.Finding {
	t.Helper()
	selection, _ := rules.Select(nil, []string{"unused-data"})
	checker := check.Checker{Analyses: rules.Analyses, Selected: selection}
	result := checker.File("a.py", func(path string) (*notebooks.Notebook, error) {
		return notebooks.Parse(path, []byte(fixPrelude+code+"\nprint(df)\n"))
	})
	if result.Status != check.Checked {
		t.Fatal(result.Reason)
	}
	return result.Findings
}

func TestFixesRepairTheirFindings(t *testing.T) {
	for code, want := range map[string]string{ // "" for no fix
		`print("é", df['incom'])`:                    `print("é", df['income'])`,
		`print(df['its %'])`:                         `print(df['it\'s %'])`,
		`print(df.incom)`:                            `print(df.income)`,
		`print(df.first_name)`:                       `print(df["first name"])`,
		`print(df.Count)`:                            `print(df["count"])`,
		`print(df.query("incom > 1"))`:               `print(df.query("income > 1"))`,
		`print(df.query("first_name > 1"))`:          "",
		`print(df.query("first_name"))`:              "",
		"c = 'incom'\nprint(df[c])":                  "",
		`df.dropna()`:                                `df = df.dropna()`,
		`df.dropna().reset_index(drop=True)`:         `df = df.dropna().reset_index(drop=True)`,
		`df[df.income > 0]`:                          `df = df[df.income > 0]`,
		`pd.get_dummies(df)`:                         `df = pd.get_dummies(df)`,
		`df["income"].fillna(0)`:                     `df["income"] = df["income"].fillna(0)`,
		`df["income"].dropna()`:                      "",
		`(df.dropna())`:                              "",
		"other = df\nother.dropna()":                 "",
		"total = 1\nprint(totl)":                     "total = 1\nprint(total)",
		`print(true)`:                                `print(True)`,
		"x = 1\nprint(np.sqrt(x))":                   "import numpy as np\nx = 1\nprint(np.sqrt(x))",
		"'''Doc.'''\nprint(np.pi)":                   "'''Doc.'''\nimport numpy as np\nprint(np.pi)",
		"%%time\nprint(np.pi)":                       "%%time\nimport numpy as np\nprint(np.pi)",
		"@staticmethod\ndef f(): pass\nprint(np.pi)": "import numpy as np\n@staticmethod\ndef f(): pass\nprint(np.pi)",
	} {
		findings := findingsAfterPrelude(t, code)
		if len(findings) != 1 {
			t.Errorf("%q has %d findings", code, len(findings))
			continue
		}
		got := ""
		if fix := findings[0].Fix; fix != nil {
			lines := strings.Split(code, "\n")
			line := []rune(lines[fix.Start.Line-1])
			lines[fix.Start.Line-1] = string(line[:fix.Start.Column-1]) + fix.Replacement + string(line[fix.End.Column-1:])
			got = strings.Join(lines, "\n")
		}
		if got != want {
			t.Errorf("%q becomes %q, want %q", code, got, want)
		} else if got != "" && len(findingsAfterPrelude(t, got)) > 0 {
			t.Errorf("%q still has a finding", got)
		}
	}
}
