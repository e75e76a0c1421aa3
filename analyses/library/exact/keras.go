package exact

import (
	"slices"
	"strings"
)

// A Keras layer takes the size of its weights from the first input that it sees. So a network is wrong for its data
// only where that reaches such a layer with another size than the declared input does.

// kerasLayer is what is known of a layer, and of a Sequential as well.
type kerasLayer struct {
	input   Shape // that it declares, with the batch
	rank    int   // that its input must have, or 0
	weighs  bool  // its weights depend on the last size of its input
	reshape func(Shape) Shape

	layers []Value
	loss   string
}

func isKeras(module string) bool {
	module = strings.TrimPrefix(module, "tensorflow.")
	return module == "keras" || module == "keras.layers" || module == "keras.models"
}

func kerasFunction(name string) Model {
	switch name {
	case "Sequential":
		return newSequential
	case "Input", "InputLayer", "Dense", "Dropout", "Activation", "BatchNormalization", "ReLU", "LeakyReLU", "Rescaling", "Flatten",
		"Conv1D", "Conv2D", "MaxPooling1D", "MaxPooling2D", "MaxPool1D", "MaxPool2D", "AveragePooling2D", "GlobalAveragePooling1D",
		"GlobalAveragePooling2D", "LSTM", "GRU", "SimpleRNN", "Embedding":
		return newLayer
	}
	return nil
}

func newLayer(c *Call) Value {
	l := &kerasLayer{input: declaredInput(c), reshape: func(s Shape) Shape { return s }}
	switch name := c.Name; {
	case c.has(-1, "data_format") || c.has(-1, "return_state") || c.has(-1, "keepdims"):
		return Value{}
	case name == "Dense":
		units := c.sizeArgument(0, "units")
		l.weighs, l.reshape = true, func(s Shape) Shape { return s.ending(1, units) }
	case name == "Embedding":
		width := c.sizeArgument(1, "output_dim")
		l.reshape = func(s Shape) Shape { return s.ending(0, width) }
	case name == "Flatten":
		l.reshape = func(s Shape) Shape {
			if !s.Ranked || len(s.Dims) == 0 {
				return ranked(Any, Any)
			}
			return ranked(Any, product(s.Dims[1:]...))
		}
	case strings.HasPrefix(name, "Global"):
		l.reshape = func(s Shape) Shape { return ranked(Any, s.fromEnd(1)) }
	case strings.HasPrefix(name, "Conv") || strings.Contains(name, "Pool"):
		l.slideBy(c)
	case name == "LSTM" || name == "GRU" || name == "SimpleRNN":
		units := c.sizeArgument(0, "units")
		sequences, given := c.arg(-1, "return_sequences")
		if given && sequences.Class != Bool || c.has(3, "") {
			return Value{}
		}
		l.rank, l.weighs, l.reshape = 3, true, func(s Shape) Shape {
			if sequences.Number == 1 {
				return ranked(Any, s.fromEnd(2), units)
			}
			return ranked(Any, units)
		}
	}
	return Value{Class: Layer, Name: c.Name, keras: l}
}

func declaredInput(c *Call) Shape {
	v, given := c.arg(-1, "input_shape")
	if strings.HasPrefix(c.Name, "Input") && !given {
		v, given = c.arg(0, "shape")
	} else if c.Name == "Dense" && !given {
		v, given = c.arg(-1, "input_dim")
	}
	if s := shapeFrom(listed(v)); given && s.Ranked {
		return s.replaced(0, 0, Any)
	}
	return Shape{}
}

// slideBy makes l the convolution or the pooling that c builds. Its channels come last.
func (l *kerasLayer) slideBy(c *Call) {
	w := window{padding: c.spatial(0)}
	filters, paddingAt := Any, 2
	if l.weighs = strings.HasPrefix(c.Name, "Conv"); l.weighs {
		filters, paddingAt = c.sizeArgument(0, "filters"), 3
		w.kernel, w.stride = c.perAxis(1, "kernel_size", c.spatial(Any)...), c.perAxis(2, "strides", c.spatial(1)...)
	} else {
		w.kernel = c.perAxis(0, "pool_size", c.spatial(2)...)
		w.stride = c.perAxis(1, "strides", w.kernel...)
	}
	switch padding, given := c.arg(paddingAt, "padding"); {
	case padding.Name == "same" || padding.Name == "causal":
		w.kernel = c.spatial(1)
	case given && padding.Name != "valid" || c.has(-1, "dilation_rate"):
		w.kernel = c.spatial(Any)
	}
	l.reshape = func(s Shape) Shape {
		channels := s.fromEnd(1)
		if l.weighs {
			channels = filters
		}
		if !s.hasRank(len(w.kernel) + 2) {
			return Shape{Dims: []int{channels}}
		}
		return ranked(slices.Concat([]int{Any}, w.slide(s.ending(1)), []int{channels})...)
	}
}

func newSequential(c *Call) Value {
	network := Value{Class: Network, Name: c.Name, keras: &kerasLayer{}}
	if list, given := c.arg(0, "layers"); given {
		layers, known := listed(list)
		if !known {
			return Value{}
		}
		network.keras.layers = layers
		wire(c, network.keras)
	}
	return network
}

// wire returns the shape that goes into each layer of a network and then the one that comes out, as they are declared.
func wire(c *Call, network *kerasLayer) []Shape {
	shapes := make([]Shape, len(network.layers)+1)
	for i, v := range network.layers {
		if v.Class != Layer || v.keras.reshape == nil {
			continue
		}
		if i == 0 {
			shapes[0] = v.keras.input
		}
		if s := shapes[i]; shapes[0].Ranked && s.Ranked && v.keras.rank > 0 && len(s.Dims) != v.keras.rank {
			c.failCount(OtherRank, v.keras.rank, len(s.Dims), Value{Shape: s, Made: network.layers[max(0, i-1)].Made}, v)
			network.layers = nil
			break
		}
		shapes[i+1] = v.keras.reshape(shapes[i])
	}
	return shapes
}

func (v *Value) networkMethod(name string) Model {
	switch name {
	case "add", "compile":
		return v.keras.change
	case "fit", "evaluate", "predict":
		return feed
	case "summary", "save", "save_weights", "load_weights", "get_weights", "count_params":
	default:
		v.Forget()
	}
	return nil
}

// change does add and compile. The network has one state for all paths, so it is given up if the call may not run just once.
func (l *kerasLayer) change(c *Call) Value {
	switch {
	case !c.Once || len(c.Args) == 0:
		*l = kerasLayer{layers: []Value{{}}}
	case c.Name == "add":
		l.layers = append(slices.Clip(l.layers), c.Args[0].Value)
		wire(c, l)
	default:
		loss, _ := c.arg(1, "loss")
		l.loss = loss.Name
	}
	return Value{}
}

// feed is the model of fit, evaluate and predict.
func feed(c *Call) Value {
	network := c.Self.keras
	x, _ := c.arg(0, "x")
	y, _ := c.arg(1, "y")
	if !x.isData() {
		return Value{}
	}
	declared := wire(c, network)
	if feedInput(c, x, declared); c.Name != "predict" && y.isData() && c.Fault == nil && !c.has(-1, "validation_split") && sameRows(c, x, y) {
		feedTarget(c, y, declared[len(declared)-1])
	}
	return Value{}
}

func (v *Value) isData() bool { return v.Class == Array || v.Class == Values || v.isTable() }

func feedInput(c *Call, x Value, declared []Shape) {
	s, input := x.Shape, declared[0]
	switch extra := len(s.Dims) - len(input.Dims); {
	case !s.Ranked || !input.Ranked:
		return
	case extra == 1 && !differ(s.fromEnd(1), 1) || extra == -1 && !differ(input.fromEnd(1), 1): // Keras drops or adds a last 1
		return
	}
	for i, v := range c.Self.keras.layers {
		if v.Class != Layer || v.keras.reshape == nil {
			return
		}
		if v.keras.weighs && differ(s.fromEnd(1), declared[i].fromEnd(1)) || v.keras.rank > 0 && s.Ranked && len(s.Dims) != v.keras.rank {
			c.fail(OtherInput, x, Value{Shape: input, Made: c.Self.keras.layers[0].Made})
			return
		}
		s = v.keras.reshape(s)
	}
}

func feedTarget(c *Call, y Value, output Shape) {
	network := c.Self.keras
	width := y.Shape.fromEnd(1)
	if y.Shape.hasRank(1) {
		width = 1
	}
	switch {
	case !output.hasRank(2) || !y.Shape.hasRank(1) && !y.Shape.hasRank(2):
		return
	case network.loss == "sparse_categorical_crossentropy" && differ(width, 1):
	case among("categorical_crossentropy binary_crossentropy", network.loss) && differ(width, output.Dims[1]):
	default:
		return
	}
	c.fail(OtherTarget, Value{Shape: output, Made: network.layers[len(network.layers)-1].Made, Name: network.loss}, y)
}
