package onnx

import (
	"slices"
)

func (n *node) flatten() *tensor {
	t, axis := n.input(0), n.int("axis", 1)
	if axis != len(t.shape) {
		axis = t.axis(axis)
	}
	return t.reshaped([]int{sizeOf(t.shape[:axis]), sizeOf(t.shape[axis:])})
}

func (n *node) reshape() *tensor {
	t, shape := n.input(0), n.list(1, "shape")
	for i, size := range shape[:min(len(shape), maxRank)] {
		if size == 0 && n.int("allowzero", 0) == 0 {
			shape[i] = t.shape[t.axis(i)]
		}
	}
	if open := slices.Index(shape, -1); open >= 0 {
		shape[open] = 1
		shape[open] = t.size() / max(sizeWithin(shape, MaxFileSize), 1)
	}
	return t.reshaped(shape)
}

func (n *node) squeeze() *tensor {
	t := n.input(0)
	axes := t.axes(n.list(1, "axes"))
	var shape []int
	for axis, size := range t.shape {
		if !slices.Contains(axes, axis) && (len(axes) > 0 || size != 1) {
			shape = append(shape, size)
		}
	}
	return t.reshaped(shape)
}

func (n *node) unsqueeze() *tensor {
	t, axes := n.input(0), n.list(1, "axes")
	shape, larger := slices.Clone(t.shape), tensor{shape: make([]int, len(t.shape)+len(axes))}
	for _, axis := range slices.Sorted(slices.Values(larger.axes(axes))) {
		shape = slices.Insert(shape, axis, 1)
	}
	return t.reshaped(shape)
}

// axes is like axis, for a list without repeats.
func (t *tensor) axes(listed []int) (axes []int) {
	need(len(listed) <= maxRank, "it lists more than the limit of %d axes", maxRank)
	for _, axis := range listed {
		need(!slices.Contains(axes, t.axis(axis)), "it lists axis %d twice", axis)
		axes = append(axes, t.axis(axis))
	}
	return axes
}

// transposed reverses the axes if no order is given.
func (t *tensor) transposed(order []int) *tensor {
	if len(order) == 0 {
		for axis := range slices.Backward(t.shape) {
			order = append(order, axis)
		}
	}
	order = t.axes(order)
	need(len(order) == len(t.shape), "%v is no order of the axes of a tensor of shape %v", order, t.shape)
	shape := make([]int, len(order))
	for i, axis := range order {
		shape[i] = t.shape[axis]
	}
	return t.arranged(shape, func(index, from []int) {
		for i, axis := range order {
			from[axis] = index[i]
		}
	})
}

// picked returns count elements of an axis, each from where source says.
func (t *tensor) picked(axis, count int, source func(i int) int) *tensor {
	shape := slices.Clone(t.shape)
	shape[axis] = count
	return t.arranged(shape, func(index, from []int) {
		copy(from, index)
		from[axis] = source(index[axis])
	})
}

// along returns count elements of an axis, from start on.
func (t *tensor) along(axis, start, step, count int) *tensor {
	return t.picked(axis, count, func(i int) int { return start + step*i })
}

// clampIndex counts a negative index from the end.
func clampIndex(index, size, low, high int) int {
	if index < 0 {
		index += size
	}
	return min(max(index, low), high)
}

func (n *node) slice() *tensor {
	t, starts, ends, axes, steps := n.input(0), n.list(1, "starts"), n.list(2, "ends"), n.list(3, "axes"), n.list(4, "steps")
	for i := range starts {
		if len(axes) == i {
			axes = append(axes, i)
		}
		if len(steps) == i {
			steps = append(steps, 1)
		}
	}
	need(len(ends) == len(starts) && len(axes) == len(starts) && !slices.Contains(steps, 0), "its starts, ends, axes and steps do not agree")
	for i, axis := range t.axes(axes) {
		size, step := t.shape[axis], steps[i]
		start, end, round := clampIndex(starts[i], size, 0, size), clampIndex(ends[i], size, 0, size), step-1
		if step < 0 {
			start, end, round = clampIndex(starts[i], size, 0, size-1), clampIndex(ends[i], size, -1, size-1), step+1
		}
		t = t.along(axis, start, step, max((end-start+round)/step, 0))
	}
	return t
}

func (n *node) split() *tensor {
	t, sizes := n.input(0), n.list(1, "split")
	axis := t.axis(n.int("axis", 0))
	need(sizes == nil || len(sizes) == len(n.outputs), "it has %d outputs for %d parts", len(n.outputs), len(sizes))
	start, parts := 0, make([]*tensor, len(n.outputs))
	for i, name := range n.outputs {
		size := min((t.shape[axis]+len(parts)-1)/len(parts), t.shape[axis]-start)
		if sizes != nil {
			size = sizes[i]
		}
		need(start+size <= t.shape[axis], "its parts %v do not fit a tensor of shape %v", sizes, t.shape)
		parts[i] = t.along(axis, start, 1, size)
		n.values[name], start = parts[i], start+size
	}
	n.spend(8 * t.size())
	return parts[0]
}

func (n *node) gather() *tensor {
	t, picks := n.input(0), n.input(1)
	axis, indices := t.axis(n.int("axis", 0)), picks.ints()
	for i, index := range indices {
		indices[i] = t.place(axis, index)
	}
	return t.picked(axis, len(indices), func(i int) int { return indices[i] }).reshaped(slices.Concat(t.shape[:axis], picks.shape, t.shape[axis+1:]))
}

// gatherND takes each run of indices along the last axis as a place in the first axes.
func (n *node) gatherND() *tensor {
	t, picks := n.input(0), n.input(1)
	last, indices := picks.axis(-1), picks.ints()
	depth := picks.shape[last]
	need(n.int("batch_dims", 0) == 0, "batch axes are not supported")
	need(0 < depth && depth <= len(t.shape), "indices of shape %v do not fit a tensor of shape %v", picks.shape, t.shape)
	return t.arranged(append([]int{len(indices) / depth}, t.shape[depth:]...), func(index, from []int) {
		for axis, place := range indices[index[0]*depth:][:depth] {
			from[axis] = t.place(axis, place)
		}
		copy(from[depth:], index[1:])
	}).reshaped(slices.Concat(picks.shape[:last], t.shape[depth:]))
}

// place counts a negative index from the end.
func (t *tensor) place(axis, index int) int {
	need(-t.shape[axis] <= index && index < t.shape[axis], "the index %d is outside a tensor of shape %v", index, t.shape)
	return (index + t.shape[axis]) % t.shape[axis]
}

func (g *graph) concat(parts []*tensor, axis int) *tensor {
	axis = parts[0].axis(axis)
	joined, constant := &tensor{shape: slices.Clone(parts[0].shape), whole: true}, true
	joined.shape[axis] = 0
	for _, part := range parts {
		need(len(part.shape) == len(joined.shape) && slices.Equal(part.shape[:axis], joined.shape[:axis]) &&
			slices.Equal(part.shape[axis+1:], joined.shape[axis+1:]), "the shapes %v and %v do not agree", parts[0].shape, part.shape)
		joined.shape[axis] += part.shape[axis]
		joined.whole, joined.roundings, constant = joined.whole && part.whole, max(joined.roundings, part.roundings), constant && part.isConstant()
	}
	size, rows, offset := sizeOf(joined.shape), sizeOf(joined.shape[:axis]), 0
	var values []float64
	if constant {
		values, joined.at = make([]float64, size), func(i int) float64 { return values[i] }
	} else {
		joined.neurons = make([]int32, size)
	}
	for _, part := range parts {
		width, neurons := part.size()/max(rows, 1), part.neurons
		if !constant {
			neurons = g.neuronsOf(part)
		}
		for i := range part.size() {
			if at := i/width*(size/rows) + offset + i%width; constant {
				values[at] = part.at(i)
			} else {
				joined.neurons[at] = neurons[i]
			}
		}
		offset += width
	}
	return joined
}

// choose takes from two tensors as a constant says.
func (n *node) choose() *tensor {
	shape := common(n.weights(0).shape, common(n.input(1).shape, n.input(2).shape))
	isFirst, size := n.input(0).broadcast(shape), sizeOf(shape)
	both := n.concat([]*tensor{n.input(1).broadcast(shape).flat(), n.input(2).broadcast(shape).flat()}, 0)
	return both.arranged([]int{size}, func(index, from []int) {
		if from[0] = index[0]; isFirst.at(index[0]) == 0 {
			from[0] += size
		}
	}).reshaped(shape)
}

func (n *node) tile() *tensor {
	t, shape := n.input(0), n.input(1).ints()
	need(len(shape) == len(t.shape), "it has %d repeats for a tensor of shape %v", len(shape), t.shape)
	for axis, size := range t.shape {
		shape[axis] *= size
	}
	return t.arranged(shape, func(index, from []int) {
		for axis, size := range t.shape {
			from[axis] = index[axis] % size
		}
	})
}

// continued pads an axis with its own elements.
func (t *tensor) continued(axis, before, after int, mode string) *tensor {
	size := t.shape[axis]
	wrapped := func(i, period int) int { return (i%period + period) % period }
	source := map[string]func(int) int{
		"edge":    func(i int) int { return min(max(i, 0), size-1) },
		"wrap":    func(i int) int { return wrapped(i, size) },
		"reflect": func(i int) int { return min(wrapped(i, max(2*size-2, 1)), wrapped(-i, max(2*size-2, 1))) },
	}[mode]
	need(source != nil, "the mode %q is not supported", mode)
	need(size > 0 && before >= 0 && after >= 0, "the mode %q is not supported with negative pads or an empty axis", mode)
	return t.picked(axis, before+size+after, func(i int) int { return source(i - before) })
}

func (n *node) pad() *tensor {
	t, pads, axes := n.input(0), n.list(1, "pads"), n.list(3, "axes")
	mode := n.attributes["mode"].text(attributeText)
	for len(axes) < len(t.shape) && !n.has(3) {
		axes = append(axes, len(axes))
	}
	need(len(pads) == 2*len(axes), "its pads %v do not fit a tensor of shape %v", pads, t.shape)
	filler := scalar(n.scalar(2, "value", 0))
	if filler.whole = t.whole; n.has(2) {
		filler.roundings = n.inputs[2].roundings
	}
	for i, axis := range t.axes(axes) {
		if n.spend(t.size()); mode != "" && mode != "constant" {
			t = t.continued(axis, pads[i], pads[len(axes)+i], mode)
			continue
		}
		before, after := slices.Clone(t.shape), slices.Clone(t.shape)
		before[axis], after[axis] = max(pads[i], 0), max(pads[len(axes)+i], 0)
		kept := t.along(axis, max(-pads[i], 0), 1, t.shape[axis]+min(pads[i], 0)+min(pads[len(axes)+i], 0))
		t = n.concat([]*tensor{filler.broadcast(before), kept, filler.broadcast(after)}, axis)
	}
	return t
}
