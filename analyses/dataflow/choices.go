package dataflow

import (
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
	"nbcheck/lattices"
)

// nodes returns a Choice of x and y. At the head of a loop that may be x itself, with one more input.
func (m *merger) nodes(x, y *Node) *Node {
	if x == y {
		return x
	}
	if m.loop == nil || x.Op != library.Choice || x.ID < m.loop.firstID || !x.Traits.Has(library.Loops) {
		m.changed = true
		return m.choice(x, y)
	}
	before := x.Type
	x.add(y)
	m.carry(x)
	if t := x.Schema; t != nil && !t.Blank() && y.Type >= library.Unknown && (y.Schema == nil || !t.Covers(y.Schema)) {
		x.Schema, m.changed = schema.Open(x.Place.Cell), true
	}
	m.changed = m.changed || x.Type != before
	return x
}

func (m *merger) choice(first *Node, others ...*Node) *Node {
	n := m.in.emit(library.Choice, first.Type, first)
	n.Guard, n.Summary, n.round = m.guard, first.Summary, first.round
	n.Variable, n.Row, n.Traits = first.Variable, first.Row, first.Traits&^library.Loops
	for _, other := range others {
		n.add(other)
	}
	if m.layChoice(n); m.loop != nil {
		n.Traits |= library.Loops
	}
	// A constant that is picked by a test on a row belongs to that row.
	for test := m.guard; test != nil && n.Type < library.Unknown; test = test.Below {
		if test.Top.Type == library.Element {
			n.Type, n.Summary, n.round = library.Element, false, test.Top.round
		}
	}
	m.carry(n)
	return n
}

// layChoice gives a Choice the columns that all of its options can have.
func (m *merger) layChoice(n *Node) {
	var joined *schema.Table
	for _, option := range n.Inputs {
		switch t := option.Schema; {
		case m.in.isWary() && t != n.Inputs[0].Schema: // all that could ever be added would pile up
			return
		case option.IsNone(): // any use of it would raise
		case t == nil || option.Type != n.Type || n.Type == library.Labels:
			return
		case joined == nil:
			joined = t
		case m.loop != nil && joined.Rest != t.Rest: // each round would bring another remainder
			joined = schema.Either(n.Place.Cell, joined, t).Widened(n.Place.Cell)
		default:
			joined = schema.Either(n.Place.Cell, joined, t)
		}
	}
	n.Schema = joined
}

// carry marks a value of a row that outlives its round, as a running sum does: it is no longer that row's own.
func (m *merger) carry(n *Node) {
	if m.loop != nil && !m.inList && n.Type == library.Element && n.round >= m.loop.firstID {
		n.Type, n.Summary = library.Number, true
		n.Traits |= library.Carried
	}
}

// add gives a Choice another input.
func (n *Node) add(option *Node) {
	placeholder := n.Type < library.Unknown // None, or the 0 that a sum starts from
	n.Inputs = append(n.Inputs, option)
	n.Summary, n.round = n.Summary && option.Summary, max(n.round, option.round)
	if n.Variable == "" {
		n.Variable = option.Variable
	}
	const learning = library.Stateless | library.Vocabulary
	switch {
	case placeholder && option.Type > n.Type:
		n.Type, n.Row, n.Traits = option.Type, option.Row, option.Traits&^library.Loops|n.Traits&library.Loops
	case option.Type == library.Labels:
		n.Traits &= option.Traits | ^library.Single
	case option.Type < library.Unknown:
	case n.Type.IsData() && option.Type.IsData():
		n.Type = max(n.Type, option.Type)
		n.Traits &= option.Traits | library.Loops
	default:
		if n.Traits&learning != option.Traits&learning {
			n.Traits |= library.Unsure
		}
		n.Traits &= option.Traits | ^demanding
		n.Traits |= option.Traits & (library.Unsure | library.Mixes | library.Loosens)
		if _, same := lattices.Exactly(n.Type).Join(lattices.Exactly(option.Type)).Value(); !same {
			n.Type = library.Unknown
		}
	}
}
