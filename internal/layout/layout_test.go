package layout

import (
	"image"
	"math/rand/v2"
	"testing"
)

func newBox(inputs ...*Box) *Box { return &Box{Width: 100, Height: 40, Inputs: inputs} }

func (b *Box) bounds() image.Rectangle { return image.Rect(b.X, b.Y, b.X+b.Width, b.Y+b.Height) }

func TestNoBoxes(t *testing.T) {
	if width, height := Arrange(nil); width != 0 || height != 0 {
		t.Errorf("the picture is %d by %d", width, height)
	}
}

func TestForkIsSymmetric(t *testing.T) {
	top := newBox()
	left, right := newBox(top), newBox(top)
	bottom := newBox(left, right)
	Arrange([]*Box{top, left, right, bottom})
	if left.X >= right.X || left.Y != right.Y || top.X != (left.X+right.X)/2 || bottom.X != top.X {
		t.Error(top.bounds(), left.bounds(), right.bounds(), bottom.bounds())
	}
}

func TestArrowsAreUncrossed(t *testing.T) {
	a, b := newBox(), newBox()
	underB, underA := newBox(b), newBox(a)
	Arrange([]*Box{a, b, underB, underA})
	if underA.X != a.X || underB.X != b.X {
		t.Error(a.bounds(), b.bounds(), underA.bounds(), underB.bounds())
	}
}

func TestSourceStandsJustAboveItsUse(t *testing.T) {
	first, late := newBox(), newBox()
	second := newBox(first)
	Arrange([]*Box{first, late, second, newBox(second, late)})
	if late.Y != second.Y {
		t.Error(late.bounds(), second.bounds())
	}
}

func TestLongArrowsShareTheirWay(t *testing.T) {
	top := newBox()
	middle := newBox(top)
	a, b := newBox(top, middle), newBox(top, middle)
	Arrange([]*Box{top, middle, a, b})
	if a.Arrows[0][2] != b.Arrows[0][2] {
		t.Error(a.Arrows[0], b.Arrows[0])
	}
}

func TestNothingOverlapsInRandomGraphs(t *testing.T) {
	for seed := range uint64(300) {
		boxes := randomGraph(rand.New(rand.NewPCG(seed, 0)))
		width, height := Arrange(boxes)
		picture := image.Rect(0, 0, width, height)
		for i, box := range boxes {
			if !box.bounds().In(picture) || covers(boxes[:i], box.bounds()) {
				t.Fatalf("seed %d: box %v is outside %v, or on another", seed, box.bounds(), picture)
			}
			for j, input := range box.Inputs {
				if arrow := box.Arrows[j]; !connects(arrow, input, box) || !descendsFreely(arrow, boxes, picture) {
					t.Fatalf("seed %d: the arrow from %v to %v is %v", seed, input.bounds(), box.bounds(), arrow)
				}
			}
		}
	}
}

func randomGraph(random *rand.Rand) (boxes []*Box) {
	for i := range 1 + random.IntN(30) {
		box := &Box{Width: 20 + random.IntN(200), Height: 20 + random.IntN(100)}
		for _, input := range random.Perm(i)[:min(i, random.IntN(4))] {
			box.Inputs = append(box.Inputs, boxes[input])
		}
		boxes = append(boxes, box)
	}
	return boxes
}

func covers(boxes []*Box, area image.Rectangle) bool {
	for _, box := range boxes {
		if box.bounds().Overlaps(area) {
			return true
		}
	}
	return false
}

func connects(arrow []Point, from, to *Box) bool {
	tail, tip := arrow[0], arrow[len(arrow)-1]
	return tail.Y == from.Y+from.Height && image.Pt(tail.X, tail.Y-1).In(from.bounds()) && tip.Y == to.Y && image.Point(tip).In(to.bounds())
}

func descendsFreely(arrow []Point, boxes []*Box, picture image.Rectangle) bool {
	for i, to := range arrow[1:] {
		from := arrow[i]
		swept := image.Rect(min(from.X, to.X), from.Y, max(from.X, to.X)+1, to.Y)
		if to.Y < from.Y || !swept.In(picture) || covers(boxes, swept) {
			return false
		}
	}
	return true
}
