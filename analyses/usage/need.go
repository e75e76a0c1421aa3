package usage

import (
	"cmp"

	"nbcheck/lattices"
)

// Level is how much the outputs depend on a column.
type Level uint8

// The levels. The zero value is for a table that no output depends on at all.
const (
	Unused  Level = iota + 1 // at most its rows matter
	Listed                   // its name or its type is shown, or it is counted
	Glanced                  // it is shown only as a part of the whole table
	Used
)

// need is what the outputs depend on in one value.
type need struct {
	rest  Level               // of the columns that are not named
	named lattices.Map[Level] // by the number of the name
}

func (n *need) reached() bool { return n.rest != 0 }

func (n *need) of(name int) Level { return cmp.Or(n.named.Get(name), n.rest) }

func (n *need) fork() need { return need{n.rest, n.named.Fork()} }

// highest returns the level of the column that matters most.
func (n *need) highest() Level {
	level := n.rest
	for _, own := range n.named.All() {
		level = max(level, own)
	}
	return level
}

// join adds other to n, and reports whether n has grown.
func (n *need) join(other *need) (grown bool) {
	if !n.reached() {
		*n = other.fork()
		return n.reached()
	}
	if other.rest == Unused { // the usual case, which costs no more than other is large
		for name, level := range other.named.All() {
			grown = n.raise(name, level) || grown
		}
		return grown
	}
	n.named = n.named.Join(&other.named, func(_ int, own, theirs Level) Level {
		own, theirs = cmp.Or(own, n.rest), cmp.Or(theirs, other.rest)
		grown = grown || theirs > own
		return max(own, theirs)
	})
	grown, n.rest = grown || other.rest > n.rest, max(n.rest, other.rest)
	return grown
}

func (n *need) raise(name int, level Level) bool {
	if level <= n.of(name) {
		return false
	}
	n.named.Set(name, level)
	return true
}
