package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"nbcheck/internal/modelfile"
	"nbcheck/internal/report"
	"nbcheck/verifiers"
	"nbcheck/verifiers/emit"
	"nbcheck/verifiers/prover"
)

const verdictStatuses = "\n\nThe exit status is 0 if it holds, 1 if it is violated, 3 if that is unknown, and 2 if the call is wrong or a file\ncannot be read."

// group returns a command that only holds others, and fails without one of them.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: use, Short: short, SuggestionsMinimumDistance: 2, RunE: func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("%s needs a command; see `%s --help`", use, command.CommandPath())
		}
		if near := command.SuggestionsFor(args[0]); len(near) > 0 {
			return fmt.Errorf("%s has no command %q; did you mean %q?", use, args[0], near[0])
		}
		return fmt.Errorf("%s has no command %q; see `%s --help`", use, args[0], command.CommandPath())
	}}
	command.AddCommand(commands...)
	return command
}

func verifyCommand() *cobra.Command {
	command := group("verify", "Prove or refute a property of a model", safetyCommand(), stabilityCommand())
	command.Long = command.Short + ".\n\nThe methods:"
	for _, method := range prover.Methods {
		command.Long += fmt.Sprintf("\n  %-20s%s", method.Name, method.Summary)
	}
	return command
}

// verifying holds the options of the commands that end in a verdict.
type verifying struct {
	proving
	emit choice
}

func (v *verifying) bind(command *cobra.Command) {
	v.proving.bind(command)
	v.emit.names = []string{"smt2", "lp"}
	command.Flags().Var(&v.emit, "emit", "only write the query for an outside solver: smt2, lp")
}

func (v *verifying) writeQueries(command *cobra.Command, run *proof, queries []verifiers.Query) error {
	problem, err := emit.New(run.net, queries)
	if err != nil {
		return fmt.Errorf("--emit: %w", err)
	}
	output := bufio.NewWriter(command.OutOrStdout())
	emit.Formats[v.emit.name](output, problem)
	return output.Flush()
}

func (v *verifying) conclude(command *cobra.Command, answer report.Answer, verdict verifiers.Verdict) error {
	if err := v.write(command, answer); err != nil {
		return err
	}
	return map[verifiers.Verdict]error{verifiers.Violated: exitFindings, verifiers.Unknown: exitUnknown}[verdict]
}

func safetyCommand() *cobra.Command {
	var options verifying
	command := &cobra.Command{
		Use:     "safety MODEL SPEC.vnnlib",
		Short:   "Decide a property of inputs and outputs",
		Long:    "Decide whether any input of an ONNX network meets the assertions of a VNN-LIB file, which describe a violation." + verdictStatuses,
		Example: "  nbcheck verify safety controller.onnx limits.vnnlib",
		Args:    cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, paths []string) error {
			run, err := options.open(paths[0])
			if err != nil {
				return err
			}
			queries, err := modelfile.Property(paths[1], run.Model.Sizes())
			if err != nil {
				return err
			}
			if options.emit.name != "" {
				return options.writeQueries(command, run, queries)
			}
			var answer verifiers.Answer
			effort := run.search("boxes", func(ctx context.Context) { answer = run.Safety(ctx, queries) })
			return options.conclude(command, report.SafetyOf(run.Model, answer, effort), answer.Verdict)
		},
	}
	options.bind(command)
	return command
}

type stabilityOptions struct {
	verifying
	around  neighbours
	epsilon float64
}

func stabilityCommand() *cobra.Command {
	var options stabilityOptions
	command := &cobra.Command{
		Use:     "stability MODEL --data ROWS.csv --epsilon E",
		Short:   "Decide whether rows keep their class when they change a little",
		Long:    "Decide for each row whether all inputs within a distance of it get its class. A tie counts against that." + verdictStatuses,
		Example: "  nbcheck verify stability digits.onnx --data test.csv --label digit --epsilon 0.05 --clip 0,1",
		Args:    cobra.ExactArgs(1),
		RunE:    options.run,
	}
	options.bind(command)
	options.around.bind(command)
	command.Flags().Float64Var(&options.epsilon, "epsilon", 0, "the `distance`")
	_ = command.MarkFlagRequired("epsilon") // it has just been added
	return command
}

func (o *stabilityOptions) run(command *cobra.Command, paths []string) error {
	if !(o.epsilon >= 0) || math.IsInf(o.epsilon, 1) {
		return errors.New("--epsilon must be a finite number, and not negative")
	}
	run, err := o.open(paths[0])
	if err != nil {
		return err
	}
	rows, within, err := o.around.read(run.Model, paths[0])
	if err != nil {
		return err
	}
	if o.emit.name != "" {
		var queries []verifiers.Query
		for i, prediction := range run.Model.Predict(rows...) {
			queries = append(queries, within.Query(rows[i], o.epsilon, prediction.Class, run.Model.Sizes().Scores))
		}
		return o.writeQueries(command, run, queries)
	}
	var answers []verifiers.Answer
	effort := run.search("rows", func(ctx context.Context) { answers = run.Stability(ctx, rows, within, o.epsilon) })
	stability := report.StabilityOf(run.Model, rows, within.Norm, answers, effort)
	return o.conclude(command, stability, stability.Verdict)
}
