package expectations

import (
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
)

// Idled compares a notebook's graph with the one that it has on another file. It returns a finding on the first
// operation that is left with none of its columns, or nil: those that a pattern picks go missing without an error.
func Idled(load *dataflow.Node, own, other *dataflow.Graph) *analyses.Finding {
	loads := loadsOf(other)
	i := slices.IndexFunc(loads, func(n *dataflow.Node) bool { return n.Place == load.Place })
	if i < 0 || !loads[i].Schema.Complete() {
		return nil
	}
	header, busy := loads[i].Details().Header.Found, map[dataflow.Place]bool{}
	for _, d := range Demands(other) {
		busy[d.By.Place] = true
	}
	var places []dataflow.Place
	columns := map[dataflow.Place][]string{}
	for _, d := range Demands(own) {
		if at := d.By.Place; d.Load == load && !busy[at] && !slices.Contains(columns[at], d.Column) {
			places, columns[at] = append(places, at), append(columns[at], d.Column)
		}
	}
	for _, at := range places {
		if !slices.ContainsFunc(columns[at], func(name string) bool { return slices.Contains(header, name) }) {
			return &analyses.Finding{
				Rule: mismatchRule, At: at, Help: "its columns are " + analyses.List(header),
				Message: fmt.Sprintf("%s lacks %s, which this code works on", analyses.FileName(loads[i]), analyses.List(columns[at])),
			}
		}
	}
	return nil
}
