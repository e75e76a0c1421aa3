// Package emit writes a query for an outside solver. A solution is an input that violates the property.
package emit

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"nbcheck/verifiers"
	"nbcheck/verifiers/network"
)

// Formats holds each writer under the name that users call it by.
var Formats = map[string]func(io.Writer, *Problem){"smt2": writeSMT, "lp": writeLP}

// Problem is a network whose outputs are the left sides of the conditions.
type Problem struct {
	net *network.Network
	verifiers.Space
	conditions []verifiers.Condition
	cases      [][]int32
}

// New joins queries into one, over the box that holds all of theirs.
func New(net *network.Network, queries []verifiers.Query) (*Problem, error) {
	whole := verifiers.Query{Space: verifiers.Space{Low: slices.Clone(queries[0].Low), High: slices.Clone(queries[0].High)}}
	for _, query := range queries {
		if query.Ball != nil {
			return nil, errors.New("only boxes can be written, and no ball of L1 or L2")
		}
		for i := range query.Low {
			whole.Low[i], whole.High[i] = min(whole.Low[i], query.Low[i]), max(whole.High[i], query.High[i])
		}
	}
	for _, query := range queries {
		var box verifiers.Case
		for i := range query.Low {
			if query.Low[i] > whole.Low[i] {
				box = append(box, verifiers.Condition{Terms: []verifiers.Term{{Index: i, Weight: -1}}, Constant: query.Low[i]})
			}
			if query.High[i] < whole.High[i] {
				box = append(box, verifiers.Condition{Terms: []verifiers.Term{{Index: i, Weight: 1}}, Constant: -query.High[i]})
			}
		}
		for _, c := range query.Cases {
			whole.Cases = append(whole.Cases, slices.Concat(c, box))
		}
	}
	p := &Problem{Space: whole.Space}
	p.conditions, p.cases = whole.Distinct()
	if p.net = net.Computing(p.conditions); !p.net.IsPiecewiseLinear() {
		return nil, errors.New("it depends on a sigmoid, a tanh or a softmax, which linear arithmetic cannot state")
	}
	return p, nil
}

func (p *Problem) name(neuron int) string {
	if neuron < p.net.Inputs {
		return fmt.Sprint("X_", neuron)
	}
	return fmt.Sprint("n", neuron)
}
