package dataflow

import (
	"slices"

	"nbcheck/frontend"
	"nbcheck/lattices"
)

// Tracing says how far the interpreter records what statements read and write.
type Tracing uint8

// The levels of tracing.
const (
	Untraced Tracing = iota
	Traced
	// Wary also records what could happen if other cells were edited or ran in another order. It takes every branch and
	// calls every callback, so its graph is not fit for the analyses.
	Wary
)

// Statement is one run of a statement at the top level of a cell, with all that it calls.
type Statement struct {
	Place
	First, Last int32 // its nodes; Last is one beyond them
	Uses        []Use
	Writes      []Write
	Holds       [][2]Slot // if Wary: a slot, and one whose content the statement made reachable through it
	Draws       bool      // it draws random numbers that no seed fixes
}

// Slot is a variable, the content of an object or a container, a file, or the state of the random numbers.
type Slot int32

// Write is a change to a global variable, or to anything that is older than the statement.
type Write struct {
	Slot Slot
	Kind WriteKind
	Name string // the global variable that it is, or that it is reached through; or a file's path, or RandomNumbers
}

// RandomNumbers is the name of the slot that seeded draws share.
const RandomNumbers = "random numbers"

// WriteKind says how a slot got its value.
type WriteKind uint8

// The kinds of write.
const (
	Imports   WriteKind = iota // an import statement binds it
	Defines                    // any other binding
	MayChange                  // code that is not followed had the chance
	Changes                    // in place
	Grows                      // a list gets longer
)

// Use is the first read, in a statement, of something that an earlier one wrote.
type Use struct {
	Write
	Writer int32 // the index of that statement
	At     Place // in the statement itself, also if a function that it calls reads
	Unsure bool  // the value may have been replaced since, or may not be read at all
}

// tracker records what statements read and write. It is nil if the program is Untraced.
type tracker struct {
	slots   []*[slotsPerPage]slot
	outside map[string]int  // the slots of files and of the random numbers
	body    []frontend.Stmt // what is left of the present cell

	current   int32 // one more than the index of the present statement; 0 if none is
	importing bool
	merging   bool   // two paths are being joined, which is no read
	unsure    int    // above 0 while what is read and written may not be
	name      string // the variable that was read last
	at        Place

	wary *wariness
}

// version is one write to a slot.
type version struct {
	writer int32 // as tracker.current
	kind   WriteKind
}

type slot struct {
	version
	kept   *lattices.Stack[version] // older ones that stay if the write, which is under a condition, does not happen
	path   *lattices.Stack[*Node]   // that condition
	loop   *loop                    // the loop around the write, which may have no round
	tried  bool
	reader int32
	maker  int32  // of an object or a container
	name   string // as in Write
	bases  []int  // the slots whose memory it may share
}

const slotsPerPage = 128

func (t *tracker) slot(at int) *slot {
	for len(t.slots) <= at/slotsPerPage {
		t.slots = append(t.slots, new([slotsPerPage]slot))
	}
	return &t.slots[at/slotsPerPage][at%slotsPerPage]
}

// tracking reports whether a statement is being recorded.
func (in *interpreter) tracking() bool { return in.tracker != nil && in.tracker.current != 0 }

func (in *interpreter) statement() *Statement { return &in.graph.Statements[in.tracker.current-1] }

// advance starts the statement of the cell that a step stands in, unless that is the present one.
func (in *interpreter) advance(step frontend.Node) {
	t := in.tracker
	if t == nil || in.depth > 0 || in.scope.parent != nil || len(t.body) == 0 || step.Pos().Start < t.body[0].Pos().Start {
		return
	}
	in.endStatement()
	for len(t.body) > 1 && step.Pos().Start >= t.body[1].Pos().Start {
		t.body = t.body[1:]
	}
	t.at, t.name = Place{in.scope.cell, t.body[0].Pos()}, ""
	in.graph.Statements = append(in.graph.Statements, Statement{Place: t.at, First: int32(len(in.graph.Nodes))})
	t.current, t.body = int32(len(in.graph.Statements)), t.body[1:]
}

func (in *interpreter) endStatement() {
	if in.tracking() {
		in.callBack()
		in.statement().Last, in.tracker.current = int32(len(in.graph.Nodes)), 0
	}
}

// untracked runs code that is none of the notebook's statements, such as that of a module.
func (in *interpreter) untracked(run func()) {
	if t := in.tracker; t != nil {
		defer func(current int32) { t.current = current }(t.current)
		t.current = 0
	}
	run()
}

func (in *interpreter) importing(run func()) {
	if t := in.tracker; t != nil {
		defer func(outer bool) { t.importing = outer }(t.importing)
		t.importing = true
	}
	run()
}

// reading notes the name that the reads which follow go through, if it is a global one.
func (in *interpreter) reading(name *frontend.Name) {
	if !in.tracking() || in.scope.cell == 0 {
		return
	}
	for s := in.scope; s.parent != nil; s = s.parent {
		if at, ok := s.places[name.ID]; ok && in.owners[at] != in.globals {
			return
		}
	}
	in.tracker.name, in.tracker.at = name.ID, in.outermost(Place{in.scope.cell, name.Span})
}

// outermost returns the call in the cell's own code that has led to a place, or else that place.
func (in *interpreter) outermost(at Place) Place {
	for call := in.calls; call != nil; call = call.Below {
		at = call.Top
	}
	return at
}

func (in *interpreter) noteRead(at int) {
	if in.tracking() {
		in.recordRead(at)
	}
}

func (in *interpreter) recordRead(at int) {
	t := in.tracker
	s := t.slot(at)
	if t.wary != nil {
		in.readWarily(at)
	}
	if t.merging || s.reader == t.current || s.writer == t.current && s.bases == nil && (s.kept == nil || in.follows(s)) {
		return
	}
	if s.reader = t.current; in.owners[at] != in.globals {
		s.name = t.name
	}
	use := func(v version, unsure bool) {
		if v.writer != 0 && v.writer != t.current {
			in.statement().Uses = append(in.statement().Uses, Use{Write{Slot(at), v.kind, t.name}, v.writer - 1, t.at, unsure})
		}
	}
	use(s.version, t.unsure > 0)
	for older := s.kept; older != nil; older = older.Below {
		use(older.Top, true)
	}
	if s.bases != nil {
		in.visitBases(at, in.recordRead)
	}
}

// follows reports whether the code that is being run can be reached only through the last write to s.
func (in *interpreter) follows(s *slot) bool {
	if s.tried || !in.state.path.Leq(s.path) {
		return false
	}
	for _, l := range in.loops {
		if l == s.loop {
			return true
		}
	}
	return s.loop == nil
}

// noteBirth is for a new object or container, which no other statement can have seen.
func (in *interpreter) noteBirth(at int) {
	if t := in.tracker; t != nil {
		t.slot(at).version, t.slot(at).maker = version{t.current, Defines}, t.current
	}
}

// noteBinding is for a variable, or an attribute of the user's class, that is about to be set to v.
func (in *interpreter) noteBinding(at int, name string, v value) {
	t, kind := in.tracker, Defines
	if t.importing {
		if kind = Imports; in.state.store.Get(at) == v {
			return
		}
	}
	if s := t.slot(at); in.owners[at] == in.globals {
		s.name = name
	} else if s.reader != t.current {
		s.name = t.name
	}
	in.noteWrite(at, kind)
	if in.owners[at].parent == nil {
		in.noteHolding(at, v)
	}
}

// maxKept bounds the work of a read. Beyond it, the older versions come by way of the next statement that writes.
const maxKept = 8

func (in *interpreter) noteWrite(at int, kind WriteKind) {
	if !in.tracking() {
		return
	}
	t := in.tracker
	if t.unsure > 0 {
		kind = MayChange
	}
	if kind >= MayChange {
		in.recordRead(at)
	} else if t.slot(at).kept.Len() >= maxKept {
		t.unsure++
		in.recordRead(at)
		t.unsure--
	}
	s, statement := t.slot(at), in.statement()
	first, certain := s.writer != t.current, in.state.path == nil && !in.repeats() && in.trying == 0
	switch {
	case certain || first && s.reader == t.current: // in the second case, what stays comes by way of this statement
		s.kept = nil
	case first && s.writer != 0:
		s.kept = s.kept.Push(s.version)
	}
	if first || !in.follows(s) {
		if s.path, s.loop, s.tried = in.state.path, nil, in.trying > 0; in.repeats() {
			s.loop = in.loops[len(in.loops)-1]
		}
	}
	switch owner := in.owners[at]; {
	case first && (s.writer != 0 || owner != nil && owner.maker != t.current):
		statement.Writes = append(statement.Writes, Write{Slot(at), kind, s.name})
	case !first && s.kind != Defines && kind > s.kind:
		for i := range statement.Writes {
			if statement.Writes[i].Slot == Slot(at) {
				statement.Writes[i].Kind = kind
			}
		}
	case !first:
		kind = s.kind
	}
	if s.version = (version{t.current, kind}); s.bases != nil {
		in.changeBases(at)
	}
}

// Describe returns what a use reads, and what its writer did to that, in words for a message.
func (g *Graph) Describe(use *Use) (name, verb string) {
	at, isVariable := g.Variables[use.Name]
	writes := g.Statements[use.Writer].Writes
	own := slices.IndexFunc(writes, func(w Write) bool { return w.Slot == use.Slot })
	switch name = "`" + use.Name + "`"; {
	case use.Name == RandomNumbers:
		return "the " + RandomNumbers, "seeds or draws"
	case !isVariable:
		return name, "writes"
	case use.Kind == MayChange:
		return name, "may change"
	case use.Kind > MayChange || Slot(at) != use.Slot && own >= 0:
		return name, "changes"
	case len(writes) > 0 && !slices.ContainsFunc(writes, func(w Write) bool { return w.Name == use.Name }): // it is a part of what that defines
		name = "`" + writes[len(writes)-1].Name + "`"
	}
	return name, "defines"
}
