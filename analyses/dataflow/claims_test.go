package dataflow_test

import (
	"fmt"
	"slices"

	"nbcheck/analyses/schema"
)

// realTable is a frame or a series, as testdata/frame_programs.py describes it.
type realTable struct {
	Columns, Index    []realColumn
	Single            bool
	Nested, NamedAxis bool // of the axis of the columns
}

type realColumn struct{ Name, Type string } // a label that is no string has no name

func (c realColumn) fits(claim schema.Column) bool {
	return claim.Type == schema.Unknown || claim.Type.String() == c.Type || c.Type == "empty" // objects, all of them missing
}

func (r *realTable) names() (names []string) {
	for _, c := range r.Columns {
		names = append(names, c.Name)
	}
	return names
}

// refute returns a claim of t that is not true of r, or "".
func (r *realTable) refute(t *schema.Table) string {
	switch {
	case t == nil:
		return ""
	case !t.OtherIndex && !r.hasIndex(t.Index):
		return "the index"
	case t.Single && !t.Unnamed() && (!r.Single || t.Columns[0].Name != r.Columns[0].Name):
		return "that it is a series of this name"
	case t.Single && slices.ContainsFunc(r.Columns, func(c realColumn) bool { return !c.fits(t.Columns[0]) }):
		return "the type of the values" // without a name, a series rules out no column, and claims no more than this
	case t.Single || r.Single && t.Rest != nil && !slices.ContainsFunc(t.Columns, func(c schema.Column) bool { return !c.Maybe }):
		return ""
	case r.Single:
		return "that it is a frame"
	}
	return r.refuteColumns(t)
}

func (r *realTable) hasIndex(levels []schema.Column) bool {
	if len(levels) == 0 {
		return len(r.Index) == 0 || len(r.Index) == 1 && r.Index[0].Name == ""
	}
	return slices.EqualFunc(r.Index, levels, func(c realColumn, level schema.Column) bool { return c.Name == level.Name && c.fits(level) })
}

func (r *realTable) refuteColumns(t *schema.Table) string {
	names := r.names()
	for _, claim := range t.Columns {
		there := slices.Contains(names, claim.Name)
		if !there && !claim.Maybe {
			return fmt.Sprintf("that it has %q", claim.Name)
		}
		if there && !slices.ContainsFunc(r.Columns, func(c realColumn) bool { return c.Name == claim.Name && c.fits(claim) }) {
			return fmt.Sprintf("the type of %q", claim.Name)
		}
	}
	switch {
	case t.Exact() != nil && !slices.Equal(t.Exact(), names):
		return "the list of the columns"
	case t.Rest == nil && (slices.Contains(names, "") || r.Nested):
		return "that all labels are strings"
	case t.Rest == nil && r.NamedAxis && !t.NamedAxis:
		return "that the axis of the columns has no name"
	}
	return r.refuteAbsence(t)
}

// refuteAbsence checks the one claim that errors rest on.
func (r *realTable) refuteAbsence(t *schema.Table) string {
	for _, name := range r.names() {
		if name != "" && t != nil && !t.Single && !r.Single && t.Excludes(name) {
			return fmt.Sprintf("that it lacks %q", name)
		}
	}
	return ""
}

// isAmbiguous reports whether one name can pick several columns of r, which package schema does not model.
func (r *realTable) isAmbiguous() bool {
	names := slices.DeleteFunc(r.names(), func(name string) bool { return name == "" })
	slices.Sort(names)
	return r.Nested || len(slices.Compact(names)) < len(names)
}
