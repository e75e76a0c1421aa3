package report

import (
	"slices"

	"nbcheck/internal/layout"
	"nbcheck/internal/sketch"
)

// The measures of a tile, in pixels. Its fonts are monospaced, so that text can be measured here.
const (
	padding      = 8
	lineHeight   = 15
	nameWidth    = 7.3 // of a character
	detailWidth  = 6.1
	badgeWidth   = 20
	maxName      = 22 // characters
	maxDetail    = 30
	maxTileItems = 3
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
	items := shownItems(step.Items)
	t.hidden = len(step.Items) - len(items)
	for _, item := range items {
		row := tileRow{Item: item, name: shorten(item.Name, maxName), detail: shorten(item.Detail, maxDetail)}
		for _, l := range leaks {
			if l.Item == item {
				row.findings = append(row.findings, l.index)
			}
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

// shownItems returns those that a leak names, and the first others for which there is room.
func shownItems(items []*sketch.Item) []*sketch.Item {
	others := slices.DeleteFunc(slices.Clone(items), func(item *sketch.Item) bool { return item.Named })
	hidden := others[max(0, min(len(others), maxTileItems-len(items)+len(others))):]
	if len(hidden) == 1 { // it takes no more room than saying that it is hidden
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), func(item *sketch.Item) bool { return slices.Contains(hidden, item) })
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

func (s *section) writeTile(t *tile) {
	s.add(`<g data-step="%s" transform="translate(%d %d)"><rect width="%d" height="%d" rx="6"/>`,
		t.step.Kind, t.X, t.Y, t.Width, t.Height)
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
