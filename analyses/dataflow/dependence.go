package dataflow

import "nbcheck/frontend"

// Statement is one run of a statement at the top level of a cell, with all that it calls.
type Statement struct {
	Place
	First  int32 // its first node
	Uses   []Use
	Writes []Write
}

// Slot is a variable, or the content of an object or a container.
type Slot int32

// Write is a change to a global variable, or to anything that is older than the statement.
type Write struct {
	Slot Slot
	Kind WriteKind
}

// WriteKind says how a slot got its value.
type WriteKind uint8

// The kinds of write.
const (
	Defines   WriteKind = iota
	Imports             // it binds a module, or a name from one
	Changes             // in place
	MayChange           // code that is not followed had the chance
)

// Use is the first read, in a statement, of something that an earlier one wrote.
type Use struct {
	Write
	Writer int32  // the index of that statement
	At     Place  // in the statement itself, also if a function that it calls reads
	Name   string // the variable through which it is read
}

// tracker records what statements read and write. It is there only if Program.Trace is set.
type tracker struct {
	slots   []slot
	current int32 // one more than the index of the present statement; 0 if none is
	name    string
	at      Place
	body    []frontend.Stmt // what is left of the present cell
}

type slot struct {
	writer, reader int32 // as current
	kind           WriteKind
}

func (t *tracker) slot(at int) *slot {
	for len(t.slots) <= at {
		t.slots = append(t.slots, slot{})
	}
	return &t.slots[at]
}

// advance starts the statement of the cell that a step stands in, unless that is the present one.
func (in *interpreter) advance(step frontend.Node) {
	t := in.tracker
	if t == nil || in.depth > 0 || in.scope.parent != nil || len(t.body) == 0 || step.Pos().Start < t.body[0].Pos().Start {
		return
	}
	for len(t.body) > 1 && step.Pos().Start >= t.body[1].Pos().Start {
		t.body = t.body[1:]
	}
	t.at = Place{in.scope.cell, t.body[0].Pos()}
	in.graph.Statements = append(in.graph.Statements, Statement{Place: t.at, First: int32(len(in.graph.Nodes))})
	t.current, t.body = int32(len(in.graph.Statements)), t.body[1:]
}

// reading notes the name that the reads which follow go through.
func (in *interpreter) reading(name *frontend.Name) {
	t := in.tracker
	if t == nil || in.scope.cell == 0 {
		return
	}
	t.name, t.at = name.ID, Place{in.scope.cell, name.Span}
	for call := in.calls; call != nil; call = call.Below {
		t.at = call.Top
	}
}

func (in *interpreter) noteRead(at int) {
	t := in.tracker
	if t == nil || t.current == 0 {
		return
	}
	if s := t.slot(at); s.writer != 0 && s.writer != t.current && s.reader != t.current {
		statement := &in.graph.Statements[t.current-1]
		statement.Uses = append(statement.Uses, Use{Write{Slot(at), s.kind}, s.writer - 1, t.at, t.name})
		s.reader = t.current
	}
}

// noteBirth is for a new object or container, which no other statement can have seen.
func (in *interpreter) noteBirth(at int) {
	if t := in.tracker; t != nil {
		*t.slot(at) = slot{writer: t.current}
	}
}

func (in *interpreter) noteWrite(at int, kind WriteKind) {
	t := in.tracker
	if t == nil || t.current == 0 {
		return
	}
	if kind >= Changes || in.state.path != nil || len(in.loops) > 0 || in.trying > 0 { // what was there may stay
		in.noteRead(at)
	}
	s, statement := t.slot(at), &in.graph.Statements[t.current-1]
	owner := in.owners[at]
	if s.writer != t.current && (s.writer != 0 || owner != nil && owner.parent == nil) {
		statement.Writes = append(statement.Writes, Write{Slot(at), kind})
	}
	if s.writer != t.current || s.kind == MayChange {
		s.writer, s.kind = t.current, kind
	}
}

// mayChange notes that code which is not followed has had v in its hands.
func (in *interpreter) mayChange(v value) {
	if in.tracker != nil {
		in.visitSlots(v, maxNesting, func(at int) { in.noteWrite(at, MayChange) })
	}
}

// noteHolding notes that the content of v can be reached through a slot.
func (in *interpreter) noteHolding(holder int, v value) {
	if in.tracker != nil {
		in.visitSlots(v, maxNesting, func(at int) { in.graph.Holdings = append(in.graph.Holdings, [2]Slot{Slot(holder), Slot(at)}) })
	}
}

// visitSlots visits all in v that can be changed in place.
func (in *interpreter) visitSlots(v value, depth int, visit func(at int)) {
	switch v := v.(type) {
	case *object:
		if n, _ := in.state.store.Get(v.at).(*Node); n != nil && v != in.inert && n.Type.IsMutable() {
			visit(v.at)
		}
	case *instance:
		visit(v.self.at)
	case *container:
		visit(v.at)
		if held, ok := in.state.store.Get(v.at).(*contents); ok && depth > 0 && !in.exhausted() {
			in.steps += len(held.items)
			for _, item := range held.items {
				in.visitSlots(item, depth-1, visit)
			}
			in.visitSlots(held.rest, depth-1, visit)
		}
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
