package check

import (
	"nbcheck/analyses"
	"nbcheck/notebooks"
)

// Fix is an analyses.Fix with its place resolved.
type Fix struct {
	Title       string
	Start, End  notebooks.Position
	Replacement string
}

func resolveFix(notebook *notebooks.Notebook, fix *analyses.Fix) *Fix {
	if fix == nil {
		return nil
	}
	return &Fix{fix.Title, start(notebook, fix.At), notebook.Position(int(fix.At.Cell), int(fix.At.End)), fix.Replacement}
}
