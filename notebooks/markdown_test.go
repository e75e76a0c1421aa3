package notebooks

import (
	"fmt"
	"strings"
	"testing"
)

const jupytextHeader = "---\njupyter:\n  kernelspec:\n    language: python\n---\n"

// In markdownExamples, ´ stands for a backquote. Wanted are each code cell's number, first line, source and tags.
var markdownExamples = []struct{ name, text, want string }{
	{"a.md", jupytextHeader + "# Title\n\n´´´python tags=[\"a\", \"b:c\"]\nx = 1\n´´´\n\n´´´ python\ny\n´´´\n", `2 9 "x = 1\n" [a b:c]; 3 13 "y\n" []`},
	{"a.md", jupytextHeader + "´´´´python\nx = '''\n´´´\n'''\n´´´´\n", `1 7 "x = '''\n` + "```" + `\n'''\n" []`},
	{"a.md", jupytextHeader + "<!-- #region -->\n´´´python\nx\n´´´\n<!-- #endregion -->\n´´´python\ny\n´´´", `2 12 "y\n" []`},
	{"a.md", jupytextHeader + "´´´python .noeval\nx\n´´´\n´´´bash\nls\n´´´\n´´´\n´´´python\n´´´\n~~~python\nx\n~~~\n    ´´´python\n", ""},
	{"a.MD", "\ufeff" + strings.ReplaceAll(jupytextHeader+"´´´python\nx", "\n", "\r\n"), `1 7 "x" []`},
	{"a.md", "---\njupytext:\n---\n´´´python\nx\n´´´\n´´´{code-cell} ipython3\n:tags: [a, b]\n\ny\n´´´\n´´´{code-cell}\n---\ntags:\n  - c\n---\nz\n´´´\n", `2 9 "\ny\n" [a b]; 3 17 "z\n" [c]`},
	{"a.qmd", "´´´{python}\n#| error: true\nx\n´´´\n´´´{python}\n#| eval: false\ny\n´´´\n´´´{r}\nz\n´´´\n´´´python\nw\n´´´\n´´´{.python}\nw\n´´´\n", `1 3 "x\n" [raises-exception]`},
	{"a.qmd", "---\nexecute:\n  eval: false\n---\n´´´{python}\nx\n´´´\n´´´{python label}\n#| eval: true\ny\n´´´\n", `2 10 "y\n" []`},
	{"a.qmd", "´´´´markdown\n´´´{python}\nx\n´´´\n´´´´\n´´´{{python}}\nx\n´´´\n´´´{python, eval = FALSE}\nx\n´´´\n", "it has no Python cell that runs"},
	{"a.md", "<html>\xff\n´´´python\nx\n´´´\n", "it has no Jupytext header"},
	{"a.md", "---\nkernelspec:\n  language: julia\n---\n", "the kernel's language is julia"},
}

func TestMarkdown(t *testing.T) {
	for _, example := range markdownExamples {
		var got []string
		notebook, err := Parse(example.name, []byte(strings.ReplaceAll(example.text, "´", "`")))
		if err != nil {
			notebook, got = new(Notebook), []string{err.Error()}
		}
		for _, cell := range notebook.Cells {
			if cell.Kind == Code {
				got = append(got, fmt.Sprintf("%d %d %q %v", cell.Number, notebook.Position(cell.Number, 0).FileLine, cell.Source, cell.Tags))
			}
		}
		if strings.Join(got, "; ") != example.want {
			t.Errorf("%q: got %s, want %s", example.text, got, example.want)
		}
	}
}
