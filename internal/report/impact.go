package report

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"nbcheck/analyses/impact"
	"nbcheck/internal/check"
)

// ImpactText answers each question about a cell in a paragraph of its own.
func ImpactText(i *check.Impact) string {
	file, page := &check.Result{Path: i.Path, Script: i.Script}, new(strings.Builder)
	heading := func(format string, args ...any) { fmt.Fprintln(page, color.New(color.Bold).Sprintf(format, args...)) }
	line := func(note check.Note, remark string) {
		fmt.Fprintf(page, "  %s: %s%s\n", cellOrFileLine(file, note), Printable(note.Message), remark)
	}

	if len(i.Stale) == 0 {
		heading("If cell %d runs again, no cell goes stale.", i.Cell)
	} else {
		heading("If cell %d runs again, it leaves %s stale:", i.Cell, plural(len(i.Stale), "cell"))
	}
	for _, stale := range i.Stale {
		line(stale.Note, map[bool]string{false: " (maybe)"}[stale.Sure])
	}
	if len(i.Exposed) > 0 {
		var cells []int
		for _, note := range i.Exposed {
			cells = append(cells, note.At.Cell)
		}
		fmt.Fprintf(page, "  In another order, it can also reach %s.\n", cellList(cells))
	}

	heading("\nTo be fresh, run %s.", cellList(i.Rerun))
	for _, note := range i.Restorers {
		line(note, "")
	}

	heading("\nRunning it twice %s", map[impact.Verdict]string{
		impact.Same: "does no more than running it once.", impact.Changes: "changes the result:",
		impact.Fails: "fails:", impact.Unknown: "may change the result:",
	}[i.Twice])
	if i.Why != nil {
		line(*i.Why, "")
	}

	page.WriteByte('\n')
	for _, witness := range i.Witnesses {
		heading("After Run All, running %s gives:", order(witness.Cells))
		writeFinding(page, file, witness.Finding)
	}
	if i.More {
		fmt.Fprintf(page, "There may be more findings: only %d orders are shown for each rule.\n", impact.MaxPerRule)
	}
	return page.String() + searchSummary(i) + "\n"
}

func cellOrFileLine(file *check.Result, note check.Note) string {
	if file.Script {
		return fmt.Sprintf("cell %d, %s", note.At.Cell, where(file, note.At))
	}
	return where(file, note.At)
}

func searchSummary(i *check.Impact) string {
	found := plural(len(i.Witnesses), "new finding") + " in " + plural(i.Tried, "order")
	if i.Covered == i.Depth {
		return fmt.Sprintf("%s: all of up to %s.", found, plural(i.Depth, "cell"))
	}
	return fmt.Sprintf("%s: all of up to %s, and some of up to %d. Raise --runs to try more.", found, plural(i.Covered, "cell"), i.Depth)
}

// cellList shortens each run of three or more sorted numbers.
func cellList(cells []int) string {
	var parts []string
	for first := 0; first < len(cells); first++ {
		last := first
		for last+1 < len(cells) && cells[last+1] == cells[last]+1 {
			last++
		}
		if parts = append(parts, fmt.Sprint(cells[first])); last-first >= 2 {
			parts[len(parts)-1], first = fmt.Sprintf("%d-%d", cells[first], cells[last]), last
		}
	}
	if len(cells) == 1 {
		return "cell " + parts[0]
	}
	return "cells " + strings.Join(parts, ", ")
}

func order(cells []int) string {
	return "cell " + strings.Join(convert(cells, func(cell int) string { return fmt.Sprint(cell) }), ", then ")
}

// ImpactJSON writes the same answers as one object.
func ImpactJSON(i *check.Impact) string {
	type stale struct {
		jsonNote
		Sure bool `json:"sure"`
	}
	type twice struct {
		Verdict impact.Verdict `json:"verdict"`
		Why     *jsonNote      `json:"why"`
	}
	type witness struct {
		Cells   []int       `json:"cells"`
		Finding jsonFinding `json:"finding"`
	}
	type search struct {
		Depth   int  `json:"depth"`
		Covered int  `json:"covered"`
		Tried   int  `json:"tried"`
		More    bool `json:"more"`
	}
	repeated := twice{Verdict: i.Twice}
	if i.Why != nil {
		repeated.Why = new(noteToJSON(*i.Why))
	}
	return encode(struct {
		Path      string     `json:"path"`
		Cell      int        `json:"cell"`
		Stale     []stale    `json:"stale"`
		Exposed   []jsonNote `json:"exposed"`
		Rerun     []int      `json:"rerun"`
		Restorers []jsonNote `json:"restorers"`
		Twice     twice      `json:"twice"`
		Orders    []witness  `json:"orders"`
		Search    search     `json:"search"`
	}{
		i.Path, i.Cell, convert(i.Stale, func(s check.Stale) stale { return stale{noteToJSON(s.Note), s.Sure} }),
		convert(i.Exposed, noteToJSON), i.Rerun, convert(i.Restorers, noteToJSON), repeated,
		convert(i.Witnesses, func(w check.Witness) witness { return witness{w.Cells, findingToJSON(i.Path, w.Finding)} }),
		search{i.Depth, i.Covered, i.Tried, i.More},
	})
}
