package schema

import (
	"slices"
	"strings"
)

// Remainder is a set of columns that are not known by name. Tables that are made from one another share it,
// so what a stored output shows of one of them holds for the earlier and the later ones too.
type Remainder struct {
	Cell     int32 // where it began
	Evidence *Evidence

	// If there are parts, a name is in one of them, maybe before one of the suffixes, or has one of the prefixes.
	parts              []*Table
	prefixes, suffixes []string
}

// Evidence is a stored output that shows all columns of a table.
type Evidence struct {
	Node    int32    // the operation whose output it is
	Columns []Column // what it shows
	Text    string   // or the text, in which the name of every column stands
	Of      *Table
}

// Absence is the proof that a table lacks a column.
type Absence struct {
	Removal  *Removal  // how it lost the column, if it had it
	Evidence *Evidence // the stored output that the proof rests on, if it does
}

// maxParts bounds the search through the tables that one was combined from.
const maxParts = 256

// Lacks reports whether t cannot have a column.
func (t *Table) Lacks(name string) (proof Absence, lacks bool) {
	budget := maxParts
	lacks = t.lacks(name, &proof, &budget)
	return proof, lacks
}

func (t *Table) lacks(name string, proof *Absence, budget *int) bool {
	if *budget--; *budget < 0 || t.position(name) >= 0 || t.Single && t.Columns[0].Name == "" {
		return false
	}
	if removal := t.removal(name); removal != nil {
		proof.Removal = removal
		return true
	}
	r := t.Rest
	if r == nil || r.partsLack(name, proof, budget) {
		return true
	}
	proof.Removal = nil
	if r.Evidence == nil || r.Evidence.allows(name) {
		return false
	}
	proof.Evidence = r.Evidence
	return true
}

func (t *Table) removal(name string) *Removal {
	for gone := t.gone; gone != nil; gone = gone.Below {
		if gone.Top.Name == name {
			return &gone.Top
		}
	}
	return nil
}

func (r *Remainder) partsLack(name string, proof *Absence, budget *int) bool {
	allLack := func(name string) bool {
		return !slices.ContainsFunc(r.parts, func(part *Table) bool { return !part.lacks(name, proof, budget) })
	}
	for _, suffix := range r.suffixes {
		if stem, cut := strings.CutSuffix(name, suffix); cut && !allLack(stem) {
			return false
		}
	}
	return r.parts != nil && !slices.ContainsFunc(r.prefixes, func(p string) bool { return strings.HasPrefix(name, p) }) && allLack(name)
}

// allows reports whether the remainder may have had the column when the output was made.
func (e *Evidence) allows(name string) bool {
	return e.shows(name) || e.Of.removal(name) != nil || find(e.Of.Columns, name) >= 0
}

// shows ignores white space, which outputs drop or escape.
func (e *Evidence) shows(name string) bool {
	if find(e.Columns, name) >= 0 || strings.ContainsAny(name, "\t\r\n\\") {
		return true
	}
	words := strings.Fields(name)
	if e.Columns == nil {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(e.Text, word) })
	}
	return slices.ContainsFunc(e.Columns, func(c Column) bool { return slices.Equal(strings.Fields(c.Name), words) })
}

// Witness takes a stored output as that of t, unless it lacks a column that t is known to have.
func (t *Table) Witness(e Evidence) {
	if !slices.ContainsFunc(t.Columns, func(c Column) bool { return !c.Maybe && !e.shows(c.Name) }) {
		e.Of = t
		t.Rest.Evidence = &e
	}
}

// Candidates returns the columns that t is known or seen to have, or may have kept from its parts.
func (t *Table) Candidates() []Column {
	var all []Column
	seen := map[string]bool{}
	for queue, visited := []*Table{t}, 0; len(queue) > 0 && visited < maxParts; queue, visited = queue[1:], visited+1 {
		part := queue[0]
		columns := part.Columns
		if part.Rest != nil {
			queue = append(queue, part.Rest.parts...)
			columns = slices.Concat(columns, part.Rest.Evidence.inherited())
		}
		for _, c := range columns {
			if !seen[c.Name] && (part == t && t.Rest == nil || t.mayHave(c.Name)) {
				all, seen[c.Name] = append(all, c), true
			}
		}
	}
	return all
}

func (t *Table) mayHave(name string) bool {
	_, lacks := t.Lacks(name)
	return !lacks
}

// inherited returns the columns that are shown, less those that the code may have added.
func (e *Evidence) inherited() []Column {
	if e == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.Columns), func(c Column) bool { return find(e.Of.Columns, c.Name) >= 0 })
}
