package assist

import (
	"slices"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/leakage"
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

// Frame is the Kind of a table of pandas or polars.
const Frame = "data frame"

// Description tells what some code holds. If that runs several times, it stands for all of them.
type Description struct {
	frontend.Span
	Kind    string // Frame, "series", "column" and so on
	Index   []schema.Column
	Columns []schema.Column
	Open    bool // it may have further columns
	Roles   []leakage.Role
}

// Describe returns nil unless the cursor is on data or on the name of a column.
func Describe(program dataflow.Program, c Cursor) *Description {
	source, body := mend(c.Cell.Source, c.Offset)
	nodes := around(body, c.Offset)
	if len(nodes) == 0 {
		return nil
	}
	switch e := nodes[len(nodes)-1].(type) {
	case *frontend.Name, *frontend.Attribute:
		program.Probe = e.(frontend.Expr)
		return describeData(c.interpret(program, source, body), e.Pos())
	case *frontend.Constant:
		if e.Kind == frontend.String {
			return describeColumn(c.interpret(program, source, body), c, e)
		}
	}
	return nil
}

func kindOf(t library.Type) string {
	switch t {
	case library.Frame, library.PolarsFrame:
		return Frame
	case library.Groups, library.PolarsGroups:
		return "grouped data"
	case library.Series:
		return "series"
	case library.Array:
		return "array"
	case library.Unknown:
		return "data"
	}
	return ""
}

func describeData(g *dataflow.Graph, span frontend.Span) *Description {
	data := slices.DeleteFunc(g.Probed, func(n *dataflow.Node) bool { return kindOf(n.Type) == "" })
	if len(data) == 0 {
		return nil
	}
	d := &Description{Span: span, Kind: kindOf(data[0].Type), Roles: rolesOf(g, data)}
	var tables []*schema.Table
	for _, n := range data {
		if n.Schema != nil {
			tables = append(tables, n.Schema)
		} else {
			tables = append(tables, schema.Open(0))
		}
	}
	t := either(tables)
	d.Index, d.Columns, d.Open = named(t.Index), named(t.Candidates()), t.Rest != nil
	if data[0].Type == library.Unknown && d.Columns == nil && d.Roles == nil {
		return nil
	}
	return d
}

func describeColumn(g *dataflow.Graph, c Cursor, literal *frontend.Constant) *Description {
	var reads []dataflow.Read
	var data []*dataflow.Node
	var tables []*schema.Table
	for _, read := range g.Reads {
		inLiteral := literal.Start <= read.At.Start && read.At.End <= literal.End
		if int(read.At.Cell) == c.Cell.Number && inLiteral && touches(read.At.Span, c.Offset) {
			reads, data, tables = append(reads, read), append(data, read.Data), append(tables, read.Table)
		}
	}
	if reads == nil {
		return nil
	}
	t := either(tables)
	columns := slices.Concat(t.Candidates(), t.Index)
	at := slices.IndexFunc(columns, func(column schema.Column) bool { return column.Name == reads[0].Name })
	if at < 0 {
		return nil
	}
	return &Description{Span: reads[0].At.Span, Kind: "column", Columns: columns[at : at+1], Roles: rolesOf(g, data)}
}

func either(tables []*schema.Table) *schema.Table {
	t := tables[0]
	for _, other := range tables[1:] {
		t = schema.Either(0, t, other)
	}
	return t
}

func named(columns []schema.Column) (known []schema.Column) {
	for _, column := range columns {
		if column.Name != "" {
			known = append(known, column)
		}
	}
	return known
}

// rolesOf returns one role of each kind that the data has.
func rolesOf(g *dataflow.Graph, data []*dataflow.Node) (roles []leakage.Role) {
	seen := map[[2]bool]bool{{false, false}: true}
	for _, role := range leakage.Roles(g, data) {
		if kind := [2]bool{role.Training != nil, role.Test != nil}; !seen[kind] {
			roles, seen[kind] = append(roles, role), true
		}
	}
	return roles
}
