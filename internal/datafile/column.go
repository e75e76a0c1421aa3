package datafile

import (
	"maps"
	"slices"
	"strings"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/cell"
	"nbcheck/internal/datafile/judge"
)

// argumentFor picks from an argument that is for all columns, or a map by name or position.
func argumentFor(argument any, name string, field int) (value any, given bool) {
	byColumn, ok := argument.(map[any]any)
	if !ok {
		return argument, argument != nil
	}
	if value, given = byColumn[name]; !given {
		value, given = byColumn[float64(field)]
	}
	return value, given
}

// countsColumns reports whether an argument about values names a column by its position.
func (c *call) countsColumns() bool {
	return hasPositions(c.dates) || slices.ContainsFunc([]any{c.dtype, c.markers, c.converters}, isByPosition)
}

func isByPosition(argument any) bool {
	byColumn, _ := argument.(map[any]any)
	return hasPositions(slices.Collect(maps.Keys(byColumn)))
}

func (c *call) isDate(name string, field int) bool {
	return slices.Contains(c.dates, any(name)) || slices.Contains(c.dates, any(float64(field)))
}

func spelling(dtype any) string {
	if name, ok := dtype.(schema.TypeName); ok {
		return string(name)
	}
	name, _ := dtype.(string)
	return name
}

// typeOf returns the type that the call alone gives a column. The field is -1 if it is not known.
func (c *call) typeOf(name string, field int) schema.Type {
	_, converted := argumentFor(c.converters, name, field)
	dtype, _ := argumentFor(c.dtype, name, field)
	switch {
	case converted || c.doubt != noDoubt || field < 0 && c.countsColumns():
		return schema.Unknown
	case c.isDate(name, field):
		return schema.Time
	case c.format == jsonFormat: // a conversion that fails is passed over
		return schema.Unknown
	}
	return schema.TypeOf(spelling(dtype))
}

// column says how the call loads one column.
func (c *call) column(name string, field int, inIndex bool, notations notations) judge.Column {
	column := judge.Column{Name: name, Field: field, Type: c.typeOf(name, field), Load: judge.Opaque, Lazy: c.lazy, Notation: notations.common}
	_, converted := argumentFor(c.converters, name, field)
	dtype, typed := argumentFor(c.dtype, name, field)
	// A repeated name takes the dtype of its first.
	_, inherits := argumentFor(c.dtype, name[:max(0, strings.LastIndexByte(name, '.'))], -1)
	own, known := notations.of(name, field)
	if !known || converted || c.doubt != noDoubt {
		return column
	}
	column.Notation = own
	switch {
	case inIndex && (typed || !c.defaultMarkers || !c.filterMarkers || c.markers != nil): // an index is converted twice
	case c.isDate(name, field) || inIndex && c.indexDates:
		if !typed {
			column.Load = judge.Dates
		}
	case c.inPython() && (c.notation.Decimal != '.' || c.notation.Thousands != 0): // it rewrites strings too
	case typed && c.format == csvFormat:
		column.Dtype = spelling(dtype)
		column.Load, column.Narrow = c.loadOf(column.Dtype)
	case typed || inherits:
	case c.polars && c.format == csvFormat && c.sample == 0:
		column.Load, column.Type = judge.Strings, schema.Text
	case c.format == csvFormat:
		column.Load, column.Sample = judge.Inferred, c.sample
	default:
		column.Load = judge.Inferred
	}
	return column
}

func (c *call) loadOf(dtype string) (load judge.Load, narrow bool) {
	lower := strings.ToLower(dtype)
	narrow = !strings.HasSuffix(dtype, "64") && lower != "int" && lower != "float" || lower != "" && lower[0] == 'u'
	switch strings.TrimRight(lower, "0123456789") {
	case "str", "string", "object", "o", "utf":
		return judge.Strings, false
	case "category":
		if !c.inPython() {
			return judge.Strings, false
		}
	case "float":
		if lower != "float16" && (c.polars || lower == dtype) {
			return judge.Floats, narrow
		}
	case "int", "uint":
		if c.polars || lower != dtype {
			return judge.NullableIntegers, narrow
		} else if !c.inPython() {
			return judge.Integers, narrow
		}
	case "bool":
		if !c.inPython() {
			return judge.Booleans, false
		}
	}
	return judge.Opaque, false
}

// notations gives each column its missing values.
type notations struct {
	common   *cell.Notation
	byColumn map[any]any
}

func (c *call) newNotations() notations {
	var n notations
	switch {
	case c.format == jsonFormat || c.format == parquetFormat:
	case !c.filterMarkers:
		n.common = &c.notation
	default:
		if n.common = &c.notation; c.defaultMarkers && !c.polars {
			n.common = n.common.WithMarkers(cell.Markers...)
		}
		if !set(&n.byColumn, c.markers) && c.markers != nil {
			n.common, _ = withMarkers(n.common, c.markers)
		}
	}
	return n
}

func (n notations) of(name string, field int) (*cell.Notation, bool) {
	if markers, given := argumentFor(n.byColumn, name, field); given {
		return withMarkers(n.common, markers)
	}
	return n.common, true
}

func withMarkers(n *cell.Notation, argument any) (*cell.Notation, bool) {
	var constants []any
	known := setList(&constants, asList(argument), setConstant)
	var markers []string
	for _, constant := range constants {
		markers = append(markers, string(cell.Of(constant).Text))
	}
	return n.WithMarkers(markers...), known
}
