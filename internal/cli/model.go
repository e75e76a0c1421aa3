package cli

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"nbcheck/internal/modelfile"
	"nbcheck/internal/report"
	"nbcheck/verifiers"
	"nbcheck/verifiers/properties"
)

func modelCommand() *cobra.Command {
	return group("model", "Ask a model for a value", infoCommand(), predictCommand(), rangeCommand(), nearestCommand())
}

func infoCommand() *cobra.Command {
	var options answering
	command := &cobra.Command{
		Use:   "info MODEL",
		Short: "Show a model's inputs, outputs and size",
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			model, err := modelfile.Network(paths[0])
			if err != nil {
				return err
			}
			return options.write(command, report.InfoOf(model))
		},
	}
	options.bind(command)
	return command
}

func predictCommand() *cobra.Command {
	var options answering
	var rows rowOptions
	command := &cobra.Command{
		Use:   "predict MODEL --data ROWS.csv",
		Short: "Run a model on rows",
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			model, err := modelfile.Network(paths[0])
			if err != nil {
				return err
			}
			table, err := modelfile.Rows(rows.path, model.Inputs, rows.labels)
			if err != nil {
				return err
			}
			return options.write(command, report.PredictionsOf(model.Predict(table.Rows...)))
		},
	}
	options.bind(command)
	rows.bind(command)
	return command
}

// narrowing holds the options of the commands that enclose a value.
type narrowing struct {
	proving
	tolerance float64
}

func (n *narrowing) bind(command *cobra.Command) {
	n.proving.bind(command)
	command.Flags().Float64Var(&n.tolerance, "tolerance", 0.001, "stop when the proved and the attained value differ by this `share`")
}

func (n *narrowing) open(path string) (*proof, error) {
	if !(n.tolerance > 0 && n.tolerance < 1) {
		return nil, errors.New("--tolerance must be between 0 and 1")
	}
	return n.proving.open(path)
}

type rangeOptions struct {
	narrowing
	clip clip
}

func rangeCommand() *cobra.Command {
	var options rangeOptions
	command := &cobra.Command{
		Use:   "range MODEL [SPEC.vnnlib]",
		Short: "Prove bounds on each output",
		Long:  "Prove bounds on each output, over the inputs that a VNN-LIB file allows, or with all of them within --clip.",
		Example: `  nbcheck model range controller.onnx limits.vnnlib
  nbcheck model range risk.onnx --clip 0,1`,
		Args: cobra.RangeArgs(1, 2),
		RunE: options.run,
	}
	options.bind(command)
	options.clip.bind(command)
	return command
}

func (o *rangeOptions) run(command *cobra.Command, paths []string) error {
	if hasSpec := len(paths) == 2; hasSpec == (o.clip.String() != "") || !hasSpec && math.IsInf(o.clip.high-o.clip.low, 0) {
		return errors.New("bound the inputs, either by a VNN-LIB file or by --clip with two finite numbers")
	}
	run, err := o.open(paths[0])
	if err != nil {
		return err
	}
	sizes := run.Model.Sizes()
	box := verifiers.Space{Low: slices.Repeat([]float64{o.clip.low}, sizes.Inputs), High: slices.Repeat([]float64{o.clip.high}, sizes.Inputs)}
	queries := []verifiers.Query{{Space: box, Cases: []verifiers.Case{nil}}}
	if len(paths) == 2 {
		if queries, err = modelfile.Region(paths[1], sizes); err != nil {
			return err
		}
	}
	var ranges []properties.Range
	effort := run.search("bounds", func(ctx context.Context) { ranges = run.Ranges(ctx, queries, o.tolerance) })
	return o.write(command, report.RangesOf(ranges, effort))
}

func nearestCommand() *cobra.Command {
	var options narrowing
	var around neighbours
	command := &cobra.Command{
		Use:     "nearest MODEL --data ROWS.csv",
		Short:   "Find the nearest input of another class",
		Long:    "Find for each row the nearest input that gets another class or a tie, and prove that none is much nearer.",
		Example: "  nbcheck model nearest digits.onnx --data test.csv --label digit --clip 0,1",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			run, err := options.open(paths[0])
			if err != nil {
				return err
			}
			rows, within, err := around.read(run.Model, paths[0])
			if err != nil {
				return err
			}
			var minima []properties.Minimum
			effort := run.search("rows", func(ctx context.Context) { minima = run.Nearest(ctx, rows, within, options.tolerance) })
			return options.write(command, report.NearestOf(run.Model, rows, minima, effort))
		},
	}
	options.bind(command)
	around.bind(command)
	return command
}
