package onnx

import (
	"slices"
	"strings"

	"nbcheck/verifiers/matrix"
	"nbcheck/verifiers/network"
)

// window is where a kernel stands on one channel.
type window struct {
	taps   []tap
	padded int // how many taps it has with the padding
}

// tap joins an element of the kernel to one of the channel.
type tap struct{ kernel, image int32 }

// slide is how a kernel moves along one axis.
type slide struct{ stride, dilation, before, after int }

func (n *node) spatialAxes() (axes []int) {
	shape := n.input(0).shape
	need(len(shape) >= 3 && !slices.Contains(shape, 0), "it needs a batch of images, and has the shape %v", shape)
	for axis := 2; axis < len(shape); axis++ {
		axes = append(axes, axis)
	}
	return axes
}

func (n *node) perAxis(name string, count, least int) []int {
	values := n.ints(name)
	if values == nil {
		return slices.Repeat([]int{least}, count)
	}
	need(len(values) == count && slices.Min(values) >= least, "its %s %v do not fit a tensor of shape %v", name, values, n.input(0).shape)
	return values
}

// slides also returns the number of places on each axis.
func (n *node) slides(image, kernel []int) (slides []slide, places []int) {
	rank, mode := len(image), n.attributes["auto_pad"].text(attributeText)
	need(len(kernel) == rank && sizeOf(kernel) > 0, "its kernel %v does not fit a tensor of shape %v", kernel, n.input(0).shape)
	strides, dilations, pads := n.perAxis("strides", rank, 1), n.perAxis("dilations", rank, 1), n.perAxis("pads", 2*rank, 0)
	for axis, size := range image {
		s := slide{strides[axis], dilations[axis], pads[axis], pads[rank+axis]}
		reach := (kernel[axis]-1)*s.dilation + 1
		if strings.HasPrefix(mode, "SAME") {
			total := max((size-1)/s.stride*s.stride+reach-size, 0)
			if s.before = total / 2; mode == "SAME_LOWER" {
				s.before = total - total/2
			}
			s.after = total - s.before
		}
		room := s.before + size + s.after - reach
		need(room >= 0, "its kernel %v does not fit a tensor of shape %v", kernel, n.input(0).shape)
		count := room/s.stride + 1
		if n.int("ceil_mode", 0) != 0 && room%s.stride != 0 && count*s.stride < s.before+size {
			count++
		}
		slides, places = append(slides, s), append(places, count)
	}
	return slides, places
}

func (n *node) windows(kernel []int) (windows []window, places []int) {
	image := n.input(0).shape[n.spatialAxes()[0]:]
	slides, places := n.slides(image, kernel)
	n.spend(8 * sizeWithin(places, network.MaxNeurons) * sizeOf(kernel))
	eachIndex(places, func(place []int) {
		var w window
		var element int32
		eachIndex(kernel, func(index []int) {
			flat, inside, padded := 0, true, true
			for axis, s := range slides {
				at := place[axis]*s.stride + index[axis]*s.dilation - s.before
				flat, inside, padded = flat*image[axis]+at, inside && 0 <= at && at < image[axis], padded && at < image[axis]+s.after
			}
			if inside {
				w.taps = append(w.taps, tap{element, int32(flat)})
			}
			if element++; padded {
				w.padded++
			}
		})
		windows = append(windows, w)
	})
	return windows, places
}

func (n *node) convolve() *tensor {
	t, kernel, groups := n.input(0), n.weights(1), n.int("group", 1)
	need(len(kernel.shape) == len(n.spatialAxes())+2 && groups > 0 && kernel.shape[1]*groups == t.shape[1] && kernel.shape[0]%groups == 0,
		"weights of shape %v do not fit a tensor of shape %v", kernel.shape, t.shape)
	filters, depth, bias := kernel.shape[0], kernel.shape[1], scalar(0)
	if n.has(2) {
		bias = n.weights(2).reshaped([]int{filters})
	}
	windows, places := n.windows(kernel.shape[2:])
	neurons, imageSize, kernelSize := n.neuronsOf(t), sizeOf(t.shape[2:]), sizeOf(kernel.shape[2:])
	return n.affine(append([]int{t.shape[0], filters}, places...), func(i int, weights *matrix.Weights) float64 {
		taps, filter, sample := windows[i%len(windows)].taps, i/len(windows)%filters, i/len(windows)/filters
		n.spend(depth * (1 + len(taps)))
		for channel := range depth {
			image := neurons[(sample*t.shape[1]+filter/(filters/groups)*depth+channel)*imageSize:]
			for _, tap := range taps {
				weights.Append(image[tap.image], kernel.at((filter*depth+channel)*kernelSize+int(tap.kernel)))
			}
		}
		return bias.at(filter)
	})
}

func (n *node) pool(greatest bool) *tensor {
	t := n.input(0)
	windows, places := n.windows(n.ints("kernel_shape"))
	shape := append([]int{t.shape[0], t.shape[1]}, places...)
	neurons, imageSize, groups := n.neuronsOf(t), sizeOf(t.shape[2:]), make([][]int32, sizeWithin(shape, network.MaxNeurons))
	for i := range groups {
		taps := windows[i%len(windows)].taps
		need(len(taps) > 0, "a window holds nothing but padding")
		n.spend(16 * len(taps))
		for _, tap := range taps {
			groups[i] = append(groups[i], neurons[i/len(windows)*imageSize+int(tap.image)])
		}
	}
	if greatest {
		return &tensor{shape: shape, neurons: n.builder.Greatest(groups, network.ReLU)}
	}
	padded := n.int("count_include_pad", 0) != 0
	return n.sums(shape, groups, func(i int) int {
		if padded {
			return windows[i%len(windows)].padded
		}
		return len(groups[i])
	})
}

func (g *graph) sums(shape []int, groups [][]int32, divisor func(i int) int) *tensor {
	return g.affine(shape, func(i int, weights *matrix.Weights) float64 {
		for _, neuron := range groups[i] {
			weights.Append(neuron, 1/float64(divisor(i)))
		}
		return 0
	})
}

// groups gathers the neurons that differ only along some axes. In the shape that it returns, those have the size 1.
func (g *graph) groups(t *tensor, axes []int) (groups [][]int32, shape []int) {
	need(t.size() > 0, "its input is empty")
	axes, shape = t.axes(axes), slices.Clone(t.shape)
	var order []int
	for axis := range shape {
		if slices.Contains(axes, axis) {
			shape[axis] = 1
		} else {
			order = append(order, axis)
		}
	}
	neurons := g.neuronsOf(t.transposed(append(order, axes...)))
	g.spend(len(neurons))
	return slices.Collect(slices.Chunk(neurons, len(neurons)/sizeOf(shape))), shape
}

func (n *node) reducedAxes() []int {
	axes := n.list(1, "axes")
	if len(axes) == 0 && n.int("noop_with_empty_axes", 0) == 0 {
		for axis := range n.input(0).shape {
			axes = append(axes, axis)
		}
	}
	return axes
}

// reduce takes the Max, the Sum, or else the mean.
func (n *node) reduce(kind string, axes []int, keep bool) *tensor {
	t := n.input(0)
	groups, shape := n.groups(t, axes)
	if !keep {
		for _, axis := range slices.Backward(slices.Sorted(slices.Values(t.axes(axes)))) {
			shape = slices.Delete(shape, axis, axis+1)
		}
	}
	if strings.HasPrefix(kind, "Max") {
		return &tensor{shape: shape, neurons: n.builder.Greatest(groups, network.ReLU)}
	}
	return n.sums(shape, groups, func(i int) int {
		if kind == "Sum" {
			return 1
		}
		return len(groups[i])
	})
}
