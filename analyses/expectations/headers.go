package expectations

import (
	"fmt"
	"slices"

	"nbcheck/analyses"
	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/library"
)

// reportMisreads reports the files that are meant for other arguments, where no missing column has told of that.
func (m *missing) reportMisreads() {
	for _, load := range m.loads {
		if header := load.Details().Header; header.Misread != nil && header.Fault == nil && !load.Tried &&
			!m.reported[cause{misread: load}] && m.isTakenAsTable(load) {
			m.Findings = append(m.Findings, loadFinding(load, nil))
		}
	}
}

// isTakenAsTable reports whether the code works on a misread load, and yet picks none of the columns that it has.
// Code that only looks at it, splits it by hand, names its columns or cuts off its title knows what it has.
func (m *missing) isTakenAsTable(load *dataflow.Node) bool {
	found := load.Details().Header.Found
	if slices.ContainsFunc(m.required(load), func(name string) bool { return slices.Contains(found, name) }) {
		return false
	}
	holds := map[*dataflow.Node]bool{load: true}
	for _, n := range m.Graph.Nodes[load.ID:m.Graph.Run] {
		if !slices.ContainsFunc(n.Inputs, func(input *dataflow.Node) bool { return holds[input] }) {
			continue
		}
		switch n.Op {
		case library.SetColumns, library.Join, library.Fit, library.Train, library.Evaluate:
			return true
		case library.RenameColumns, library.Slice, library.Without:
			holds[n] = len(found) == 1
		default:
			holds[n] = isTable(n)
		}
	}
	return false
}

// required returns the columns of a file that the code reads.
func (m *missing) required(load *dataflow.Node) (names []string) {
	for _, r := range m.requirements() {
		if r.Load == load && !slices.Contains(names, r.Column) {
			names = append(names, r.Column)
		}
	}
	return names
}

// loadOf returns the load whose file should have had the column of a read, or nil.
func (m *missing) loadOf(read dataflow.Read) *dataflow.Node {
	for _, r := range m.requirements() {
		if header := r.Load.Details().Header; r.At == read.At && r.Column == read.Name && header != nil && header.Found != nil {
			return r.Load
		}
	}
	return nil
}

// isForeign reports whether a file has nothing like any of the several columns that the code reads from it.
func (m *missing) isForeign(load *dataflow.Node) bool {
	found, required := load.Details().Header.Found, m.required(load)
	return len(required) > 1 && !slices.ContainsFunc(required, func(name string) bool {
		return slices.Contains(found, name) || nearest(name, found) != ""
	})
}

func foreignHelp(load *dataflow.Node) string {
	repair := "if it has no header, pass `names`"
	switch source := load.Details().Source; {
	case source.Reader == "read_excel":
		repair = "check `sheet_name` and `header`"
	case source.Reader != "read_csv" && source.Reader != "read_table" || source.Polars:
		repair = "check that it is the right file"
	}
	return fmt.Sprintf("%s has none of the columns that the code names, but %s; %s", analyses.FileName(load), analyses.List(load.Details().Header.Found), repair)
}

// misread returns the load whose file would have the column if it were read with other arguments, or nil.
func (m *missing) misread(name string) *dataflow.Node {
	for _, load := range m.loads {
		if misread := load.Details().Header.Misread; misread != nil && slices.Contains(misread.Columns, name) {
			return load
		}
	}
	return nil
}

func misreadFinding(read dataflow.Read, load *dataflow.Node) analyses.Finding {
	misread := load.Details().Header.Misread
	return analyses.Finding{
		Rule: mismatchRule, At: read.At, Help: misread.Repair,
		Message: fmt.Sprintf("%s is loaded without its column `%s`: %s", analyses.FileName(load), read.Name, misread.Cause),
		Related: append(analyses.Callers(read.By), analyses.NoteAt(load, "it is loaded here")),
	}
}
