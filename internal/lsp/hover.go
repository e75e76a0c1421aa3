package lsp

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/leakage"
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/internal/lsp/assist"
	"nbcheck/internal/report"
)

// maxListed bounds the columns in a hover.
const maxListed = 100

func hoverAt(now *snapshot, params documentParams, markdown bool) any {
	q := questionAt(now, params, true)
	if q == nil {
		return nil
	}
	d := assist.Describe(q.program, q.Cursor)
	if d == nil {
		return nil
	}
	h := hover{Range: q.view.span(q.Cell.Number, int(d.Start), int(d.End))}
	paragraphs := []string{headline(d)}
	where := func(n *dataflow.Node) string {
		return q.view.where(q.view.Position(int(n.Place.Cell), int(n.Place.Start)))
	}
	for _, role := range d.Roles {
		if sentence := rowsText(role, where); len(d.Roles) > 1 {
			paragraphs = append(paragraphs, "Sometimes holds "+sentence)
		} else {
			paragraphs = append(paragraphs, "Holds "+sentence)
		}
	}
	if table := columnsText(d); table != "" && markdown {
		paragraphs = append(paragraphs, fenced(table))
	} else if table != "" {
		paragraphs = append(paragraphs, table)
	}
	if h.Contents.Kind, h.Contents.Value = "plaintext", strings.Join(paragraphs, "\n\n"); markdown {
		h.Contents.Kind = "markdown"
	}
	return h
}

func headline(d *assist.Description) string {
	kind := strings.ToUpper(d.Kind[:1]) + d.Kind[1:]
	switch count := len(d.Columns); {
	case count == 0 && d.Open && d.Kind == assist.Frame:
		return kind + " whose columns are not known"
	case count > 0 && d.Open:
		return kind + " with these columns, and maybe others"
	case count > 1:
		return fmt.Sprintf("%s with %d columns", kind, count)
	}
	return kind
}

func rowsText(role leakage.Role, where func(*dataflow.Node) string) string {
	var parts []string
	add := func(n *dataflow.Node, rows, use string) {
		if n == nil {
			return
		}
		if n.Op == library.Split {
			use = "split off"
		}
		parts = append(parts, fmt.Sprintf("%s (%s in %s)", rows, use, where(n)))
	}
	add(role.Training, "training rows", "trained on")
	add(role.Test, "test rows", "evaluated")
	return strings.Join(parts, " and ") + "."
}

// columnsText is the only part of a hover that holds users' text.
func columnsText(d *assist.Description) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(column schema.Column, note string) {
		if column.Maybe {
			note = "(on some paths)"
		}
		var kind string
		if column.Type != schema.Unknown {
			kind = column.Type.String()
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", report.Printable(column.Name), kind, note)
	}
	for _, level := range d.Index {
		row(level, "(index)")
	}
	for _, column := range d.Columns[:min(len(d.Columns), maxListed)] {
		row(column, "")
	}
	table.Flush()
	var lines []string
	for line := range strings.Lines(text.String()) {
		lines = append(lines, strings.TrimRight(line, " \n"))
	}
	if more := len(d.Columns) - maxListed; more > 0 {
		lines = append(lines, fmt.Sprintf("... and %d more", more))
	}
	return strings.Join(lines, "\n")
}

// fenced makes a block of Markdown that nothing in the text can end.
func fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "text\n" + text + "\n" + fence
}
