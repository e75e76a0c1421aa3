package dataflow

import (
	"nbcheck/analyses/library/exact"
	"nbcheck/cfg"
	"nbcheck/frontend"
)

const (
	maxUnrolled       = 64  // rounds of one loop
	maxUnrolledNests  = 256 // rounds of nested loops, multiplied
	maxUnrolledWarily = 3   // where only reads and writes matter
	maxWidenings      = 8
)

// loop is one execution of a loop or a comprehension.
type loop struct {
	head        *cfg.Block
	iterable    value
	items       []value // what is left to unroll
	unrolled    bool
	product     int  // of the rounds of all unrolled loops around here
	repeats     bool // it, or a loop around it, is not unrolled
	again       bool // the head is being reached from the body
	rounds      int  // of widening
	born        int  // the size of the store before it
	secondRound int  // the size of the store before that
	firstID     int32
}

// enterLoop starts a loop over iterable, which is nil for a while loop.
func (in *interpreter) enterLoop(head *cfg.Block, iterable value) *loop {
	l := &loop{head: head, iterable: iterable, product: 1, born: len(in.owners), firstID: int32(len(in.graph.Nodes))}
	if len(in.loops) > 0 {
		l.product = in.loops[len(in.loops)-1].product
	}
	items, known := in.items(iterable)
	if known && (!in.isWary() || 0 < len(items) && len(items) <= maxUnrolledWarily) && len(items) <= maxUnrolled && len(items)*l.product <= maxUnrolledNests && !in.tired() {
		l.items, l.unrolled = items, true
		l.product *= max(1, len(items))
	}
	if !l.unrolled && head != nil { // it decides how many rounds there are
		in.escape(iterable)
	}
	l.repeats = !l.unrolled || in.repeats()
	in.loops = append(in.loops, l)
	return l
}

func (in *interpreter) repeats() bool { return len(in.loops) > 0 && in.loops[len(in.loops)-1].repeats }

// flow is the problem that the solver is given for one run of a body of code.
type flow struct {
	in      *interpreter
	graph   *cfg.Graph
	outer   int   // the number of loops that were running before
	pending value // the iterable of the loop whose head comes next
	subject map[*frontend.Case]value
	trying  int    // as it was before
	reached []bool // by block; nil for straight code
}

// run interprets a body of code. If that never ends normally, the state stays as the code left it.
func (in *interpreter) run(graph *cfg.Graph) {
	f := &flow{in: in, graph: graph, outer: len(in.loops), trying: in.trying}
	if len(graph.Blocks) > 2 {
		f.reached = make([]bool, len(graph.Blocks))
	}
	cfg.Solve(graph, cfg.Forward, in.state, f)
	in.loops, in.trying = in.loops[:f.outer], f.trying
	in.mentionSkipped(graph, f.reached)
}

// loopAround returns this body's innermost loop around block, or nil, and ends the loops that have been left.
func (f *flow) loopAround(block *cfg.Block) *loop {
	for in := f.in; len(in.loops) > f.outer; in.loops = in.loops[:len(in.loops)-1] {
		l := in.loops[len(in.loops)-1]
		if latch := l.head.Preds[len(l.head.Preds)-1]; l.head.Index <= block.Index && block.Index <= latch.Index {
			return l
		}
	}
	return nil
}

func (f *flow) Transfer(block *cfg.Block, s state, send func(*cfg.Block, state)) {
	in := f.in
	in.state = s
	if in.steps++; in.exhausted() {
		return
	}
	if in.trying = f.trying; block.Tried {
		in.trying++
	}
	if f.reached != nil {
		f.reached[block.Index] = true
	}
	l := f.loopAround(block)
	if block.Loop {
		if l == nil || l.head != block || !l.again {
			l = in.enterLoop(block, f.pending)
		}
		f.pending, l.again = nil, false
		in.state = s.fork()
	}
	for _, step := range block.Steps {
		f.step(step)
	}
	if block.Branch != nil {
		in.advance(block.Branch)
		in.at(block.Branch)
	}
	switch branch := block.Branch.(type) {
	case nil:
		for _, next := range block.Succs {
			if len(block.Succs) > 1 {
				in.state.store.Fork()
			}
			send(next, in.state)
		}
	case *frontend.For:
		f.nextRound(block, branch, l, send)
	case *frontend.Case:
		f.choose(block, in.match(branch, f.subject[branch]), send)
	case frontend.Expr:
		f.choose(block, in.evalTest(branch), send)
	}
}

func (f *flow) step(step frontend.Node) {
	f.in.advance(step)
	f.in.at(step)
	switch step := step.(type) {
	case *frontend.For:
		f.pending = f.in.eval(step.Iter)
		f.in.foreseeUse(exact.Iterate, "for", step.Iter, f.pending)
	case *frontend.Match:
		if f.subject == nil {
			f.subject = map[*frontend.Case]value{}
		}
		subject := f.in.eval(step.Subject)
		for _, arm := range step.Cases {
			f.subject[arm] = subject
		}
	default:
		f.in.execute(step)
	}
}

func (f *flow) choose(block *cfg.Block, condition value, send func(*cfg.Block, state)) {
	in := f.in
	switch truth, known := in.outcome(condition); {
	case !known:
		test, fork := in.nodeOf(condition), in.state.fork()
		test.Escapes = test.Escapes || len(in.loops) > 0 // it may decide how many rounds there are
		for _, next := range block.Succs {
			send(next, state{fork.store, fork.path.Push(test)})
		}
	case truth:
		send(block.Succs[0], in.state)
	default:
		send(block.Succs[1], in.state)
	}
}

func (f *flow) nextRound(head *cfg.Block, statement *frontend.For, l *loop, send func(*cfg.Block, state)) {
	in := f.in
	in.at(statement.Iter)
	if len(l.items) > 0 {
		in.assign(statement.Target, l.items[0])
		l.items = l.items[1:]
		send(head.Succs[0], in.state)
		return
	}
	send(head.Succs[1], in.state.fork())
	if !l.unrolled {
		in.assign(statement.Target, in.element(l.iterable))
		send(head.Succs[0], in.state)
	}
}

func (f *flow) Join(a, b state) state {
	joined, _ := f.in.merge(a, b, nil)
	return joined
}

// Widen gives each variable that a round changed a Choice, to which later rounds only add inputs.
func (f *flow) Widen(head *cfg.Block, old, next state) (state, bool) {
	l := f.loopAround(head)
	if l.unrolled {
		l.again = true
		return next, true
	}
	widened, changed := f.in.merge(old, next, l)
	if l.rounds++; l.rounds == 1 {
		l.secondRound = len(f.in.owners)
	}
	l.again = changed && l.rounds <= maxWidenings
	f.in.graph.Unsettled = f.in.graph.Unsettled || changed && !l.again
	return widened, l.again
}

// either evaluates both arms of a condition that is not known, and joins their values and effects.
func (in *interpreter) either(condition value, then, otherwise func() value) value {
	test, result, before := in.nodeOf(condition), in.allocate(nil), in.state.fork()
	arm := func(evaluate func() value) state {
		in.state = state{before.store, before.path.Push(test)}
		v := evaluate()
		in.state.store.Set(result, v)
		return in.state
	}
	in.state, _ = in.merge(arm(then), arm(otherwise), nil)
	return in.state.store.Get(result)
}
