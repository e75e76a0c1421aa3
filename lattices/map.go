package lattices

import "iter"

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
func (m *Map[V]) Join(other Map[V], join func(key int, a, b V) V) Map[V] {
	before := m.Fork()
	joined := before
	for before.shift < other.shift {
		before.grow()
	}
	for other.shift < before.shift {
		other.grow()
	}
	differences(before.root, other.root, before.shift, 0, func(key int, a, b V) bool {
		if value := join(key, a, b); value != a {
			joined.Set(key, value)
		}
		return true
	})
	return joined
}

// All yields the keys that have a value other than zero, in order.
func (m *Map[V]) All() iter.Seq2[int, V] {
	return func(yield func(int, V) bool) {
		differences(m.root, nil, m.shift, 0, func(key int, value, _ V) bool { return yield(key, value) })
	}
}

func differences[V comparable](a, b *trie[V], shift uint, prefix int, visit func(key int, a, b V) bool) bool {
	if a == b {
		return true
	}
	var empty trie[V]
	if a == nil {
		a = &empty
	} else if b == nil {
		b = &empty
	}
	for i := range trieWidth {
		key := prefix | i<<shift
		if shift > 0 && !differences(a.children[i], b.children[i], shift-trieBits, key, visit) ||
			shift == 0 && a.values[i] != b.values[i] && !visit(key, a.values[i], b.values[i]) {
			return false
		}
	}
	return true
}
