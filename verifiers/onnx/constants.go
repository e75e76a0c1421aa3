package onnx

import (
	"cmp"
	"encoding/binary"
	"io"
	"io/fs"
	"math"
	"path"
	"strconv"

	"nbcheck/verifiers/network"
)

// element is a type of tensor.
type element struct {
	size  int
	whole bool
	read  func(data []byte, i int) float64
}

// The numbers of some types, from onnx.proto.
const (
	typeFloat  = 1
	typeInt64  = 7
	typeBool   = 9
	typeDouble = 11
)

func elementOf(number int) element {
	le := binary.LittleEndian
	switch number {
	case typeFloat:
		return element{4, false, float32At}
	case typeDouble:
		return element{8, false, func(data []byte, i int) float64 { return math.Float64frombits(le.Uint64(data[8*i:])) }}
	case typeInt64:
		return element{8, true, func(data []byte, i int) float64 { return float64(int64(le.Uint64(data[8*i:]))) }}
	case 6:
		return element{4, true, func(data []byte, i int) float64 { return float64(int32(le.Uint32(data[4*i:]))) }}
	case typeBool:
		return element{1, true, func(data []byte, i int) float64 { return float64(data[i]) }}
	}
	name := cmp.Or(map[int]string{2: "uint8", 3: "int8", 8: "string", 10: "float16", 16: "bfloat16"}[number], strconv.Itoa(number))
	panic(refusef("the element type %s is not supported; only float, double, int32, int64 and bool are", name))
}

// constant reads a stored tensor. Its numbers stay in the file's bytes, since most of a large one can be zeros.
func (g *graph) constant(m message) *tensor {
	kind := elementOf(int(m.last(tensorElement).value))
	t := &tensor{shape: m.ints(tensorShape), whole: kind.whole}
	count := sizeWithin(t.shape, MaxFileSize)
	if listed := append(m.ints(tensorInt64s), m.ints(tensorInt32s)...); len(listed) > 0 {
		need(len(listed) == count, "the shape %v does not fit its %d numbers", t.shape, len(listed))
		g.spend(8 * count)
		t.at = func(i int) float64 { return float64(listed[i]) }
		return t
	}
	data := m.last(tensorRaw).bytes
	switch {
	case m.last(tensorExternal).bytes != nil:
		data = g.external(m, count*kind.size)
	case data == nil && kind.size == 8:
		data = m.packed(tensorDoubles)
	case data == nil:
		data = m.packed(tensorFloats)
	}
	need(len(data) == count*kind.size, "the shape %v does not fit its %d numbers", t.shape, len(data)/kind.size)
	if t.at = func(i int) float64 { return kind.read(data, i) }; m.last(tensorElement).value == typeFloat {
		t.floats, t.at = data, func(i int) float64 { return float32At(data, i) }
	}
	return t
}

// external reads weights that are kept in a file beside the model.
func (g *graph) external(m message, size int) []byte {
	entries := map[string]string{}
	for f := range m.all(tensorExternal) {
		entry := parse(f.bytes)
		entries[entry.text(entryKey)] = entry.text(entryValue)
	}
	name := path.Clean(entries["location"])
	offset, _ := strconv.ParseInt(entries["offset"], 10, 64) // it is optional
	info, err := fs.Stat(g.folder, name)
	need(err == nil && info.Mode().IsRegular(), "its weights are in %q, which is not a file beside it", name)
	need(offset >= 0 && int64(size) <= info.Size()-offset, "%q, which holds its weights, is cut off", name)
	g.stored += size
	need(g.stored <= MaxFileSize, "it is larger than the limit of %d MiB", MaxFileSize>>20)
	file, err := g.folder.Open(name)
	need(err == nil, "%v", err)
	defer file.Close()
	data := make([]byte, size)
	_, err = file.(io.ReaderAt).ReadAt(data, offset)
	need(err == nil || size == 0, "%v", err)
	return data
}

func wholeNumbers(values ...int) *tensor {
	return &tensor{shape: []int{len(values)}, whole: true, at: func(i int) float64 { return float64(values[i]) }}
}

func wholeNumber(value int) *tensor { return wholeNumbers(value).reshaped(nil) }

func (n *node) constantNode() *tensor {
	for name, attribute := range n.attributes {
		switch name {
		case "value":
			return n.constant(attribute.child(attributeTensor))
		case "value_ints":
			values := attribute.ints(attributeInts)
			n.spend(8 * len(values))
			return wholeNumbers(values...)
		case "value_int":
			return wholeNumber(int(int64(attribute.last(attributeInt).value)))
		case "value_float":
			return scalar(n.float(name, 0))
		case "value_floats":
			data := attribute.packed(attributeFloats)
			return &tensor{shape: []int{len(data) / 4}, at: func(i int) float64 { return float32At(data, i) }}
		}
	}
	panic(refusef("it holds no numbers"))
}

func scalar(value float64) *tensor { return &tensor{at: func(int) float64 { return value }} }

func (n *node) constantOfShape() *tensor {
	value := scalar(0)
	if attribute, given := n.attributes["value"]; given {
		value = n.constant(attribute.child(attributeTensor))
	}
	return value.reshaped(nil).broadcast(n.input(0).ints())
}

func (n *node) shapeOf() *tensor {
	shape := n.input(0).shape
	from, to := clampIndex(n.int("start", 0), len(shape), 0, len(shape)), clampIndex(n.int("end", len(shape)), len(shape), 0, len(shape))
	return wholeNumbers(shape[from:max(from, to)]...)
}

// cast takes floating-point numbers as real ones, whatever their width.
func (n *node) cast() *tensor {
	t, whole := *n.input(0), elementOf(n.int("to", 0)).whole
	need(t.whole || !whole, "a cast to whole numbers is not supported")
	if n.int("to", 0) == typeBool {
		return n.equal(n.equal(&t, wholeNumber(0)), wholeNumber(0))
	}
	t.whole = whole
	return &t
}

// maxElements bounds a tensor that is computed.
const maxElements = 8 * network.MaxNeurons
