package usage

import (
	"fmt"
	"slices"
	"strings"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// assignBack returns the fix that keeps a discarded result in the place of the data that it was made from. It returns
// nil if the result is another kind of thing than that data.
func assignBack(g *dataflow.Graph, r dataflow.Result) *analyses.Fix {
	source := g.Sources[r.Cell]
	if r.Name != "" || strings.HasSuffix(strings.TrimSpace(source[:r.Start]), "(") {
		return nil
	}
	n, rowWise := r.Value, true
	for slices.Contains(r.Operations, n) && len(n.Inputs) > 0 && n.Inputs[0].Type == n.Type && n.Inputs[0].ID < n.ID && !n.Summary {
		n, rowWise = n.Inputs[0], rowWise && n.Op == library.Map
	}
	code, target := source[r.Start:r.End], n.Variable
	if slices.Contains(r.Operations, n) {
		if n.Op != library.SelectColumns || !rowWise || n.Place.Cell != r.Cell || n.Inputs[0].Variable == "" {
			return nil
		}
		if target = source[n.Place.Start:n.Place.End]; !worksOn(target, n.Inputs[0].Variable) {
			return nil
		}
	}
	if target == "" || !worksOn(code, target) {
		return nil
	}
	at := r.Place
	at.End = at.Start
	return &analyses.Fix{Title: fmt.Sprintf("Assign the result to `%s`", target), At: at, Replacement: target + " = "}
}

// worksOn reports whether code has data as its receiver or its first argument. A node knows only its first name,
// and the code may use another.
func worksOn(code, data string) bool {
	_, arguments, _ := strings.Cut(code, "(")
	return strings.HasPrefix(code, data+".") || strings.HasPrefix(code, data+"[") ||
		strings.HasPrefix(arguments, data+",") || strings.HasPrefix(arguments, data+")")
}
