package cli

import (
	"fmt"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"nbcheck/internal/check"
	"nbcheck/internal/checkout"
	"nbcheck/internal/report"
	"nbcheck/internal/walk"
)

// checkChanged returns the results for the files that have changed, and for those whose check reads one that has.
// An empty ref stands for all files, so that one command serves both a pull request and a push, which has no base.
func (o *analyzeOptions) checkChanged(command *cobra.Command, checker *check.Checker, files iter.Seq2[string, error]) ([]*check.Result, error) {
	if o.changedSince == "" {
		return checkFiles(checker, files, o.jobs), nil
	}
	changes, err := walk.ChangesSince(o.changedSince)
	if err != nil {
		return nil, fmt.Errorf("--changed-since: %w", err)
	}
	if changes.Note != "" {
		command.PrintErrln("nbcheck:", changes.Note)
	}
	// Only its check tells what a file reads, so a spared one is checked too, unless nothing can have reached it.
	spared, mayReach := map[string]bool{}, !changes.OnlyNotebooks()
	results := checkFiles(checker, func(yield func(string, error) bool) {
		for path, err := range files {
			spared[path] = err == nil && changes.Spares(path)
			if (mayReach || !spared[path]) && !yield(path, err) {
				return
			}
		}
	}, o.jobs)

	var causes []string
	results = slices.DeleteFunc(results, func(result *check.Result) bool {
		if !spared[result.Path] {
			return false
		}
		at := slices.IndexFunc(result.Inputs, changes.Has)
		if at >= 0 {
			causes = append(causes, checkout.Path(result.Inputs[at]))
		}
		return at < 0
	})
	for _, cause := range slices.Compact(slices.Sorted(slices.Values(causes))) {
		command.PrintErrln("nbcheck: also checking the files that depend on", report.Printable(cause))
	}
	return results, nil
}
