// Package laws tests a domain against the laws of a lattice.
package laws

import (
	"math/rand/v2"
	"testing"
)

// Element is a value of a domain.
type Element[T any] interface {
	Join(T) T
	Leq(T) bool
}

// Check holds a domain to the laws of a join semilattice, on seeded samples.
func Check[T Element[T]](t *testing.T, draw func(*rand.Rand) T) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	same := func(a, b T) bool { return a.Leq(b) && b.Leq(a) }
	for range 3000 {
		a, b, c := draw(random), draw(random), draw(random)
		for law, holds := range map[string]bool{
			"idempotent":  same(a.Join(a), a),
			"commutative": same(a.Join(b), b.Join(a)),
			"associative": same(a.Join(b).Join(c), a.Join(b.Join(c))),
			"upper bound": a.Leq(a.Join(b)) && b.Leq(a.Join(b)),
			"least":       !a.Leq(c) || !b.Leq(c) || a.Join(b).Leq(c),
			"transitive":  !a.Leq(b) || !b.Leq(c) || a.Leq(c),
		} {
			if !holds {
				t.Fatalf("not %s: %v, %v, %v", law, a, b, c)
			}
		}
	}
}
