package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/expectations"
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/analyses/usage"
	"nbcheck/notebooks"
)

// Use says whether the outputs depend on an input or a column.
type Use string

// Unused is proved for the code that is seen. Used means that the method could not prove that.
const (
	Used      Use = "used"
	Shown     Use = "shown" // only as a part of the whole table
	Unused    Use = "unused"
	Uncertain Use = "unknown" // code that is not followed may use it
)

// Input is a file, a built-in data set or a typed answer that a notebook takes in.
type Input struct {
	Name     string
	Source   *schema.Source // nil unless it is a file
	At       notebooks.Position
	Use      Use
	Outputs  []notebooks.Position
	Columns  []Column
	Complete bool   // it has no other columns
	Unread   string // why the file was not read

	nodes     []*dataflow.Node // one for each time that the code runs
	positions map[string]int   // in Columns
}

// Column is what a notebook does with one column of an input.
type Column struct {
	schema.Column
	Index    bool
	Required *notebooks.Position // where the code first needs it to be there, if it does
	Use      Use
	Outputs  []notebooks.Position
	Demands  []Demand
}

// Demand is an expectation, with the code that has it.
type Demand struct {
	schema.Expectation
	At notebooks.Position
}

// Survey holds the inputs of one notebook.
type Survey struct {
	Path   string
	Script bool
	Inputs []*Input
	Broken []int // the cells that do not parse

	checker  *Checker
	notebook *notebooks.Notebook
	graph    *dataflow.Graph
}

// Survey finds a notebook's inputs, their columns and what the code expects of them. It reads only headers.
func (c *Checker) Survey(path string) (*Survey, error) {
	c, notebook, err := c.open(path)
	if err != nil {
		return nil, err
	}
	graph, broken := c.interpret(notebook, path, dataAccess{files: c.beside(path)})
	if graph.Abandoned != nil {
		return nil, errors.New("too many nested loops and calls to follow")
	}
	s := c.survey(notebook, path, graph)
	for _, finding := range broken {
		s.Broken = append(s.Broken, int(finding.At.Cell))
	}
	return s, nil
}

func (c *Checker) survey(notebook *notebooks.Notebook, path string, graph *dataflow.Graph) *Survey {
	s := &Survey{Path: path, Script: notebook.Script, checker: c, notebook: notebook, graph: graph}
	inputOf := s.findInputs()
	for _, r := range expectations.Requirements(graph) {
		if !r.Sure {
			continue
		}
		if column := inputOf[r.Load].column(r.Column); column.Required == nil {
			column.Required = new(start(notebook, r.At))
		}
	}
	for _, d := range expectations.Demands(graph) {
		column, demand := inputOf[d.Load].column(d.Column), Demand{d.Expectation, start(notebook, d.By.Place)}
		if !slices.ContainsFunc(column.Demands, func(other Demand) bool { return other.Equal(d.Expectation) }) {
			column.Demands = append(column.Demands, demand)
		}
	}
	return s
}

func (s *Survey) findInputs() map[*dataflow.Node]*Input {
	type code struct {
		at   dataflow.Place
		name string
	}
	inputs, inputOf := map[code]*Input{}, map[*dataflow.Node]*Input{}
	for _, n := range s.graph.Nodes[:s.graph.Run] {
		if !usage.IsInput(n) {
			continue
		}
		key := code{n.Place, s.nameOf(n)}
		if inputs[key] == nil {
			inputs[key] = newInput(n, key.name, start(s.notebook, n.Place))
			s.Inputs = append(s.Inputs, inputs[key])
		}
		inputOf[n], inputs[key].nodes = inputs[key], append(inputs[key].nodes, n)
	}
	return inputOf
}

// nameOf returns an input's path, or else the variable that its statement assigns.
func (s *Survey) nameOf(n *dataflow.Node) string {
	if source := n.Details().Source; source != nil && source.Path != "" {
		return source.Path
	}
	if n.Op == library.Load && !n.Traits.Has(library.Unsure) {
		return n.Constant.Text
	}
	for _, next := range s.graph.Nodes[n.ID:] {
		if next.Place.Cell != n.Place.Cell || next.Place.Start > n.Place.Start {
			break
		}
		if next.Variable != "" {
			return next.Variable
		}
	}
	return n.Name
}

func newInput(n *dataflow.Node, name string, at notebooks.Position) *Input {
	input := &Input{Name: name, Source: n.Details().Source, At: at, Complete: n.Op == library.Ask || n.Schema.Complete()}
	if n.Schema == nil || n.Op == library.Ask {
		return input
	}
	for _, level := range n.Schema.Index {
		if level.Name != "" {
			input.Columns = append(input.Columns, Column{Column: level, Index: true})
		}
	}
	for _, column := range n.Schema.Candidates() {
		input.Columns = append(input.Columns, Column{Column: column})
	}
	return input
}

// column returns the column of that name, which it adds if it must.
func (input *Input) column(name string) *Column {
	if input.positions == nil {
		input.positions = map[string]int{}
		for i, c := range slices.Backward(input.Columns) {
			input.positions[c.Name] = i
		}
	}
	i, found := input.positions[name]
	if !found {
		i, input.Columns = len(input.Columns), append(input.Columns, Column{Column: schema.Column{Name: name}})
		input.positions[name] = i
	}
	return &input.Columns[i]
}

// ReadTypes streams each file for the types of its columns.
func (s *Survey) ReadTypes() {
	folder, streamed := s.checker.beside(s.Path), map[string]map[string]schema.Type{}
	for _, input := range s.Inputs {
		switch header := input.nodes[0].Details().Header; {
		case header == nil:
		case !header.Read:
			input.Unread = folder.WhyUnread(input.Source)
		default:
			call := fmt.Sprintf("%#v", *input.Source)
			types := streamed[call]
			if types == nil {
				types = typesByName(folder, input.Source)
				streamed[call] = types
			}
			for i, column := range input.Columns {
				input.Columns[i].Type = cmp.Or(types[column.Name], column.Type)
			}
		}
	}
}
