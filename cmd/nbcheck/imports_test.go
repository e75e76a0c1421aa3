package main

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// layers is the table in docs/architecture.md. The first row that matches a package counts, and
// "a/..." stands for a and all below it.
var layers = []struct{ folder, mayImport string }{
	{"notebooks", ""},
	{"frontend/...", "frontend/..."},
	{"lattices/...", "lattices/..."},
	{"cfg", "frontend lattices"},
	{"analyses/schema", "lattices"},
	{"analyses/library/...", "analyses/schema analyses/library/..."},
	{"analyses/dataflow/...", "notebooks frontend lattices cfg analyses/schema analyses/library/... analyses/dataflow/..."},
	{"analyses", "analyses/dataflow analyses/library analyses/schema"},
	{"analyses/models", "analyses analyses/dataflow analyses/library frontend cfg lattices verifiers/..."},
	{"analyses/...", "analyses analyses/schema analyses/dataflow analyses/library/... analyses/usage frontend cfg lattices"},
	{"verifiers/...", "lattices verifiers/..."},
	{"internal/...", "notebooks frontend lattices cfg analyses/... verifiers/... internal/..."},
	{"cmd/nbcheck", "internal/..."},
}

func matches(pattern, path string) bool {
	folder, below := strings.CutSuffix(pattern, "/...")
	return path == folder || below && strings.HasPrefix(path, folder+"/")
}

func mayImport(importer, imported string) bool {
	for _, layer := range layers {
		if matches(layer.folder, importer) {
			return slices.ContainsFunc(strings.Fields(layer.mayImport), func(pattern string) bool { return matches(pattern, imported) })
		}
	}
	return false
}

func TestImportsFollowTheArchitecture(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports}, "nbcheck/...")
	if err != nil || len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
		t.Fatal("cannot load the packages: ", err)
	}
	for _, pkg := range loaded {
		importer := strings.TrimPrefix(pkg.PkgPath, "nbcheck/")
		if pkg.Name == "main" && importer != "cmd/nbcheck" {
			t.Errorf("%s is a second main package", importer)
		}
		for path := range pkg.Imports {
			imported, ours := strings.CutPrefix(path, "nbcheck/")
			gpython := matches("github.com/go-python/gpython/...", path)
			if ours && !mayImport(importer, imported) || gpython && !matches("frontend/...", importer) || path == "C" {
				t.Errorf("%s must not import %s", importer, path)
			}
		}
	}
}
