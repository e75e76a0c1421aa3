package frontend

import (
	"slices"
	"strings"
	"testing"
)

// checkSpans checks that no span is empty, and that each lies inside its parent's.
func checkSpans(t *testing.T, source string, body []Stmt) {
	t.Helper()
	for _, statement := range body {
		checkNested(t, source, statement, spanOf(0, len(source)))
	}
}

func checkNested(t *testing.T, source string, node Node, outer Span) {
	span := node.Pos()
	if span.Start >= span.End || span.Start < outer.Start || span.End > outer.End {
		t.Fatalf("%T at %v is not inside %v in %.300q", node, span, outer, source)
	}
	// As in CPython, decorators and defaults lie outside their nodes.
	switch node.(type) {
	case *FunctionDef, *ClassDef:
		span.Start = outer.Start
	case *Param:
		span.End = outer.End
	}
	Walk(node, func(child Node) bool {
		if child != node {
			checkNested(t, source, child, span)
		}
		return child == node
	})
}

func FuzzParse(f *testing.F) {
	for _, e := range slices.Concat(layoutExamples, python2Examples, errorExamples, magicExamples, exportedExamples) {
		f.Add(unmark(e.source))
	}
	eachVerdict(f, recordedVerdicts, func(v verdict) { f.Add(v.Source) })
	f.Fuzz(func(t *testing.T, source string) {
		body, err := Parse(source)
		checkSpans(t, source, body)
		for _, statement := range body {
			new(Resolver).Globals(statement, func(name *Name) { checkNested(t, source, name, spanOf(0, len(source))) })
		}
		if err != nil {
			checkNested(t, source, err, spanOf(0, len(source)))
		}
		for _, comment := range Comments(source) {
			if !strings.HasPrefix(source[comment.Start:comment.End], "#") {
				t.Errorf("%v is no comment in %q", comment, source)
			}
		}
	})
}
