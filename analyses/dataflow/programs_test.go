package dataflow_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/expectations"
	"nbcheck/analyses/schema"
	"nbcheck/frontend"
)

const recordedPrograms = "testdata/programs.json.gz"

// program is a line that testdata/frame_programs.py wrote. It has run without an error.
type program struct {
	Library string // with its version
	Steps   []struct {
		Code  string
		Table *realTable // what df is afterwards
	}
}

func decodePrograms(t *testing.T, lines io.Reader) (programs []program) {
	t.Helper()
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var p program
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		programs = append(programs, p)
	}
	return programs
}

func cellOf(t *testing.T, number int, code string) dataflow.Cell {
	t.Helper()
	body, err := frontend.Parse(code)
	if err != nil {
		t.Fatalf("%s: %s", code, err.Message)
	}
	return dataflow.Cell{Number: number, Source: code, Body: body}
}

// score counts predictions, to show that they are not right merely by being unknown.
type score struct {
	wrong          int
	frames, exact  int // exact: all names are known, and their order
	columns, typed int
}

func (s *score) add(truth *realTable, predicted *schema.Table) {
	s.columns += len(truth.Columns)
	if !truth.Single {
		s.frames++
	}
	if predicted.Exact() != nil {
		s.exact++
	}
	for i := 0; predicted != nil && i < len(predicted.Columns); i++ {
		if c := predicted.Columns[i]; c.Type != schema.Unknown && !c.Maybe {
			s.typed++
		}
	}
}

func (s *score) String() string {
	return fmt.Sprintf("%d wrong; exact for %d of %d frames; typed for %d of %d columns", s.wrong, s.exact, s.frames, s.typed, s.columns)
}

// check fails at the first false claim about the program. Once a table was ambiguous, only claims of absence count.
func (p program) check(t *testing.T, s *score) {
	t.Helper()
	var code []string
	refute, beyond := (*realTable).refute, false
	kernel, state := dataflow.Start(dataflow.Program{})
	for i, step := range p.Steps {
		state, code = kernel.Run(state, cellOf(t, i+1, step.Code)), append(code, step.Code)
		held := kernel.Content(state, "df")
		if step.Table == nil {
			continue
		}
		var predicted *schema.Table
		if held.Form == "?" && len(held.Nodes) == 1 {
			predicted = held.Nodes[0].Schema
		}
		if claim := refute(step.Table, predicted); claim != "" {
			s.wrong++
			t.Errorf("%s: wrong in %s\n%s\npredicted %+v\nreal %+v", p.Library, claim, strings.Join(code[1:], "\n"), *predicted, *step.Table)
			return
		}
		if !beyond {
			s.add(step.Table, predicted)
		}
		if step.Table.isAmbiguous() {
			refute, beyond = (*realTable).refuteAbsence, true
		}
	}
	pass := &analyses.Pass{Graph: kernel.Stop()}
	expectations.Analysis.Run(pass)
	if i := slices.IndexFunc(pass.Findings, func(f analyses.Finding) bool { return f.Rule.Name == "missing-column" }); i >= 0 {
		s.wrong++
		t.Errorf("%s: false alarm: %s\n%s", p.Library, pass.Findings[i].Message, strings.Join(code[1:pass.Findings[i].At.Cell], "\n"))
	}
}

func TestRecordedPrograms(t *testing.T) {
	file, err := os.Open(recordedPrograms)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	lines, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	var s score
	for _, p := range decodePrograms(t, lines) {
		p.check(t, &s)
	}
	const leastExact, leastTyped = 0.42, 0.20
	if t.Log(&s); s.frames == 0 || float64(s.exact) < leastExact*float64(s.frames) || float64(s.typed) < leastTyped*float64(s.columns) {
		t.Errorf("too little is predicted: the floors are %v exact and %v typed", leastExact, leastTyped)
	}
}
