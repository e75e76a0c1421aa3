package exact

import "strings"

// arrayAttributes has the public ones of an ndarray, in any version.
const arrayAttributes = "T all any argmax argmin argpartition argsort astype base byteswap choose clip compress conj conjugate copy " +
	"ctypes cumprod cumsum data device diagonal dot dtype dump dumps fill flags flat flatten getfield imag item itemset itemsize " +
	"mT max mean min nbytes ndim newbyteorder nonzero partition prod ptp put ravel real repeat reshape resize round searchsorted " +
	"setfield setflags shape size sort squeeze std strides sum swapaxes take to_device tobytes tofile tolist tostring trace " +
	"transpose var view"

func numpyFunction(name string) Model {
	switch name {
	case "array", "asarray":
		return newArray
	case "zeros", "ones", "empty", "full":
		return filled
	case "arange":
		return arange(Array)
	case "linspace":
		return linspace
	case "eye", "identity":
		return eye(Array)
	case "concatenate", "stack", "vstack", "hstack", "column_stack":
		return join(Array)
	case "abs", "sqrt", "square", "exp", "log", "log1p", "log2", "log10", "sin", "cos", "tan", "tanh", "floor", "ceil", "sign",
		"isnan", "copy", "zeros_like", "ones_like":
		return onFirst(Array, unary)
	case "add", "subtract", "multiply", "divide", "maximum", "minimum", "power":
		return onFirst(Array, binary)
	case "matmul":
		return onFirst(Array, dot)
	case "expand_dims":
		return onFirst(Array, unsqueeze)
	case "dot", "reshape", "ravel", "transpose", "squeeze", "sum", "mean", "std", "var", "min", "max", "argmin", "argmax":
		return onFirst(Array, arrayMethod(name))
	}
	return nil
}

func arrayMethod(name string) Model {
	switch name {
	case "copy", "round":
		return alike
	case "astype":
		return astype
	case "dot":
		return dot
	case "reshape":
		return reshape
	case "ravel", "flatten":
		return ravel
	case "transpose":
		return permute
	case "squeeze":
		return squeeze
	case "sum", "mean", "std", "var", "min", "max", "argmin", "argmax":
		return reduce
	case "shape", "T", "size", "ndim":
		return callAttribute
	}
	return nil
}

// callAttribute is the model of a call of what is no method.
func callAttribute(c *Call) Value { return c.fail(NotAMethod, c.Self) }

func unary(c *Call) Value {
	if len(c.Args) > 0 {
		return Value{}
	}
	return alike(c)
}

func binary(c *Call) Value {
	if len(c.Args) != 1 {
		return Value{}
	}
	return elementwise(c, c.Self, c.Args[0].Value)
}

// hasPlainType reports whether a call's dtype, if it has one, adds no dimension and no named field.
func (c *Call) hasPlainType(position int) bool {
	v, given := c.arg(position, "dtype")
	return !given || v.Class == Symbol || v.Class == Text && v.Name != "" && v.Name[0] > '9' && !strings.Contains(v.Name, ",")
}

func astype(c *Call) Value {
	if !c.hasPlainType(0) {
		return Value{Class: c.Self.Class}
	}
	return alike(c)
}

func newArray(c *Call) Value {
	v, _ := c.arg(0, "")
	switch {
	case !c.hasOnly(2, "dtype copy order"):
		return Value{}
	case !c.hasPlainType(1):
		return Value{Class: Array}
	case v.Class == Values && !v.Shape.hasRank(1): // a sparse matrix is taken as one object
		return Value{}
	}
	return Value{Class: Array, Shape: shapeOf(v), Part: v.Part}
}

func filled(c *Call) Value {
	shape, _ := c.arg(0, "shape")
	position := 1
	if c.Name == "full" {
		position++
	}
	if !c.hasPlainType(position) || c.has(-1, "like") {
		return Value{}
	}
	return Value{Class: Array, Shape: shapeFrom(listed(shape))}
}

func arange(class Class) Model {
	return func(c *Call) Value {
		bounds, _ := c.sizes(0)
		if len(bounds) == 1 {
			bounds = []Value{integer(0), bounds[0]}
		}
		if len(bounds) == 2 {
			bounds = append(bounds, integer(1))
		}
		size := Any
		if len(bounds) == 3 && c.hasOnly(3, "dtype") {
			start, a := bounds[0].integer()
			stop, b := bounds[1].integer()
			if step := bounds[2].size(); a && b && step > 0 {
				size = (max(0, stop-start) + step - 1) / step
			}
		}
		return Value{Class: class, Shape: ranked(size)}
	}
}

func linspace(c *Call) Value {
	start, _ := c.arg(0, "start")
	stop, _ := c.arg(1, "stop")
	count, given := c.arg(2, "num")
	switch {
	case !c.hasOnly(3, "start stop num endpoint dtype") || !start.isNumber() || !stop.isNumber():
		return Value{}
	case !given:
		count = integer(50)
	}
	return Value{Class: Array, Shape: ranked(count.size())}
}

func eye(class Class) Model {
	return func(c *Call) Value {
		n, _ := c.arg(0, "")
		if len(c.Args) != 1 {
			n = Value{}
		}
		return Value{Class: class, Shape: ranked(n.size(), n.size())}
	}
}

func numpyRandom(name string) Model {
	position := 0
	switch name {
	case "rand", "randn":
		return func(c *Call) Value {
			dims := make([]int, len(c.Args))
			for i := range dims {
				dims[i] = c.Args[i].size()
			}
			return (&Value{Class: Array}).shaped(ranked(dims...))
		}
	case "random", "random_sample", "standard_normal":
	case "randint", "integers", "normal", "uniform":
		position = 2
	default:
		return nil
	}
	return func(c *Call) Value {
		size, _ := c.arg(position, "size")
		if s := shapeFrom(listed(size)); len(s.Dims) > 0 {
			return Value{Class: Array, Shape: s}
		}
		return Value{}
	}
}
