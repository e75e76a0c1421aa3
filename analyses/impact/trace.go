package impact

import (
	"nbcheck/analyses/dataflow"
)

// trace holds what the statements read and write: in Run All, and then in further rounds in which each cell may or
// may not run. Those show what other orders bring, such as a call of a function that a later cell defines anew.
type trace struct {
	*kernel
	graph  *dataflow.Graph
	runAll []dataflow.Statement

	variables map[dataflow.Slot]bool
	leaders   map[dataflow.Slot]dataflow.Slot // a union-find forest of the slots that may lead to the same data
}

// furtherRounds lets any two cells meet in either order, whatever ran between them in Run All.
const furtherRounds = 2

func newTrace(program dataflow.Program) *trace {
	k, state := start(program, len(program.Cells), dataflow.Wary)
	t := &trace{kernel: k, graph: k.Graph(), variables: map[dataflow.Slot]bool{}, leaders: map[dataflow.Slot]dataflow.Slot{}}
	t.runAll = append(t.runAll, t.graph.Statements...)
	for range furtherRounds {
		for i := range program.Cells {
			state = k.MayRun(state, k.again(i))
		}
	}
	for _, at := range t.graph.Variables {
		t.variables[dataflow.Slot(at)] = true
	}
	for _, s := range t.graph.Statements {
		for _, pair := range s.Holds {
			if holder, held := t.leader(pair[0]), t.leader(pair[1]); holder != held {
				t.leaders[max(holder, held)] = min(holder, held)
			}
		}
	}
	return t
}

func (t *trace) leader(slot dataflow.Slot) dataflow.Slot {
	above, led := t.leaders[slot]
	if !led {
		return slot
	}
	t.leaders[slot] = t.leader(above)
	return t.leaders[slot]
}

// location is what cells share whatever their order: a variable, or else all the data that some variables may hold.
type location struct {
	slot     dataflow.Slot
	variable bool
}

func (t *trace) read(use dataflow.Use) []location {
	data := location{slot: t.leader(use.Slot)}
	if t.variables[use.Slot] {
		return []location{data, {use.Slot, true}}
	}
	return []location{data}
}

func (t *trace) written(write dataflow.Write) []location {
	if t.variables[write.Slot] {
		return []location{{write.Slot, true}}
	}
	data := []location{{slot: t.leader(write.Slot)}}
	if at, named := t.graph.Variables[write.Name]; named { // an attribute is held by no slot
		data = append(data, location{slot: t.leader(dataflow.Slot(at))})
	}
	return data
}

// isInternal reports whether a statement's use is of something that the same run of its cell wrote.
func (t *trace) isInternal(reader dataflow.Statement, use dataflow.Use) bool {
	return t.graph.Statements[use.Writer].Cell == reader.Cell
}
