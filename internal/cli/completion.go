package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"nbcheck/internal/rules"
)

// addCompletions teaches the shell the values of a command's options, and of those of all commands below it.
func addCompletions(command *cobra.Command) {
	// Registering fails only for an option that has its own completion already.
	for _, name := range []string{"format", "method", "norm", "emit"} {
		if flag := command.Flag(name); flag != nil {
			_ = command.RegisterFlagCompletionFunc(name, completeChoices(flag.Usage))
		}
	}
	for _, name := range []string{"select", "ignore"} {
		if command.Flag(name) != nil {
			_ = command.RegisterFlagCompletionFunc(name, completeRuleList)
		}
	}
	for _, below := range command.Commands() {
		addCompletions(below)
	}
}

// completeChoices offers what an option's help lists after its colon, so that the two cannot disagree.
func completeChoices(usage string) cobra.CompletionFunc {
	var choices []string
	if _, list, ok := strings.Cut(usage, ": "); ok {
		choices = strings.Split(list, ", ")
	}
	return cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
}

// completeRuleList completes the last name of a comma-separated list.
func completeRuleList(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	names := ruleCompletions()
	if earlier := typed[:strings.LastIndex(typed, ",")+1]; earlier != "" {
		// Cobra's script for bash matches no name with a comma, if the names have descriptions.
		for i, described := range names {
			name, _, _ := strings.Cut(described, "\t")
			names[i] = earlier + name
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// completeRule completes a command's only argument.
func completeRule(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return ruleCompletions(), cobra.ShellCompDirectiveNoFileComp
}

// ruleCompletions returns every family and rule. The shell keeps those that match.
func ruleCompletions() (names []cobra.Completion) {
	for _, rule := range rules.All() {
		if family := cobra.CompletionWithDesc(rule.Family, "A family of rules"); !slices.Contains(names, family) {
			names = append(names, family)
		}
		names = append(names, cobra.CompletionWithDesc(rule.Name, rule.Summary))
	}
	return names
}
