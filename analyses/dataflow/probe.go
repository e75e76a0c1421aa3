package dataflow

import "nbcheck/frontend"

// observe notes the value of an expression if that is the program's Probe, and returns it.
func (in *interpreter) observe(e frontend.Expr, v value) value {
	if e == in.program.Probe {
		if o, ok := v.(*object); ok {
			in.graph.Probed = append(in.graph.Probed, in.node(o))
		}
	}
	return v
}
