package report

import (
	"cmp"
	"fmt"
	"slices"

	"nbcheck/internal/check"
	"nbcheck/internal/layout"
	"nbcheck/internal/sketch"
)

// leak is a path with the index of its finding.
type leak struct {
	sketch.Leak
	index int
}

// writePicture draws the flow of the data. It marks only the leaks that are still among the findings.
func (s *section) writePicture(flow sketch.Sketch) {
	if len(flow.Steps)+flow.Omitted == 0 {
		return
	}
	var leaks []leak
	for i, finding := range s.file.Findings {
		if at := slices.IndexFunc(flow.Leaks, func(l sketch.Leak) bool { return isOf(l, finding) }); at >= 0 {
			leaks = append(leaks, leak{flow.Leaks[at], i})
		}
	}
	s.put(`<h3>Flow of the data</h3><figure><div class="islands">`)
	var clean [][]*sketch.Step
	for _, island := range flow.Islands() {
		own := slices.DeleteFunc(slices.Clone(leaks), func(l leak) bool { return !slices.Contains(island, l.Path[0]) })
		if len(own) > 0 {
			s.writeIsland(island, own)
		} else {
			clean = append(clean, island)
		}
	}
	for _, island := range clean {
		s.writeIsland(island, nil)
	}
	s.put(`</div><figcaption><span>rows</span> <span class="learnt">what was learnt</span>`)
	if leaks != nil {
		s.put(` <span class="leaking">path of a leak</span>`)
	}
	if flow.Omitted > 0 {
		s.add(" <em>No room for %s.</em>", plural(flow.Omitted, "more step"))
	}
	s.put("</figcaption></figure>\n")
}

func isOf(l sketch.Leak, finding check.Finding) bool {
	return l.Rule == finding.Rule && l.At == finding.Start
}

func (s *section) writeIsland(steps []*sketch.Step, leaks []leak) {
	tiles, boxes := map[*sketch.Step]*tile{}, []*layout.Box(nil)
	for _, step := range steps {
		t := s.newTile(step, leaks)
		t.Inputs = convert(step.Inputs(), func(input *sketch.Step) *layout.Box { return &tiles[input].Box })
		tiles[step], boxes = t, append(boxes, &t.Box)
	}
	width, height := layout.Arrange(boxes)
	s.add(`<svg viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" role="group" aria-label="Flow of the data">`, width, height)
	s.writeArrows(steps, tiles)
	for _, step := range steps {
		s.writeTile(tiles[step])
	}
	for _, l := range leaks {
		s.add(`<g class="leak" data-finding="%s">`, s.findingID(l.index))
		s.writeArrows(l.Path, tiles)
		for _, step := range l.Path {
			s.writeBadge(tiles[step], l)
		}
		s.put("</g>")
	}
	s.put("</svg>")
}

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

// The measures of a tile, in pixels. Its fonts are monospaced, so that text can be measured here.
const (
	padding      = 8
	lineHeight   = 15
	nameWidth    = 7.3 // of a character
	detailWidth  = 6.1
	badgeWidth   = 20
	maxName      = 22 // characters
	maxDetail    = 30
	maxTileItems = 3 // and those that a leak names
)

// tile is the box of a step.
type tile struct {
	layout.Box
	step   *sketch.Step
	rows   []tileRow
	hidden int // the number of items that have no row
}

type tileRow struct {
	*sketch.Item
	name, detail, place string
	y                   int   // of its baseline, from the top of the tile
	findings            []int // that stand here
}

func (s *section) newTile(step *sketch.Step, leaks []leak) *tile {
	t := &tile{step: step}
	y, width := padding/2, 0.0
	if step.Kind != sketch.Part { // a part needs no more than its name
		y, width = y+lineHeight-2, detailWidth*float64(len(step.Kind))
	}
	room := maxTileItems - len(slices.DeleteFunc(slices.Clone(step.Items), func(item *sketch.Item) bool { return !item.Named }))
	for i, item := range step.Items {
		row := tileRow{Item: item, name: shorten(cmp.Or(item.Name, string(step.Kind)), maxName), detail: shorten(item.Detail, maxDetail)}
		for _, l := range leaks {
			if l.Item == item {
				row.findings = append(row.findings, l.index)
			}
		}
		if !item.Named {
			room--
		}
		if isLastAlone := t.hidden == 0 && i == len(step.Items)-1; room < 0 && !item.Named && !isLastAlone {
			t.hidden++
			continue
		}
		if step.Kind != sketch.Part {
			row.place = " " + brief(s.file.Script, item.At)
		}
		y += lineHeight
		row.y = y - 3
		t.rows = append(t.rows, row)
		width = max(width, detailWidth*float64(displayWidth(row.detail)),
			nameWidth*float64(displayWidth(row.name))+detailWidth*float64(len(row.place))+float64(badgeWidth*len(row.findings)))
		if row.detail != "" {
			y += lineHeight - 2
		}
	}
	if t.hidden > 0 {
		y += lineHeight
	}
	t.Width, t.Height = int(width)+2*padding, y+padding/2+1
	return t
}

// shorten cuts text to so many columns.
func shorten(text string, columns int) string {
	if displayWidth(text) <= columns {
		return text
	}
	for at := range text {
		if displayWidth(text[:at]) >= columns-1 {
			return text[:at] + "…"
		}
	}
	return text
}

var tileClasses = map[sketch.Kind]string{
	sketch.Load: "source", sketch.Made: "source", sketch.Prepare: "learns", sketch.Resample: "learns",
	sketch.Model: "model", sketch.Evaluation: "score", sketch.Folds: "score",
}

func (s *section) writeTile(t *tile) {
	s.add(`<g class="step %s" transform="translate(%d %d)"><rect width="%d" height="%d" rx="6"/>`,
		tileClasses[t.step.Kind], t.X, t.Y, t.Width, t.Height)
	if t.step.Kind != sketch.Part {
		s.add(`<text class="kind" x="%d" y="%d">%s</text>`, padding, lineHeight-1, t.step.Kind)
	}
	for _, row := range t.rows {
		s.add(`<a href="#%s">`, s.target(row.At))
		if row.name != row.Name || row.detail != row.Detail {
			s.add("<title>%s %s</title>", row.Name, row.Detail)
		}
		s.add(`<text class="name" x="%d" y="%d">%s<tspan>%s</tspan></text>`, padding+badgeWidth*len(row.findings), row.y, row.name, row.place)
		if row.detail != "" {
			s.add(`<text x="%d" y="%d">%s</text>`, padding, row.y+lineHeight-2, row.detail)
		}
		s.put("</a>")
	}
	if t.hidden > 0 {
		s.add(`<text x="%d" y="%d">+ %d more</text>`, padding, t.Height-padding, t.hidden)
	}
	s.put("</g>")
}

// writeBadge frames the tile at which a leak's finding stands, and gives the finding's number. It leaves others alone.
func (s *section) writeBadge(t *tile, l leak) {
	for _, row := range t.rows {
		if at := slices.Index(row.findings, l.index); at >= 0 {
			x, y := t.X+padding+badgeWidth*at+badgeWidth/2-2, t.Y+row.y
			s.add(`<rect x="%d" y="%d" width="%d" height="%d" rx="6"/>`, t.X, t.Y, t.Width, t.Height)
			s.add(`<a href="#%s"><title>%s</title><circle cx="%d" cy="%d" r="8"/><text x="%[3]d" y="%[5]d">%d</text></a>`,
				s.findingID(l.index), s.file.Findings[l.index].Message, x, y-4, y, l.index+1)
		}
	}
}
