package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"nbcheck/internal/modelfile"
	"nbcheck/verifiers"
	"nbcheck/verifiers/properties"
)

// rowOptions name the rows that a command asks about.
type rowOptions struct {
	path   string
	labels []string
}

func (r *rowOptions) bind(command *cobra.Command) {
	command.Flags().StringVar(&r.path, "data", "", "a CSV `file` with a header, and a column for each input, in the model's order")
	command.Flags().StringArrayVar(&r.labels, "label", nil, "a `column` that is no input; it can be repeated")
	_ = command.MarkFlagRequired("data") // it has just been added
}

// clip is the value of --clip.
type clip struct{ low, high float64 }

func (c *clip) bind(command *cobra.Command) {
	*c = clip{math.Inf(-1), math.Inf(1)}
	command.Flags().Var(c, "clip", "the range of every input, such as 0,1")
}

func (c *clip) Type() string { return "LOW,HIGH" }

func (c *clip) String() string {
	if math.IsInf(c.low, -1) && math.IsInf(c.high, 1) {
		return ""
	}
	return fmt.Sprint(c.low, ",", c.high)
}

func (c *clip) Set(text string) error {
	low, high, _ := strings.Cut(text, ",")
	var errs [2]error
	c.low, errs[0] = strconv.ParseFloat(strings.TrimSpace(low), 64)
	c.high, errs[1] = strconv.ParseFloat(strings.TrimSpace(high), 64)
	if errors.Join(errs[:]...) != nil || !(c.low <= c.high) {
		return errors.New("write two numbers, the lower first, such as 0,1")
	}
	return nil
}

// neighbours holds the options of the commands that look around rows.
type neighbours struct {
	rowOptions
	norm choice
	clip clip
}

func (n *neighbours) bind(command *cobra.Command) {
	n.rowOptions.bind(command)
	n.clip.bind(command)
	n.norm.bind(command, "norm", "how to measure distance", "linf", "l1", "l2")
}

func (n *neighbours) read(model verifiers.Model, modelPath string) ([][]float64, properties.Neighbourhood, error) {
	within := properties.Neighbourhood{Norm: verifiers.Norm(slices.Index(n.norm.names, n.norm.name)), Low: n.clip.low, High: n.clip.high}
	if model.Sizes().Scores == 0 {
		return nil, within, fmt.Errorf("%s: it has one output and no final sigmoid, so it has no classes; see `nbcheck model range`", modelPath)
	}
	table, err := modelfile.Rows(n.path, model.Sizes().Inputs, n.labels)
	if err != nil {
		return nil, within, err
	}
	for i, row := range table.Rows {
		if at := slices.IndexFunc(row, func(x float64) bool { return x < within.Low || x > within.High }); at >= 0 {
			return nil, within, fmt.Errorf("%s: row %d has %g in column %q, outside --clip %s", n.path, i+1, row[at], table.Names[at], &n.clip)
		}
	}
	return table.Rows, within, nil
}
