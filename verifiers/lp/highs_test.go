//go:build integration

package lp

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func (q *problem) String() string {
	sum := func(row []float64) (text string) {
		for j, weight := range row {
			text += fmt.Sprintf(" %+g x%d", weight, j)
		}
		return text
	}
	columns, rows := len(q.rows[0]), len(q.rows)-1
	text := "Minimize\n" + sum(q.rows[rows]) + "\nSubject To\n"
	for i, row := range q.rows[:rows] {
		text += fmt.Sprintf("%s >= %g\n%[1]s <= %[3]g\n", sum(row), max(q.low[columns+i], -1e9), min(q.high[columns+i], 1e9))
	}
	text += "Bounds\n"
	for j := range columns {
		text += fmt.Sprintf(" %g <= x%d <= %g\n", q.low[j], j, q.high[j])
	}
	return text + "End\n"
}

func TestAgreesWithHiGHS(t *testing.T) {
	path, objective := filepath.Join(t.TempDir(), "problem.lp"), regexp.MustCompile(`Objective value\s*:\s*(\S+)`)
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		q, p := randomProblem(random, 60)
		for range 4 {
			q.change(random, p)
			if err := os.WriteFile(path, []byte(q.String()), 0o600); err != nil {
				t.Fatal(err)
			}
			highs := exec.Command("highs", path)
			highs.Dir = filepath.Dir(path) // for its log
			output, err := highs.Output()
			want := math.Inf(1)
			if match := objective.FindSubmatch(output); match != nil && strings.Contains(string(output), ": Optimal") {
				want, _ = strconv.ParseFloat(string(match[1]), 64)
			} else if !strings.Contains(string(output), ": Infeasible") {
				t.Fatalf("%v\n%s", err, output)
			}
			if got := p.Minimize(math.Inf(1), never); got != want && !(math.Abs(got-want) < 1e-6) {
				t.Errorf("seed %d: the minimum is %g, and HiGHS gives %g", seed, got, want)
			}
		}
	}
}
