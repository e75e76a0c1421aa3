package exact

func torchFunction(name string) Model {
	switch name {
	case "tensor", "as_tensor", "from_numpy":
		return func(c *Call) Value {
			v, _ := c.arg(0, "data")
			return Value{Class: Tensor, Shape: shapeOf(v)}
		}
	case "zeros", "ones", "empty", "rand", "randn":
		return func(c *Call) Value {
			if size, given := c.arg(-1, "size"); given {
				return Value{Class: Tensor, Shape: shapeFrom(listed(size))}
			}
			return Value{Class: Tensor, Shape: shapeFrom(c.sizes(0))}
		}
	case "arange":
		return arange(Tensor)
	case "eye":
		return eye(Tensor)
	case "cat", "concat", "stack", "vstack", "hstack":
		return join(Tensor)
	case "add", "sub", "mul", "div":
		return onFirst(Tensor, binary)
	case "zeros_like", "ones_like", "rand_like", "randn_like", "dropout", "leaky_relu", "gelu", "elu", "silu":
		return onFirst(Tensor, alike)
	case "max_pool1d", "avg_pool1d", "max_pool2d", "avg_pool2d":
		return onFirst(Tensor, func(c *Call) Value { return pooling(c)(c, c.Self) })
	}
	if model := tensorMethod(name); model != nil {
		return onFirst(Tensor, model)
	}
	return nil
}

func tensorMethod(name string) Model {
	switch name {
	case "to", "cpu", "cuda", "float", "double", "long", "detach", "clone", "contiguous", "requires_grad_",
		"relu", "sigmoid", "tanh", "softmax", "log_softmax", "exp", "log", "abs", "sqrt":
		return alike
	case "numpy":
		return func(c *Call) Value { return Value{Class: Array, Shape: c.Self.Shape} }
	case "matmul", "mm":
		return dot
	case "reshape", "view":
		return reshape
	case "flatten":
		return func(c *Call) Value { return flattening(c, 0)(c, c.Self) }
	case "unsqueeze":
		return unsqueeze
	case "squeeze":
		return squeeze
	case "permute":
		return permute
	case "t":
		return reversed
	case "sum", "mean", "argmax", "argmin":
		return reduce
	case "size":
		return tensorSize
	}
	return nil
}

func tensorSize(c *Call) Value {
	if len(c.Args) == 0 {
		return shapeTuple(c)
	}
	if axis, known := c.Self.Shape.axis(c.Args[0].Value, 0); known {
		return integer(c.Self.Shape.Dims[axis])
	}
	return integer(Any)
}
