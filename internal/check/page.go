package check

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/usage"
	"nbcheck/internal/sketch"
	"nbcheck/notebooks"
)

// Page is what a report needs to show a file in full. Like a Result, it keeps neither the file nor its graph alive.
type Page struct {
	Cells  []Cell
	Flow   sketch.Sketch
	Survey *Survey // only its exported fields are set; nil without inputs, or if the code was not followed to its end
}

// Cell is a cell of code, or the heading of a cell of Markdown.
type Cell struct {
	Start   notebooks.Position
	Text    string
	Heading bool
}

// page returns nil unless the checker was asked for pages.
func (c *Checker) page(notebook *notebooks.Notebook, path string, graph *dataflow.Graph, findings []analyses.Finding) *Page {
	if !c.Pages {
		return nil
	}
	selected := slices.DeleteFunc(slices.Clone(findings), func(f analyses.Finding) bool { return !c.Selected[f.Rule] })
	page := &Page{Cells: shownCells(notebook), Flow: sketch.Of(notebook, graph, selected)}
	if graph.Abandoned == nil && slices.ContainsFunc(graph.Nodes[:graph.Run], usage.IsInput) {
		survey := c.survey(notebook, path, graph)
		survey.ReadTypes()
		survey.FindUses(usage.Syntactic)
		for _, input := range survey.Inputs {
			input.nodes = nil
		}
		page.Survey = &Survey{Path: path, Script: survey.Script, Inputs: survey.Inputs}
	}
	return page
}

func shownCells(notebook *notebooks.Notebook) (cells []Cell) {
	for _, cell := range notebook.Cells {
		text := cell.Source
		if cell.Kind == notebooks.Markdown && !notebook.Script {
			text = heading(text)
		} else if cell.Kind != notebooks.Code {
			continue
		}
		if strings.TrimSpace(text) != "" {
			cells = append(cells, Cell{notebook.Position(cell.Number, 0), text, cell.Kind == notebooks.Markdown})
		}
	}
	return cells
}

var decoration = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`</?[a-zA-Z][^<>]*>|\*\*`) })

// heading returns the words of the heading with which some Markdown starts, if it does. They are a copy, since the
// rest may hold images.
func heading(markdown string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(markdown), "\n")
	if !strings.HasPrefix(line, "#") {
		return ""
	}
	return strings.Clone(strings.Trim(decoration().ReplaceAllString(line, ""), "# \t"))
}
