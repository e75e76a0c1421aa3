package impact

import (
	"fmt"
	"maps"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
)

// plan works out which cells must run, from top to bottom, so that each of them reads what it read in Run All.
type plan struct {
	*trace
	statements map[int32][]int         // by cell
	lastWriter map[dataflow.Slot]int   // in Run All
	holders    map[int][]int           // the statements that take hold of what one makes
	births     map[int][]dataflow.Slot // the data that a statement makes, and that later ones change in place
	relied     map[dataflow.Slot]int   // the last writer, if a planned cell counts on its value still being there
	spoiled    map[dataflow.Slot]int32 // a planned cell that writes the slot, and is above its last writer

	planned map[int32]bool
	queue   []int32
	notes   []analyses.Note
}

// restorers returns the cells that must run with the given ones.
func (t *trace) restorers(cells map[int32]bool) []analyses.Note {
	p := &plan{
		trace: t, statements: map[int32][]int{}, lastWriter: map[dataflow.Slot]int{}, holders: map[int][]int{},
		births: map[int][]dataflow.Slot{}, relied: map[dataflow.Slot]int{}, spoiled: map[dataflow.Slot]int32{},
		planned: maps.Clone(cells), queue: slices.Sorted(maps.Keys(cells)),
	}
	for i, s := range t.runAll {
		p.index(i, s)
	}
	for next := 0; next < len(p.queue); next++ {
		for _, i := range p.statements[p.queue[next]] {
			p.supply(t.runAll[i])
			p.disturb(i)
		}
	}
	return firstOfEachCell(p.notes)
}

func (p *plan) index(i int, s dataflow.Statement) {
	p.statements[s.Cell] = append(p.statements[s.Cell], i)
	for _, pair := range s.Holds {
		p.holders[p.Maker(pair[1])] = append(p.holders[p.Maker(pair[1])], i)
	}
	for _, write := range s.Writes {
		if _, written := p.lastWriter[write.Slot]; !written {
			p.births[p.Maker(write.Slot)] = append(p.births[p.Maker(write.Slot)], write.Slot)
		}
		p.lastWriter[write.Slot] = i
	}
}

// supply plans the writers of what a statement reads, where their values are no longer there.
func (p *plan) supply(s dataflow.Statement) {
	for _, use := range s.Uses {
		last, written := p.lastWriter[use.Slot]
		switch {
		case !written:
		case last != int(use.Writer):
			p.restore(use, p.runAll[last].Cell)
		case p.spoiled[use.Slot] != 0:
			p.restore(use, p.spoiled[use.Slot])
		default:
			p.relied[use.Slot] = last
		}
	}
}

// disturb plans what must run again because a statement has.
func (p *plan) disturb(i int) {
	cell, slots := p.runAll[i].Cell, slices.Clone(p.births[i])
	if slots != nil { // the others would hold the old data, with all its changes
		for _, holder := range p.holders[i] {
			p.add(holder, "takes hold of the data that cell %d makes anew", cell)
		}
	}
	for _, write := range p.runAll[i].Writes {
		slots = append(slots, write.Slot)
	}
	for _, slot := range slots {
		last := p.lastWriter[slot]
		if last == i {
			continue
		}
		p.spoiled[slot] = cell
		if _, relied := p.relied[slot]; relied {
			write := p.runAll[last].Writes[slices.IndexFunc(p.runAll[last].Writes, func(w dataflow.Write) bool { return w.Slot == slot })]
			p.restore(dataflow.Use{Write: write, Writer: int32(last)}, cell)
		}
	}
}

func (p *plan) restore(use dataflow.Use, overwriter int32) {
	if !p.planned[p.runAll[use.Writer].Cell] {
		name, _ := p.graph.Describe(&use)
		p.add(int(use.Writer), "restores %s, which cell %d changes", name, overwriter)
	}
}

func (p *plan) add(statement int, format string, args ...any) {
	if at := p.runAll[statement].Place; !p.planned[at.Cell] {
		p.planned[at.Cell], p.queue = true, append(p.queue, at.Cell)
		p.notes = append(p.notes, analyses.Note{At: at, Message: fmt.Sprintf(format, args...)})
	}
}
