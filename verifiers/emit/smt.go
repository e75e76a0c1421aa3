package emit

import (
	"fmt"
	"io"
	"math"
	"math/big"

	"nbcheck/verifiers/network"
)

// exact spells a float out in full, since a solver takes a decimal at its word.
func exact(x float64) string {
	size := new(big.Rat).SetFloat64(math.Abs(x))
	digits, _ := size.FloatPrec()
	if x < 0 {
		return "(- " + size.FloatString(max(digits, 1)) + ")"
	}
	return size.FloatString(max(digits, 1))
}

func writeSMT(w io.Writer, p *Problem) {
	fmt.Fprintln(w, "; sat: the property is violated. unsat: it holds.\n(set-logic QF_LRA)")
	for i := range p.net.Inputs {
		fmt.Fprintf(w, "(declare-const %[1]s Real)\n(assert (and (<= %s %[1]s) (<= %[1]s %[3]s)))\n", p.name(i), exact(p.Low[i]), exact(p.High[i]))
	}
	for _, layer := range p.net.Layers {
		for i := layer.Start; i < layer.End; i++ {
			fmt.Fprintf(w, "(declare-const %[1]s Real)\n(assert (let ((sum (+ 0.0 %s", p.name(i), exact(p.net.Bias[i]))
			for column, weight := range layer.Weights.Row(i - layer.Start) {
				if weight != 0 {
					fmt.Fprintf(w, " (* %s %s)", exact(weight), p.name(column))
				}
			}
			relation := "(= %s sum)"
			if layer.Activation == network.ReLU { // its convex part holds without a case split
				relation = "(and (>= %[1]s 0.0) (>= %[1]s sum) (or (<= %[1]s 0.0) (<= %[1]s sum)))"
			}
			fmt.Fprintf(w, "))) "+relation+"))\n", p.name(i))
		}
	}
	fmt.Fprint(w, "(assert (or false")
	for _, c := range p.cases {
		fmt.Fprint(w, "\n  (and true")
		for _, condition := range c {
			relation := "<="
			if p.conditions[condition].Strict {
				relation = "<"
			}
			fmt.Fprintf(w, " (%s %s 0.0)", relation, p.name(int(p.net.Outputs[condition])))
		}
		fmt.Fprint(w, ")")
	}
	fmt.Fprintln(w, "))\n(check-sat)")
}
