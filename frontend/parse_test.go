package frontend

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
)

// outline writes a leaf as the text of its span, and any other node as its type and children.
func outline[T Node](source string, nodes ...T) string {
	parts := make([]string, len(nodes))
	for i, node := range nodes {
		var children []Node
		Walk(node, func(child Node) bool {
			children = append(children, child)
			return len(children) == 1
		})
		switch n := Node(node).(type) {
		case *Magic:
			parts[i] = fmt.Sprintf("<%s|%s>", n.Name, n.Args) + labelled(" reads", outline(source, n.Reads...)) +
				labelled(" binds", outline(source, n.Binds...)) + labelled(" runs", outline(source, n.Body...))
		case *ExprStmt:
			parts[i] = outline(source, n.Value)
		default:
			parts[i] = source[n.Pos().Start:n.Pos().End]
			if len(children) > 1 {
				parts[i] = labelled(reflect.TypeOf(n).Elem().Name(), outline(source, children[1:]...))
			}
		}
	}
	return strings.Join(parts, " ")
}

func labelled(label, content string) string {
	if content == "" {
		return ""
	}
	return label + "(" + content + ")"
}

func mustParse(t *testing.T, source string) []Stmt {
	t.Helper()
	body, err := Parse(source)
	if err != nil {
		t.Fatalf("%.100q: %v at %v", source, err, err.Span)
	}
	return body
}

type example struct{ source, want string }

func checkOutlines(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		body := mustParse(t, e.source)
		checkSpans(t, e.source, body)
		if got := outline(e.source, body...); got != e.want {
			t.Errorf("%q:\n got %s\nwant %s", e.source, got, e.want)
		}
	}
}

var layoutExamples = []example{
	{"", ""},
	{"\n  # nothing\n", ""},
	{"\uFEFFa", "a"},
	{"if a:\r\n  b = \\\r\n c\r\nd\re", "If(a Assign(b c)) d e"},
	{"a = 'b\u2028c\fd'\n\fe", "Assign(a 'b\u2028c\fd') e"},
	{"    if a:\n        b\n    c", "If(a b) c"},
	{" a\nb", "a b"},
}

func TestLayout(t *testing.T) { checkOutlines(t, layoutExamples) }

var python2Examples = []example{
	{"print 'a', b,", "Call(print 'a' b)"},
	{"if a: print b % c; print", "If(a Call(print Binary(b c)) print)"},
	{"print [a for a in b]", "Call(print Comprehension(a a b))"},
	{"exec a in b, c", "Call(exec a b c)"},
	{"a = `b` + `c`", "Assign(a Binary(Call(` b) Call(` c)))"},
	{"a <> 0777 <> 10L <> ur'b'", "Compare(a 0777 10L ur'b')"},
	{"raise E, 'a', b", "Raise(Call(E 'a'))"},
	{"try: a\nexcept E, e: b", "Try(a Handler(E b))"},
	{"def f(a, (b, c)=d): e", "FunctionDef(a Param(d) b c e)"},
	{"lambda (a, b): a", "Lambda((a, b) a b a)"},
	{"f(async=await)", "Call(f Keyword(await))"},
}

func TestPython2(t *testing.T) { checkOutlines(t, python2Examples) }

func TestValuesThatCPythonHasNoAnswerFor(t *testing.T) {
	for _, e := range []example{
		{"0777", "Number=511"},
		{"0xFFL", "Number=255"},
		{"a <> b", `Ops=["!="]`},
		{`'C:\Users'`, `Text="C:\x5cUsers"`},
		{"'''a\r\nb'''", `Text="a\x0ab"`},
		{"try: a\nexcept E, e: b", `Name="e"`},
	} {
		if got := dump(e.source, mustParse(t, e.source)); !strings.Contains(got, e.want) {
			t.Errorf("%q: no %s in %s", e.source, e.want, got)
		}
	}
}

// In each source, « and » mark the span that is blamed.
var errorExamples = []example{
	{"f«(»a,\nb", "'(' was never closed"},
	{"a«)»", "unmatched ')'"},
	{"[a«)»", "closing parenthesis ')' does not match opening parenthesis '['"},
	{"a = «'»b\nc'", "unterminated string literal"},
	{`f(a, «"""»b`, "unterminated triple-quoted string literal"},
	{"f'a«}»'", "f-string: single '}' is not allowed"},
	{"f'{«}»'", "f-string: valid expression required before '}'"},
	{"f'{a!«x»}'", "f-string: invalid conversion character: expected 's', 'r', or 'a'"},
	{"f'{a +«}»'", "invalid syntax"},
	{"t'a' «'b'»", "cannot mix t-string literals with string or bytes literals"},
	{"a = «“»b”", "invalid character '“' (U+201C)"},
	{"a =«\u00a0»1", "invalid non-printable character U+00A0"},
	{"a «\\» b", "unexpected character after line continuation character"},
	{"«1st» = a", "invalid number literal"},
	{"a «$» b", "invalid syntax"},
	{"a = b.c «+»\nd", "invalid syntax"},
	{"This «text» is prose", "invalid syntax"},
	{"a «:=» 1", "invalid syntax"},
	{"a.«class»", "invalid syntax"},
	{"print(a, sep='' «b»)", "invalid syntax. Perhaps you forgot a comma?"},
	{"if a «=» 1: b", "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"},
	{"if «a»\n  b", "expected ':'"},
	{"if a:\n«b»", "expected an indented block"},
	{"def f()«:»\n  # later", "expected an indented block"},
	{"a\n  «b»", "unexpected indent"},
	{"if a:\n    b\n  «c»", "unindent does not match any outer indentation level"},
	{"a\n«else»: b", "invalid syntax"},
	{"«try»: a\nb", "expected 'except' or 'finally' block"},
	{"@a\n«b» = 1", "expected a function or a class after a decorator"},
	{"f(a=1, «b»)", "positional argument follows keyword argument"},
	{"f(«a».b=1)", `expression cannot contain assignment, perhaps you meant "=="?`},
	{"f(«a» for a in b, c)", "Generator expression must be parenthesized"},
	{"def f(a=1, «b»): c", "parameter without a default follows parameter with a default"},
	{"def f(**a, «b»): c", "arguments cannot follow var-keyword argument"},
	{"a = b, «f()» = 1", "cannot assign to function call"},
	{"«a-b» = 1", "cannot assign to expression"},
	{"«'a'» = 1", "cannot assign to literal"},
	{"del «1»", "cannot delete literal"},
	{"for «f() in a»: b", "cannot assign to or delete this expression"},
	{"«a, b» += 1", "illegal expression for augmented assignment"},
	{"«'a'»: 1", "illegal target for annotation"},
	{"(«*a»)", "cannot use starred expression here"},
	{"[«*»a for a in b]", "iterable unpacking cannot be used in comprehension"},
	{"from a import b«,»", "trailing comma not allowed without surrounding parentheses"},
	{"match a:\n  «b»", "expected 'case'"},
	{"match a:\n  case «b[0]»: c", "invalid pattern"},
	{"%%time\na = «(»", "'(' was never closed"},
	{">>> a\n>>> b «c»", "invalid syntax"},
	{"a\npip «install» b", "invalid syntax"},
}

var unmark = strings.NewReplacer("«", "", "»", "").Replace

func TestErrors(t *testing.T) {
	for _, e := range errorExamples {
		source := unmark(e.source)
		body, err := Parse(source)
		if err == nil || body != nil {
			t.Errorf("%q is accepted", source)
			continue
		}
		marked := source[:err.Start] + "«" + source[err.Start:err.End] + "»" + source[err.End:]
		if got := (example{marked, err.Message}); got != e {
			t.Errorf("got %q, want %q", got, e)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	nested := func(n int) (source string) {
		for i := range n {
			source += strings.Repeat(" ", i) + "if a:\n"
		}
		return source + strings.Repeat(" ", n) + "b"
	}
	const many = 10 * MaxDepth
	for _, e := range []example{
		{strings.Repeat("(", many), "too many nested parentheses"},
		{strings.Repeat("f'{", many), "too many nested parentheses"},
		{nested(maxBlocks + 1), "too many levels of indentation"},
		{strings.Repeat("a+", many) + "a", tooDeep},
		{strings.Repeat("-", many) + "a", tooDeep},
		{strings.Repeat("a.", many) + "a", tooDeep},
		{"a" + strings.Repeat("()", many), tooDeep},
		{"if a: b\n" + strings.Repeat("elif a: b\n", many), tooDeep},
		{strings.Repeat("%%time\n", many), tooDeep},
		{strings.Repeat(">>> ", many), tooDeep},
	} {
		if _, err := Parse(e.source); err == nil || err.Message != e.want {
			t.Errorf("%.20q...: got %v, want %s", e.source, err, e.want)
		}
	}
	mustParse(t, nested(maxBlocks))
	mustParse(t, strings.Repeat("(", maxBrackets)+strings.Repeat(")", maxBrackets))
	mustParse(t, strings.Repeat("a+", MaxDepth/2)+"a")
	mustParse(t, "["+strings.Repeat("1, ", many)+"]")
}

func TestParseIsSafeForConcurrentUse(t *testing.T) {
	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			for i := range 200 {
				source := "f(" + strings.Repeat("a, ", i+worker) + "b)"
				body, _ := Parse(source)
				if got := strings.Count(outline(source, body...), " a"); got != i+worker {
					t.Errorf("%q has %d arguments", source, got)
				}
			}
		})
	}
	group.Wait()
}

func TestWalkReachesEveryNodeWithoutAllocating(t *testing.T) {
	eachVerdict(t, recordedVerdicts, func(v verdict) {
		body, count := mustParse(t, v.Source), 0
		// An average, because the runtime now and then allocates a cache for a type switch.
		allocations := testing.AllocsPerRun(100, func() {
			count = 0
			for _, statement := range body {
				Walk(statement, func(Node) bool { count++; return true })
			}
		})
		spanned := strings.Count(v.Tree, "@") - strings.Count(v.Tree, `"@"`) + strings.Count(v.Tree, "Case{")
		if count != spanned || allocations > 0 {
			t.Errorf("%s: %d of %d nodes, %v allocations", v.Name, count, spanned, allocations)
		}
	})
}

func TestComments(t *testing.T) {
	for source, want := range map[string][]string{
		"a = '#b'  # c\r\n'''\n# d\n'''\n# e": {"# c", "# e"},
		"f'{a:#x}'  # b":                      {"# b"},
		"f(a,  # b\n$ # c\n'd # e\n# f":       {"# b", "# c", "# f"},
		"!echo '#a' b#c # d\n# e":             {"# d", "# e"},
		"# a\n%%time # b\nc # d":              {"# a", "# b", "# d"},
		"%%bash\n# a":                         nil,
	} {
		var got []string
		for _, span := range Comments(source) {
			got = append(got, source[span.Start:span.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}
