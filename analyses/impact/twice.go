package impact

import (
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/frontend"
)

// Twice says whether a cell that runs twice in its place leaves other variables than one that runs once.
type Twice struct {
	Verdict Verdict
	Why     *analyses.Note // nil if they are the same
}

// Verdict is the answer of Twice.
type Verdict string

// Same is proved, but for what the package does not model.
const (
	Same    Verdict = "same"
	Changes Verdict = "changes"
	Fails   Verdict = "fails"
	Unknown Verdict = "unknown"
)

// repetition holds two runs of a cell, after the cells above it.
type repetition struct {
	*kernel
	graph         *dataflow.Graph
	states        [3]dataflow.Snapshot // before, between and after them
	first, second []dataflow.Statement
	feeds         []dataflow.Use         // what the second reads of the first
	fed           map[frontend.Span]bool // the statements that depend on that
}

func repeat(q Query) *repetition {
	k, before := start(q.Program, q.Cell, dataflow.Traced)
	g := k.Graph()
	low := len(g.Statements)
	between := k.Run(before, k.again(q.Cell))
	high := len(g.Statements)
	after := k.Run(between, k.again(q.Cell))
	r := &repetition{
		kernel: k, graph: g, states: [3]dataflow.Snapshot{before, between, after},
		first: g.Statements[low:high], second: g.Statements[high:], fed: map[frontend.Span]bool{},
	}
	for _, s := range r.second {
		for _, use := range s.Uses {
			switch {
			case int(use.Writer) < low || use.Kind == dataflow.Imports:
			case int(use.Writer) < high:
				r.feeds, r.fed[s.Span] = append(r.feeds, use), true
			case r.fed[g.Statements[use.Writer].Span]:
				r.fed[s.Span] = true
			}
		}
	}
	return r
}

func twice(q Query, t *trace) Twice {
	r := repeat(q)
	for _, decide := range []func() Twice{func() Twice { return r.failure(q) }, r.draw, r.compare} {
		if answer := decide(); answer.Why != nil {
			return answer
		}
	}
	return t.unseenChange(int32(q.Program.Cells[q.Cell].Number))
}

// unseenChange looks for something from before a cell that it may change through a view, a callback or unknown code.
func (t *trace) unseenChange(cell int32) Twice {
	inherited := map[dataflow.Slot]*dataflow.Use{}
	for _, s := range t.runAll {
		for i := 0; i < len(s.Uses) && s.Cell == cell; i++ {
			if !t.isInternal(s, s.Uses[i]) {
				inherited[s.Uses[i].Slot] = &s.Uses[i]
			}
		}
		for _, write := range s.Writes {
			if s.Cell == cell && write.Kind == dataflow.MayChange && inherited[write.Slot] != nil {
				name, _ := t.graph.Describe(inherited[write.Slot])
				return t.answer(Unknown, s.Place, "the first run may change %s", name)
			}
		}
	}
	return Twice{Verdict: Same}
}

func (k *kernel) answer(verdict Verdict, at dataflow.Place, format string, args ...any) Twice {
	return Twice{verdict, &analyses.Note{At: k.original(at), Message: fmt.Sprintf(format, args...)}}
}

// failure looks for an error that only the second run has.
func (r *repetition) failure(q Query) Twice {
	for _, read := range r.graph.Unbound {
		if _, bound := r.graph.Variables[read.Name]; bound && read.Sure && !read.Local && r.runAt(read.At) == 1 {
			return r.answer(Fails, read.At, "the first run deletes `%s`", read.Name)
		}
	}
	if len(r.feeds) == 0 {
		return Twice{}
	}
	var earlier []analyses.Finding
	findings := slices.DeleteFunc(q.Judge(r.Stop()), func(f analyses.Finding) bool {
		if r.lastRunOf(f) < 1 {
			earlier = append(earlier, r.originalFinding(f))
		}
		return r.lastRunOf(f) < 1 || f.Rule.Severity != analyses.Error
	})
	for _, f := range findings {
		if !isAmong(earlier, r.originalFinding(f)) {
			return r.answer(Fails, f.At, "%s", f.Message)
		}
	}
	return Twice{}
}

// draw looks for random numbers that the cell does not seed itself.
func (r *repetition) draw() Twice {
	if i := slices.IndexFunc(r.second, func(s dataflow.Statement) bool { return s.Draws }); i >= 0 {
		return r.answer(Changes, r.second[i].Place, "it draws random numbers that no seed fixes")
	}
	if i := slices.IndexFunc(r.feeds, func(use dataflow.Use) bool { return use.Name == dataflow.RandomNumbers }); i >= 0 {
		return r.answer(Changes, r.feeds[i].At, "it draws the next random numbers, since the seed is set in another cell")
	}
	return Twice{}
}

// compare holds each variable after one run against itself after two.
func (r *repetition) compare() (doubt Twice) {
	if len(r.feeds) == 0 {
		return Twice{}
	}
	values := newNumbering(r)
	for _, s := range r.second {
		for _, write := range s.Writes {
			if _, isVariable := r.graph.Variables[write.Name]; !isVariable || !r.fed[s.Span] {
				continue
			}
			switch verdict := r.compareVariable(write, values); {
			case verdict == Changes:
				return r.answer(Changes, s.Place, "`%s` builds on what the first run left", write.Name)
			case verdict == Unknown && doubt.Why == nil:
				doubt = r.answer(Unknown, s.Place, "`%s` may build on what the first run left", write.Name)
			}
		}
	}
	for _, use := range r.feeds {
		if name, _ := r.graph.Describe(&use); doubt.Why == nil && r.hides(use) {
			doubt = r.answer(Unknown, use.At, "the second run reads %s as the first left it", name)
		}
	}
	return doubt
}

func (r *repetition) compareVariable(write dataflow.Write, values *numbering) Verdict {
	once, again := r.Content(r.states[1], write.Name), r.Content(r.states[2], write.Name)
	vague := once.Vague || again.Vague
	switch {
	case once.Form != again.Form && !vague && len(once.Nodes)+len(again.Nodes) == 0:
		return Changes
	case (once.Form != again.Form || vague) && r.onlyGrows(write.Slot):
		return Changes
	case once.Form != again.Form || vague || len(once.Nodes) != len(again.Nodes):
		return Unknown
	}
	verdict := Same
	for i := range once.Nodes {
		switch values.compare(once.Nodes[i], again.Nodes[i]) {
		case Changes:
			return Changes
		case Unknown:
			verdict = Unknown
		}
	}
	return verdict
}

// onlyGrows reports whether a slot is a list from before the second run, to which that does nothing but add.
func (r *repetition) onlyGrows(slot dataflow.Slot) bool {
	return slices.ContainsFunc(r.feeds, func(use dataflow.Use) bool { return use.Slot == slot }) &&
		!slices.ContainsFunc(r.second, func(s dataflow.Statement) bool {
			return slices.ContainsFunc(s.Writes, func(w dataflow.Write) bool { return w.Slot == slot && w.Kind != dataflow.Grows })
		})
}

// hides reports whether the first run may have changed what a use reads in a way that the graph does not show: it holds
// no files, and not all of a call's constant arguments.
func (r *repetition) hides(use dataflow.Use) bool {
	if _, isVariable := r.graph.Variables[use.Name]; !isVariable {
		return true
	}
	before, between := r.Content(r.states[0], use.Name), r.Content(r.states[1], use.Name)
	computes := slices.ContainsFunc(r.graph.Nodes[r.second[0].First:], func(n *dataflow.Node) bool { return n.Variable != "" })
	return computes && (before.Form != between.Form || before.Vague || between.Vague)
}
