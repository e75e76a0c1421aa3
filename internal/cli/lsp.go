package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"nbcheck/internal/check"
	"nbcheck/internal/config"
	"nbcheck/internal/lsp"
	"nbcheck/internal/report"
)

// exitUnannounced is the status that the protocol sets for an end without a shutdown.
const exitUnannounced exitStatus = 1

func lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor with the Language Server Protocol, on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			err := lsp.Serve(command.InOrStdin(), command.OutOrStdout(), func() (*check.Checker, error) {
				return newChecker(command, config.Options{})
			})
			if err != nil {
				fmt.Fprintln(command.ErrOrStderr(), "nbcheck:", report.Printable(err.Error()))
				return exitUnannounced
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	command.Flags().Bool("stdio", true, "has no effect; some editors pass it")
	return command
}
