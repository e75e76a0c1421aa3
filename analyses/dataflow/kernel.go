package dataflow

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"nbcheck/frontend"
)

// Kernel has run a notebook from top to bottom, and can go on with any cells, from any state that it has been in.
// All these runs add to one graph.
type Kernel struct{ in *interpreter }

// Snapshot is a state of a Kernel.
type Snapshot struct {
	state state
	saved map[string]*Node
	seed  value
	moved bool
}

func (k *Kernel) snapshot() Snapshot {
	return Snapshot{k.in.state.fork(), k.in.saved, k.in.seed, k.in.moved}
}

// Start runs all cells of a program.
func Start(program Program) (*Kernel, Snapshot) {
	in := newInterpreter(program)
	for i, cell := range program.Cells {
		first := len(in.graph.Nodes)
		in.runCell(cell)
		in.witness(i, first)
	}
	k := &Kernel{in}
	return k, k.snapshot()
}

// Run runs a cell once more. Its number must be a new one, so that places tell the runs apart.
func (k *Kernel) Run(from Snapshot, cell Cell) Snapshot {
	in := k.in
	if in.firstLoads == nil {
		in.firstLoads = loadsByPath(in.graph.Nodes)
	}
	in.state, in.saved, in.seed, in.moved = from.state, maps.Clone(from.saved), from.seed, from.moved
	in.addSource(cell)
	in.runCell(cell)
	return k.snapshot()
}

// MayRun is like Run, but the state that it returns also stands for the cell not having run.
func (k *Kernel) MayRun(from Snapshot, cell Cell) Snapshot {
	after := k.Run(from, cell)
	k.in.state, _ = k.in.merge(from.state, after.state, nil)
	return k.snapshot()
}

func loadsByPath(nodes []*Node) map[string]*Node {
	loads := map[string]*Node{}
	for _, n := range nodes {
		if source := n.Details().Source; source != nil && source.Path != "" {
			loads[source.Path] = n
		}
	}
	return loads
}

// recall gives a file that is loaded once more the columns that stored outputs have shown it to have.
func (in *interpreter) recall(load *Node) {
	source := load.Details().Source
	if first := in.firstLoads[source.Path]; first != nil && reflect.DeepEqual(first.Details().Source, source) {
		load.Schema = first.Schema
	}
}

// Maker returns the statement that made the data or the scope that a slot is in, or -1 for a global variable.
func (k *Kernel) Maker(slot Slot) int {
	if owner := k.in.owners[slot]; owner != nil {
		return int(owner.maker) - 1
	}
	return int(k.in.tracker.slot(int(slot)).maker) - 1
}

// Steps returns the work done so far.
func (k *Kernel) Steps() int { return k.in.steps }

// Tired reports whether so much work is done that calls are no longer followed.
func (k *Kernel) Tired() bool { return k.in.tired() }

// Graph returns the graph so far. It is fit for the analyses only after Stop.
func (k *Kernel) Graph() *Graph { return k.in.graph }

// Stop finishes the graph.
func (k *Kernel) Stop() *Graph {
	k.in.tracker = nil
	k.in.settleEscapes()
	k.in.settleCrashes()
	k.in.graph.Run = len(k.in.graph.Nodes)
	return k.in.graph
}

// Content is what a variable holds.
type Content struct {
	Form  string  // Python's own values in it, with a mark for each node
	Nodes []*Node // in the order of their marks
	Vague bool    // the same form can stand for other values
}

// Content returns what a global variable holds in a state.
func (k *Kernel) Content(s Snapshot, name string) (content Content) {
	var form strings.Builder
	var write func(v value, depth int)
	all := func(values []value, depth int) {
		for _, v := range values {
			write(v, depth-1)
			form.WriteByte(',')
		}
	}
	attributes := func(of *scope, depth int) {
		for _, name := range slices.Sorted(maps.Keys(of.places)) {
			all([]value{s.state.store.Get(of.places[name])}, depth)
		}
	}
	write = func(v value, depth int) {
		if depth == 0 || form.Len() > maxText {
			content.Vague = true
			return
		}
		switch v := v.(type) {
		case nil:
		case *frontend.Constant:
			fmt.Fprintf(&form, "%d:%v%q", v.Kind, v.Number, v.Text)
		case *object:
			if n, ok := s.state.store.Get(v.at).(*Node); ok && v != k.in.inert {
				content.Nodes = append(content.Nodes, n)
			}
			form.WriteByte('?')
		case *container:
			held, _ := s.state.store.Get(v.at).(*contents)
			content.Vague = content.Vague || held == nil || held.open || v.kind == frontend.Set // a set is kept with its repeats
			if held != nil {
				form.WriteByte('[')
				all(slices.Concat(held.keys, held.items, []value{held.restKey, held.rest}), depth)
				form.WriteByte(']')
			}
		case *instance:
			attributes(v.scope, depth)
		case *class:
			attributes(v.scope, depth)
		default:
			fmt.Fprintf(&form, "%T", v)
		}
	}
	if at, ok := k.in.globals.places[name]; ok {
		write(s.state.store.Get(at), 2*maxNesting)
	}
	content.Form = form.String()
	return content
}
