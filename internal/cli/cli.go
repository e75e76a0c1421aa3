// Package cli is the command line.
package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"nbcheck/internal/build"
	"nbcheck/internal/check"
	"nbcheck/internal/config"
	"nbcheck/internal/report"
	"nbcheck/internal/rules"
)

// exitStatus ends a command that has already said all there is to say.
type exitStatus int

const (
	exitFindings exitStatus = 1
	exitTrouble  exitStatus = 2
	exitUnknown  exitStatus = 3
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// Main runs the command that the process's arguments name, and returns its exit status.
func Main() int {
	root := &cobra.Command{
		Use:           "nbcheck",
		Short:         "Find silent bugs in data-science notebooks without running them",
		Version:       build.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
	})
	root.PersistentFlags().String("config", "", "use this configuration `file`, and not the nearest nbcheck.toml or pyproject.toml")
	root.AddCommand(analyzeCommand(), dataCommand(), impactCommand(), verifyCommand(), modelCommand(), explainCommand(), lspCommand())
	addCompletions(root)
	paceCollector(0)
	err := root.Execute()
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	fmt.Fprintln(os.Stderr, "nbcheck:", report.Printable(strings.Join(strings.Fields(err.Error()), " ")))
	return int(exitTrouble)
}

// newChecker returns a checker for one run, which finds each file's configuration.
func newChecker(command *cobra.Command, options config.Options) (*check.Checker, error) {
	file, _ := command.Flags().GetString("config")
	configs, err := config.NewFinder(file, options)
	return &check.Checker{Analyses: rules.Analyses, Configs: configs}, err
}
