package datafile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/judge"
)

var errLayout = errors.New("the arguments that name its columns do not fit its first rows")

// needs returns the columns without which the call raises.
func (c *call) needs() []string {
	var needs []string
	for _, name := range namesIn(slices.Concat(c.selection, c.index, c.dates)) {
		if !slices.Contains(needs, name) {
			needs = append(needs, name)
		}
	}
	return needs
}

// alone returns what the call tells without its file.
func (c *call) alone() schema.Header {
	if c.doubt == aboutAll {
		return schema.Header{}
	}
	h := schema.Header{Needs: c.needs()}
	for _, label := range c.index {
		name, _ := label.(string)
		h.Index = append(h.Index, name)
	}
	// Which column a position makes the index depends on whether the file has more fields than names.
	if hasPositions(c.index) {
		return h
	}
	names := namesIn(c.selection)
	switch {
	case names != nil:
		h.Complete = c.format != parquetFormat || c.polars // a Parquet file may make one of them the index
	case c.names != nil && (c.selection == nil || len(c.selection) == len(c.names)):
		names, h.Complete, h.Ordered = c.names, !c.polars, !c.polars
	default:
		names = namesIn(c.dates)
	}
	if c.format == parquetFormat {
		h.Complete = names != nil
	}
	certain := len(names)
	if byColumn, ok := c.dtype.(map[any]any); ok && !h.Complete { // these need not exist
		typed := slices.DeleteFunc(namesIn(slices.Collect(maps.Keys(byColumn))), func(name string) bool { return slices.Contains(names, name) })
		slices.Sort(typed)
		names = slices.Concat(names, typed)
	}
	for i, name := range names {
		if !slices.Contains(h.Index, name) {
			h.Columns = append(h.Columns, schema.Column{Name: name, Type: c.typeOf(name, -1), Maybe: i >= certain})
		}
	}
	return h
}

// arrange makes the table of a file whose fields have these labels, behind so many that become an index
// for lack of one.
func (c *call) arrange(labels []string, leading int) (*table, error) {
	t := &table{Header: schema.Header{Complete: true, Ordered: c.selection == nil || !c.polars, Needs: c.needs()}}
	var fields []int
	for i, label := range labels {
		if c.selection == nil || slices.Contains(c.selection, any(label)) || slices.Contains(c.selection, any(float64(i))) {
			fields = append(fields, i)
		}
	}
	t.Lacks = slices.DeleteFunc(slices.Clone(t.Needs), func(name string) bool { return slices.Contains(labels, name) })
	if hasPositions(c.selection) && len(fields) < len(c.selection) {
		return nil, errLayout
	}
	t.Index = make([]string, leading)
	var indexFields []int
	for i, label := range c.index {
		at := slices.IndexFunc(fields, func(field int) bool { return label == labels[field] })
		setCount(&at, label)
		switch {
		case leading > 0 && label == float64(i) && len(c.index) == leading:
		case leading == 0 && 0 <= at && at < len(fields):
			indexFields = append(indexFields, fields[at])
			name := labels[fields[at]]
			if strings.HasPrefix(name, unnamed) {
				name = ""
			}
			t.Index = append(t.Index, name)
		case len(t.Lacks) == 0 || leading > 0:
			return nil, errLayout
		}
	}
	if c.countsColumns() && (c.selection != nil || leading > 0) {
		c.distrust(aboutValues, "the call names columns by position while it leaves some out")
	}
	if leading > 0 && c.dates != nil { // pandas leaves the wrong column as text
		c.unsupported(aboutValues, "parse_dates")
	}
	if c.inPython() && isByPosition(c.markers) { // pandas 2 passes over them
		c.unsupported(aboutValues, "na_values")
	}
	notations := c.newNotations()
	for _, field := range fields {
		inIndex := slices.Contains(indexFields, field)
		column := c.column(labels[field], leading+field, inIndex, notations)
		if t.columns = append(t.columns, column); !inIndex {
			t.Columns = append(t.Columns, schema.Column{Name: column.Name, Type: column.Type})
		}
	}
	return t, nil
}

// arrangeGrid makes the table of a CSV file or a sheet from its header, which is nil if there is none,
// and the width of its first row. It also returns how many fields a row may have.
func (c *call) arrangeGrid(header []string, first int) (t *table, width int, err error) {
	labels, given := header, len(c.names)
	width = max(len(header), first)
	switch {
	case c.polars:
		if header == nil {
			for i := range first {
				labels = append(labels, fmt.Sprintf("column_%d", i+1))
			}
		}
		if width = len(labels); given > width {
			return nil, 0, errLayout
		}
		labels = slices.Concat(c.names, labels[given:])
	case c.names == nil && header == nil: // the labels are numbers
		if namesIn(slices.Concat(c.selection, c.index)) != nil {
			return nil, 0, errLayout
		}
		return &table{Header: schema.Header{Index: c.alone().Index}}, width, nil
	case c.names == nil:
	case hasPositions(c.selection) && len(c.selection) == given:
		labels = make([]string, width)
		next := 0
		for i := range labels {
			if slices.Contains(c.selection, any(float64(i))) {
				labels[i], next = c.names[next], next+1
			}
		}
	case given > width && (header != nil || c.selection != nil), header != nil && c.inPython() && given != len(header):
		return nil, 0, errLayout
	default:
		labels, width = c.names, max(width, given)
	}
	leading := 0
	if !c.neverIndex && !c.polars {
		leading = max(0, first-len(labels))
	}
	if leading > 0 && c.selection != nil || c.names != nil && len(labels) < width-leading && !c.neverIndex {
		return nil, 0, errLayout
	}
	if t, err = c.arrange(labels, leading); err == nil {
		t.Found = header
	}
	return t, width, err
}

// inPython reports whether the rows go through pandas' parser in Python, and not the one in C.
func (c *call) inPython() bool { return c.engine == "python" || c.format == excelFormat }

const unnamed = "Unnamed: "

// labelsOf gives the fields of a header the names that the columns get.
func (c *call) labelsOf(fields []string) []string {
	labels := slices.Clone(fields)
	counts := map[string]int{}
	if c.polars {
		for i, label := range fields {
			if counts[label]++; counts[label] > 1 {
				labels[i] = fmt.Sprintf("%s_duplicated_%d", label, counts[label]-2)
			}
		}
		return labels
	}
	var named, nameless []int
	taken := map[string]bool{}
	for i, label := range labels {
		if label == "" {
			labels[i], nameless = fmt.Sprint(unnamed, i), append(nameless, i)
		} else {
			named = append(named, i)
		}
		taken[labels[i]] = true
	}
	for _, i := range append(named, nameless...) {
		original := labels[i]
		for counts[original] > 0 && taken[labels[i]] {
			labels[i] = fmt.Sprintf("%s.%d", original, counts[original])
			counts[original]++
		}
		taken[labels[i]], counts[labels[i]] = true, 1
	}
	return labels
}

// forget makes the values of the columns that pass the test unknown.
func (t *table) forget(test func(judge.Column) bool) {
	for i, column := range t.columns {
		if test(column) {
			t.columns[i].Load = judge.Opaque
		}
	}
}
