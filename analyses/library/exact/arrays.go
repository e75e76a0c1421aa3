package exact

import "slices"

// This file has what NumPy's arrays and PyTorch's tensors share. A function's model is that of the method, with its
// first argument as Self.

func (v *Value) isArray() bool { return v.Class == Array || v.Class == Tensor }

// shaped returns an array of v's class. NumPy gives a scalar in place of one without dimensions.
func (v *Value) shaped(s Shape) Value {
	if v.Class == Array && s.hasRank(0) {
		return Value{}
	}
	return Value{Class: v.Class, Shape: s}
}

// shapeOf returns the shape that v has once it is taken as an array.
func shapeOf(v Value) Shape {
	switch {
	case v.isNumber() || v.Class == Text:
		return ranked()
	case v.Class != List && v.Class != Tuple:
		return v.Shape
	case !v.Counted || len(v.Items) != v.Length():
		return Shape{}
	case len(v.Items) == 0:
		return ranked(0)
	}
	item := shapeOf(v.Items[0])
	for _, other := range v.Items {
		if s := shapeOf(other); !s.Ranked || !slices.Equal(s.Dims, item.Dims) {
			return Shape{}
		}
	}
	return item.replaced(0, 0, len(v.Items))
}

// measured returns v with its shape as an array.
func measured(v Value) Value {
	v.Shape = shapeOf(v)
	return v
}

// sizes returns the integers that a call gives from a position on, as one sequence or one by one.
func (c *Call) sizes(from int) (sizes []Value, known bool) {
	for _, arg := range c.Args[min(from, len(c.Args)):] {
		if arg.Name == "" {
			sizes = append(sizes, arg.Value)
		}
	}
	if len(sizes) == 1 {
		return listed(sizes[0])
	}
	return sizes, len(sizes) > 0
}

// listed returns the integers that v is or holds.
func listed(v Value) (sizes []Value, known bool) {
	if v.Class == Int {
		return []Value{v}, true
	}
	return v.Items, (v.Class == List || v.Class == Tuple) && v.Counted && len(v.Items) == v.Length()
}

func shapeFrom(sizes []Value, known bool) Shape {
	if !known {
		return Shape{}
	}
	dims := make([]int, len(sizes))
	for i := range sizes {
		dims[i] = sizes[i].size()
	}
	return ranked(dims...)
}

// size returns v as the size of a dimension.
func (v *Value) size() int {
	size, _ := v.integer()
	return max(size, Any)
}

// onFirst makes a function of a method's model.
func onFirst(class Class, model Model) Model {
	return func(c *Call) Value {
		if len(c.Args) == 0 || c.Args[0].Name != "" || c.Args[0].Class != class {
			return Value{}
		}
		c.Self, c.Args = c.Args[0].Value, c.Args[1:]
		return model(c)
	}
}

// alike is for a call that keeps the class, the shape and the rows.
func alike(c *Call) Value {
	if c.has(-1, "out") || c.has(-1, "where") {
		return Value{}
	}
	v := c.Self.shaped(c.Self.Shape)
	v.Part = c.Self.Part
	return v
}

func shapeTuple(c *Call) Value {
	s := c.Self.Shape
	v := Value{Class: Tuple, Name: "shape", Counted: s.Ranked, Number: float64(len(s.Dims))}
	for i := 0; i < len(s.Dims) && s.Ranked; i++ {
		v.Items = append(v.Items, integer(s.Dims[i]))
	}
	return v
}

func elementwise(c *Call, a, b Value) Value {
	array := a
	if !a.isArray() {
		array = b
	}
	takes := func(v Value) bool { // a list of frames or tensors has no shape here
		return v.Class == array.Class || v.isNumber() || array.Class == Array && v.Class == List && shapeOf(v).Ranked
	}
	if !takes(a) || !takes(b) {
		return Value{}
	}
	a, b = measured(a), measured(b)
	s, fits := broadcast(a.Shape, b.Shape)
	switch {
	case !fits && (c.Name == "==" || c.Name == "!="): // older NumPy answers with one bool
		return Value{}
	case !fits:
		return c.fail(NoBroadcast, a, b)
	}
	v := array.shaped(s)
	if a.isNumber() || b.isNumber() {
		v.Part = array.Part
	}
	return v
}

func matrixProduct(c *Call, a, b Value) Value {
	if !a.isArray() || a.Class != b.Class {
		return Value{}
	}
	if columns, rows := innerSizes(a.Shape, b.Shape); differ(columns, rows) {
		return c.failCount(NoProduct, columns, rows, a, b)
	}
	if s := multiplied(a.Shape, b.Shape); len(s.Dims) > 0 {
		return a.shaped(s)
	}
	return Value{}
}

func dot(c *Call) Value {
	if len(c.Args) != 1 {
		return Value{}
	}
	return matrixProduct(c, c.Self, c.Args[0].Value)
}

func reshape(c *Call) Value {
	sizes, known := c.sizes(0)
	if c.Self.Class == Array && len(sizes) > 1 && sizes[len(sizes)-1].Class == Text { // an order
		known = false
	}
	target, free := shapeFrom(sizes, known), -1
	for i := range sizes {
		if size, known := sizes[i].integer(); known && size == -1 {
			free = i
		}
	}
	have, want := c.Self.Shape.size(), target.size()
	if free >= 0 && target.Ranked {
		want = target.replaced(free, free+1).size()
	}
	switch {
	case have == Any || want == Any || want == 0:
	case free < 0 && have != want || have%want != 0:
		return c.failCount(NoReshape, want, have, c.Self, Value{Shape: target})
	case free >= 0:
		target = target.replaced(free, free+1, have/want)
	}
	v := Value{Class: c.Self.Class, Shape: target}
	if c.Self.Shape.hasRank(1) && free == 0 && want == 1 {
		v.Part = c.Self.Part
	}
	return v
}

func ravel(c *Call) Value { return c.Self.shaped(ranked(c.Self.Shape.size())) }

func reversed(c *Call) Value {
	if !c.Self.Shape.Ranked {
		return c.Self.shaped(Shape{})
	}
	dims := slices.Clone(c.Self.Shape.Dims)
	slices.Reverse(dims)
	return c.Self.shaped(ranked(dims...))
}

func permute(c *Call) Value {
	if len(c.Args) == 0 {
		return reversed(c)
	}
	axes, known := c.sizes(0)
	dims := make([]int, len(axes))
	for i := range axes {
		axis, ok := c.Self.Shape.axis(axes[i], 0)
		if known = known && ok; known {
			dims[i] = c.Self.Shape.Dims[axis]
		}
	}
	if !known || !c.Self.Shape.hasRank(len(dims)) {
		return c.Self.shaped(Shape{})
	}
	return c.Self.shaped(ranked(dims...))
}

// axisArgument returns the argument that names a dimension.
func (c *Call) axisArgument(position int) (Value, bool) {
	if v, given := c.arg(position, "axis"); given {
		return v, true
	}
	return c.arg(-1, "dim")
}

func unsqueeze(c *Call) Value {
	v, _ := c.axisArgument(0)
	if axis, known := c.Self.Shape.axis(v, 1); known {
		return c.Self.shaped(c.Self.Shape.replaced(axis, axis, 1))
	}
	return c.Self.shaped(Shape{})
}

func squeeze(c *Call) Value {
	s := c.Self.Shape
	v, given := c.axisArgument(0)
	switch axis, known := s.axis(v, 0); {
	case known && s.Dims[axis] == 1:
		return c.Self.shaped(s.replaced(axis, axis+1))
	case !given && s.size() != Any:
		return c.Self.shaped(ranked(slices.DeleteFunc(slices.Clone(s.Dims), func(size int) bool { return size == 1 })...))
	}
	return c.Self.shaped(Shape{})
}

// reduce is for a statistic along one axis.
func reduce(c *Call) Value {
	v, _ := c.axisArgument(0)
	axis, known := c.Self.Shape.axis(v, 0)
	keeps, _ := c.arg(-1, "keepdims")
	if c.Self.Class == Tensor {
		keeps, _ = c.arg(-1, "keepdim")
	}
	switch {
	case known && len(c.Args) == 1:
		return c.Self.shaped(c.Self.Shape.replaced(axis, axis+1))
	case known && len(c.Args) == 2 && keeps.Class == Bool && keeps.Number == 1:
		return c.Self.shaped(c.Self.Shape.replaced(axis, axis+1, 1))
	}
	return Value{}
}

// join returns the model of concatenate, stack and their like.
func join(class Class) Model {
	return func(c *Call) Value {
		list, _ := c.arg(0, "")
		parts, known := listed(list)
		if !known || len(parts) == 0 || slices.ContainsFunc(parts, func(v Value) bool { return v.Class != class }) {
			return Value{}
		}
		// PyTorch passes over an empty vector.
		if slices.ContainsFunc(parts, func(v Value) bool {
			return !v.Shape.Ranked || class == Tensor && v.Shape.hasRank(1) && v.Shape.size() <= 0
		}) {
			return Value{Class: class}
		}
		along, given := c.axisArgument(1)
		if !given {
			along = integer(0)
		}
		var joined Shape
		for i, part := range parts {
			s, axis, known := piece(c.Name, part.Shape, along, parts[0].Shape)
			switch {
			case !known:
				return Value{Class: class}
			case i == 0:
				joined = s
			case len(s.Dims) != len(joined.Dims) || !agree(s.replaced(axis, axis+1), joined.replaced(axis, axis+1)):
				return c.fail(NoJoin, parts[0], part)
			case s.Dims[axis] == Any || joined.Dims[axis] == Any || joined.Dims[axis] > maxSize:
				joined = joined.replaced(axis, axis+1, Any)
			default:
				joined = joined.replaced(axis, axis+1, joined.Dims[axis]+s.Dims[axis])
			}
		}
		return Value{Class: class, Shape: joined}
	}
}

// piece returns the shape that a function gives one of its arrays, and the axis along which it then joins them.
func piece(function string, s Shape, along Value, first Shape) (piece Shape, axis int, known bool) {
	switch function {
	case "stack":
		if axis, known = s.axis(along, 1); known {
			s = s.replaced(axis, axis, 1)
		}
		return s, axis, known && s.Ranked
	case "vstack":
		if s.hasRank(1) {
			s = s.replaced(0, 0, 1)
		}
	case "column_stack":
		if along = integer(1); s.hasRank(1) {
			s = s.replaced(1, 1, 1)
		}
	case "hstack":
		if !first.hasRank(1) && !s.hasRank(1) {
			along = integer(1)
		}
	}
	axis, known = s.axis(along, 0)
	return s, axis, known
}

// agree reports whether two ranked shapes may be the same.
func agree(a, b Shape) bool {
	return slices.EqualFunc(a.Dims, b.Dims, func(x, y int) bool { return !differ(x, y) })
}
