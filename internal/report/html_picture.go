package report

import (
	"slices"

	"nbcheck/internal/layout"
	"nbcheck/internal/sketch"
)

// leak is a path with the index of its finding.
type leak struct {
	sketch.Leak
	index int
}

// leaks leaves out those that are suppressed, or in the baseline.
func (s *section) leaks(flow sketch.Sketch) (leaks []leak) {
	for i, finding := range s.file.Findings {
		at := slices.IndexFunc(flow.Leaks, func(l sketch.Leak) bool { return l.At == finding.Start && l.Message == finding.Message })
		if at >= 0 {
			leaks = append(leaks, leak{flow.Leaks[at], i})
		}
	}
	return leaks
}

// island is a connected part of the picture, laid out.
type island struct {
	steps         []*sketch.Step
	tiles         map[*sketch.Step]*tile
	leaks         []leak
	width, height int
}

// arrange lays out the flow of the data, with the islands that have leaks first.
func (s *section) arrange(flow sketch.Sketch) []island {
	var leaking, clean []island
	leaks := s.leaks(flow)
	for _, steps := range flow.Islands() {
		is := island{steps: steps, tiles: map[*sketch.Step]*tile{}}
		is.leaks = slices.DeleteFunc(slices.Clone(leaks), func(l leak) bool { return !slices.Contains(steps, l.Path[0]) })
		is.width, is.height = layout.Arrange(convert(steps, func(step *sketch.Step) *layout.Box {
			t := s.newTile(step, is.leaks)
			t.Inputs = convert(step.Inputs(), func(input *sketch.Step) *layout.Box { return &is.tiles[input].Box })
			is.tiles[step] = t
			return &t.Box
		}))
		if len(is.leaks) > 0 {
			leaking = append(leaking, is)
		} else {
			clean = append(clean, is)
		}
	}
	return append(leaking, clean...)
}

func (s *section) writePicture(islands []island, omitted int) {
	if len(islands)+omitted == 0 {
		return
	}
	s.put(`<h3>Flow of the data</h3><figure><div class="islands">`)
	for _, is := range islands {
		s.writeIsland(is)
	}
	s.put(`</div><figcaption><span>rows</span> <span class="learnt">what was learnt</span>`)
	if len(islands) > 0 && len(islands[0].leaks) > 0 {
		s.put(` <span class="leaking">path of a leak</span>`)
	}
	if omitted > 0 {
		s.add(" <em>No room for %s.</em>", plural(omitted, "more step"))
	}
	s.put("</figcaption></figure>\n")
}

// writeIsland lets the picture shrink by a quarter at most, since it could not be read any smaller.
func (s *section) writeIsland(is island) {
	s.add(`<svg viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" style="min-width:%dpx" role="group" aria-label="Flow of the data">`,
		is.width, is.height, is.width*3/4)
	s.writeArrows(is.steps, is.tiles)
	for _, step := range is.steps {
		s.writeTile(is.tiles[step])
	}
	for _, l := range is.leaks {
		s.put(`<g class="leak">`)
		s.writeArrows(l.Path, is.tiles)
		for _, step := range l.Path {
			s.writeBadge(is.tiles[step], l)
		}
		s.put("</g>")
	}
	s.put("</svg>")
}
