package onnx

import (
	"encoding/binary"
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// message holds the fields of a protobuf message, in their order.
type message []field

type field struct {
	number protowire.Number
	kind   protowire.Type
	value  uint64 // of a varint
	bytes  []byte // of any other
}

// The numbers of the fields that are read, from onnx.proto.
const (
	modelGraph, modelOpsets                                                     = 7, 8
	opsetDomain, opsetVersion                                                   = 1, 2
	graphNodes, graphConstants, graphInputs, graphOutputs                       = 1, 5, 11, 12
	nodeInputs, nodeOutputs, nodeName, nodeOperator, nodeAttributes, nodeDomain = 1, 2, 3, 4, 5, 7
	attributeName, attributeFloat, attributeInt, attributeText, attributeTensor = 1, 2, 3, 4, 5
	attributeFloats, attributeInts                                              = 7, 8
	portName, portType, typeTensor, typeElement, typeShape, shapeAxes, axisSize = 1, 2, 1, 1, 2, 1, 1
	tensorShape, tensorElement, tensorFloats, tensorInt32s, tensorInt64s        = 1, 2, 4, 5, 7
	tensorName, tensorRaw, tensorDoubles, tensorExternal, entryKey, entryValue  = 8, 9, 10, 13, 1, 2
)

func parse(data []byte) (m message) {
	for len(data) > 0 && len(m) < maxFields {
		number, kind, size := protowire.ConsumeTag(data)
		data = data[intact(size):]
		f := field{number: number, kind: kind}
		switch kind {
		case protowire.VarintType:
			f.value, size = protowire.ConsumeVarint(data)
		case protowire.BytesType:
			f.bytes, size = protowire.ConsumeBytes(data)
		default:
			size = protowire.ConsumeFieldValue(number, kind, data)
			f.bytes = data[:intact(size)]
		}
		m, data = append(m, f), data[intact(size):]
	}
	need(len(data) == 0, "a message in it has more than the limit of %d fields", maxFields)
	return m
}

func intact(size int) int {
	need(size >= 0, "it is cut off, or is no ONNX file")
	return size
}

// all yields the fields of one number.
func (m message) all(number protowire.Number) func(yield func(field) bool) {
	return func(yield func(field) bool) {
		for _, f := range m {
			if f.number == number && !yield(f) {
				return
			}
		}
	}
}

// last returns the field that counts, if it is not a repeated one.
func (m message) last(number protowire.Number) (last field) {
	for last = range m.all(number) {
		continue
	}
	return last
}

func (m message) text(number protowire.Number) string { return m.last(number).text() }

func (f field) text() string {
	need(len(f.bytes) <= maxName, "a name in it is longer than the limit of %d bytes", maxName)
	return string(f.bytes)
}

func (m message) child(number protowire.Number) message { return parse(m.last(number).bytes) }

// ints reads a repeated field, packed or not.
func (m message) ints(number protowire.Number) (values []int) {
	for f := range m.all(number) {
		if f.kind == protowire.VarintType {
			values = append(values, int(int64(f.value)))
		}
		for data := f.bytes; len(data) > 0; {
			value, size := protowire.ConsumeVarint(data)
			values, data = append(values, int(int64(value))), data[intact(size):]
			need(len(values) <= maxElements, "a list in it has more than the limit of %d numbers", maxElements)
		}
	}
	return values
}

// packed returns the bytes of a repeated field of fixed size, packed or not.
func (m message) packed(number protowire.Number) (data []byte) {
	for f := range m.all(number) {
		if data == nil {
			data = f.bytes[:len(f.bytes):len(f.bytes)]
		} else {
			data = append(data, f.bytes...)
		}
	}
	return data
}

func float32At(data []byte, i int) float64 {
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])))
}
