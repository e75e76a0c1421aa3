package cli

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"nbcheck/analyses"
	"nbcheck/internal/check"
	"nbcheck/internal/report"
	"nbcheck/internal/rules"
	"nbcheck/internal/walk"
)

// maxDefaultJobs bounds memory on a large machine, since each job holds a whole file.
const maxDefaultJobs = 16

type analyzeOptions struct {
	format            string
	selected, ignored []string
	strict            bool
	jobs              int
}

func analyzeCommand() *cobra.Command {
	var options analyzeOptions
	command := &cobra.Command{
		Use:   "analyze [PATH...]",
		Short: "Check notebooks, scripts and folders",
		Long: `Check notebooks, scripts and folders (by default the current one) without running them.

The exit status is 0 with no error or warning, 1 with one, and 2 if the call is wrong or a file
could not be read.`,
		Example: `  nbcheck analyze
  nbcheck analyze --select leak,leak-multi-test churn.ipynb`,
		Aliases:    []string{"analyse"},
		SuggestFor: []string{"check", "lint"},
		RunE:       options.run,
	}
	flags := command.Flags()
	flags.StringVar(&options.format, "format", "text", "output `format`: "+formatNames())
	flags.StringSliceVar(&options.selected, "select", nil, "report only these `rules` or families; a hint must be named")
	flags.StringSliceVar(&options.ignored, "ignore", nil, "do not report these `rules` or families")
	flags.BoolVar(&options.strict, "strict", false, "also report what could not be proved absent")
	flags.IntVarP(&options.jobs, "jobs", "j", min(runtime.GOMAXPROCS(0), maxDefaultJobs), "`number` of files to check at a time")
	flags.Bool("no-cache", false, "has no effect: nbcheck keeps no cache")
	return command
}

func formatNames() string { return strings.Join(slices.Sorted(maps.Keys(report.Formats)), ", ") }

func (o *analyzeOptions) run(command *cobra.Command, paths []string) error {
	format, ok := report.Formats[o.format]
	if !ok {
		return fmt.Errorf("no format is called %q; choose from %s", o.format, formatNames())
	}
	if o.jobs < 1 {
		return errors.New("--jobs must be at least 1")
	}
	selection, err := rules.Select(o.selected, o.ignored)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}

	paceCollector(0)
	checker := check.Checker{Analyses: rules.Analyses, Selected: selection, Strict: o.strict}
	return finish(command, format, checker.Files(walk.Files(paths), o.jobs))
}

// finish writes results, and returns the exit status that they call for.
func finish(command *cobra.Command, format report.Format, results []*check.Result) error {
	output, notes := format(results)
	command.PrintErr(notes)
	if _, err := io.WriteString(command.OutOrStdout(), output); err != nil {
		return err
	}
	switch totals := report.Count(results); {
	case totals.Files[check.Failed] > 0:
		return exitTrouble
	case totals.Findings[analyses.Error]+totals.Findings[analyses.Warning] > 0:
		return exitFindings
	}
	return nil
}
