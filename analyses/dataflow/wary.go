package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
)

// wariness is what only a Wary tracker keeps.
type wariness struct {
	slotOf    map[*Node]int   // the object that has had each value
	hidden    map[int][]value // the user's code that each joined object may be
	spreading bool            // the bases of a slot are being visited
	callbacks []value         // that the present statement has handed to code which is not followed
}

func (in *interpreter) isWary() bool { return in.program.Tracing == Wary }

// outcome returns which way a condition sends the code, if that is known.
func (in *interpreter) outcome(condition value) (truth, known bool) {
	truth, known = in.truth(condition)
	return truth, known && !in.isWary()
}

// noteHolding notes that the content of v can be reached through a slot.
func (in *interpreter) noteHolding(holder int, v value) {
	if !in.tracking() || !in.isWary() {
		return
	}
	hold := func(at int) { in.statement().Holds = append(in.statement().Holds, [2]Slot{Slot(holder), Slot(at)}) }
	var kept *scope
	switch v := v.(type) {
	case *function:
		kept = v.scope
		for _, value := range v.defaults {
			in.visitSlots(value, maxNesting, hold)
		}
	case *class:
		kept = v.scope
	case *instance:
		kept = v.class.scope
	}
	if in.visitSlots(v, maxNesting, hold); kept != nil && kept.parent != nil {
		for _, at := range kept.sortedPlaces() {
			hold(at)
		}
	}
}

// noteStoring notes that v is put into an object of unknown class, which may hand it out again.
func (in *interpreter) noteStoring(o *object, v value) {
	if in.tracking() && in.isWary() && in.typeOf(o) == library.Unknown {
		in.noteHolding(o.at, v)
		in.visitSlots(v, maxNesting, func(at int) { in.tracker.slot(o.at).bases = append(in.tracker.slot(o.at).bases, at) })
	}
}

// noteJoin notes that the new value in a slot stands for either of two.
func (in *interpreter) noteJoin(at int, options ...value) {
	if !in.isWary() || len(in.graph.Statements) == 0 {
		return
	}
	t, last := in.tracker, &in.graph.Statements[len(in.graph.Statements)-1]
	hidden := t.wary.hidden
	for _, option := range options {
		switch option := option.(type) {
		case *function, *method, *class, *instance:
			hidden[at] = append(hidden[at], option)
		case *object:
			hidden[at] = append(hidden[at], hidden[option.at][:min(len(hidden[option.at]), maxCallbacks)]...)
		}
		in.visitSlots(option, 0, func(base int) {
			if last.Holds = append(last.Holds, [2]Slot{Slot(at), Slot(base)}); in.tracking() {
				t.slot(at).bases = append(t.slot(at).bases, base)
			}
		})
	}
}

func (in *interpreter) readWarily(at int) {
	w := in.tracker.wary
	if n, ok := in.state.store.Get(at).(*Node); ok && n.Type.IsMutable() {
		w.slotOf[n] = at
	}
	for _, code := range w.hidden[at] {
		in.handOut(code)
	}
}

// noteView notes whose memory a new object may share: a slice of an array does, and so may what unknown code returns.
func (in *interpreter) noteView(at int, n *Node) {
	if !in.tracking() || !in.isWary() || !mayShare(n) {
		return
	}
	for _, input := range n.Inputs {
		if base, ok := in.tracker.wary.slotOf[input]; ok {
			in.tracker.slot(at).bases = append(in.tracker.slot(at).bases, base)
			in.statement().Holds = append(in.statement().Holds, [2]Slot{Slot(at), Slot(base)})
		}
	}
}

func mayShare(n *Node) bool {
	switch n.Op {
	case library.Opaque:
		return n.Type == library.Unknown
	case library.Slice, library.Item, library.Transpose, library.Take:
		return true
	case library.Reorder:
		return n.Row == nil && n.Type != library.Frame || library.MayReturnView(n.Name) // [::-1] is a view
	case library.SelectColumns, library.Subset:
		return n.Type != library.Frame && n.Type != library.PolarsFrame
	}
	return n.Row != nil && n.Row.Traits.Has(library.Attribute) && n.Type >= library.Unknown || library.MayReturnView(n.Name)
}

// visitBases visits the nearest slots whose memory a slot may share, directly or not.
func (in *interpreter) visitBases(at int, visit func(base int)) {
	t := in.tracker
	if t.wary.spreading {
		return
	}
	queue := append(make([]int, 0, 8), at)
	for i := 0; i < len(queue) && len(queue) <= maxAliases; i++ {
		for _, base := range t.slot(queue[i]).bases {
			if !slices.Contains(queue, base) && len(queue) <= 2*maxAliases {
				queue = append(queue, base)
			}
		}
	}
	t.unsure, t.wary.spreading = t.unsure+1, true
	for _, base := range queue[1:] {
		visit(base)
	}
	t.unsure, t.wary.spreading = t.unsure-1, false
}

// changeBases passes a change in place on to what a slot may be a view of, or may stand for.
func (in *interpreter) changeBases(at int) {
	t := in.tracker
	change := func(base int) {
		if t.slot(base).writer != t.current {
			in.noteWrite(base, MayChange)
		}
	}
	changeHidden := func(joined int) {
		for _, code := range t.wary.hidden[joined] {
			in.visitSlots(code, maxNesting, change)
		}
	}
	in.visitBases(at, func(base int) {
		change(base)
		changeHidden(base)
	})
	changeHidden(at)
}

// handOut notes that code which is not followed may call v, or its methods.
func (in *interpreter) handOut(v value) {
	if in.tracking() && in.isWary() && !slices.Contains(in.tracker.wary.callbacks, v) {
		in.tracker.wary.callbacks = append(in.tracker.wary.callbacks, v)
	}
}

// maxCallbacks bounds the work of one statement, since a callback can make new ones.
const maxCallbacks = 64

// callBack calls what the present statement has handed out, on unknown arguments, only to see what it reads and writes.
func (in *interpreter) callBack() {
	w := in.tracker.wary
	if w == nil || len(w.callbacks) == 0 {
		return
	}
	before, place := in.state.fork(), in.place
	var called []*function
	call := func(f *function, self value) {
		if !slices.Contains(called, f) { // for another instance, it is enough that its attributes may change
			in.state, in.place, called = before, in.statement().Place, append(called, f)
			in.callFunction(f, self, arguments{spread: true})
		}
	}
	in.tracker.unsure++
	for i := 0; i < min(len(w.callbacks), maxCallbacks); i++ {
		switch v := w.callbacks[i].(type) {
		case *function:
			call(v, nil)
		case *method:
			if v.function == nil {
				in.mayChange(v.receiver)
			} else {
				call(v.function, v.receiver)
			}
		case *instance:
			for _, at := range v.scope.sortedPlaces() {
				in.noteRead(at)
				in.visitSlots(before.store.Get(at), maxNesting, in.noteRead)
			}
			for _, f := range in.methodsOf(v.class, maxNesting) {
				call(f, v)
			}
		case *class:
			for _, f := range in.methodsOf(v, maxNesting) {
				call(f, nil)
			}
		}
	}
	in.tracker.unsure--
	in.state, in.place, w.callbacks = before, place, nil
}

func (in *interpreter) methodsOf(c *class, depth int) (methods []*function) {
	for _, at := range c.scope.sortedPlaces() {
		if f, ok := in.state.store.Get(at).(*function); ok && at != c.scope.places["__init__"] {
			methods = append(methods, f)
		}
	}
	for i := 0; i < len(c.bases) && depth > 0; i++ {
		methods = append(methods, in.methodsOf(c.bases[i], depth-1)...)
	}
	return methods
}
