package report

import (
	"fmt"
	"slices"
	"strings"

	"nbcheck/analyses/schema"
	"nbcheck/internal/check"
	"nbcheck/internal/contract"
	"nbcheck/notebooks"
)

// InputsText shows a table for each input of a notebook.
func InputsText(survey *check.Survey) string {
	if len(survey.Inputs) == 0 {
		return printablePath(survey.Path) + " loads no data that nbcheck can see.\n"
	}
	file, page := &check.Result{Script: survey.Script}, new(strings.Builder)
	words := wording{
		text:  func(text string) string { return text },
		place: func(at notebooks.Position) string { return brief(survey.Script, at) },
	}
	for _, input := range survey.Inputs {
		fmt.Fprintf(page, "%s (%s): %s\n", printablePath(input.Name), where(file, input.At), words.usedBy(input.Use, input.Outputs))
		if input.Unread != "" {
			fmt.Fprintf(page, "  Not read: %s.\n", Printable(input.Unread))
		}
		if len(input.Columns) > 0 {
			writeTable(page, words.columnRows(input))
		}
		if !input.Complete && len(input.Columns) > 0 {
			fmt.Fprintln(page, "  It may have more columns.")
		}
		page.WriteByte('\n')
	}
	return page.String() + numbering(survey) + "\n"
}

func numbering(survey *check.Survey) string {
	if survey.Script {
		return "Numbers are lines."
	}
	return "Numbers are cell:line."
}

// wording fills the table of columns, given how a format writes users' text and places in the code.
type wording struct {
	text  func(string) string
	place func(notebooks.Position) string
}

// columnRows starts with the header. Each further expectation of a column has a row that is otherwise empty.
func (w wording) columnRows(input *check.Input) [][]string {
	rows := [][]string{{"Column", "Type", "Use", "Expected"}}
	for _, column := range input.Columns {
		var expected []string
		if column.Required != nil {
			expected = append(expected, fmt.Sprintf("in the file (%s)", w.place(*column.Required)))
		}
		for _, demand := range column.Demands {
			expected = append(expected, fmt.Sprintf("%s (%s)", w.text(contract.Describe(demand.Expectation)), w.place(demand.At)))
		}
		row := []string{w.text(column.Name), "", w.usedBy(column.Use, column.Outputs), ""}
		if column.Index {
			row[0] += " (index)"
		}
		if column.Type != schema.Unknown {
			row[1] = column.Type.String()
		}
		rows = append(rows, row)
		for i, text := range expected {
			if i > 0 {
				rows = append(rows, make([]string, len(row)))
			}
			rows[len(rows)-1][3] = text
		}
	}
	return rows
}

const maxOutputs = 3

func (w wording) usedBy(use check.Use, outputs []notebooks.Position) string {
	if len(outputs) == 0 || use != check.Used && use != check.Shown {
		return string(use)
	}
	text := fmt.Sprintf("%s by %s", use, strings.Join(convert(outputs[:min(len(outputs), maxOutputs)], w.place), ", "))
	if more := len(outputs) - maxOutputs; more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text
}

func brief(script bool, at notebooks.Position) string {
	if script {
		return fmt.Sprint(at.FileLine)
	}
	return fmt.Sprintf("%d:%d", at.Cell, at.Line)
}

// writeTable pads by the width on a terminal, which text/tabwriter does not know.
func writeTable(page *strings.Builder, rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, text := range row {
			widths[i] = max(widths[i], displayWidth(text))
		}
	}
	for _, row := range rows {
		line := ""
		for i, text := range row {
			line += "  " + printablePath(text) + strings.Repeat(" ", widths[i]-displayWidth(text))
		}
		fmt.Fprintln(page, strings.TrimRight(line, " "))
	}
}

// InputsJSON writes one object with all inputs of a notebook.
func InputsJSON(survey *check.Survey) string {
	type expectation struct {
		Text string `json:"text"`
		jsonLine
	}
	type column struct {
		Name         string        `json:"name"`
		Type         string        `json:"type"`
		Index        bool          `json:"index"`
		Required     *jsonLine     `json:"required"`
		Use          check.Use     `json:"use"`
		Outputs      []jsonLine    `json:"outputs"`
		Expectations []expectation `json:"expectations"`
	}
	type input struct {
		Name string `json:"name"`
		jsonLine
		Unread   string     `json:"unread,omitempty"`
		Use      check.Use  `json:"use"`
		Outputs  []jsonLine `json:"outputs"`
		Complete bool       `json:"complete"`
		Columns  []column   `json:"columns"`
	}
	inputs := convert(survey.Inputs, func(in *check.Input) input {
		return input{in.Name, lineOf(in.At), in.Unread, in.Use, convert(in.Outputs, lineOf), in.Complete, convert(in.Columns, func(c check.Column) column {
			var required *jsonLine
			if c.Required != nil {
				required = new(lineOf(*c.Required))
			}
			return column{c.Name, c.Type.String(), c.Index, required, c.Use, convert(c.Outputs, lineOf), convert(c.Demands, func(d check.Demand) expectation {
				return expectation{contract.Describe(d.Expectation), lineOf(d.At)}
			})}
		})}
	})
	return encode(struct {
		Path   string  `json:"path"`
		Inputs []input `json:"inputs"`
	}{survey.Path, inputs})
}

// convert never returns nil, so that an empty list is written as one.
func convert[From, To any](items []From, f func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = f(item)
	}
	return converted
}

// Contracts returns what a notebook expects of each of its files.
func Contracts(survey *check.Survey) []contract.Contract {
	files := slices.DeleteFunc(slices.Clone(survey.Inputs), func(input *check.Input) bool { return input.Source == nil })
	return convert(files, func(input *check.Input) contract.Contract {
		return contract.Contract{Notebook: survey.Path, Source: input.Source, Columns: convert(input.Columns, func(c check.Column) contract.Column {
			// A column that the code picks by a pattern could be left out, but then nothing of it would be checked.
			return contract.Column{
				Name: c.Name, Index: c.Index, Required: c.Required != nil || c.Demands != nil,
				Expectations: convert(c.Demands, func(d check.Demand) schema.Expectation { return d.Expectation }),
			}
		})}
	})
}
