package exact

import "slices"

// arrayItem is the model of a subscript on an array or a tensor.
func arrayItem(c *Call, owner, key Value) Value {
	keys := []Value{key}
	if key.Class == Tuple {
		keys, _ = listed(key)
	}
	isName := func(v Value) bool { return v.Class == Text }
	switch {
	case owner.Class == Tensor || len(owner.Shape.Dims) == 0 && owner.Class == Array: // it may have named fields
	case isName(key) || key.Class == List && len(key.Items) > 0 && isName(key.Items[0]):
		return c.fail(NotAFrame, owner, key)
	}
	switch {
	case owner.Class == Values || len(keys) == 0:
	case owner.Shape.Ranked && !slices.ContainsFunc(keys, func(v Value) bool { return !v.isBasicKey() }):
		return basicItem(c, owner, keys)
	case slices.ContainsFunc(keys, func(v Value) bool { return v.Class == Slice || v.isArray() && len(v.Shape.Dims) > 0 }):
		return owner.shaped(Shape{})
	}
	return Value{}
}

func (v *Value) isNewAxis() bool {
	return v.Class == None || v.Class == Symbol && v.Name == "numpy.newaxis"
}

func (v *Value) isBasicKey() bool {
	return v.Class == Int || v.Class == Slice || v.Class == Ellipsis || v.isNewAxis()
}

func basicItem(c *Call, owner Value, keys []Value) Value {
	used := 0
	for _, key := range keys {
		if key.Class == Int || key.Class == Slice {
			used++
		}
	}
	rest := owner.Shape.Dims
	skipped := len(rest) - used
	if skipped < 0 {
		return c.failCount(TooManyIndices, len(rest), used, owner)
	}
	var dims []int
	for _, key := range keys {
		switch i, known := key.integer(); {
		case key.isNewAxis():
			dims = append(dims, 1)
		case key.Class == Ellipsis:
			dims, rest, skipped = append(dims, rest[:skipped]...), rest[skipped:], 0
		case key.Class == Slice:
			dims, rest = append(dims, sliceLength(key, rest[0])), rest[1:]
		case known && rest[0] != Any && (i >= rest[0] || i < -rest[0]):
			return c.failCount(OutOfRange, rest[0], i, owner)
		default:
			rest = rest[1:]
		}
	}
	return owner.shaped(ranked(append(dims, rest...)...))
}

func sliceLength(s Value, size int) int {
	if size == Any || len(s.Items) != 3 {
		return Any
	}
	bounds := [3]int{0, size, 1}
	for i, v := range s.Items {
		switch bound, known := v.integer(); {
		case v.Class == None:
		case !known || i == 2 && bound <= 0:
			return Any
		case i == 2:
			bounds[i] = bound
		case bound < 0:
			bounds[i] = max(0, size+bound)
		default:
			bounds[i] = min(size, bound)
		}
	}
	return (max(0, bounds[1]-bounds[0]) + bounds[2] - 1) / bounds[2]
}
