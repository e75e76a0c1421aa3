package exact

import "strings"

// forward is what a layer does to its input. It fails c if it cannot take that.
type forward func(c *Call, x Value) Value

// layer is shared by all copies of its Value, so that what is forgotten of it is forgotten in the networks that hold it.
type layer struct{ run forward }

// NewModule returns a PyTorch module, which takes one tensor.
func NewModule(run func(c *Call, x Value) Value) Value {
	return Value{Class: Module, layer: &layer{run}}
}

// pass gives x to a module.
func pass(c *Call, module, x Value) Value {
	if module.Class != Module || module.layer.run == nil {
		return Value{}
	}
	outer := c.Self
	c.Self = module
	y := module.layer.run(c, x)
	c.Self = outer
	return y
}

func callModule(c *Call) Value {
	switch {
	case len(c.Args) == 0 || !c.hasOnly(2, ""):
	case len(c.Args) == 1:
		return pass(c, c.Self, c.Args[0].Value)
	case c.Self.Name == "BCELoss" || c.Self.Name == "BCEWithLogitsLoss":
		if a, b := c.Args[0].Value, c.Args[1].Value; a.Class == Tensor && b.Class == Tensor && a.Shape.Ranked && b.Shape.Ranked && !agree(a.Shape, b.Shape) {
			return c.fail(OtherTarget, a, b)
		}
	}
	return Value{}
}

func (v *Value) moduleMethod(name string) Model {
	if name == "forward" {
		return callModule
	}
	if !KeepsLayers(name) {
		v.Forget()
	}
	return nil
}

// KeepsLayers reports whether an attribute that every module has is no way to change its layers.
func KeepsLayers(name string) bool {
	return among("to cpu cuda float double train eval parameters named_parameters state_dict load_state_dict zero_grad "+
		"__init__ in_features out_features", name)
}

func torchModule(name string) Model {
	var build func(*Call) forward
	switch name {
	case "Linear":
		build = linear
	case "Conv1d", "Conv2d":
		build = convolution
	case "MaxPool1d", "AvgPool1d", "MaxPool2d", "AvgPool2d":
		build = pooling
	case "AdaptiveAvgPool2d":
		build = adaptivePooling
	case "BatchNorm1d", "BatchNorm2d":
		build = batchNorm
	case "Flatten":
		build = func(c *Call) forward { return flattening(c, 1) }
	case "Sequential":
		build = sequence
	case "ReLU", "LeakyReLU", "ELU", "GELU", "SiLU", "Sigmoid", "Tanh", "Softmax", "LogSoftmax", "Dropout", "Dropout2d", "Identity":
		build = func(*Call) forward { return func(_ *Call, x Value) Value { return tensor(x, x.tensorShape()) } }
	case "BCELoss", "BCEWithLogitsLoss":
		build = func(*Call) forward { return nil }
	default:
		return nil
	}
	return func(c *Call) Value { return Value{Class: Module, Name: name, Made: c.At, layer: &layer{build(c)}} }
}

func (v *Value) tensorShape() Shape {
	if v.Class != Tensor {
		return Shape{}
	}
	return v.Shape
}

// tensor returns x with another shape. It keeps the place of the last layer that had a size of its own.
func tensor(x Value, s Shape) Value { return Value{Class: Tensor, Shape: s, Made: x.Made} }

func (c *Call) sizeArgument(position int, name string) int {
	v, _ := c.arg(position, name)
	return v.size()
}

// perAxis returns an argument that has one size for all axes, or one for each.
func (c *Call) perAxis(position int, name string, otherwise ...int) []int {
	v, given := c.arg(position, name)
	if !given || v.Class == None {
		return otherwise
	}
	sizes := make([]int, len(otherwise))
	for i := range sizes {
		if sizes[i] = v.size(); len(v.Items) == len(sizes) {
			sizes[i] = v.Items[i].size()
		}
	}
	return sizes
}

// spatial returns a size for each axis of a layer whose name ends in 1d or 2d.
func (c *Call) spatial(size int) []int {
	if strings.HasSuffix(strings.ToLower(c.Name), "1d") {
		return []int{size}
	}
	return []int{size, size}
}

func sequence(c *Call) forward {
	steps := make([]Value, len(c.Args))
	for i, arg := range c.Args {
		steps[i] = arg.Value
	}
	return func(c *Call, x Value) Value {
		for i := 0; i < len(steps) && c.Fault == nil && c.Spend(); i++ {
			x = pass(c, steps[i], x)
		}
		return x
	}
}

func linear(c *Call) forward {
	in, out := c.sizeArgument(0, "in_features"), c.sizeArgument(1, "out_features")
	return func(c *Call, x Value) Value {
		s := x.tensorShape()
		if differ(in, s.fromEnd(1)) {
			return c.failCount(OtherFeatures, in, s.fromEnd(1), x, c.Self)
		}
		return tensor(c.Self, s.ending(1, out))
	}
}

// window is how a convolution or a pooling slides along each axis.
type window struct{ kernel, stride, padding []int }

// slide returns the sizes that the window leaves of the last dimensions.
func (w window) slide(s Shape) []int {
	sizes := make([]int, len(w.kernel))
	for i := range sizes {
		size := s.fromEnd(len(sizes) - i)
		room := size + 2*w.padding[i] - w.kernel[i]
		if sizes[i] = Any; min(size, w.kernel[i], w.padding[i], room) >= 0 && w.stride[i] > 0 {
			sizes[i] = room/w.stride[i] + 1
		}
	}
	return sizes
}

func convolution(c *Call) forward {
	in, out := c.sizeArgument(0, "in_channels"), c.sizeArgument(1, "out_channels")
	w := window{c.perAxis(2, "kernel_size", c.spatial(Any)...), c.perAxis(3, "stride", c.spatial(1)...), c.perAxis(4, "padding", c.spatial(0)...)}
	if padding, _ := c.arg(4, "padding"); padding.Name == "same" {
		w = window{c.spatial(1), c.spatial(1), c.spatial(0)}
	} else if c.has(5, "dilation") {
		w.kernel = c.spatial(Any)
	}
	axes := len(w.kernel)
	return func(c *Call, x Value) Value {
		s := x.tensorShape()
		switch channels := s.fromEnd(axes + 1); {
		case s.Ranked && len(s.Dims) <= axes || len(s.Dims) > axes+2:
			return c.failCount(OtherRank, axes+2, len(s.Dims), x, c.Self)
		case differ(in, channels):
			return c.failCount(OtherChannels, in, channels, x, c.Self)
		}
		return tensor(c.Self, s.ending(axes+1, append([]int{out}, w.slide(s)...)...))
	}
}

func pooling(c *Call) forward {
	if !c.hasOnly(3, "kernel_size stride padding") {
		return func(*Call, Value) Value { return Value{} }
	}
	kernel := c.perAxis(0, "kernel_size", c.spatial(Any)...)
	w := window{kernel, c.perAxis(1, "stride", kernel...), c.perAxis(2, "padding", c.spatial(0)...)}
	return func(_ *Call, x Value) Value {
		s := x.tensorShape()
		return tensor(x, s.ending(len(kernel), w.slide(s)...))
	}
}

func adaptivePooling(c *Call) forward {
	sizes := c.perAxis(0, "output_size", Any, Any)
	return func(_ *Call, x Value) Value { return tensor(x, x.tensorShape().ending(2, sizes...)) }
}

func batchNorm(c *Call) forward {
	in := c.sizeArgument(0, "num_features")
	if !c.hasOnly(3, "num_features eps momentum") { // it may have no weights
		in = Any
	}
	return func(c *Call, x Value) Value {
		s := x.tensorShape()
		if s.Ranked && len(s.Dims) > 1 && differ(in, s.Dims[1]) {
			return c.failCount(OtherChannels, in, s.Dims[1], x, c.Self)
		}
		return tensor(x, s)
	}
}

func flattening(c *Call, from int) forward {
	start, given := c.arg(0, "start_dim")
	if !given {
		start = integer(from)
	}
	toEnd := !c.has(1, "end_dim")
	return func(_ *Call, x Value) Value {
		s := x.tensorShape()
		if axis, known := s.axis(start, 0); known && toEnd {
			return tensor(x, s.replaced(axis, len(s.Dims), product(s.Dims[axis:]...)))
		}
		return tensor(x, Shape{})
	}
}
