package check

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"testing"

	"nbcheck/analyses"
	"nbcheck/analyses/library"
	"nbcheck/internal/walk"
)

// TestUnlistedCalls lists the calls in a folder of notebooks that no table knows, by the number of files that make them.
func TestUnlistedCalls(t *testing.T) {
	folder := os.Getenv("NBCHECK_CORPUS")
	if folder == "" {
		t.Skip("set NBCHECK_CORPUS to a folder of notebooks")
	}
	files, listed, unlisted := map[string]int{}, 0, 0
	count := &analyses.Analysis{Run: func(pass *analyses.Pass) {
		names, places := map[string]bool{}, map[any]bool{}
		for _, n := range pass.Graph.Nodes {
			if n.Row == nil && !n.Traits.Has(library.Unlisted) || places[n.Place] {
				continue
			}
			if places[n.Place] = true; n.Row != nil {
				listed++
			} else {
				unlisted++
				names[n.Name] = true
			}
		}
		for name := range names {
			files[name]++
		}
	}}
	checker := Checker{Analyses: []*analyses.Analysis{count}}
	for _, result := range checker.Files(walk.Files([]string{folder}), 1) {
		if result.Status == Failed {
			t.Errorf("%s: %s", result.Path, result.Reason)
		}
	}
	t.Logf("%d of %d calls are in no table", unlisted, listed+unlisted)
	for _, name := range slices.SortedFunc(maps.Keys(files), func(a, b string) int { return cmp.Or(files[b]-files[a], cmp.Compare(a, b)) }) {
		t.Logf("%4d %s", files[name], name)
	}
}
