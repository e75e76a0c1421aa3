package dataflow

import (
	"math"
	"slices"
	"strings"

	"nbcheck/analyses/library"
	"nbcheck/frontend"
)

// evalResult evaluates the expression of a statement that assigns it to name, or throws it away if that is empty.
// Where several results are unpacked, name is that of the first.
func (in *interpreter) evalResult(e frontend.Expr, name string) value {
	first, born, outer := len(in.graph.Nodes), len(in.owners), in.oldestChange
	in.oldestChange = math.MaxInt
	v := in.eval(e)
	hasEffect := in.oldestChange < born
	in.oldestChange = min(outer, in.oldestChange)

	parts := []value{v}
	if tuple, ok := v.(*container); ok && name != "" && in.isSpread(tuple) {
		parts = in.contents(tuple).items
	}
	o, isData := parts[0].(*object)
	if isData && !hasEffect && in.scope.cell != 0 && !in.scope.class && in.trying == 0 && !strings.HasPrefix(name, "_") {
		n, operations := in.node(o), in.graph.Nodes[first:]
		if int(n.ID) >= first && isWork(e, n) && (name != "" || !in.mayBeMeant(e, n, operations)) {
			in.graph.Results = append(in.graph.Results, Result{Place: Place{in.scope.cell, e.Pos()}, Name: name, Value: n, Operations: operations})
			for _, part := range parts {
				part.(*object).results = []int{len(in.graph.Results) - 1}
			}
			return v
		}
	}
	if name == "" {
		in.show(v)
	}
	return v
}

// resultName returns the name by which an assignment to target is known as a Result, or "".
func resultName(target frontend.Expr) string {
	if several, ok := target.(*frontend.Collection); ok && len(several.Items) > 0 {
		target = several.Items[0]
	}
	if name, ok := target.(*frontend.Name); ok {
		return name.ID
	}
	return ""
}

// isSpread reports whether a tuple holds the tables of one split or one resampling.
func (in *interpreter) isSpread(tuple *container) bool {
	items, known := in.items(tuple)
	return known && len(items) > 0 && !slices.ContainsFunc(items, func(item value) bool {
		o, ok := item.(*object)
		return !ok || in.node(o).Op != library.Part && in.node(o).Op != library.Oversample && in.node(o).Op != library.Sample
	})
}

// isWork reports whether an expression does something to data that is worth nothing unless its result is used.
func isWork(e frontend.Expr, n *Node) bool {
	_, isCall := e.(*frontend.Call)
	_, isArithmetic := e.(*frontend.Binary)
	if !isCall && n.Op != library.Mask && (!isArithmetic || n.Type != library.Frame || n.Summary) || n.Traits.Has(library.Unlisted|library.Fetches) {
		return false
	}
	switch n.Op {
	case library.Opaque:
		return n.IsPure()
	case library.Literal, library.Choice, library.Touch, library.Load, library.Generate, library.Describe, library.Item,
		library.Bundle, library.CrossValidate, library.Metric:
		return false
	}
	return n.Type == library.Frame || n.Type == library.Series || n.Type == library.PolarsFrame || n.Type == library.Array
}

// mayBeMeant reports whether code whose value is thrown away can have a purpose all the same.
func (in *interpreter) mayBeMeant(e frontend.Expr, n *Node, operations []*Node) bool {
	for _, operation := range operations {
		if operation.Op == library.Fit || operation.Op == library.Evaluate || n.Summary && operation.Op >= library.Aggregate && operation.Op <= library.Describe {
			return true
		}
	}
	source := in.graph.Sources[in.scope.cell]
	if in.program.Script && strings.HasPrefix(source[e.Pos().End:], "\n\n\n") { // it ended a cell before it was exported
		return true
	}
	before := source[:e.Pos().Start]
	timed := strings.Contains(before[strings.LastIndexByte(before, '\n')+1:], "%") || strings.HasPrefix(before, "%%time")
	return timed || in.showsAll || n.Summary && n.Type == library.Array || n.Row != nil && n.Row.Traits.Has(library.Peeks) && n.Op != library.Reorder
}

// show makes v an output, as IPython does with the last expression of a cell.
func (in *interpreter) show(v value) *Node {
	var nodes []*Node
	if v != nil && !isConstant(v) {
		in.reach(v, maxNesting+1, func(n *Node) { nodes = append(nodes, n) })
	}
	if nodes == nil {
		return nil
	}
	n := in.emit(library.Output, library.Inert, nodes...).with(library.Peeks)
	n.Name = "value"
	return n
}

// changed notes that something which was made at a place in the store is no longer the same.
func (in *interpreter) changed(at int) { in.oldestChange = min(in.oldestChange, at) }

// mayAct reports whether a call may have an effect that its row does not tell.
func (in *interpreter) mayAct(c *invocation) bool {
	switch receiver := in.typeOf(c.get(library.Receiver)); {
	case c.Traits.Has(library.Acts) || c.named("out") != nil:
		in.share(c.named("out"))
		in.mayChange(c.named("out"))
		return true
	case receiver == library.Unknown || receiver == library.Network || receiver == library.Module: // a network prints
		return true
	case c.Names == "*":
		return receiver != library.Alike
	}
	return false
}
