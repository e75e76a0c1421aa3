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
func (in *interpreter) noteOutside(key string) (at int, written bool) {
	if !in.tracking() {
		return 0, false
	}
	t := in.tracker
	if at, written = t.outside[key]; written {
		t.name, t.at = t.slot(at).name, in.outermost(in.place)
		in.recordRead(at)
	}
	return at, written
}

// writeOutside notes that a file is written, or that a generator of random numbers is seeded.
func (in *interpreter) writeOutside(key, name string) {
	if !in.tracking() {
		return
	}
	t := in.tracker
	at, known := t.outside[key]
	if !known {
		at = in.allocate(in.globals)
		t.outside[key], t.slot(at).name = at, name
	}
	in.noteWrite(at, Defines)
}

// noteRandomness is for a call of a library's function, before any row describes it.
func (in *interpreter) noteRandomness(function *symbol, args arguments) {
	if !in.tracking() {
		return
	}
	switch generator, effect := library.Randomness(function.path); {
	case effect == library.Seeds && len(args.list) > 0:
		in.writeOutside(generator, RandomNumbers)
	case effect == library.Draws:
		in.draw(generator)
	}
}

// noteDraw is for a call that shuffles or samples rows, which is with NumPy's generator unless it is given a seed.
func (in *interpreter) noteDraw(c *invocation) {
	if in.tracking() && c.Traits.Has(library.Random) && c.Op != library.Construct && isNone(c.get(library.RandomSeed)) &&
		!equal(c.named("shuffle"), no) && c.Row != library.Package("random").Lookup(c.name) && c.Row != library.Package("torch").Lookup(c.name) {
		in.draw(library.NumPyGenerator)
	}
}

func (in *interpreter) draw(generator string) {
	in.tracker.unsure++ // a stored result is no less true for other random numbers
	if at, seeded := in.noteOutside(generator); seeded {
		in.noteWrite(at, MayChange)
	} else {
		in.statement().Draws = true
	}
	in.tracker.unsure--
}
