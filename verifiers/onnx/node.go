package onnx

import (
	"math"

	"nbcheck/verifiers/network"
)

type node struct {
	*graph
	inputs     []*tensor // nil where one is left out
	outputs    []string
	attributes map[string]message
}

// apply returns the node's first output.
func (n *node) apply(operator string) *tensor {
	switch operator {
	case "Constant":
		return n.constantNode()
	case "ConstantOfShape":
		return n.constantOfShape()
	case "Shape":
		return n.shapeOf()
	case "Cast":
		return n.cast()
	case "Identity":
		return n.input(0)
	case "Dropout":
		need(n.scalar(2, "", 0) == 0, "training mode is not supported")
		return n.input(0)

	case "Flatten":
		return n.flatten()
	case "Reshape":
		return n.reshape()
	case "Squeeze":
		return n.squeeze()
	case "Unsqueeze":
		return n.unsqueeze()
	case "Transpose":
		return n.input(0).transposed(n.ints("perm"))
	case "Expand":
		return n.input(0).broadcast(common(n.input(0).shape, n.input(1).ints()))
	case "Slice":
		return n.slice()
	case "Split":
		return n.split()
	case "Gather":
		return n.gather()
	case "GatherND":
		return n.gatherND()
	case "Concat":
		return n.concat(n.all(), n.int("axis", 1))
	case "Tile":
		return n.tile()
	case "Where":
		return n.choose()
	case "Pad":
		return n.pad()

	case "Add":
		return n.add(n.input(0), 1, n.second())
	case "Sum":
		return n.fold(func(a, b *tensor) *tensor { return n.add(a, 1, b) })
	case "Sub":
		return n.add(n.input(0), -1, n.second())
	case "Neg":
		return n.negate(n.input(0))
	case "Sqrt":
		return n.mapped(math.Sqrt)
	case "Reciprocal":
		return n.mapped(func(x float64) float64 { return 1 / x })
	case "Equal":
		return n.equal(n.input(0), n.input(1))
	case "Mul", "Div":
		return n.multiply(n.input(0), n.second(), operator == "Div")
	case "MatMul":
		return n.matMul(n.input(0), n.input(1), 1, false)
	case "Gemm":
		return n.gemm()
	case "BatchNormalization":
		return n.batchNorm()
	case "Conv":
		return n.convolve()

	case "MaxPool", "AveragePool":
		return n.pool(operator == "MaxPool")
	case "GlobalMaxPool", "GlobalAveragePool":
		return n.reduce(n.input(0), operator[len("Global"):], n.spatialAxes(), true)
	case "ReduceMax", "ReduceMean", "ReduceSum":
		return n.reduce(n.input(0), operator[len("Reduce"):], n.reducedAxes(), n.int("keepdims", 1) != 0)
	case "ReduceMin":
		return n.negate(n.reduce(n.negate(n.input(0)), "Max", n.reducedAxes(), n.int("keepdims", 1) != 0))

	case "Relu":
		return n.activate(n.input(0), network.ReLU)
	case "Sigmoid":
		return n.sigmoid()
	case "Tanh":
		return n.activate(n.input(0), network.Tanh)
	case "Softplus":
		return n.activate(n.input(0), network.Softplus)
	case "LeakyRelu":
		return n.leaky(scalar(n.float("alpha", float64(float32(0.01)))))
	case "Abs":
		return n.leaky(scalar(-1))
	case "Max":
		return n.fold(n.greater)
	case "Min":
		return n.fold(n.lesser)
	case "PRelu":
		return n.leaky(n.weights(1))
	case "Clip":
		return n.clip(n.scalar(1, "min", math.Inf(-1)), n.scalar(2, "max", math.Inf(1)))
	case "Softmax", "LogSoftmax":
		return n.softmax(operator == "LogSoftmax")
	}
	panic(refusef("the operator %s is not supported", operator))
}

func (n *node) has(input int) bool { return input < len(n.inputs) && n.inputs[input] != nil }

func (n *node) input(i int) *tensor {
	need(n.has(i), "its input %d is missing", i+1)
	return n.inputs[i]
}

func (n *node) all() []*tensor {
	for i := range max(len(n.inputs), 1) {
		n.input(i)
	}
	return n.inputs
}

func (n *node) weights(i int) *tensor {
	need(n.input(i).isConstant(), "its input %d must be a constant", i+1)
	return n.inputs[i]
}

// second returns the right operand. Before opset 7, an attribute says where its axes stand among those of the left one.
func (n *node) second() *tensor {
	t := n.input(1)
	if _, placed := n.attributes["axis"]; placed {
		for shape, after := t.shape, len(n.input(0).shape)-n.input(0).axis(n.int("axis", 0)); len(shape) < after; shape = t.shape {
			t = t.reshaped(append(shape[:len(shape):len(shape)], 1))
		}
	}
	return t
}

func (n *node) fold(combine func(a, b *tensor) *tensor) *tensor {
	total := n.input(0)
	for _, t := range n.all()[1:] {
		total = combine(total, t)
		n.spend(8 * total.size())
	}
	return total
}

func (n *node) int(name string, absent int) int {
	if attribute, given := n.attributes[name]; given {
		return cutDown(int(int64(attribute.last(attributeInt).value)))
	}
	return absent
}

// cutDown keeps arithmetic on sizes from overflowing.
func cutDown(n int) int { return max(-beyondAnySize, min(n, beyondAnySize)) }

func (n *node) ints(name string) []int {
	values := n.attributes[name].ints(attributeInts)
	for i, value := range values {
		values[i] = cutDown(value)
	}
	return values
}

func (n *node) float(name string, absent float64) float64 {
	attribute, given := n.attributes[name]
	if !given {
		return absent
	}
	if data := attribute.last(attributeFloat).bytes; len(data) == 4 {
		return float32At(data, 0)
	}
	return 0 // protobuf may leave that out
}

// list returns numbers that are an attribute in older opsets, and an input in newer ones.
func (n *node) list(input int, name string) []int {
	if n.has(input) {
		return n.inputs[input].ints()
	}
	return n.ints(name)
}

// scalar is like list, for one number.
func (n *node) scalar(input int, name string, absent float64) float64 {
	if n.has(input) {
		return n.weights(input).reshaped(nil).at(0)
	}
	return n.float(name, absent)
}
