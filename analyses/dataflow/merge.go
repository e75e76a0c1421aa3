package dataflow

import (
	"slices"

	"nbcheck/analyses/library"
	"nbcheck/frontend"
	"nbcheck/lattices"
)

// merger joins the values of two states. At the head of a loop it widens them.
type merger struct {
	in      *interpreter
	a, b    *state
	loop    *loop
	inList  bool // the values are entries of an open container
	changed bool // the result holds more than a does
	*merged
}

// merged is what a merger has made so far.
type merged struct {
	guard  *lattices.Stack[*Node] // the conditions that tell the two states apart
	pairs  map[pair]value         // so that aliases stay aliases
	writes map[int]value
}

type pair struct {
	x, y   value
	inList bool
}

func (in *interpreter) merge(a, b state, l *loop) (state, bool) {
	m := merger{in: in, a: &a, b: &b, loop: l, merged: &merged{}}
	path := a.path.Join(b.path)
	if t := in.tracker; t != nil {
		defer func(outer bool) { t.merging = outer }(t.merging)
		t.merging = true
	}
	for _, side := range []*lattices.Stack[*Node]{a.path, b.path} {
		for ; side != path; side = side.Below {
			if m.guard == nil || m.guard.Top != side.Top {
				m.guard = m.guard.Push(side.Top)
			}
		}
	}
	joined := state{a.store.Join(&b.store, m.entry), path}
	m.flush(&joined)
	return joined, m.changed
}

// join returns one value that stands for all the given ones, which may be nil. It is nil if all are.
func (in *interpreter) join(values ...value) value {
	m := merger{in: in, a: &in.state, b: &in.state, merged: &merged{}}
	v := m.fold(m.a, values, nil)
	m.flush(&in.state)
	return v
}

func (m *merger) flush(into *state) {
	for at, v := range m.writes {
		into.store.Set(at, v)
	}
}

func (m *merger) write(at int, v value) {
	if m.writes == nil {
		m.writes = map[int]value{}
	}
	m.writes[at] = v
}

func (m *merger) remember(x, y, joined value) {
	if m.pairs == nil {
		m.pairs = map[pair]value{}
	}
	m.pairs[pair{x, y, m.inList}] = joined
}

// nodeOf returns v as data, as it is on one side.
func (m *merger) nodeOf(side *state, v value) *Node {
	if o, ok := v.(*object); ok && m.writes[o.at] != nil {
		return m.writes[o.at].(*Node)
	}
	current := m.in.state
	m.in.state = *side
	n := m.in.nodeOf(v)
	m.in.state = current
	return n
}

func (m *merger) contentsOf(side *state, c *container) *contents {
	for _, v := range []value{m.writes[c.at], side.store.Get(c.at)} {
		if held, ok := v.(*contents); ok {
			return held
		}
	}
	return anyItems
}

func (m *merger) entry(at int, x, y value) value {
	m.in.steps++
	if m.loop != nil && m.loop.rounds > 0 && at >= m.loop.secondRound && m.in.owners[at] == nil {
		// What a later round made is garbage, or has been merged into what the first made.
		defer func(changed bool) { m.changed = changed }(m.changed)
	}
	// What a branch made for itself, or for a call that has ended, is no difference.
	if visible := x != nil && y != nil || m.in.isLive(m.in.owners[at]); visible && !isData(x) && !isData(y) && (!isConstant(x) || !isConstant(y)) {
		m.escapeGuard()
	}
	switch held := x.(type) {
	case nil:
		if owner := m.in.owners[at]; m.loop == nil || owner == nil || owner.born > m.loop.born {
			return y // nothing that is older than the loop can see it yet
		}
	case *Node:
		if other, ok := y.(*Node); ok {
			return m.nodes(held, other)
		}
	case *contents:
		if other, ok := y.(*contents); ok {
			return m.contents(held, other)
		}
	}
	return m.values(x, y)
}

func isData(v value) bool {
	switch v.(type) {
	case *Node, *object:
		return true
	}
	return false
}

// escapeGuard is for a difference between the two states that no Choice will stand for.
func (m *merger) escapeGuard() {
	for test := m.guard; test != nil; test = test.Below {
		test.Top.Escapes = true
	}
}

func (m *merger) values(x, y value) value {
	switch {
	case y == nil || equal(x, y):
		return x
	case x == nil:
		return m.anticipate(y)
	}
	if joined, ok := m.pairs[pair{x, y, m.inList}]; ok {
		return joined
	}
	m.blend(x, y)
	if joined := m.structures(x, y); joined != nil {
		return joined
	}
	before := m.nodeOf(m.a, x)
	n := m.nodes(before, m.nodeOf(m.b, y))
	if isCode(before) && isCode(n.Inputs[1]) {
		n.Op, n.Type, n.Summary = library.Opaque, library.Unknown, false
	}
	o, ok := x.(*object)
	if !ok || !m.owns(o.at) || n != before && n.Traits.Has(library.Carried) {
		o, m.changed = &object{at: m.in.allocate(nil)}, true
		m.in.noteJoin(o.at, x, y)
		for _, option := range []value{x, y} {
			if option, ok := option.(*object); ok && n.Type >= library.Unknown && option != m.in.inert {
				alias(o, option)
			}
		}
	}
	for _, option := range []value{x, y} {
		if option, ok := option.(*object); ok && option != o {
			o.results = append(o.results, option.results[:min(len(option.results), maxAliases)]...)
		}
	}
	o.exact = m.either(x, y)
	m.write(o.at, n)
	m.remember(x, y, o)
	return o
}

// isCode reports whether n stands for a function, a class or a module.
func isCode(n *Node) bool {
	return n.Op == library.Literal && n.Constant == nil && n.Type != library.Inert
}

// anticipate readies a value that a round has bound for the first time, to take that of the next round
// without a change. So most loops need two rounds, not three.
func (m *merger) anticipate(v value) value {
	m.changed = true
	if c, ok := v.(*container); ok && c.kind == frontend.Tuple && m.owns(c.at) && m.writes[c.at] == nil {
		held := *m.contentsOf(m.b, c)
		held.items = slices.Clone(held.items)
		m.write(c.at, &held)
		for i, item := range held.items {
			held.items[i] = m.anticipate(item)
		}
	}
	o, ok := v.(*object)
	if !ok || !m.owns(o.at) {
		return v
	}
	n := m.choice(m.nodeOf(m.b, o))
	if n.Traits.Has(library.Carried) { // a list may hold the object too, and there it stays the row's own
		o = &object{at: m.in.allocate(nil)}
	}
	m.write(o.at, n)
	return o
}

// owns reports whether the loop made what is at a place in the store, so that it can stand for all rounds.
func (m *merger) owns(at int) bool { return m.loop != nil && at >= m.loop.born }

// structures joins values whose form can be kept, or returns nil.
func (m *merger) structures(x, y value) value {
	_, isObject := y.(*object)
	if isNone(x) && !isObject && !isConstant(y) { // any use of the None would raise
		m.changed = true
		return y
	}
	switch x := x.(type) {
	case *object, *frontend.Constant:
		return nil
	case *deferred: // as in: try this import, or else that
		return x
	case *symbol:
		if y, ok := y.(*symbol); ok && x.name == y.name {
			return x
		}
	case *function:
		if y, ok := y.(*function); ok && x.code == y.code {
			return x
		}
	case *container:
		if y, ok := y.(*container); ok && (x.kind == frontend.Mapping) == (y.kind == frontend.Mapping) {
			joined := x
			if !m.owns(x.at) {
				joined, m.changed = &container{at: m.in.allocate(nil), kind: x.kind, born: min(x.born, y.born)}, true
				m.in.noteJoin(joined.at, x, y)
			}
			m.remember(x, y, joined)
			m.write(joined.at, m.contents(m.contentsOf(m.a, x), m.contentsOf(m.b, y)))
			return joined
		}
	}
	if isNone(y) {
		return x
	}
	return nil
}

func (m *merger) contents(x, y *contents) *contents {
	joined := &contents{open: x.open || y.open}
	defer func(outer bool) { m.inList = outer }(m.inList)
	if len(x.items) == len(y.items) && slices.EqualFunc(x.keys, y.keys, equal) {
		joined.keys, joined.items = x.keys, make([]value, len(x.items))
		for i := range x.items {
			joined.items[i] = m.values(x.items[i], y.items[i])
		}
		m.inList = true
		joined.rest, joined.restKey = m.values(x.rest, y.rest), m.values(x.restKey, y.restKey)
	} else {
		joined.open, m.inList = true, true
		joined.rest = m.values(m.fold(m.a, x.items, x.rest), m.fold(m.b, y.items, y.rest))
		joined.restKey = m.values(m.fold(m.a, x.keys, x.restKey), m.fold(m.b, y.keys, y.restKey))
	}
	m.changed = m.changed || joined.open != x.open || len(joined.items) != len(x.items)
	return joined
}

// fold joins values of one side with each other.
func (m *merger) fold(side *state, values []value, joined value) value {
	within := merger{in: m.in, a: side, b: side, merged: m.merged}
	m.in.steps += len(values)
	constants := 0
	for _, v := range values {
		if isConstant(v) {
			if constants++; constants > 2 && !isConstant(joined) {
				continue // a long list of constants says no more than two of them
			}
		}
		joined = within.values(joined, v)
	}
	return joined
}
