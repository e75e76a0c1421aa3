package usage

import (
	"slices"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
	"nbcheck/cfg"
)

// Method is an abstraction of usage. Each proves unused all that the one before does, and maybe more.
type Method string

// The methods.
const (
	// Flow is secure information flow: all inputs are secret, and either no output depends on any or nothing is proved.
	Flow Method = "flow"
	// Liveness is strong liveness: a value is used if an output, a condition or a used value is computed from it.
	Liveness Method = "liveness"
	// Syntactic is syntactic non-usage: as Liveness, but a condition counts only if something used stands under it.
	Syntactic Method = "syntactic"
)

// Methods lists them from the most precise.
var Methods = []Method{Syntactic, Liveness, Flow}

// Usage says what some outputs depend on.
type Usage struct {
	method    Method
	isOutput  func(*dataflow.Node) bool
	needs     []need // by node
	names     map[string]int
	spellings []string // of the names, by their numbers
	scopes    scopes
	changes   int
}

// IsOutput reports whether n shows or writes something, or may.
func IsOutput(n *dataflow.Node) bool { return n.Escapes || !n.IsPure() }

// Solve works out what the nodes that isOutput picks depend on.
func Solve(g *dataflow.Graph, method Method, isOutput func(*dataflow.Node) bool) *Usage {
	u := &Usage{method: method, isOutput: isOutput, needs: make([]need, len(g.Nodes)), names: map[string]int{}}
	nodes := g.Nodes[:g.Run]
	if method == Flow {
		u.solveFlow(nodes)
	} else {
		u.scopes.marks = make([]timedMark, len(g.Nodes))
		solve(nodes, cfg.Backward, u.backward)
	}
	return u
}

// Reaches reports whether any output depends on n.
func (u *Usage) Reaches(n *dataflow.Node) bool { return u.needs[n.ID].reached() }

// Of returns how much the outputs depend on a column of n.
func (u *Usage) Of(n *dataflow.Node, column string) Level {
	if number, named := u.names[column]; named {
		return u.needs[n.ID].of(number)
	}
	return u.needs[n.ID].rest
}

func (u *Usage) number(name string) int {
	number, ok := u.names[name]
	if !ok {
		number = len(u.names)
		u.names[name], u.spellings = number, append(u.spellings, name)
	}
	return number
}

// backward takes the needs through a run of nodes, and returns how often any has grown so far.
func (u *Usage) backward(nodes []*dataflow.Node) int {
	leave := func(condition *dataflow.Node, matters bool) {
		if matters || u.method == Liveness {
			u.use(condition, Used)
		}
	}
	u.scopes.push()
	for _, n := range slices.Backward(nodes) {
		u.scopes.moveTo(n.Guard, leave)
		if u.isOutput(n) {
			u.use(n, Used)
		}
		if m := u.scopes.of(n, u.Reaches(n)); m == usedHere || m == usedOutside {
			u.scopes.set(n, overridden)
			u.transfer(n)
		}
	}
	u.scopes.moveTo(nil, leave)
	u.scopes.pop()
	return u.changes
}

func (u *Usage) solveFlow(nodes []*dataflow.Node) {
	secret, count, leaks := make([]bool, len(u.needs)), 0, false
	isSecret := func(n *dataflow.Node) bool { return secret[n.ID] }
	solve(nodes, cfg.Forward, func(run []*dataflow.Node) int {
		for _, n := range run {
			tainted := IsInput(n) || slices.ContainsFunc(n.Inputs, isSecret) || slices.ContainsFunc(n.Details().Steering, isSecret)
			for test := n.Guard; test != nil && !tainted; test = test.Below {
				tainted = secret[test.Top.ID]
			}
			if tainted && !secret[n.ID] {
				secret[n.ID], count, leaks = true, count+1, leaks || u.isOutput(n)
			}
		}
		return count
	})
	for _, n := range nodes {
		if leaks && secret[n.ID] {
			u.needs[n.ID].rest = Used
		}
	}
}

// IsInput reports whether n brings in data from outside the program.
func IsInput(n *dataflow.Node) bool { return isLoad(n) || n.Op == library.Ask }

func isLoad(n *dataflow.Node) bool {
	return n.Op == library.Load || n.Op == library.Opaque && n.Traits.Has(library.Fetches)
}

func isAssignment(n *dataflow.Node) bool { return n.Op == library.SetColumns }

// sweep is a problem for the solver. Each value is assigned once, so one table holds its facts for all points of
// the program, and the state only counts the changes to that table.
type sweep struct {
	runs      [][]*dataflow.Node // by block
	direction cfg.Direction
	visit     func([]*dataflow.Node) int
}

// solve cuts the nodes into straight runs and loops, and visits them until nothing changes.
func solve(nodes []*dataflow.Node, direction cfg.Direction, visit func([]*dataflow.Node) int) {
	s, graph := &sweep{direction: direction, visit: visit}, &cfg.Graph{}
	add := func(run []*dataflow.Node, loop bool) {
		block := &cfg.Block{Index: len(s.runs), Loop: loop}
		if block.Index > 0 {
			before := graph.Exit()
			before.Succs, block.Preds = append(before.Succs, block), []*cfg.Block{before}
		}
		if loop {
			block.Succs, block.Preds = append(block.Succs, block), append(block.Preds, block)
		}
		s.runs, graph.Blocks = append(s.runs, run), append(graph.Blocks, block)
	}
	start := 0
	for head := 0; head < len(nodes); head++ {
		end := head
		for i := head; i <= end; i++ {
			for j := 0; nodes[i].Op == library.Choice && j < len(nodes[i].Inputs); j++ {
				end = max(end, int(nodes[i].Inputs[j].ID))
			}
		}
		if end > head {
			add(nodes[start:head], false)
			add(nodes[head:end+1], true)
			start, head = end+1, end
		}
	}
	add(nodes[start:], false)
	cfg.Solve(graph, direction, 0, s)
}

func (s *sweep) Transfer(block *cfg.Block, _ int, send func(*cfg.Block, int)) {
	changes, neighbours := s.visit(s.runs[block.Index]), block.Succs
	if s.direction == cfg.Backward {
		neighbours = block.Preds
	}
	for _, next := range neighbours {
		send(next, changes)
	}
}

func (*sweep) Join(a, b int) int { return max(a, b) }

func (*sweep) Widen(_ *cfg.Block, old, next int) (int, bool) { return next, next > old }
