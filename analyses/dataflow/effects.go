package dataflow

import "nbcheck/analyses/library"

// Statements also reach each other in ways that no variable shows: through code that is not followed, files, and
// random numbers.

// mayChange notes that code which is not followed has had values in its hands.
func (in *interpreter) mayChange(values ...value) {
	for i := 0; i < len(values) && in.tracking(); i++ {
		in.visitSlots(values[i], maxNesting, func(at int) { in.noteWrite(at, MayChange) })
	}
}

// visitSlots visits all in v that can be changed in place.
func (in *interpreter) visitSlots(v value, depth int, visit func(at int)) {
	inner := func(values ...value) {
		in.steps += len(values)
		for i := 0; i < len(values) && depth > 0 && !in.exhausted(); i++ {
			in.visitSlots(values[i], depth-1, visit)
		}
	}
	switch v := v.(type) {
	case *object:
		if n, _ := in.state.store.Get(v.at).(*Node); n != nil && v != in.inert && (n.Type.IsMutable() || n.Op == library.Choice && n.Type != library.Number) {
			visit(v.at)
			for _, part := range v.parts {
				inner(part)
			}
		}
	case *instance:
		visit(v.self.at)
		for _, at := range v.scope.sortedPlaces() {
			inner(in.state.store.Get(at))
		}
	case *method:
		inner(v.receiver)
	case *container:
		visit(v.at)
		if held, ok := in.state.store.Get(v.at).(*contents); ok {
			inner(held.items...)
			inner(held.rest)
		}
	}
}

// noteOutside notes a read of a file or of the random numbers, if the notebook has written to that.
func (in *interpreter) noteOutside(name string) (at int, written bool) {
	if !in.tracking() {
		return 0, false
	}
	t := in.tracker
	if at, written = t.outside[name]; written {
		t.name, t.at = name, in.outermost(in.place)
		in.recordRead(at)
	}
	return at, written
}

// writeOutside notes that a file is written, or that the random numbers are seeded.
func (in *interpreter) writeOutside(name string) {
	if !in.tracking() {
		return
	}
	t := in.tracker
	at, known := t.outside[name]
	if !known {
		at = in.allocate(in.globals)
		t.outside[name], t.slot(at).name = at, name
	}
	in.noteWrite(at, Defines)
}

// noteGenerator notes that a generator of random numbers is made.
func (in *interpreter) noteGenerator(args arguments) {
	if len(args.list) > 0 {
		in.writeOutside(RandomNumbers)
	}
}

// noteDraw notes what a call does with the random numbers that all libraries are taken to share.
func (in *interpreter) noteDraw(c *invocation) {
	switch {
	case !in.tracking():
	case c.Op == library.Seed:
		in.writeOutside(RandomNumbers)
	case isNone(c.get(library.RandomSeed)) && !equal(c.named("shuffle"), no) &&
		(c.Traits.Has(library.Random) && c.Op != library.Construct || c.Row == library.Package("random").Lookup(c.name)):
		in.tracker.unsure++ // a stored result is no less true for other random numbers
		if at, seeded := in.noteOutside(RandomNumbers); seeded {
			in.noteWrite(at, MayChange)
		} else {
			in.statement().Draws = true
		}
		in.tracker.unsure--
	}
}
