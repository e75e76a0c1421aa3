package dataflow

import (
	"maps"
	"slices"
	"strings"

	"nbcheck/analyses/library/exact"
	"nbcheck/frontend"
	"nbcheck/lattices"
)

// Crash is an operation that raises whenever the code gets to it, under no condition and with no handler.
type Crash struct {
	exact.Fault
	At    Place
	Calls *lattices.Stack[Place]
}

// foresight is what the interpreter keeps in order to tell crashes.
type foresight struct {
	excused   int             // above 0 where code is meant to fail, or may not run as it is written
	sheltered []Place         // with statements that may swallow an exception
	frames    bool            // scikit-learn may be set to return frames
	volatile  map[string]bool // names whose value a callback may replace or reshape
	voids     map[*frontend.Constant]exact.Value
	lastVoid  void
	fittedOn  map[*Node][]exact.Value
	asked     exact.Call
}

// Site returns p as package exact has it.
func (p Place) Site() exact.Site { return exact.Site{Cell: p.Cell, Start: p.Start, End: p.End} }

// PlaceOf is the inverse of Site.
func PlaceOf(s exact.Site) Place { return Place{s.Cell, frontend.Span{Start: s.Start, End: s.End}} }

// Text returns the code at a site.
func (g *Graph) Text(s exact.Site) string {
	if source := g.Sources[s.Cell]; int(s.End) <= len(source) {
		return source[s.Start:s.End]
	}
	return ""
}

func (in *interpreter) siteOf(node frontend.Node) exact.Site {
	if in.scope.cell == 0 {
		return exact.Site{}
	}
	return Place{in.scope.cell, node.Pos()}.Site()
}

// crash notes a fault at the present place, if it is certain to happen and to be a surprise.
func (in *interpreter) crash(fault exact.Fault) {
	if in.isConditional(fault) || in.trying+in.lazy+in.lenient+in.excused > 0 || in.scope.cell == 0 || in.tired() ||
		slices.ContainsFunc(in.graph.Stars, func(s Star) bool { return s.Module == "" }) {
		return
	}
	for call := in.calls.Push(in.place); call != nil; call = call.Below {
		if at := call.Top; slices.ContainsFunc(in.sheltered, func(p Place) bool { return p.Cell == at.Cell && p.Start <= at.Start && at.End <= p.End }) {
			return
		}
	}
	in.graph.Crashes = append(in.graph.Crashes, Crash{fault, in.place, in.calls})
}

// isConditional reports whether some condition may be there to prevent a fault. None can if it also holds for the cause.
func (in *interpreter) isConditional(fault exact.Fault) bool {
	if in.state.path == nil || fault.Problem != exact.UsesNone {
		return in.state.path != nil
	}
	return in.lastVoid.Made != fault.Culprits[0].Made || in.lastVoid.path != in.state.path
}

// excuse keeps crashes from being noted, if it is told to, until resume is called with its result.
func (in *interpreter) excuse(excused bool) (before int) {
	if before = in.excused; excused {
		in.excused++
	}
	return before
}

func (in *interpreter) resume(before int) { in.excused = before }

func (c *Cell) mayFail() bool {
	return slices.Contains(c.Tags, "raises-exception") || slices.Contains(c.Tags, "skip-execution")
}

// shelter notes a with statement, unless its context is known to let exceptions through.
func (in *interpreter) shelter(s *frontend.With, context value) {
	if at := (Place{in.scope.cell, s.Span}); context != value(in.inert) && !slices.Contains(in.sheltered, at) {
		in.sheltered = append(in.sheltered, at)
	}
}

// settleCrashes takes back the crashes that code which was not interpreted may prevent. It runs once all cells have.
func (in *interpreter) settleCrashes() {
	g := in.graph
	if len(g.Crashes) == 0 {
		return
	}
	rebound := in.reboundUnseen()
	g.Crashes = slices.DeleteFunc(g.Crashes, func(c Crash) bool {
		for _, culprit := range c.Culprits {
			for word := range strings.FieldsFuncSeq(g.Text(culprit.Read), isNoLetter) {
				if rebound[word] || c.Problem.IsOfState() && g.Mentioned[word] {
					return true
				}
			}
		}
		return false
	})
}

// reboundUnseen returns the names that a callback, an unread cell or papermill may give another value.
func (in *interpreter) reboundUnseen() map[string]bool {
	names := map[string]bool{}
	unread := slices.Clip(in.program.Unread)
	for _, cell := range in.program.Cells {
		if slices.Contains(cell.Tags, "parameters") {
			unread = append(unread, cell.Source)
		}
	}
	for _, text := range unread {
		for word := range strings.FieldsFuncSeq(text, isNoLetter) {
			names[word] = true
		}
	}
	maps.Copy(names, in.volatile)
	return names
}
