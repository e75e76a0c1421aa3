//go:build integration

package emit

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"nbcheck/verifiers"
	"nbcheck/verifiers/network/specimen"
	"nbcheck/verifiers/properties"
	"nbcheck/verifiers/prover"
	"nbcheck/verifiers/search"
)

var solvers = []struct{ format, program, holds, violated string }{
	{"smt2", "z3", "unsat\n", "sat\n"},
	{"lp", "highs", " Infeasible\n", " Optimal\n"},
}

func solve(t *testing.T, problem *Problem, format, program string) string {
	var text bytes.Buffer
	Formats[format](&text, problem)
	solver := exec.Command(program, "query."+format)
	solver.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(solver.Dir, "query."+format), text.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := solver.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output)
}

// Each property is put just on either side of where its verdict turns.
func TestVerdictsAgreeWithOutsideSolvers(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		net := specimen.Random(random, specimen.Kind{Inputs: 1 + random.IntN(12), Width: 4, Coarse: true})
		boxes := []verifiers.Space{specimen.Space(random, net.Inputs, verifiers.LInf), specimen.Space(random, net.Inputs, verifiers.LInf)}
		queries := func(limit float64) (all []verifiers.Query) {
			atMost := func(output int, limit float64) verifiers.Condition {
				return verifiers.Condition{Terms: []verifiers.Term{{Of: verifiers.Output, Index: output, Weight: 1}}, Constant: -limit}
			}
			for _, box := range boxes[:1+seed%2] {
				all = append(all, verifiers.Query{Space: box, Cases: []verifiers.Case{{atMost(0, limit), atMost(1, limit)}, {atMost(2, limit-1)}}})
			}
			return all
		}
		checker := properties.Checker{Model: prover.Prover{Network: net, Method: prover.Methods[0], Progress: new(search.Progress)}, Jobs: 1}
		low, high := -1e3, 1e3
		for range 24 {
			if middle := (low + high) / 2; checker.Safety(t.Context(), queries(middle)).Verdict == verifiers.Holds {
				low = middle
			} else {
				high = middle
			}
		}
		for _, limit := range []float64{low - 1e-3, high + 1e-3} {
			problem, err := New(net, queries(limit))
			if err != nil {
				t.Fatal(err)
			}
			verdict := checker.Safety(t.Context(), queries(limit)).Verdict
			for _, solver := range solvers {
				output := solve(t, problem, solver.format, solver.program)
				holds := strings.Contains(output, solver.holds)
				if holds != (verdict == verifiers.Holds) || (!holds && strings.Contains(output, solver.violated)) != (verdict == verifiers.Violated) {
					t.Errorf("seed %d: the verdict is %s, and %s says:\n%s", seed, verdict, solver.program, output)
				}
			}
		}
	}
}
