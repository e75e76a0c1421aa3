package check

import (
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/analyses/usage"
	"nbcheck/notebooks"
)

// FindUses works out which outputs depend on each input and on each of its columns.
func (s *Survey) FindUses(method usage.Method) {
	all := usage.Solve(s.graph, method, usage.IsOutput)
	for _, input := range s.Inputs {
		input.Use = s.useOf(input.level(all, nil), "")
		for i := range input.Columns {
			column := &input.Columns[i]
			column.Use = s.useOf(input.level(all, column), column.Name)
		}
	}
	var lines []notebooks.Position
	outputs := map[notebooks.Position]map[*dataflow.Node]bool{}
	for _, n := range s.graph.Nodes[:s.graph.Run] {
		if !usage.IsOutput(n) || len(n.Inputs) == 0 && n.Guard == nil && !n.Escapes || n.Type == library.Labels || n.Place.Cell == 0 {
			continue
		}
		line := start(s.notebook, n.Place)
		if line.Column = 1; outputs[line] == nil {
			outputs[line], lines = map[*dataflow.Node]bool{}, append(lines, line)
		}
		outputs[line][n] = true
	}
	for _, line := range lines {
		u := usage.Solve(s.graph, method, func(n *dataflow.Node) bool { return outputs[line][n] })
		for _, input := range s.Inputs {
			if input.level(u, nil) == 0 {
				continue
			}
			input.Outputs = append(input.Outputs, line)
			for i := range input.Columns {
				if column := &input.Columns[i]; s.useOf(input.level(u, column), "") == column.Use && (column.Use == Used || column.Use == Shown) {
					column.Outputs = append(column.Outputs, line)
				}
			}
		}
	}
}

// level returns how much some outputs depend on a column, or with nil on the input at all.
func (input *Input) level(u *usage.Usage, column *Column) (level usage.Level) {
	for _, n := range input.nodes {
		switch {
		case !u.Reaches(n):
		case column == nil || column.Index: // the index goes wherever the rows do
			return usage.Used
		default:
			level = max(level, u.Of(n, column.Name))
		}
	}
	return level
}

func (s *Survey) useOf(level usage.Level, column string) Use {
	switch {
	case level == usage.Used:
		return Used
	case s.graph.Partial || s.graph.Unsettled || column != "" && s.graph.Mentioned[column]:
		return Uncertain
	case level == usage.Glanced:
		return Shown
	}
	return Unused
}
