// Package onnx reads a neural network from an ONNX file.
//
// Not modelled: control flow, quantised and half-precision tensors, and products of two values that depend on the input.
package onnx

import (
	"fmt"
	"io/fs"
	"slices"

	"nbcheck/verifiers/network"
)

// MaxFileSize bounds a model with the weights that are kept beside it.
const MaxFileSize = 288 << 20

const (
	maxFields     = 1 << 17 // in one message
	maxAttributes = 16
	maxName       = 1 << 10
	maxWork       = 1 << 28 // about the bytes of all computed tensors together
)

// Model is a network with what its file says about it.
type Model struct {
	*network.Network
	InputShapes, OutputShapes [][]int
	Operators                 map[string]int // how many nodes of each
	Parameters                int
}

// refusal is the only panic that Read expects. It saves each step of each operator a check.
type refusal string

func refusef(format string, args ...any) refusal { return refusal(fmt.Sprintf(format, args...)) }

func need(condition bool, format string, args ...any) {
	if !condition {
		panic(refusef(format, args...))
	}
}

type graph struct {
	builder *network.Builder
	values  map[string]*tensor
	opset   int
	folder  fs.FS
	stored  int // bytes read
	work    int
	where   string // the node at hand
}

// Read decodes a model. Weights that it keeps in other files are looked for in folder. Several inputs, or outputs,
// follow one another, and an open first axis has the size 1.
func Read(data []byte, folder fs.FS) (model *Model, err error) {
	g := &graph{values: map[string]*tensor{}, folder: folder, stored: len(data)}
	defer func() {
		if cause := recover(); cause != nil {
			reason, expected := cause.(refusal)
			if !expected {
				panic(cause)
			}
			model, err = nil, fmt.Errorf("%s%s", g.where, reason)
		}
	}()
	file := parse(data)
	for f := range file.all(modelOpsets) {
		if opset := parse(f.bytes); isStandard(opset.text(opsetDomain)) {
			g.opset = int(opset.last(opsetVersion).value)
		}
	}
	need(file.last(modelGraph).bytes != nil && file.last(modelOpsets).bytes != nil, "it is cut off, or is no ONNX file")
	return g.read(file.child(modelGraph))
}

func isStandard(domain string) bool { return domain == "" || domain == "ai.onnx" }

func (g *graph) read(m message) (*Model, error) {
	model := &Model{Operators: map[string]int{}}
	for f := range m.all(graphConstants) {
		stored := parse(f.bytes)
		g.where = fmt.Sprintf("the tensor %q: ", stored.text(tensorName))
		t := g.constant(stored)
		if g.values[stored.text(tensorName)] = t; !t.whole {
			model.Parameters += t.size()
		}
	}
	g.where = ""
	model.InputShapes = g.inputs(m)
	for f := range m.all(graphNodes) {
		model.Operators[g.run(parse(f.bytes))]++
	}
	g.where = ""
	var outputs, scores []int32
	for f := range m.all(graphOutputs) {
		name := parse(f.bytes).text(portName)
		t := g.values[name]
		need(t != nil, "no node computes the output %q", name)
		model.OutputShapes, outputs, scores = append(model.OutputShapes, t.shape), append(outputs, g.neuronsOf(t)...), t.logits
		need(len(outputs) <= network.MaxNeurons, "it has more than the limit of %d outputs", network.MaxNeurons)
	}
	need(len(outputs) > 0, "it has no output")
	if len(scores) != len(outputs) {
		if scores = outputs; len(outputs) == 1 {
			scores = nil
		}
	}
	var err error
	model.Network, err = g.builder.Finish(outputs, scores)
	return model, err
}

func (g *graph) inputs(m message) (shapes [][]int) {
	count := 0
	for f := range m.all(graphInputs) {
		port := parse(f.bytes)
		name, kind := port.text(portName), port.child(portType).child(typeTensor)
		if g.values[name] != nil { // older files list their weights too
			continue
		}
		element := kind.last(typeElement).value
		need(element == typeFloat || element == typeDouble, "the input %q is not a tensor of floats or doubles", name)
		need(kind.last(typeShape).number != 0, "the input %q has no shape", name)
		var shape []int
		for axis := range kind.child(typeShape).all(shapeAxes) {
			size := int(int64(parse(axis.bytes).last(axisSize).value))
			need(size > 0 || len(shape) == 0, "axis %d of the input %q has no fixed size", len(shape), name)
			shape = append(shape, max(size, 1))
		}
		size := sizeWithin(shape, network.MaxNeurons-count)
		g.values[name] = &tensor{shape: shape, neurons: network.Span(count, count+size)}
		shapes, count = append(shapes, shape), count+size
	}
	need(count > 0, "it has no input")
	g.builder = network.NewBuilder(count)
	return shapes
}

// run adds a node's outputs to the values, and returns its operator.
func (g *graph) run(m message) string {
	n, operator := &node{graph: g, attributes: map[string]message{}}, m.text(nodeOperator)
	for f := range m.all(nodeOutputs) {
		n.outputs = append(n.outputs, f.text())
	}
	if domain := m.text(nodeDomain); !isStandard(domain) {
		operator = domain + "." + operator
	}
	if g.where = fmt.Sprintf("node %q (%s): ", m.text(nodeName), operator); m.text(nodeName) == "" && len(n.outputs) > 0 {
		g.where = fmt.Sprintf("the node that computes %q (%s): ", n.outputs[0], operator)
	}
	need(len(n.outputs) > 0, "it has no output")
	for f := range m.all(nodeInputs) {
		t := g.values[f.text()]
		need(t != nil || len(f.bytes) == 0, "nothing before it computes %q", f.bytes)
		if n.inputs = append(n.inputs, t); t != nil {
			g.spend(t.size())
		}
	}
	for f := range m.all(nodeAttributes) {
		attribute := parse(f.bytes)
		n.attributes[attribute.text(attributeName)] = attribute
		need(len(n.attributes) <= maxAttributes, "it has more than the limit of %d attributes", maxAttributes)
	}
	t := n.apply(operator)
	need(g.builder.Err() == nil, "%v", g.builder.Err())
	if !slices.Contains(n.inputs, t) && operator != "Constant" {
		g.spend(8 * t.size())
	}
	g.values[n.outputs[0]] = t
	return operator
}

func (g *graph) spend(work int) {
	g.work += work
	need(g.work <= maxWork, "the tensors up to here are too large together")
}
