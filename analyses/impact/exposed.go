package impact

import (
	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
)

// edge leads to a statement that reads.
type edge struct {
	reader int
	use    *dataflow.Use
}

// exposed returns the cells whose results may depend on the given one in some order. Unlike stale, it lets any write
// reach any read of the same location.
func (t *trace) exposed(cell int32) (notes []analyses.Note) {
	statements := t.graph.Statements
	readers, followers := map[location][]edge{}, make([][]edge, len(statements))
	reached, queue := make([]bool, len(statements)), []int{}
	for i, s := range statements {
		for j, use := range s.Uses {
			switch e := (edge{i, &s.Uses[j]}); {
			case t.isInternal(s, use):
				followers[use.Writer] = append(followers[use.Writer], e)
			default:
				for _, at := range t.read(use) {
					readers[at] = append(readers[at], e)
				}
			}
		}
		if t.original(s.Place).Cell == cell {
			reached[i], queue = true, append(queue, i)
		}
	}
	follow := func(edges []edge) {
		for _, e := range edges {
			if !reached[e.reader] {
				name, _ := t.graph.Describe(e.use)
				reached[e.reader], queue = true, append(queue, e.reader)
				notes = append(notes, analyses.Note{At: t.original(e.use.At), Message: "reads " + name})
			}
		}
	}
	for next := 0; next < len(queue); next++ {
		follow(followers[queue[next]])
		for _, write := range statements[queue[next]].Writes {
			for _, at := range t.written(write) {
				if write.Kind != dataflow.Imports {
					follow(readers[at])
					delete(readers, at)
				}
			}
		}
	}
	return firstOfEachCell(notes)
}
