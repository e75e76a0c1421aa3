package schema

import (
	"strings"
	"testing"
)

const refused = "refused"

// queries gives the reads, the variables and the columns that are set.
var queries = map[string]string{
	"a > 1 and b in ['x', \"c\"] or not c":       "a b c||",
	"(a>=1e-3)&~(b!=.5)|(c not in (1_000,))":     "a b c||",
	"`d e` == @limit and größe < @limit":         "d e größe|limit|",
	"b.str.contains(r'\\d and c', na=False)":     "b||",
	"abs(a) > @config.low + @f(c)":               "a c|config f|",
	"b.str[:1] == 'it\\'s'":                      "b||",
	"index > 0 and ilevel_0 < inf and a != True": "a||",
	"notes > android":                            "notes android||",
	"c = a + b":                                  "a b||c",
	"\n  x = x + a\r\n  y = x * b\n":             "x a b||x y",
	"a > 1\nand b > 1":                           refused,
	"a > 1\nb > 1":                               refused,
	"first name == 'x'":                          refused,
	"2nd > 1":                                    refused,
	"a > {limit}":                                refused,
	"a > 1 # b":                                  refused,
	"a is None":                                  refused,
	"a.apply(lambda v: v)":                       refused,
	"`a``b` > 1":                                 refused,
	"`d e` = a":                                  refused,
	"b == f'{a}'":                                refused,
	"b == 'open":                                 refused,
	"\u00b5 > 1":                                 refused,
	" ":                                          refused,
	strings.Repeat("(", 200) + strings.Repeat(")", 200): refused,
}

var formulas = map[string]string{
	"y ~ a + C(b, Treatment('x')) + np.log(c) + Q('d e') + I(f**2) + g:h": "y a b c d e f g h",
	"y ~ (a + b)**2 - 1": "y a b",
	"~ 0 + a/b\n + c*f":  "a b c f",
	"a + C + max":        "a C max",
	"y ~ C(a, Sum, levels=order) + bs(c, df=4)":     "y a order c",
	"I(y - a) ~ c.astype(float) + np.log(Q(\"f\"))": "y a c f",
	"y ~ Sepal.Length":                              "y Sepal",
	"y ~ a + b - c":                                 refused,
	"y ~ a:0":                                       refused,
	"y ~ .":                                         refused,
	"y ~ a ~ b":                                     refused,
	"y ~ Q(name)":                                   refused,
	"y ~ Q('a\\tb')":                                refused,
	"y ~ `d e`":                                     refused,
	"y ~ a + [b ~ c]":                               refused,
	"y ~ class":                                     refused,
	"y ~ a +":                                       refused,
	"":                                              refused,
}

// mentioned lists the names, and checks that each stands where it is said to.
func mentioned(t *testing.T, text string, mentions []Mention) (names []string) {
	t.Helper()
	for _, m := range mentions {
		if m.Name == "" || text[m.Start:m.End] != m.Name {
			t.Errorf("%q does not hold %+v", text, m)
		}
		names = append(names, m.Name)
	}
	return names
}

func TestReadQuery(t *testing.T) {
	for text, want := range queries {
		got := refused
		if q, ok := ReadQuery(text); ok {
			got = strings.Join(mentioned(t, text, q.Reads), " ") + "|" + strings.Join(q.Variables, " ") + "|" + strings.Join(q.Sets, " ")
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestReadFormula(t *testing.T) {
	for text, want := range formulas {
		got := refused
		if mentions, ok := ReadFormula(text); ok {
			got = strings.Join(mentioned(t, text, mentions), " ")
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzMentions(f *testing.F) {
	for _, seeds := range []map[string]string{queries, formulas} {
		for text := range seeds {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		query, _ := ReadQuery(text)
		formula, _ := ReadFormula(text)
		mentioned(t, text, append(query.Reads, formula...))
	})
}
