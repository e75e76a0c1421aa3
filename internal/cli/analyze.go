package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"nbcheck/analyses"
	"nbcheck/internal/baseline"
	"nbcheck/internal/cache"
	"nbcheck/internal/check"
	"nbcheck/internal/config"
	"nbcheck/internal/report"
	"nbcheck/internal/walk"
)

// maxDefaultJobs bounds memory on a large machine, since each job holds a whole file.
const maxDefaultJobs = 16

type analyzeOptions struct {
	config.Options
	format, stdinName     string
	baseline, newBaseline string
	changedSince          string
	statistics, noCache   bool
	shard                 shard
	jobs                  int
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
	flags.StringVar(&options.format, "format", defaultFormat(), "output `format`: "+formatNames())
	flags.StringSliceVar(&options.Select, "select", nil, "report only these `rules` or families; a hint must be named")
	flags.StringSliceVar(&options.Ignore, "ignore", nil, "do not report these `rules` or families")
	flags.BoolVar(&options.Strict, "strict", false, "also report what could not be proved absent")
	flags.IntVarP(&options.jobs, "jobs", "j", min(runtime.GOMAXPROCS(0), maxDefaultJobs), "`number` of files to check at a time")
	flags.BoolVar(&options.noCache, "no-cache", false, "neither read nor write the cache")
	flags.BoolVar(&options.statistics, "statistics", false, "show how many findings each rule has, and not the findings")
	flags.StringVar(&options.changedSince, "changed-since", "", "check only the files that changed since HEAD left this Git `ref`, and those that depend on them")
	flags.Var(&options.shard, "shard", "check only share I of N of the files, as in a CI matrix")
	flags.StringVar(&options.stdinName, "stdin-filename", "", "check standard input as if it were this `file`")
	flags.StringVar(&options.baseline, "baseline", "", "do not report the findings that this `file` accepts")
	flags.StringVar(&options.newBaseline, "write-baseline", "", "accept today's findings, by writing them to this `file`")
	command.MarkFlagsMutuallyExclusive("baseline", "write-baseline")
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
	if o.statistics {
		switch o.format {
		case "text", "github":
			format = report.StatisticsText
		case "json":
			format = report.StatisticsJSON
		default:
			return fmt.Errorf("--statistics cannot be written as %s; choose text or json", o.format)
		}
	}
	checker, err := newChecker(command, o.Options)
	switch {
	case err != nil:
	case o.newBaseline != "":
		return o.writeBaseline(command, checker, paths)
	case o.baseline != "":
		checker.Baseline, err = baseline.Read(o.baseline)
	}
	if err != nil {
		return err
	}
	checker.Pages = o.format == "html"
	results, err := o.check(command, checker, paths)
	if err != nil {
		return err
	}
	return finish(command, withJobSummary(o.format, format), results)
}

func (o *analyzeOptions) check(command *cobra.Command, checker *check.Checker, paths []string) ([]*check.Result, error) {
	if o.stdinName != "" || slices.Contains(paths, "-") {
		if len(paths) > 1 || len(paths) == 1 && paths[0] != "-" {
			return nil, errors.New("standard input cannot be checked together with other paths")
		}
		if o.changedSince != "" || o.shard.count > 0 {
			return nil, errors.New("--changed-since and --shard choose among files, and do not apply to standard input")
		}
		name := cmp.Or(o.stdinName, "-")
		return withoutExcluded(checkStream(checker, command.InOrStdin(), name), []string{name}), nil
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if !o.noCache && !checker.Pages { // the cache holds no pages
		checker.Cache = cache.Open()
		defer checker.Cache.Save()
	}
	results, err := o.checkChanged(command, checker, o.shard.of(walk.Files(paths)))
	return withoutExcluded(results, paths), err
}

func (o *analyzeOptions) writeBaseline(command *cobra.Command, checker *check.Checker, paths []string) error {
	accepted, err := baseline.Open(o.newBaseline)
	if err != nil {
		return err
	}
	checker.Baseline = new(baseline.Baseline) // the configuration's must hide nothing
	results, err := o.check(command, checker, paths)
	if err != nil {
		return err
	}
	count := checker.Accept(accepted, results)
	if err := accepted.Write(); err != nil {
		return fmt.Errorf("cannot write %s: %w", o.newBaseline, err)
	}
	command.PrintErr(report.Accepted(results, count, o.newBaseline))
	if report.Count(results).Files[check.Failed] > 0 {
		return exitTrouble
	}
	return nil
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
