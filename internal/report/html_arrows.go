package report

import (
	"fmt"
	"slices"

	"nbcheck/internal/layout"
	"nbcheck/internal/sketch"
)

// writeArrows draws the arrows among some steps.
func (s *section) writeArrows(steps []*sketch.Step, tiles map[*sketch.Step]*tile) {
	var rows, learnt, heads []byte
	for _, step := range steps {
		for i, input := range step.Inputs() {
			if !slices.Contains(steps, input) {
				continue
			}
			points := tiles[step].Arrows[i]
			if i < len(step.Rows) {
				rows = appendCurve(rows, points)
			} else {
				learnt = appendCurve(learnt, points)
			}
			tip := points[len(points)-1]
			heads = fmt.Appendf(heads, "M%d %dl-4-%d h8z", tip.X, tip.Y, headLength)
		}
	}
	s.add(`<path d="%s"/><path class="learnt" d="%s"/><path class="heads" d="%s"/>`, string(rows), string(learnt), string(heads))
}

const headLength = 7

// appendCurve adds the SVG path of an arrow, up to its head.
func appendCurve(path []byte, points []layout.Point) []byte {
	path = fmt.Appendf(path, "M%d %d", points[0].X, points[0].Y)
	for i := 1; i+1 < len(points); i += 2 {
		from, to := points[i], points[i+1]
		if i+3 == len(points) {
			to.Y -= headLength
		}
		path = fmt.Appendf(path, "V%dC%d %d %d %[3]d %[4]d %d", from.Y, from.X, (from.Y+to.Y)/2, to.X, to.Y)
	}
	return path
}
