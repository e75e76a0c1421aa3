package lattices

import (
	"cmp"
	"iter"
)

// Map maps small integers to values; a key that was never set has the zero value.
//
// It is a trie whose copies share their nodes, so that a branch in a program costs as much as it
// changes and not as much as the program holds. A Map changes the nodes that it made in place:
// call Fork to get a copy that stays as it is.
type Map[V comparable] struct {
	root  *trie[V]
	shift uint // of a key, to get its index in the root
	owner *byte
}

const (
	trieBits  = 3
	trieWidth = 1 << trieBits
)

type trie[V comparable] struct {
	owner    *byte
	children [trieWidth]*trie[V]
	values   [trieWidth]V
}

// Fork returns a copy of m. Neither sees the other's later changes.
func (m *Map[V]) Fork() Map[V] {
	m.owner = nil
	return *m
}

// Get returns the value at key.
func (m *Map[V]) Get(key int) (value V) {
	if key>>m.shift >= trieWidth {
		return value
	}
	node := m.root
	for shift := m.shift; shift > 0 && node != nil; shift -= trieBits {
		node = node.children[key>>shift&(trieWidth-1)]
	}
	if node == nil {
		return value
	}
	return node.values[key&(trieWidth-1)]
}

// Set changes the value at key.
func (m *Map[V]) Set(key int, value V) {
	for key>>m.shift >= trieWidth {
		m.grow()
	}
	node := m.own(&m.root)
	for shift := m.shift; shift > 0; shift -= trieBits {
		node = m.own(&node.children[key>>shift&(trieWidth-1)])
	}
	node.values[key&(trieWidth-1)] = value
}

func (m *Map[V]) grow() {
	m.root = &trie[V]{children: [trieWidth]*trie[V]{m.root}}
	m.shift += trieBits
}

// own returns the node at link, after replacing it by a copy unless m made it.
func (m *Map[V]) own(link **trie[V]) *trie[V] {
	if m.owner == nil {
		m.owner = new(byte)
	}
	if *link == nil || (*link).owner != m.owner {
		node := new(trie[V])
		if *link != nil {
			*node = **link
		}
		node.owner = m.owner
		*link = node
	}
	return *link
}

// Join returns the pointwise join of m and other. It calls join only where they differ, in the order of the keys.
func (m *Map[V]) Join(other *Map[V], join func(key int, a, b V) V) Map[V] {
	a, b := m.Fork(), other.Fork()
	for a.shift < b.shift {
		a.grow()
	}
	for b.shift < a.shift {
		b.grow()
	}
	a.root = joinTries(a.root, b.root, a.shift, 0, join)
	return a
}

func joinTries[V comparable](a, b *trie[V], shift uint, prefix int, join func(key int, a, b V) V) *trie[V] {
	if a == b {
		return a
	}
	var empty, joined trie[V]
	x, y := cmp.Or(a, &empty), cmp.Or(b, &empty)
	asA, asB := true, true
	for i := range trieWidth {
		if key := prefix | i<<shift; shift > 0 {
			joined.children[i] = joinTries(x.children[i], y.children[i], shift-trieBits, key, join)
			asA, asB = asA && joined.children[i] == x.children[i], asB && joined.children[i] == y.children[i]
		} else if joined.values[i] = x.values[i]; x.values[i] != y.values[i] {
			joined.values[i] = join(key, x.values[i], y.values[i])
			asA, asB = asA && joined.values[i] == x.values[i], asB && joined.values[i] == y.values[i]
		}
	}
	switch {
	case asA:
		return a
	case asB:
		return b
	}
	return &trie[V]{children: joined.children, values: joined.values}
}

// All yields the keys that have a value other than zero, in order.
func (m *Map[V]) All() iter.Seq2[int, V] {
	return func(yield func(int, V) bool) { m.root.each(m.shift, 0, yield) }
}

func (t *trie[V]) each(shift uint, prefix int, yield func(int, V) bool) bool {
	var zero V
	for i := 0; t != nil && i < trieWidth; i++ {
		key := prefix | i<<shift
		if shift > 0 && !t.children[i].each(shift-trieBits, key, yield) || t.values[i] != zero && !yield(key, t.values[i]) {
			return false
		}
	}
	return true
}
