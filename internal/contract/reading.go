package contract

import (
	"slices"
	"strconv"
	"strings"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/cell"
)

// reading is how the text of a file becomes the values of one column. A Table Schema sees only that text.
type reading struct {
	named  bool // the column's name stands in the file's first row
	direct bool // each row gives one value, and no option changes it but those below

	missing            []string
	missingNumber      bool // a marker is a number, which pandas knows in any spelling
	decimal, thousands string
}

func readingOf(source *schema.Source, column string) reading {
	r := reading{
		// Frictionless trims labels, and pandas makes one up where there is none.
		named:   column != "" && column == strings.TrimSpace(column) && !strings.HasPrefix(column, "Unnamed: "),
		direct:  slices.Contains([]string{"read_csv", "read_table", "scan_csv"}, source.Reader),
		decimal: ".",
	}
	for name, value := range source.Options {
		r.apply(name, value, column)
	}
	if source.Options["keep_default_na"] != false {
		r.missing = append(r.missing, cell.Markers...)
	}
	if source.Options["na_filter"] == false {
		r.missing = nil
	}
	slices.Sort(r.missing)
	r.missing = append([]string{}, slices.Compact(r.missing)...)
	return r
}

func (r *reading) apply(option string, value any, column string) {
	understood := true
	switch option {
	case "sep", "delimiter", "separator", "encoding", "engine", "low_memory", "memory_map", "compression",
		"usecols", "columns", "index_col", "infer_schema_length":
	case "header", "has_header":
		r.named = r.named && (value == 0.0 || value == "infer" || value == true)
	case "names", "new_columns", "with_column_names", "schema", "skiprows", "skip_rows", "skip_lines", "comment",
		"comment_prefix", "skipinitialspace", "row_index_name", "row_count_name", "include_file_paths", "**":
		r.named = false
	case "keep_default_na", "na_filter":
		_, understood = value.(bool)
	case "decimal":
		r.decimal, understood = value.(string)
	case "thousands":
		r.thousands, understood = value.(string)
		understood = understood || value == nil
	case "na_values", "null_values":
		if byColumn, ok := value.(map[any]any); ok && hasOnlyNames(byColumn) {
			value = byColumn[column]
		}
		understood = r.addMissing(value)
	case "parse_dates":
		understood = spares(value, column)
		r.named = r.named && !joinsColumns(value)
	case "dtype", "converters", "dtypes", "schema_overrides":
		understood = spares(value, column)
	default:
		understood = false
	}
	r.direct = r.direct && understood
}

func (r *reading) addMissing(marker any) (understood bool) {
	switch marker := marker.(type) {
	case nil:
	case string:
		_, err := strconv.ParseFloat(marker, 64)
		r.missing, r.missingNumber = append(r.missing, marker), r.missingNumber || err == nil
	case float64:
		return r.addMissing(strconv.FormatFloat(marker, 'f', -1, 64))
	case []any:
		return !slices.ContainsFunc(marker, func(item any) bool { return !r.addMissing(item) })
	default:
		return false
	}
	return true
}

// spares reports whether an option that picks columns is sure to leave one alone.
func spares(option any, column string) bool {
	switch option := option.(type) {
	case []any:
		return !slices.ContainsFunc(option, func(item any) bool { return item == column || !is[string](item) })
	case map[any]any:
		_, picked := option[column]
		return !picked && hasOnlyNames(option)
	}
	return option == nil || option == false
}

// joinsColumns reports whether parse_dates may make a new column out of several.
func joinsColumns(option any) bool {
	list, _ := option.([]any)
	return is[map[any]any](option) || is[schema.Unsure](option) || slices.ContainsFunc(list, is[[]any])
}

func hasOnlyNames(byColumn map[any]any) bool {
	for key := range byColumn {
		if !is[string](key) {
			return false
		}
	}
	return true
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}
