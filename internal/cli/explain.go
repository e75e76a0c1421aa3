package cli

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"nbcheck/internal/rules"
)

func explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [RULE]",
		Short: "List the rules, or show one with a bad and a good example",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, names []string) error {
			if len(names) == 0 {
				return listRules(command.OutOrStdout())
			}
			return explainRules(command.OutOrStdout(), names[0])
		},
		ValidArgsFunction: completeRule,
	}
}

func listRules(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, rule := range rules.All() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", rule.Name, rule.Severity, rule.Summary)
	}
	return table.Flush()
}

func explainRules(out io.Writer, name string) error {
	named, err := rules.Named(name)
	if err != nil {
		return err
	}
	var sections []string
	for _, rule := range named {
		sections = append(sections, rules.Explain(rule))
	}
	_, err = io.WriteString(out, strings.Join(sections, "\n"))
	return err
}
