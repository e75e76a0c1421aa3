package usage

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/frontend"
)

func interpret(t *testing.T, source string) *dataflow.Graph {
	t.Helper()
	body, err := frontend.Parse(source)
	if err != nil {
		t.Fatalf("%s\n%s", err.Message, source)
	}
	return dataflow.Interpret(dataflow.Program{Cells: []dataflow.Cell{{Number: 1, Source: source, Body: body}}})
}

func unusedInputs(g *dataflow.Graph, method Method) (names []string) {
	u := Solve(g, method, IsOutput)
	for _, n := range g.Nodes {
		if IsInput(n) && !u.Reaches(n) {
			names = append(names, n.Variable)
		}
	}
	return names
}

func TestThePassingProgram(t *testing.T) {
	const program = `english, math, science, bonus = input(), input(), input(), input()
passing = True
if not english:
    english = False
if not math:
    passing = False or bonus
if not math:
    passing = False or bonus
`
	for output, want := range map[string]map[Method]string{
		"print(passing)": {Syntactic: "english science", Liveness: "science", Flow: ""},
		"print('done')":  {Syntactic: "english math science bonus", Liveness: "science bonus", Flow: "english math science bonus"},
	} {
		for _, method := range Methods {
			if got := strings.Join(unusedInputs(interpret(t, program+output), method), " "); got != want[method] {
				t.Errorf("%s, by %s: unused are %q, want %q", output, method, got, want[method])
			}
		}
	}
}

// statement is an assignment of an operator on two variables, which the fourth may have to allow.
type statement struct {
	target, left, right int
	guard               int // -1 for none
}

const variables = 5

func drawProgram(random *rand.Rand) (program []statement, source string) {
	source = "v0, v1, v2, v3, v4 = input(), input(), input(), input(), input()\n"
	for range random.IntN(7) {
		s := statement{random.IntN(variables), random.IntN(variables), random.IntN(variables), max(-1, random.IntN(2*variables)-variables)}
		if program = append(program, s); s.guard >= 0 {
			source += fmt.Sprintf("if v%d: ", s.guard)
		}
		source += fmt.Sprintf("v%d = v%d ^ v%d\n", s.target, s.left, s.right)
	}
	return program, source + "print(v0)"
}

// execute takes a bit for each variable, and returns the one that is printed.
func execute(program []statement, bits int) int {
	for _, s := range program {
		if s.guard < 0 || bits>>s.guard&1 == 1 {
			bits = bits&^(1<<s.target) | (bits>>s.left^bits>>s.right)&1<<s.target
		}
	}
	return bits & 1
}

func TestNoUnusedInputChangesTheOutput(t *testing.T) {
	random, proved := rand.New(rand.NewPCG(7, 8)), 0
	for range 300 {
		program, source := drawProgram(random)
		g := interpret(t, source)
		precise := unusedInputs(g, Syntactic)
		for _, method := range Methods {
			for _, name := range unusedInputs(g, method) {
				if proved++; !slices.Contains(precise, name) {
					t.Fatalf("only %s finds %s unused in\n%s", method, name, source)
				}
				for bits := range 1 << variables {
					if execute(program, bits) != execute(program, bits^1<<(name[1]-'0')) {
						t.Fatalf("%s calls %s unused in\n%s", method, name, source)
					}
				}
			}
		}
	}
	if proved < 300 {
		t.Errorf("only %d inputs were found unused", proved)
	}
}

func TestLevelsOfColumns(t *testing.T) {
	for code, want := range map[string][2]Level{ // of a and of b
		"print(df.a)":                      {Used, Unused},
		"print(len(df))":                   {Unused, Unused},
		"print(df.dtypes)":                 {Listed, Listed},
		"print(df.head())":                 {Glanced, Glanced},
		"df.drop(columns='b').to_csv('o')": {Used, Unused},
		"print(df[df.b > 0].a)":            {Used, Used},
		"print(df.dropna().a)":             {Used, Used},
		"print(df.rename(columns={'a': 'b', 'b': 'a'}).a)":   {Unused, Used},
		"df['a'] = df.b\nprint(df.a)":                        {Unused, Used},
		"df.loc[df.c > 0, 'a'] = df.b\nprint(df.a)":          {Used, Used},
		"print(df.groupby('b').size())":                      {Unused, Used},
		"print(df.merge(df, on='k').a_x)":                    {Used, Unused},
		"while input(): df['c'], df['d'] = df.d, df.b\ndf.c": {Unused, Used},
	} {
		g := interpret(t, "import pandas as pd\ndf = pd.read_csv('d.csv')\n"+code)
		u, load := Solve(g, Syntactic, IsOutput), g.Nodes[slices.IndexFunc(g.Nodes, func(n *dataflow.Node) bool { return n.Op == library.Load })]
		if got := [2]Level{u.Of(load, "a"), u.Of(load, "b")}; got != want {
			t.Errorf("%s: got %v, want %v", code, got, want)
		}
	}
}
