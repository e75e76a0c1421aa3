package lsp

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"nbcheck/notebooks"
)

// snapshot is a file at one moment. It is not changed.
type snapshot struct {
	of         *file // only for what never changes in it
	cells      []notebookCell
	documents  map[string]textDocument
	lastEdit   point
	settled    map[string]bool
	inspection func() inspection // it does its work once
}

// snapshot needs the workspace's lock.
func (f *file) snapshot() *snapshot {
	if f.now == nil {
		f.now = &snapshot{of: f, cells: slices.Clone(f.cells), documents: maps.Clone(f.documents), lastEdit: f.lastEdit, settled: f.settled}
		f.now.inspection = sync.OnceValue(f.now.inspect)
	}
	return f.now
}

// view reads the documents as a notebook. Each goroutine needs its own.
func (s *snapshot) view() (*view, error) {
	if !s.of.isNotebook {
		return s.textView(s.documents[s.of.uri])
	}
	cells, origins := make([]notebooks.Cell, len(s.cells)), make([]point, len(s.cells))
	for i, cell := range s.cells {
		document := s.documents[cell.Document]
		if cell.Kind == markupCell {
			document.LanguageID = "markdown"
		}
		cells[i], origins[i].uri = notebooks.EditorCell(document.LanguageID, document.Text), cell.Document
		cells[i].ExecutionCount, cells[i].Tags = cell.ExecutionSummary.ExecutionOrder, tagsOf(cell)
	}
	return &view{Notebook: notebooks.Unsaved(cells, s.of.saved.read()), origins: origins, inCells: true}, nil
}

// tagsOf returns nil only if the client tells nothing of Jupyter's metadata, which VS Code wraps in its own.
func tagsOf(cell notebookCell) []string {
	for _, path := range []string{"metadata", "custom.metadata", "@this"} {
		metadata := gjson.GetBytes(cell.Metadata, path)
		if list := metadata.Get("tags"); list.Exists() || metadata.Exists() && path != "@this" {
			tags := []string{}
			for _, tag := range list.Array() {
				tags = append(tags, tag.String())
			}
			return tags
		}
	}
	return nil
}

// extensions tell the form of a document by its language, where its name does not.
var extensions = map[string]string{"python": ".py", "ipython": ".py", "markdown": ".md", "quarto": ".qmd"}

// textView reads a single document.
func (s *snapshot) textView(document textDocument) (*view, error) {
	text, hasMark := strings.CutPrefix(document.Text, "\ufeff")
	name, isNotebook := s.of.path, strings.EqualFold(filepath.Ext(s.of.path), ".ipynb")
	// JupyterLab, and plugins for Jupytext, show a notebook's code under the notebook's name.
	shadow := isNotebook && strings.Contains(document.URI, shadowFolder)
	converted := shadow || isNotebook && extensions[document.LanguageID] != "" && !strings.HasPrefix(strings.TrimSpace(text), "{")
	if converted || !notebooks.MayBeSource(name) {
		if name = extensions[document.LanguageID]; name == "" {
			return nil, &notebooks.SkipError{Reason: "it is not Python"}
		}
	}
	if shadow {
		text = withMarkers(text)
	}
	notebook, err := notebooks.Parse(name, []byte(text))
	if err != nil {
		return nil, err
	}
	v := &view{Notebook: notebook, origins: make([]point, len(notebook.Cells)), inCells: shadow}
	for i := range v.origins {
		v.origins[i] = point{document.URI, position{Line: notebook.Position(i+1, 0).FileLine - 1}}
		if hasMark && v.origins[i].Line == 0 {
			v.origins[i].Character = 1
		}
	}
	if !notebook.Script {
		v.json = strings.Split(text, "\n")
	} else if converted {
		v.Notebook = notebooks.Unsaved(notebook.Cells, s.of.saved.read())
	}
	return v, nil
}

// withMarkers gives JupyterLab's text its cells back, and moves no line. That has two empty lines between cells, and
// one more for a cell of Markdown.
func withMarkers(text string) string {
	if strings.HasPrefix(text, "\n\n\n") {
		text = "# %%" + text
	}
	return strings.ReplaceAll(text, "\n\n\n", "\n\n# %%\n")
}
