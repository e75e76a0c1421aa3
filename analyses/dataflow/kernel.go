package dataflow

// Kernel has run a notebook from top to bottom, and can go on with any cells, from any state that it has been in.
// All these runs add to one graph.
type Kernel struct{ in *interpreter }

// Snapshot is a state of a Kernel.
type Snapshot struct{ state state }

// Start runs all cells of a program.
func Start(program Program) (*Kernel, Snapshot) {
	in := newInterpreter(program)
	for i, cell := range program.Cells {
		first := len(in.graph.Nodes)
		in.runCell(cell)
		in.witness(i, first)
	}
	return &Kernel{in}, Snapshot{in.state.fork()}
}

// Run runs a cell once more. Its number must be a new one, so that places tell the runs apart.
func (k *Kernel) Run(from Snapshot, cell Cell) Snapshot {
	k.in.state = from.state
	k.in.addSource(cell)
	k.in.runCell(cell)
	return Snapshot{k.in.state.fork()}
}

// Graph returns the graph so far. It is fit for the analyses only after Stop.
func (k *Kernel) Graph() *Graph { return k.in.graph }

// Stop finishes the graph.
func (k *Kernel) Stop() *Graph {
	k.in.tracker = nil
	k.in.settleEscapes()
	k.in.graph.Run = len(k.in.graph.Nodes)
	return k.in.graph
}
