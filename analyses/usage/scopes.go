package usage

import (
	"nbcheck/analyses/dataflow"
	"nbcheck/lattices"
)

// mark is the usage of a value, as seen from one scope.
type mark uint8

const (
	notUsed     mark = iota // N
	usedOutside             // S: it is used in an outer scope
	overridden              // O: it is used, and this scope assigns it
	usedHere                // U: it is used in this scope or an inner one
)

// scopes is the domain of syntactic non-usage (Urban and Müller, ESOP 2018): a stack with a mark for each value
// under each condition. Entering a scope turns every U into S and every O into N. To do that in constant time, a
// mark carries the time at which it was set, and counts in the scopes that were open by then.
type scopes struct {
	guard  *lattices.Stack[*dataflow.Node] // the conditions of the open scopes
	opened []int32                         // when each was, after the outermost
	marks  []timedMark                     // by node
	now    int32
}

type timedMark struct {
	mark mark
	time int32
}

func (s *scopes) push() { s.opened = append(s.opened, s.now) }

// pop closes the innermost scope, and reports whether any value is U or O in it: then its condition is used.
func (s *scopes) pop() bool {
	opened := s.opened[len(s.opened)-1]
	s.opened = s.opened[:len(s.opened)-1]
	return s.now > opened
}

func (s *scopes) set(n *dataflow.Node, m mark) {
	s.now++
	s.marks[n.ID] = timedMark{m, s.now}
}

// of returns n's mark in the innermost scope. needed says whether it is used at all.
func (s *scopes) of(n *dataflow.Node, needed bool) mark {
	switch own := s.marks[n.ID]; {
	case own.time > s.opened[len(s.opened)-1]:
		return own.mark
	case needed:
		return usedOutside
	}
	return notUsed
}

// moveTo closes and opens scopes until they are those of guard. It calls leave for each that it closes.
func (s *scopes) moveTo(guard *lattices.Stack[*dataflow.Node], leave func(condition *dataflow.Node, matters bool)) {
	for common := s.guard.Join(guard); s.guard != common; s.guard = s.guard.Below {
		leave(s.guard.Top, s.pop())
	}
	for range guard.Len() - s.guard.Len() {
		s.push()
	}
	s.guard = guard
}
