package schema

import "hash/maphash"

// ExpectationMap is a map whose keys are expectations. The zero value is empty.
type ExpectationMap[V any] struct {
	alike map[outline][]mapEntry[V]
	size  int
}

type mapEntry[V any] struct {
	key   Expectation
	value V
}

// outline is the same for equal expectations, and seldom for others.
type outline struct {
	column string
	kind   Kind
	steps  int
	bounds uint64
}

var seed = maphash.MakeSeed()

func outlineOf(e *Expectation) outline {
	o := outline{column: e.Column, kind: e.Kind, steps: len(e.Steps)}
	for i := range e.Where {
		o.bounds += maphash.Comparable(seed, [2]float64{e.Where[i].Min, e.Where[i].Max})
	}
	return o
}

// Get returns the value for an expectation.
func (m *ExpectationMap[V]) Get(e Expectation) (value V, found bool) {
	for _, entry := range m.alike[outlineOf(&e)] {
		if entry.key.Equal(e) {
			return entry.value, true
		}
	}
	return value, false
}

// Add reports false, and changes nothing, if the expectation is there already.
func (m *ExpectationMap[V]) Add(e Expectation, value V) bool {
	if _, found := m.Get(e); found {
		return false
	}
	if m.alike == nil {
		m.alike = map[outline][]mapEntry[V]{}
	}
	o := outlineOf(&e)
	m.alike[o], m.size = append(m.alike[o], mapEntry[V]{e, value}), m.size+1
	return true
}

// Len returns the number of expectations.
func (m *ExpectationMap[V]) Len() int { return m.size }
