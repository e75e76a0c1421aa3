package emit

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"nbcheck/verifiers/bounds"
	"nbcheck/verifiers/network"
)

// writeLP writes a mixed-integer program in CPLEX's LP format. Each unstable ReLU has a binary variable, with DeepPoly's
// bounds as its big constants, and so has each case.
func writeLP(w io.Writer, p *Problem) {
	s := bounds.NewState(p.net, p.Space)
	s.Bound(bounds.Product{new(bounds.Intervals), new(bounds.Backward)})
	var ranges, binaries strings.Builder
	fmt.Fprintln(w, "\\ feasible: the property is violated. infeasible: it holds.\nMinimize\n obj: 0 X_0\nSubject To")
	for i := range p.net.Inputs {
		fmt.Fprintf(&ranges, " %g <= %s <= %g\n", p.Low[i], p.name(i), p.High[i])
	}
	for _, layer := range p.net.Layers {
		for i := layer.Start; i < layer.End; i++ {
			name, low, high, isReLU := p.name(i), s.Low[i], s.High[i], layer.Activation == network.ReLU
			switch {
			case isReLU && high <= 0:
				fmt.Fprintf(&ranges, " %s = 0\n", name)
			case isReLU && low < 0: // the output less the part below zero is the sum; both are at least 0 by default
				p.writeSum(w, &layer, i, fmt.Sprintf("%[1]s - %[1]s_below", name))
				fmt.Fprintf(w, " %[1]s %+g %[1]s_on <= 0\n %[1]s_below %+[3]g %[1]s_on <= %[3]g\n", name, -high, -low)
				fmt.Fprintf(&binaries, " %s_on\n", name)
			default:
				p.writeSum(w, &layer, i, name)
				fmt.Fprintf(&ranges, " %s free\n", name)
			}
		}
	}
	for k, c := range p.cases {
		for _, condition := range c {
			output := int(p.net.Outputs[condition])
			fmt.Fprintf(w, " %s %+g case%d <= %[2]g\n", p.name(output), max(s.High[output], 0), k)
		}
		fmt.Fprintf(&binaries, " case%d\n", k)
	}
	for k := range p.cases {
		fmt.Fprintf(w, " + case%d\n", k)
	}
	fmt.Fprintf(w, " >= 1\nBounds\n%sBinary\n%sEnd\n", &ranges, &binaries)
}

// writeSum says that something is a neuron's weighted sum. The format allows a variable only once in a row, and no long line.
func (p *Problem) writeSum(w io.Writer, layer *network.Layer, neuron int, left string) {
	weights := map[int]float64{}
	for column, weight := range layer.Weights.Row(neuron - layer.Start) {
		weights[column] += weight
	}
	fmt.Fprintln(w, "", left)
	for _, column := range slices.Sorted(maps.Keys(weights)) {
		if weights[column] != 0 {
			fmt.Fprintf(w, "  %+g %s\n", -weights[column], p.name(column))
		}
	}
	fmt.Fprintf(w, "  = %g\n", p.net.Bias[neuron])
}
