package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"nbcheck/internal/check"
	"nbcheck/internal/config"
	"nbcheck/internal/report"
)

// All orders share one graph, so these bound the memory.
const (
	maxDepth = 100
	maxRuns  = 100_000
)

type impactOptions struct {
	format            string
	cell, depth, runs int
}

func impactCommand() *cobra.Command {
	var options impactOptions
	command := &cobra.Command{
		Use:   "impact NOTEBOOK --cell N",
		Short: "Show what goes stale, or starts to leak, if a cell runs again",
		Long: `Show what happens if a cell runs again after Run All: which cells go stale, which to run to be fresh,
whether running it twice changes the result, and which orders of cells lead to a new finding.

The exit status is 2 if the call is wrong or the file could not be read, and else 0.`,
		Example: `  nbcheck impact churn.ipynb --cell 4
  nbcheck impact churn.ipynb --cell 4 --depth 3 --format json`,
		Args: cobra.ExactArgs(1),
		RunE: options.run,
	}
	flags := command.Flags()
	flags.IntVar(&options.cell, "cell", 0, "the cell's `number`, from 1, counting Markdown cells too")
	flags.IntVar(&options.depth, "depth", 5, "try orders of up to this `number` of cells")
	flags.IntVar(&options.runs, "runs", 1000, "try up to this `number` of orders")
	flags.StringVar(&options.format, "format", "text", "output `format`: text, json")
	return command
}

func (o *impactOptions) run(command *cobra.Command, paths []string) error {
	format := map[string]func(*check.Impact) string{"text": report.ImpactText, "json": report.ImpactJSON}[o.format]
	switch {
	case o.cell < 1:
		return errors.New("name a cell with --cell; cells count from 1")
	case o.depth < 1 || o.depth > maxDepth:
		return fmt.Errorf("--depth must be from 1 to %d", maxDepth)
	case o.runs < 1 || o.runs > maxRuns:
		return fmt.Errorf("--runs must be from 1 to %d", maxRuns)
	case format == nil:
		return fmt.Errorf("no format is called %q; choose from text, json", o.format)
	}
	checker, err := newChecker(command, config.Options{Ignore: []string{"data-mismatch"}}) // it would stream the files for each order
	if err != nil {
		return err
	}
	impact, err := checker.Impact(paths[0], o.cell, o.depth, o.runs)
	if err != nil {
		return fmt.Errorf("%s: %w", paths[0], err)
	}
	for _, cell := range impact.Unread {
		command.PrintErrf("note: cell %d is not valid Python, and is left out\n", cell)
	}
	_, err = io.WriteString(command.OutOrStdout(), format(impact))
	return err
}
