package cfg

import (
	"strings"
	"testing"

	"nbcheck/frontend"
	"nbcheck/lattices"
)

// reach collects the one-letter statements that can run before the statement `here`, or backward, after it.
type reach struct {
	direction Direction
	found     lattices.Set[string]
}

func (r *reach) Transfer(block *Block, seen lattices.Set[string], send func(*Block, lattices.Set[string])) {
	neighbours := block.Succs
	if r.direction == Backward {
		neighbours = block.Preds
	}
	for i, step := range block.Steps {
		if r.direction == Backward {
			step = block.Steps[len(block.Steps)-1-i]
		}
		if statement, ok := step.(*frontend.ExprStmt); ok {
			if name := statement.Value.(*frontend.Name).ID; name == "here" {
				r.found = r.found.Join(seen)
			} else {
				seen = seen.With(name)
			}
		}
	}
	for _, neighbour := range neighbours {
		send(neighbour, seen)
	}
}

func (*reach) Join(a, b lattices.Set[string]) lattices.Set[string] { return a.Join(b) }

func (*reach) Widen(_ *Block, old, next lattices.Set[string]) (lattices.Set[string], bool) {
	return old.Join(next), !next.Leq(old)
}

func build(t *testing.T, source string) *Graph {
	t.Helper()
	body, err := frontend.Parse(source)
	if err != nil {
		t.Fatalf("%q: %s", source, err.Message)
	}
	return New(body)
}

func TestWhatRunsBeforeAndAfter(t *testing.T) {
	for _, test := range []struct{ source, before, after string }{
		{"a\nif t:\n b\n here\nelse:\n c\nd", "ab", "d"},
		{"if t:\n a\n raise E\nb\nhere", "b", ""},
		{"while t:\n a\n here\n b\nc", "ab", "abc"},
		{"for i in s:\n if t:\n  a\n  break\n b\nelse:\n here\nc", "b", "c"},
		{"for i in s:\n a\n continue\n b\nhere", "a", ""},
		{"for i in s:\n for j in s:\n  here\n  a\n b\nc", "ab", "abc"},
		{"try:\n a\n b\nexcept E:\n here\nexcept F:\n c\nelse:\n d\ne", "ab", "e"},
		{"try:\n a\nexcept* E:\n b\nexcept* F:\n here", "ab", ""},
		{"try:\n if t:\n  a\n  return\n b\nfinally:\n c\nhere", "bc", ""},
		{"try:\n here\n return\nfinally:\n a\nb", "", "a"},
		{"while t:\n try:\n  here\n  break\n finally:\n  a\n b\nc", "", "ac"},
		{"try:\n try:\n  raise E\n finally:\n  a\n b\nexcept E:\n here", "a", ""},
		{"with m:\n a\n here\nb", "a", "b"},
		{"match s:\n case 1:\n  a\n case 2:\n  here\n case _:\n  b\nc", "", "c"},
	} {
		graph := build(t, test.source)
		for direction, want := range map[Direction]string{Forward: test.before, Backward: test.after} {
			problem := &reach{direction: direction}
			Solve(graph, direction, nil, problem)
			if got := strings.Join(problem.found, ""); got != want {
				t.Errorf("%q, backward %v: got %q, want %q", test.source, direction, got, want)
			}
		}
		for _, block := range graph.Blocks {
			for _, next := range block.Succs {
				if graph.Blocks[next.Index] != next || next.Index <= block.Index && !next.Loop {
					t.Errorf("%q: block %d leads back to %d", test.source, block.Index, next.Index)
				}
			}
		}
	}
}

func TestNestedFinallyStaysSmall(t *testing.T) {
	var source strings.Builder
	for depth := range 19 {
		indent := strings.Repeat(" ", depth)
		source.WriteString(indent + "try: a\n" + indent + "finally:\n")
	}
	source.WriteString(strings.Repeat(" ", 19) + "b")
	if blocks := len(build(t, source.String()).Blocks); blocks > 1000 {
		t.Errorf("%d blocks", blocks)
	}
}
