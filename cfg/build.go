package cfg

import (
	"slices"

	"nbcheck/frontend"
)

// New returns the graph of body.
func New(body []frontend.Stmt) *Graph {
	b := builder{targets: targets{onReturn: new(Block)}}
	b.place(new(Block))
	b.statements(body)
	b.enter(b.onReturn)
	return &Graph{b.blocks}
}

type builder struct {
	blocks  []*Block
	current *Block // nil after a jump
	targets
	inFinally bool
	tries     int // the handlers of the try statements around the current statement
}

// targets are where the jumps lead from the current statement; nil where there is no such place.
type targets struct{ onBreak, onContinue, onReturn, onRaise *Block }

func link(from, to *Block) {
	if from != nil && to != nil {
		from.Succs = append(from.Succs, to)
		to.Preds = append(to.Preds, from)
	}
}

// place makes block the next in order, and the current one.
func (b *builder) place(block *Block) {
	block.Index, block.Tried = len(b.blocks), b.tries > 0
	b.blocks = append(b.blocks, block)
	b.current = block
}

// enter places block as the successor of the current one.
func (b *builder) enter(block *Block) {
	link(b.current, block)
	b.place(block)
}

func (b *builder) jump(to *Block) {
	link(b.current, to)
	b.current = nil
}

func (b *builder) step(node frontend.Node) {
	b.mayRaise()
	b.current.Steps = append(b.current.Steps, node)
}

// mayRaise lets the enclosing handlers, if any, follow what has been done so far.
func (b *builder) mayRaise() {
	if b.onRaise != nil {
		link(b.current, b.onRaise)
		b.enter(new(Block))
	}
}

// branch ends the current block with a choice, and goes on where it succeeds.
func (b *builder) branch(choice frontend.Node) (failure *Block) {
	from, failure := b.current, new(Block)
	from.Branch = choice
	b.enter(new(Block))
	link(from, failure)
	return failure
}

func (b *builder) statements(body []frontend.Stmt) {
	for _, statement := range body {
		if b.current == nil {
			return
		}
		b.statement(statement)
	}
}

func (b *builder) statement(statement frontend.Stmt) {
	switch s := statement.(type) {
	case *frontend.If:
		b.mayRaise()
		after, otherwise := new(Block), b.branch(s.Test)
		b.statements(s.Body)
		b.jump(after)
		b.place(otherwise)
		b.statements(s.Else)
		b.enter(after)
	case *frontend.While:
		b.mayRaise()
		b.loop(s.Test, s.Body, s.Else)
	case *frontend.For:
		b.step(s)
		b.loop(s, s.Body, s.Else)
	case *frontend.With:
		b.with(s)
	case *frontend.Match:
		b.match(s)
	case *frontend.Try:
		b.try(s)
	case *frontend.Break:
		b.jump(b.onBreak)
	case *frontend.Continue:
		b.jump(b.onContinue)
	case *frontend.Return:
		b.step(s)
		b.jump(b.onReturn)
	case *frontend.Raise:
		b.step(s)
		b.jump(b.onRaise)
	default:
		b.step(s)
	}
}

func (b *builder) loop(choice frontend.Node, body, otherwise []frontend.Stmt) {
	head, latch, after, outer := &Block{Loop: true}, new(Block), new(Block), b.targets
	b.enter(head)
	done := b.branch(choice)
	b.onBreak, b.onContinue = after, latch
	b.statements(body)
	b.targets = outer
	b.enter(latch)
	b.jump(head)
	b.place(done)
	b.statements(otherwise)
	b.enter(after)
}

func (b *builder) match(s *frontend.Match) {
	b.step(s)
	after := new(Block)
	for _, arm := range s.Cases {
		next := b.branch(arm)
		b.statements(arm.Body)
		b.jump(after)
		b.place(next)
	}
	b.enter(after)
}

// with marks a body as tried if its errors are expected, as under suppress and pytest.raises.
func (b *builder) with(s *frontend.With) {
	b.step(s)
	if !slices.ContainsFunc(s.Items, expectsError) {
		b.statements(s.Body)
		return
	}
	b.tries++
	b.enter(new(Block))
	b.statements(s.Body)
	if b.tries--; b.current != nil {
		b.enter(new(Block))
	}
}

func expectsError(item frontend.WithItem) bool {
	var name string
	if call, ok := item.Context.(*frontend.Call); ok {
		switch callee := call.Func.(type) {
		case *frontend.Name:
			name = callee.ID
		case *frontend.Attribute:
			name = callee.Name
		}
	}
	return name == "suppress" || name == "raises"
}

func (b *builder) try(s *frontend.Try) {
	if len(s.Finally) == 0 {
		b.handle(s)
		return
	}
	outer := b.targets
	inner := targets{new(Block), new(Block), new(Block), new(Block)}
	b.targets = inner
	b.handle(s)
	b.targets = outer
	after, completed := new(Block), new(Block)
	b.jump(completed)
	b.finally(s.Finally, []route{
		{inner.onBreak, outer.onBreak}, {inner.onContinue, outer.onContinue},
		{inner.onReturn, outer.onReturn}, {inner.onRaise, outer.onRaise}, {completed, after},
	})
	b.place(after)
}

// handle builds a try statement without its finally clause.
func (b *builder) handle(s *frontend.Try) {
	outer, dispatch, after := b.onRaise, new(Block), new(Block)
	b.onRaise = dispatch
	b.tries += len(s.Handlers)
	b.statements(s.Body)
	b.mayRaise()
	b.onRaise = outer
	b.statements(s.Else)
	b.jump(after)
	b.place(dispatch)
	link(dispatch, outer)
	for _, handler := range s.Handlers {
		entry := new(Block)
		link(dispatch, entry)
		if s.Star { // several except* clauses can run for one exception
			link(b.current, entry)
		}
		b.place(entry)
		b.step(handler)
		b.statements(handler.Body)
		if end := (frontend.Span{Start: handler.End, End: handler.End}); handler.Name != "" && b.current != nil { // Python unbinds it
			b.step(&frontend.Delete{Span: end, Targets: []frontend.Expr{&frontend.Name{Span: end, ID: handler.Name}}})
		}
		link(b.current, after)
	}
	b.tries -= len(s.Handlers)
	b.place(after)
}

// route is one way through a finally clause.
type route struct{ from, to *Block }

// finally gives each route a copy of the clause, so that the routes stay apart. Within such a copy they
// share one, or nested clauses would multiply.
func (b *builder) finally(clause []frontend.Stmt, routes []route) {
	routes = slices.DeleteFunc(routes, func(r route) bool { return len(r.from.Preds) == 0 })
	nested, sharing := b.inFinally, 1
	if nested {
		sharing = max(1, len(routes))
	}
	b.inFinally = true
	for group := range slices.Chunk(routes, sharing) {
		entry := new(Block)
		for _, r := range group {
			b.place(r.from)
			b.jump(entry)
		}
		b.place(entry)
		b.statements(clause)
		for _, r := range group {
			link(b.current, r.to)
		}
	}
	b.inFinally = nested
}
