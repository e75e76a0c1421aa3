package datafile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"nbcheck/analyses/schema"
)

type (
	options  = map[string]any
	list     = []any
	byColumn = map[any]any
)

func write(tb testing.TB, path, content string) {
	tb.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		tb.Fatal(err)
	}
}

// beside returns the folder of a notebook that has this one file.
func beside(tb testing.TB, name, content string) *Folder {
	tb.Helper()
	folder := tb.TempDir()
	write(tb, filepath.Join(folder, name), content)
	return new(Store).Beside(filepath.Join(folder, "n.ipynb"))
}

// sourceOf takes a reader such as "read_csv" or "pl.read_csv".
func sourceOf(reader, path string, o options) *schema.Source {
	reader, polars := strings.CutPrefix(reader, "pl.")
	return &schema.Source{Path: path, Reader: reader, Polars: polars, Options: o}
}

// showHeader writes "a b:number c?", with "..." if there may be more columns and "~" if their order is open.
func showHeader(h schema.Header) string {
	var parts []string
	if !h.Read {
		parts = append(parts, "unread")
	}
	parts = append(parts, showColumns(h.Columns)...)
	if !h.Complete {
		parts = append(parts, "...")
	} else if !h.Ordered {
		parts = append(parts, "~")
	}
	if len(h.Index) > 0 {
		parts = append(parts, fmt.Sprintf("index%q", h.Index))
	}
	if len(h.Lacks) > 0 {
		parts = append(parts, fmt.Sprintf("lacks%q", h.Lacks))
	}
	return strings.Join(parts, " ")
}

func showColumns(columns []schema.Column) (parts []string) {
	for _, column := range columns {
		part := column.Name
		if column.Type != schema.Unknown {
			part += ":" + column.Type.String()
		}
		if column.Maybe {
			part += "?"
		}
		parts = append(parts, part)
	}
	return parts
}

// showViolation writes "count line=value; cause; help".
func showViolation(v *schema.Violation) string {
	if v == nil {
		return ""
	}
	shown := fmt.Sprint(v.Count)
	for _, row := range v.First {
		shown += fmt.Sprintf(" %d=%s", row.Line, row.Value)
	}
	for _, words := range []string{v.Cause, v.Help} {
		if words != "" {
			shown += "; " + words
		}
	}
	return shown
}

func on(column string, test schema.Test, steps ...schema.Step) schema.Expectation {
	return schema.Expectation{Condition: schema.Condition{Column: column, Test: test, Steps: steps}}
}

func is(column string, kind schema.Kind, steps ...schema.Step) schema.Expectation {
	return on(column, schema.Test{Kind: kind}, steps...)
}
