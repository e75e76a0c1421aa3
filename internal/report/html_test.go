package report

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"nbcheck/internal/check"
	"nbcheck/internal/rules"
	"nbcheck/internal/sketch"
	"nbcheck/notebooks"
)

const awkward = `</script><img src=x> é 5%d &amp; 名前`

// awkwardCells have a leak and a missing column, with markup wherever the page shows the user's words.
var awkwardCells = []string{`import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler`, `df = pd.read_csv("<b>名前&amp;.csv", usecols=["` + awkward + `", "y"])

if True:
	X = StandardScaler().fit_transform(
		df[["` + awkward + `"]])  # <!-- </style> ##[error]`, `a, b, ya, yb = train_test_split(X, df.y)
Ridge().fit(a, ya).score(b, yb)
df["<i>\"</i>"]`}

// checkForPage checks a notebook of code cells, which is then given a name that not every system allows.
func checkForPage(t *testing.T, name string, sources ...string) *check.Result {
	t.Helper()
	cells := convert(sources, func(source string) map[string]string { return map[string]string{"cell_type": "code", "source": source} })
	data, _ := json.Marshal(map[string]any{"nbformat": 4, "cells": cells})
	path := filepath.Join(t.TempDir(), "a.ipynb")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	selected, _ := rules.Select(nil, nil)
	checker := check.Checker{Analyses: rules.Analyses, Selected: selected, Pages: true}
	result := checker.File(path, new(notebooks.Reader).Read)
	if result.Status != check.Checked {
		t.Fatal(result.Reason)
	}
	result.Path = name
	return &result
}

func captures(pattern, page string) []string {
	return convert(regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1), func(match []string) string { return match[1] })
}

func TestHTMLHasACardForEachFindingAndATargetForEachLink(t *testing.T) {
	results := []*check.Result{
		checkForPage(t, "awkward.ipynb", awkwardCells...),
		checkForPage(t, "broken.ipynb", "f(\n\n", "if x:\n\n\n", "'''é", "\x00", "\\\n", "print(a, b)"),
		checkForPage(t, "empty.ipynb"),
	}
	page, _ := HTML(results)
	if cards, want := strings.Count(page, "<aside"), len(results[0].Findings)+len(results[1].Findings); cards != want {
		t.Errorf("%d cards for %d findings", cards, want)
	}
	ids := captures(` id="(.*?)"`, page)
	for _, link := range captures(` href="(.*?)"`, page) {
		if at := slices.Index(ids, link[1:]); link[0] != '#' || at < 0 || slices.Contains(ids[at+1:], link[1:]) {
			t.Errorf("%s does not lead to one place", link)
		}
	}
}

func TestHTMLMarksEachLineOfAFinding(t *testing.T) {
	page, _ := HTML([]*check.Result{checkForPage(t, "a.ipynb", "import math\né = 'é', math.sqrt(1 /\n    0), 2")})
	if got, want := captures(`<mark>(.*?)</mark>`, page), []string{"<var>1</var> /", "<var>0</var>"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEscape(t *testing.T) {
	for text, want := range map[string]fragment{
		`<a b="c">&'é%s`: "&lt;a b=&#34;c&#34;&gt;&amp;&#39;é%s",
		"a\n::b\t<":      "a&#10;::b&#9;&lt;",
		"\x00\x1b\u202e": `\x00\x1b\u202e`,
		"a[0] ##[error]": "a[0] ##&#91;error]",
		"a\xffb":         "a\uFFFDb",
	} {
		if got := tags("%s", text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestProse(t *testing.T) {
	for message, want := range map[string]fragment{
		"no `<b>` & c": "no <code><i>`</i>&lt;b&gt;<i>`</i></code> &amp; c",
		"no `a`b`":     "no `a`b`",
	} {
		if got := prose(message); got != want {
			t.Errorf("%q: got %s, want %s", message, got, want)
		}
	}
}

func TestShorten(t *testing.T) {
	for text, want := range map[string]string{"abcde": "abcde", "abcdef": "abcd…", "名前名前": "名前…", "ééééé": "ééééé"} {
		if got := shorten(text, 5); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestShownItems(t *testing.T) {
	// A leak names the capitals.
	for names, want := range map[string]string{"ab": "ab", "abcd": "abcd", "abcde": "abc", "abcdE": "abE", "aBCDEf": "BCDE"} {
		items := convert([]byte(names), func(name byte) *sketch.Item { return &sketch.Item{Name: string(name), Named: name < 'a'} })
		if got := strings.Join(convert(shownItems(items), func(item *sketch.Item) string { return item.Name }), ""); got != want {
			t.Errorf("%s: got %s, want %s", names, got, want)
		}
	}
}
