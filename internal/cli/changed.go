package cli

import (
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"nbcheck/internal/walk"
)

// changedSince keeps the files that have changed since ref. An empty ref keeps all, so that one command
// serves both a pull request and a push, which has no base branch.
func changedSince(command *cobra.Command, ref string, files iter.Seq2[string, error]) (iter.Seq2[string, error], error) {
	if ref == "" {
		return files, nil
	}
	changes, err := walk.ChangesSince(ref)
	if err != nil {
		return nil, fmt.Errorf("--changed-since: %w", err)
	}
	if changes.Note != "" {
		command.PrintErrln("nbcheck:", changes.Note)
	}
	return changes.Filter(files), nil
}
