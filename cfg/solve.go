package cfg

// Direction says which way states flow.
type Direction bool

// Forward flows from the entry along Succs, and Backward from the exit along Preds.
const (
	Forward  Direction = false
	Backward Direction = true
)

// Problem is a data-flow problem over states of type S.
type Problem[S any] interface {
	// Transfer takes a state through a block, and sends the result on to each neighbour that it can reach.
	// It must leave as they are the states that it has sent, and those that it gets where a loop closes.
	Transfer(block *Block, state S, send func(to *Block, state S))

	// Join merges two states that arrive at one block.
	Join(a, b S) S

	// Widen is called when a loop comes round to block, which last went on with old. It returns the state for
	// another round, or false if old covers next. Returning next itself unrolls the loop.
	Widen(block *Block, old, next S) (S, bool)
}

// Solve runs a problem to its fixpoint. It finishes each round of a loop before it leaves the loop, and
// visits the blocks in order, so a block outside all loops is transferred at most once.
func Solve[S any](g *Graph, direction Direction, start S, problem Problem[S]) {
	type slot struct {
		waiting, last        S
		due, visited, looped bool
	}
	slots := make([]slot, len(g.Blocks))
	rank := func(index int) int {
		if direction == Backward {
			return len(slots) - 1 - index
		}
		return index
	}
	var at, next int
	send := func(to *Block, state S) {
		target := rank(to.Index)
		s := &slots[target]
		if s.due {
			state = problem.Join(s.waiting, state)
		}
		s.waiting, s.due, s.looped = state, true, target <= at
		next = min(next, target)
	}
	slots[0].waiting, slots[0].due = start, true
	for ; at < len(slots); at = next {
		next = at + 1
		s, block := &slots[at], g.Blocks[rank(at)]
		state, due := s.waiting, s.due
		if due && s.looped && s.visited {
			state, due = problem.Widen(block, s.last, state)
		}
		s.due = false
		if due {
			s.last, s.visited = state, true
			problem.Transfer(block, state, send)
		}
	}
}
