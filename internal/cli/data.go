package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"nbcheck/analyses/usage"
	"nbcheck/internal/check"
	"nbcheck/internal/config"
	"nbcheck/internal/contract"
	"nbcheck/internal/report"
)

type dataOptions struct {
	format, method, input, against string
}

func dataCommand() *cobra.Command {
	var options dataOptions
	command := &cobra.Command{
		Use:   "data NOTEBOOK",
		Short: "Show which columns of each input are used, and what the code expects of them",
		Long: `Show, for each input of a notebook or a script, which columns are used, by which outputs, and what the
code expects of them. It can check another file against that, or export it as a contract.

The exit status is 1 if the file of --against breaks an expectation, and 2 if the call is wrong or a file
could not be read.`,
		Example: `  nbcheck data gradebook.ipynb
  nbcheck data gradebook.ipynb --against next-term.csv
  nbcheck data gradebook.ipynb --format pandera > contract.py`,
		Args: cobra.ExactArgs(1),
		RunE: options.run,
	}
	flags := command.Flags()
	flags.StringVar(&options.format, "format", "text", "output `format`: text, json, pandera, table-schema")
	flags.StringVar(&options.method, "method", string(usage.Syntactic), "`analysis` of usage, from the most precise: syntactic, liveness, flow")
	flags.StringVar(&options.input, "input", "", "only the input of this `name`")
	flags.StringVar(&options.against, "against", "", "check this `file` in the place of an input")
	return command
}

func (o *dataOptions) run(command *cobra.Command, paths []string) error {
	if !slices.Contains(usage.Methods, usage.Method(o.method)) {
		return fmt.Errorf("no method is called %q; choose from syntactic, liveness, flow", o.method)
	}
	checker, err := newChecker(command, config.Options{Select: []string{"expect"}})
	if err != nil {
		return err
	}
	survey, err := checker.Survey(paths[0])
	if err != nil {
		return fmt.Errorf("%s: %w", paths[0], err)
	}
	for _, cell := range survey.Broken {
		command.PrintErrf("note: cell %d has a syntax error, and is left out\n", cell)
	}
	if o.input != "" {
		if err := survey.Pick(o.input); err != nil {
			return err
		}
	}
	if command.Flags().Changed("against") {
		return o.checkAgainst(command, survey)
	}
	output, err := o.describe(survey)
	if err == nil {
		_, err = io.WriteString(command.OutOrStdout(), output)
	}
	return err
}

func (o *dataOptions) describe(survey *check.Survey) (string, error) {
	if format := map[string]func(*check.Survey) string{"text": report.InputsText, "json": report.InputsJSON}[o.format]; format != nil {
		survey.ReadTypes()
		survey.FindUses(usage.Method(o.method))
		return format(survey), nil
	}
	switch contracts := report.Contracts(survey); {
	case o.format != "pandera" && o.format != "table-schema":
		return "", fmt.Errorf("no format is called %q; choose from text, json, pandera, table-schema", o.format)
	case len(contracts) == 0:
		return "", fmt.Errorf("%s loads no data file", survey.Path)
	case o.format == "pandera":
		return contract.Pandera(contracts), nil
	case len(survey.Files()) > 1:
		return "", fmt.Errorf("a Table Schema is for one file; pick one of %s with --input", check.Names(survey.Files()))
	default:
		text, err := contract.TableSchema(contracts[0])
		return string(text), err
	}
}

func (o *dataOptions) checkAgainst(command *cobra.Command, survey *check.Survey) error {
	format, ok := report.Formats[o.format]
	if !ok {
		return errors.New("with --against, choose a format from " + formatNames())
	}
	input, result, err := survey.Against(o.against)
	if err != nil {
		return err
	}
	command.PrintErrln(report.Printable(fmt.Sprintf("Checking %s in the place of %s.", o.against, input.Name)))
	return finish(command, format, []*check.Result{&result})
}
