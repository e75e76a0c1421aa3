package onnx

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"google.golang.org/protobuf/encoding/protowire"
)

// encoded writes one field: a number, a string, or a message of fields.
func encoded(number protowire.Number, content ...any) []byte {
	var data []byte
	for _, part := range content {
		switch part := part.(type) {
		case int:
			return protowire.AppendVarint(protowire.AppendTag(nil, number, protowire.VarintType), uint64(part))
		case string:
			data = append(data, part...)
		case []byte:
			data = append(data, part...)
		}
	}
	return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), data)
}

func each[T any](number protowire.Number, values []T) (data []byte) {
	for _, value := range values {
		data = append(data, encoded(number, value)...)
	}
	return data
}

// step encodes a node, from a text such as "y Add x w".
func step(text string, attributes ...[]byte) []byte {
	words := strings.Fields(text)
	return encoded(graphNodes, encoded(nodeOutputs, words[0]), encoded(nodeOperator, words[1]), each(nodeInputs, words[2:]), slices.Concat(attributes...))
}

func attribute(name string, number protowire.Number, values ...int) []byte {
	return encoded(nodeAttributes, encoded(attributeName, name), each(number, values))
}

func stored(name string, element int, shape []int, content ...[]byte) []byte {
	return encoded(graphConstants, encoded(tensorName, name), encoded(tensorElement, element), each(tensorShape, shape), slices.Concat(content...))
}

func doubles(name string, shape []int, values ...float64) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return stored(name, typeDouble, shape, encoded(tensorRaw, data))
}

func apart(location, offset string) []byte {
	entry := func(key, value string) []byte {
		return encoded(tensorExternal, encoded(entryKey, key), encoded(entryValue, value))
	}
	return stored("w", typeFloat, []int{2}, entry("location", location), entry("offset", offset))
}

// load reads a graph from x to y. Its opset is older than any that onnxruntime takes.
func load(shape []int, parts ...[]byte) (*Model, error) {
	var axes []byte
	for _, size := range shape {
		axes = append(axes, encoded(shapeAxes, encoded(axisSize, size))...)
	}
	input := encoded(graphInputs, encoded(portName, "x"), encoded(portType, encoded(typeTensor, encoded(typeElement, typeFloat), encoded(typeShape, axes))))
	graph := encoded(modelGraph, input, slices.Concat(parts...), encoded(graphOutputs, encoded(portName, "y")))
	weights, _ := binary.Append(nil, binary.LittleEndian, []float32{7, 10, 20})
	return Read(append(graph, encoded(modelOpsets, encoded(opsetVersion, 6))...), fstest.MapFS{"w.data": {Data: weights}})
}

func TestComputes(t *testing.T) {
	for name, test := range map[string]struct {
		parts [][]byte
		want  []float64
	}{
		"external weights": {[][]byte{apart("./w.data", "4"), step("y Add x w")}, []float64{11, 22, 13, 24}},
		"a placed operand": {[][]byte{doubles("w", []int{2}, 10, 20), step("y Add x w", attribute("axis", attributeInt, 1))}, []float64{11, 12, 23, 24}},
		"sparse weights":   {[][]byte{doubles("w", []int{2, 2}, 0, 5, 0, 0), step("y MatMul x w")}, []float64{0, 5, 0, 15}},
		"a cast to bool": {[][]byte{stored("i", typeInt64, []int{2}, each(tensorInt64s, []int{0, -7})),
			step("b Cast i", attribute("to", attributeInt, typeBool)), step("w Cast b", attribute("to", attributeInt, typeFloat)), step("y Mul x w")}, []float64{0, 2, 0, 4}},
	} {
		model, err := load([]int{0, 2, 2}, test.parts...)
		if check(t, err); !slices.Equal(model.Predict([]float64{1, 2, 3, 4})[0].Output, test.want) {
			t.Errorf("%s: got %v, want %v", name, model.Predict([]float64{1, 2, 3, 4})[0].Output, test.want)
		}
	}
}

func TestStoredZerosHideNoWeight(t *testing.T) {
	const size = 50
	for at := range size {
		weights := slices.Repeat([]float32{float32(math.Copysign(0, -1))}, size)
		weights[at] = -2
		data, _ := binary.Append(nil, binary.LittleEndian, weights)
		model, err := load([]int{1, 1}, stored("w", typeFloat, []int{1, size}, encoded(tensorRaw, data)), step("y MatMul x w"))
		if check(t, err); model.Predict([]float64{3})[0].Output[at] != -6 {
			t.Errorf("weight %d is lost", at)
		}
	}
}

// A verifier can allow for a cancelling sum only if it sees both terms.
func TestRoundedConstantsDoNotCancel(t *testing.T) {
	model, err := load([]int{1}, doubles("a", nil, 1e17), doubles("b", nil, 1), step("c Add a b"), step("d Sub c a"), step("y Add x d"))
	if check(t, err); !slices.Contains(model.Bias, 1e17) || !slices.Contains(model.Bias, -1e17) {
		t.Errorf("the biases are %v", model.Bias)
	}
}

func TestRefuses(t *testing.T) {
	one, huge := doubles("w", nil, 3), stored("s", typeInt64, []int{2}, each(tensorInt64s, []int{1 << 20, 2}))
	for want, parts := range map[string][][]byte{
		`"y" (Erf): the operator Erf is not supported`:       {step("y Erf x")},
		`node "gelu" (com.x.Relu): the operator com.x.Relu`:  {step("y Relu x", encoded(nodeName, "gelu"), encoded(nodeDomain, "com.x"))},
		`"y" (MatMul): a weight is NaN or infinite`:          {doubles("w", []int{2}, 1, math.NaN()), step("y MatMul x w")},
		`"y" (Add): a weight is NaN or infinite`:             {doubles("w", nil, math.Inf(1)), step("y Add x w")},
		`"y" (Div): a weight is NaN or infinite`:             {doubles("w", nil, 0), step("y Div x w")},
		`(MatMul): the shapes [1 1 2] and [3] do not agree`:  {doubles("w", []int{3}, 1, 2, 3), step("y MatMul x w")},
		`tensor "w": the shape [3] does not fit its 1 num`:   {doubles("w", []int{3}, 1)},
		`tensor "w": the element type float16 is not supp`:   {stored("w", 10, nil)},
		`tensor "w": [-1] is not a shape`:                    {doubles("w", []int{-1})},
		`(Mul): a product or a quotient of values that dep`:  {step("y Mul x x")},
		`(Add): nothing before it computes "y"`:              {step("y Add x y")},
		`(Add): its input 2 is missing`:                      {step("y Add x")},
		`no node computes the output "y"`:                    {step("z Relu x")},
		`(Reshape): a shape or an index that depends on the`: {step("y Reshape x x")},
		`"../w.data", which is not a file beside it`:         {apart("../w.data", "0")},
		`"w.data", which holds its weights, is cut off`:      {apart("w.data", "8")},
		`(Relu): the network has more than the limit`:        {huge, step("e Expand x s"), step("y Relu e")},
		`the tensors up to here are too large together`:      {huge, slices.Repeat(step("e Expand x s"), 20)},
		`(Sqrt): its input has been rounded too often`:       {one, slices.Repeat(step("w Sqrt w"), 5)},
		`(Mul): it computes with a number too near to zero`:  {doubles("w", nil, 1e-160), step("y Mul w w")},
		`(PRelu): computed slopes are not supported`:         {one, step("r Reciprocal w"), step("y PRelu x r")},
		`(MaxPool): its kernel [3] does not fit`:             {step("y MaxPool x", attribute("kernel_shape", attributeInts, 3))},
		`(AveragePool): before opset 19, runtimes disagree`: {step("y AveragePool x", attribute("kernel_shape", attributeInts, 3),
			attribute("strides", attributeInts, 2), attribute("ceil_mode", attributeInt, 1), attribute("count_include_pad", attributeInt, 1))},
	} {
		if _, err := load([]int{1, 1, 2}, parts...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
