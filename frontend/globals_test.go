package frontend

import (
	"strings"
	"testing"
)

func TestGlobals(t *testing.T) {
	resolver := Resolver{Annotations: true}
	for source, want := range map[string]string{
		"a = b.c(d, e=f)": "a b d f",
		"def f(a, b=c, *d: e) -> g:\n h = a + b + d + i\n j: k = h": "c e g i",
		"def f():\n print(a)\n a = 1":                               "print",
		"def f():\n global a\n a = 1":                               "a",
		"def f(a):\n def g():\n  nonlocal a\n  a = b":               "b",
		"class A(B):\n a = 1\n b = a\n def f(self): return a":       "B a",
		"class A:\n a = 1\n b = [a for c in a]":                     "a",
		"[a + b for a in a if a for c in d]":                        "a d b",
		"lambda a, b=a: a + c":                                      "a c",
		"def f[T](a: T): return T":                                  "",
		"%timeit a = b":                                             "b",
	} {
		body, err := Parse(source)
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		resolver.Globals(body[0], func(name *Name) { names = append(names, name.ID) })
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}
