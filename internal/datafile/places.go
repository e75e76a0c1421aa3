package datafile

import (
	"strings"
)

// Places says where else than beside a notebook its files are.
type Places struct {
	Base     string            // the folder that the others start from. Only files of its project are read.
	Folders  []string          // where a relative path is looked for, if it is not beside the notebook
	Mappings map[string]string // from the start of a path, as notebooks spell it, to a folder
}

// Map returns where the longest mapping that fits sends a path, from the base.
func (p *Places) Map(path string) (mapped string, fits bool) {
	path, longest := strings.ReplaceAll(path, `\`, "/"), -1
	for start, folder := range p.Mappings {
		start = strings.TrimRight(strings.ReplaceAll(start, `\`, "/"), "/")
		if rest, cut := strings.CutPrefix(path, start); cut && (rest == "" || rest[0] == '/') && len(start) > longest {
			mapped, longest = below(p.Base, folder+rest), len(start)
		}
	}
	return mapped, longest >= 0
}
