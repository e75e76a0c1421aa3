package dataflow

import (
	"slices"
	"strings"

	"nbcheck/analyses/library"
	"nbcheck/cfg"
	"nbcheck/frontend"
	"nbcheck/lattices"
)

// Limits on work. They count steps and not time, so results are the same on every machine.
const (
	baseSteps    = 1_000_000
	stepsPerByte = 20
	maxCallDepth = 24
)

type interpreter struct {
	program Program
	graph   *Graph
	state   state
	*frame
	foresight

	place Place
	calls *lattices.Stack[Place]
	depth int
	loops []*loop

	globals     *scope
	tracker     *tracker
	owners      []*scope // for each place in the store, the scope of its variable
	codes       map[frontend.Node]*code
	functions   []*function // those defined at the top level of the notebook
	symbols     symbol      // the parent of all libraries
	builtins    *symbol
	inert       *object // stands for every figure, path and the like
	modules     map[string]*scope
	searchPath  []string
	saved       map[string]*Node // what the notebook wrote to each file
	firstLoads  map[string]*Node // by path, once a Kernel goes on after the last cell
	seed        value            // of the global random numbers, until something draws from them
	predictions map[*Node]*object
	attributes  map[string]bool // that the code has given to frames
	moved       bool            // the working directory is no longer the notebook's

	lenient      int // above 0 where a name need not be defined
	lazy         int // the generators around the code, which Python runs later than the interpreter does
	trying       int // the try statements around the code that is being run
	oldestChange int // the first place in the store that the present statement has changed
	bindings     []binding
	skipped      map[*cfg.Block]bool
	last         frontend.Stmt // of the present cell
	displayed    *Node         // the output of that statement
	showsAll     bool          // IPython is told to show the value of every statement

	steps, budget int
	nodeSlab      []Node
	inputSlab     []*Node
}

// state is what differs from one path to another.
type state struct {
	store lattices.Map[value]
	path  *lattices.Stack[*Node] // the conditions that led here
}

func (s *state) fork() state { return state{s.store.Fork(), s.path} }

// frame is the code that is being run.
type frame struct {
	scope    *scope
	function *function  // nil at the top level
	self     value      // the function's first argument
	result   int        // the place of its return value in the store
	yielded  *container // what it has yielded
}

// Interpret builds the graph of a program.
func Interpret(program Program) *Graph {
	kernel, _ := Start(program)
	kernel.Stop()
	if slices.ContainsFunc(program.Cells, func(cell Cell) bool { return library.MayTrain(cell.Source) }) {
		kernel.in.callUncalled()
	}
	return kernel.Graph()
}

func newInterpreter(program Program) *interpreter {
	in := &interpreter{
		program: program, graph: &Graph{Program: program, Sources: map[int32]string{}, Mentioned: map[string]bool{}},
		budget: baseSteps, searchPath: []string{"."},
		codes: map[frontend.Node]*code{}, modules: map[string]*scope{}, saved: map[string]*Node{},
		predictions: map[*Node]*object{}, skipped: map[*cfg.Block]bool{}, attributes: map[string]bool{},
	}
	in.inert = in.newObject(in.emit(library.Literal, library.Inert))
	in.node(in.inert).Summary = true
	in.asked.Spend = in.spend
	in.symbols.custom = program.Custom
	in.builtins = in.symbols.child("builtins")
	in.globals = in.newModule("__main__", ".")
	in.frame = &frame{scope: in.globals}
	for _, cell := range program.Cells {
		in.addSource(cell)
	}
	if in.graph.Variables = in.globals.places; program.Tracing != Untraced {
		in.tracker = &tracker{outside: map[string]int{}}
	}
	if in.isWary() {
		in.tracker.wary = &wariness{slotOf: map[*Node]int{}, hidden: map[int][]value{}}
	}
	return in
}

func (in *interpreter) addSource(cell Cell) {
	in.graph.Sources[int32(cell.Number)] = cell.Source
	in.budget += stepsPerByte * len(cell.Source)
}

func (in *interpreter) runCell(cell Cell) {
	in.place, in.globals.cell, in.state.path = Place{Cell: int32(cell.Number)}, int32(cell.Number), nil
	if in.showsAll = in.showsAll || strings.Contains(cell.Source, "ast_node_interactivity"); len(cell.Body) > 0 {
		in.last = cell.Body[len(cell.Body)-1]
	}
	if in.tracker != nil {
		in.tracker.body = cell.Body
	}
	defer in.resume(in.excuse(cell.mayFail()))
	in.run(cfg.New(cell.Body))
	in.endStatement()
}

// callUncalled runs each function that nothing was seen to call, on unknown arguments: a library or
// another file may call it. It is worth the time only in a file that trains.
func (in *interpreter) callUncalled() {
	end := in.state.fork()
	in.lenient++
	for i := len(in.functions) - 1; i >= 0; i-- { // the later ones tend to call the earlier
		if f := in.functions[i]; f.graph == nil && !in.tired() {
			in.state, in.calls, in.place = end, nil, Place{}
			in.callFunction(f, nil, arguments{spread: true})
		}
	}
}

// tired reports whether half of the steps are spent. From then on, no call is followed and no loop unrolled.
func (in *interpreter) tired() bool { return in.steps > in.budget/2 }

// exhausted reports whether all steps are spent, and notes where.
func (in *interpreter) exhausted() bool {
	if in.steps > in.budget && in.graph.Abandoned == nil {
		place := in.place
		in.graph.Abandoned = &place
	}
	return in.graph.Abandoned != nil
}

// at makes node the place of the operations that follow, if it is in the notebook.
func (in *interpreter) at(node frontend.Node) {
	if in.scope.cell != 0 {
		in.place = Place{in.scope.cell, node.Pos()}
	}
}

// unknown returns an object that nothing is known about.
func (in *interpreter) unknown(name string) *object {
	n := in.emit(library.Opaque, library.Unknown)
	n.Name = name
	return in.newObject(n)
}
