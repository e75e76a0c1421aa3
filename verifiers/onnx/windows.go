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
		count := room/s.stride + 1
		if n.int("ceil_mode", 0) != 0 {
			count = min((room+2*s.stride-1)/s.stride, (s.before+size+s.stride-1)/s.stride) // no window starts in the padding after
		} else if room < 0 {
			count = 0
		}
		need(count > 0, "its kernel %v does not fit a tensor of shape %v", kernel, n.input(0).shape)
		slides, places = append(slides, s), append(places, count)
	}
	return slides, places
}

func (n *node) windows(kernel []int) (windows []window, places []int) {
	image := n.input(0).shape[n.spatialAxes()[0]:]
	slides, places := n.slides(image, kernel)
	n.spend(16 * sizeWithin(places, network.MaxNeurons) * sizeOf(kernel))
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
	shape, perFilter := append([]int{t.shape[0], filters}, places...), 0
	for _, w := range windows {
		perFilter += depth * len(w.taps)
	}
	count := sizeWithin(shape, network.MaxNeurons)
	n.spend(count * depth)
	values, current := make([]float64, sizeOf(kernel.shape[1:])), -1 // of one filter
	return n.sparse(shape, count/len(windows)*perFilter, func(i int, weights *matrix.Weights) float64 {
		taps, filter, sample := windows[i%len(windows)].taps, i/len(windows)%filters, i/len(windows)/filters
		if filter != current {
			n.spend(len(values))
			for k := range values {
				values[k], current = kernel.at(filter*len(values)+k), filter
			}
		}
		for channel := range depth {
			image, values := neurons[(sample*t.shape[1]+filter/(filters/groups)*depth+channel)*imageSize:], values[channel*kernelSize:]
			for _, tap := range taps {
				weights.Append(image[tap.image], values[tap.kernel])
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
		need(len(taps) > 0 || !greatest, "a window holds nothing but padding")
		n.spend(16 * len(taps))
		for _, tap := range taps {
			groups[i] = append(groups[i], neurons[i/len(windows)*imageSize+int(tap.image)])
		}
	}
	if greatest {
		return &tensor{shape: shape, neurons: n.builder.Greatest(groups, network.ReLU)}
	}
	padded := n.int("count_include_pad", 0) != 0
	need(!padded || n.opset >= 19 || windows[len(windows)-1].padded == sizeOf(n.ints("kernel_shape")),
		"before opset 19, runtimes disagree on ceil_mode with count_include_pad; export it with a later opset")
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
func (n *node) reduce(t *tensor, kind string, axes []int, keep bool) *tensor {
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
