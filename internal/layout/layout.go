// Package layout places the boxes of a small graph without cycles in layers, so that every arrow points down.
//
// It is Sugiyama's method: an arrow gets a slot in each layer that it passes, so it never crosses a box.
package layout

import (
	"cmp"
	"math"
	"slices"
)

// Box is a rectangle. The caller gives its size and its inputs, and Arrange sets the rest.
type Box struct {
	Width, Height int
	Inputs        []*Box

	X, Y   int       // its top left corner
	Arrows [][]Point // from each input: pairs of points, each a straight way down, with a bend between two pairs
}

// Point is a place in the picture, whose Y grows downward.
type Point struct{ X, Y int }

// The distances, in the unit of the boxes' sizes.
const (
	margin   = 4
	gap      = 14 // between neighbours
	layerGap = 26
	portGap  = 14 // between arrows that end at one box
)

// slot is the room in a layer for a box, or for an arrow that passes.
type slot struct {
	box          *Box
	layer        int
	x, width     float64 // x is its centre
	above, below []*slot
	onward       *slot // shared by all arrows from here that pass the next layer
}

// Arrange places boxes, each of which must come after its inputs, and returns the size of the picture.
func Arrange(boxes []*Box) (width, height int) {
	slots, layers := stack(boxes)
	untangle(layers)
	left := math.Inf(1)
	for _, layer := range layers {
		left = min(left, layer[0].x-layer[0].width/2)
	}
	tops := []int{margin}
	for i, layer := range layers {
		tallest := 0
		for _, s := range layer {
			s.x += margin - left
			width = max(width, int(s.x+s.width/2)+margin)
			if s.box != nil {
				s.box.X, s.box.Y, tallest = int(s.x-s.width/2), tops[i], max(tallest, s.box.Height)
			}
		}
		tops = append(tops, tops[i]+tallest+layerGap)
		height = tops[i] + tallest + margin
	}
	for _, box := range boxes {
		box.Arrows = route(slots[box], tops)
	}
	return width, height
}

// stack puts each box just below its lowest input, and one without inputs just above its highest output.
func stack(boxes []*Box) (map[*Box]*slot, [][]*slot) {
	slots, depth := map[*Box]*slot{}, 0
	for _, box := range boxes {
		s := &slot{box: box, width: float64(box.Width)}
		for _, input := range box.Inputs {
			s.layer = max(s.layer, slots[input].layer+1)
		}
		slots[box], depth = s, max(depth, s.layer+1)
	}
	highestOutput := map[*Box]int{}
	for _, box := range boxes {
		for _, input := range box.Inputs {
			highestOutput[input] = min(cmp.Or(highestOutput[input], depth), slots[box].layer)
		}
	}
	layers := make([][]*slot, depth)
	for _, box := range boxes {
		s := slots[box]
		if len(box.Inputs) == 0 {
			s.layer = max(0, highestOutput[box]-1)
		}
		layers[s.layer] = append(layers[s.layer], s)
		for _, input := range box.Inputs {
			from := slots[input]
			for ; from.layer+1 < s.layer; from = from.onward {
				if from.onward == nil {
					from.onward = &slot{layer: from.layer + 1}
					layers[from.layer+1] = append(layers[from.layer+1], from.onward)
					link(from, from.onward)
				}
			}
			link(from, s)
		}
	}
	return slots, layers
}

func link(from, to *slot) { from.below, to.above = append(from.below, to), append(to.above, from) }

// route returns the arrows that end at a slot, side by side in the order in which they come in.
func route(end *slot, tops []int) (arrows [][]Point) {
	count := len(end.above)
	for _, s := range end.above {
		rank := 0
		for _, other := range end.above {
			if other.x < s.x {
				rank++
			}
		}
		spacing := min(portGap, int(end.width)/(count+1))
		port := Point{int(end.x) + spacing*(2*rank-count+1)/2, end.box.Y}
		if reach := end.width/2 - portGap; count == 1 && math.Abs(s.x-end.x) < reach {
			port.X = int(s.x) // no bend is needed
		}
		points := []Point{port, port}
		for ; s.box == nil; s = s.above[0] {
			points = append(points, Point{int(s.x), tops[s.layer+1] - layerGap}, Point{int(s.x), tops[s.layer]})
		}
		points = append(points, Point{int(s.x), tops[s.layer+1] - layerGap}, Point{int(s.x), s.box.Y + s.box.Height})
		slices.Reverse(points)
		arrows = append(arrows, points)
	}
	return arrows
}
