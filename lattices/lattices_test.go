package lattices

import (
	"maps"
	"math/rand/v2"
	"testing"

	"nbcheck/lattices/laws"
)

func drawFlat(random *rand.Rand) (flat Flat[int]) {
	for range random.IntN(3) {
		flat = flat.Join(Exactly(random.IntN(3)))
	}
	return flat
}

func drawSet(random *rand.Rand) (set Set[int]) {
	for range random.IntN(5) {
		set = set.With(random.IntN(6))
	}
	return set
}

func drawInterval(random *rand.Rand) Interval {
	bound := func() Bound {
		symbol, offset := random.IntN(4)-1, random.IntN(3)
		if symbol == End {
			offset = -offset
		}
		return Bound{symbol, offset}
	}
	return Interval{bound(), bound()}
}

// flatMap lifts Flat pointwise, as a user of Map does.
type flatMap struct{ Map[Flat[int]] }

func (m flatMap) Join(n flatMap) flatMap {
	return flatMap{m.Map.Join(&n.Map, func(_ int, a, b Flat[int]) Flat[int] { return a.Join(b) })}
}

func (m flatMap) Leq(n flatMap) bool {
	for key, value := range m.All() {
		if !value.Leq(n.Get(key)) {
			return false
		}
	}
	return true
}

func TestLaws(t *testing.T) {
	stacks := []*Stack[int]{nil}
	t.Run("flat", func(t *testing.T) { laws.Check(t, drawFlat) })
	t.Run("set", func(t *testing.T) { laws.Check(t, drawSet) })
	t.Run("interval", func(t *testing.T) { laws.Check(t, drawInterval) })
	t.Run("stack", func(t *testing.T) {
		laws.Check(t, func(random *rand.Rand) *Stack[int] {
			stack := stacks[random.IntN(len(stacks))]
			if len(stacks) < 12 {
				stacks = append(stacks, stack.Push(len(stacks)))
			}
			return stack
		})
	})
	t.Run("map", func(t *testing.T) {
		laws.Check(t, func(random *rand.Rand) (m flatMap) {
			for range random.IntN(4) {
				m.Set([]int{0, 7, 8, 600}[random.IntN(4)], drawFlat(random))
			}
			return m
		})
	})
}

func TestMeetAndWithout(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		a, b, item := drawSet(random), drawSet(random), random.IntN(6)
		if a.Meet(b).Has(item) != (a.Has(item) && b.Has(item)) || a.Without(b).Has(item) != (a.Has(item) && !b.Has(item)) {
			t.Fatalf("%v meet %v = %v", a, b, a.Meet(b))
		}
	}
}

func TestIntervalsAgreeWithSampledPositions(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 20000 {
		symbols := map[int]int{Start: 0, End: 12, 1: 1 + random.IntN(9), 2: 1 + random.IntN(9)}
		at := func(b Bound) int { return symbols[b.Symbol] + b.Offset }
		i, j := drawInterval(random), drawInterval(random)
		if at(i.Low) >= at(i.High) || at(j.Low) >= at(j.High) {
			continue
		}
		shared := max(at(i.Low), at(j.Low)) < min(at(i.High), at(j.High))
		if i.Disjoint(j) && shared || i.Intersects(j) && !shared {
			t.Fatalf("%v and %v with %v: shared is %v", i, j, symbols, shared)
		}
	}
}

func TestForksStayApart(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	forks, models := []*Map[int]{{}}, []map[int]int{{}}
	for step := 1; step < 3000; step++ {
		i := random.IntN(len(forks))
		if random.IntN(100) == 0 {
			fork := forks[i].Fork()
			forks, models = append(forks, &fork), append(models, maps.Clone(models[i]))
		}
		key := random.IntN(step)
		forks[i].Set(key, step)
		models[i][key] = step
	}
	for i, fork := range forks {
		if got := maps.Collect(fork.All()); !maps.Equal(got, models[i]) {
			t.Fatalf("fork %d holds %v, want %v", i, got, models[i])
		}
	}
}
