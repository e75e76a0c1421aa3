package usage

import (
	"math/rand/v2"
	"slices"
	"testing"

	"nbcheck/analyses/dataflow"
	"nbcheck/lattices/laws"
)

const drawnNames = 20

// pureNeed gives need the methods of a lattice.
type pureNeed struct{ *need }

func (a pureNeed) Join(b pureNeed) pureNeed {
	joined := a.fork()
	joined.join(b.need)
	return pureNeed{&joined}
}

func (a pureNeed) Leq(b pureNeed) bool {
	for name := range drawnNames + 1 { // the last is never named
		if a.of(name) > b.of(name) {
			return false
		}
	}
	return true
}

func drawNeed(random *rand.Rand) pureNeed {
	n := &need{rest: Level(random.IntN(int(Used) + 1))}
	for i := random.IntN(4); i > 0 && n.reached(); i-- {
		n.named.Set(random.IntN(drawnNames), Unused+Level(random.IntN(int(Used))))
	}
	return pureNeed{n}
}

func TestNeedIsALattice(t *testing.T) { laws.Check(t, drawNeed) }

// The solver stops when no join reports growth, and needs share their tries.
func TestJoinReportsGrowthAndSparesItsOperand(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		a, b := drawNeed(random), drawNeed(random)
		joined, before := a.fork(), pureNeed{new(b.fork())}
		if grown := joined.join(b.need); grown == b.Leq(a) {
			t.Fatalf("joining %v into %v reports growth: %t", *b.need, *a.need, grown)
		}
		if joined.raise(random.IntN(drawnNames), Used); !b.Leq(before) {
			t.Fatalf("a change to the join has reached %v", *b.need)
		}
	}
}

// The model is the paper's: a stack of maps, with a copy at each push.
func TestScopesAgreeWithAStackOfMaps(t *testing.T) {
	const values = 4
	entered := [...]mark{notUsed: notUsed, usedOutside: usedOutside, overridden: usedOutside, usedHere: usedOutside}
	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		s, model := scopes{marks: make([]timedMark, values)}, [][values]mark{{}}
		s.push()
		for range 30 {
			top, n := &model[len(model)-1], &dataflow.Node{ID: random.Int32N(values)}
			switch step := random.IntN(4); {
			case step == 0:
				var inner [values]mark
				for i, m := range top {
					inner[i] = entered[m]
				}
				s.push()
				model = append(model, inner)
			case step == 1 && len(model) > 1:
				model = model[:len(model)-1]
				for i, m := range top {
					if m >= overridden {
						model[len(model)-1][i] = m
					}
				}
				if got, want := s.pop(), slices.Max(top[:]) >= overridden; got != want {
					t.Fatalf("the condition over %v matters: %t", *top, got)
				}
			default:
				top[n.ID] = overridden + mark(random.IntN(2))
				s.set(n, top[n.ID])
			}
			for i, want := range model[len(model)-1] {
				if got := s.of(&dataflow.Node{ID: int32(i)}, want != notUsed); got != want {
					t.Fatalf("value %d is %d, and %d in %v", i, got, want, model)
				}
			}
		}
	}
}
