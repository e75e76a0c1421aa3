package notebooks

import (
	"slices"
	"strings"
)

// Infos returns the columns in each block that DataFrame.info() printed. One that does not list them is Cut.
func (o Outputs) Infos() (all []Shown) {
	blocks := strings.Split(strings.ReplaceAll(o.Printed(), "\r\n", "\n"), "DataFrame'>\n")
	for _, block := range blocks[1:] {
		// print(type(df)) writes the same first line.
		if index, rest, _ := strings.Cut(block, "\n"); strings.Contains(index, "Index: ") && strings.Contains(index, " entries") {
			all = append(all, readInfo(rest))
		}
	}
	return all
}

// readInfo reads a block from behind its line about the index.
func readInfo(block string) Shown {
	if strings.HasPrefix(block, "Freq: ") {
		_, block, _ = strings.Cut(block, "\n")
	}
	block, _, _ = strings.Cut(block, "\ndtypes: ")
	lines := strings.Split(block, "\n")
	total, listed := strings.CutPrefix(lines[0], "Data columns (total ")
	if !listed {
		return Shown{Cut: true}
	}
	rows, split := lines[1:], splitCountedRow
	if len(rows) >= 2 && strings.HasPrefix(rows[0], " # ") && strings.HasPrefix(rows[1], "---") { // since pandas 1.0
		rows, split = rows[2:], numberedRowSplitter(rows[0])
	}
	var shown Shown
	for _, row := range rows {
		name, dtype, ok := split(row)
		isTuple := strings.HasPrefix(name, "(") && strings.HasSuffix(name, ")") && strings.Contains(name, ",")
		if !ok || isTuple { // a name with a line break, or columns of several levels
			return Shown{Cut: true}
		}
		shown.add(name, dtype)
	}
	if len(shown.Types) != len(shown.Columns) {
		shown.Types = nil
	}
	shown.expect(leadingNumber(total))
	return shown
}

// numberedRowSplitter cuts rows where the titles of their table start.
func numberedRowSplitter(titles string) func(string) (name, dtype string, ok bool) {
	start, end, last := strings.Index(titles, "Column"), strings.Index(titles, "Non-Null"), strings.Index(titles, "Dtype")
	if end < 0 {
		end = last
	}
	return func(row string) (name, dtype string, ok bool) {
		chars := []rune(row)
		if start < 0 || end <= start || last < end || len(chars) <= last || chars[end-1] != ' ' || chars[last] == ' ' {
			return "", "", false
		}
		return strings.TrimRight(string(chars[start:end]), " "), strings.TrimSpace(string(chars[last:])), true
	}
}

// splitCountedRow reads "name    15 non-null object", in which early versions have "values" for every dtype.
func splitCountedRow(row string) (name, dtype string, ok bool) {
	at := strings.LastIndex(row, " non-null ")
	if at < 0 {
		return splitTypedRow(row)
	}
	name = strings.TrimRight(strings.TrimRight(row[:at], " "), "0123456789")
	return strings.TrimRight(name, " "), strings.TrimPrefix(row[at+len(" non-null "):], "values"), strings.HasSuffix(name, " ")
}

// splitTypedRow reads "name    object".
func splitTypedRow(row string) (name, dtype string, ok bool) {
	at := strings.LastIndex(row, "   ")
	if at < 0 {
		return "", "", false
	}
	dtype = row[at+len("   "):]
	return strings.TrimRight(row[:at], " "), dtype, isDtype(dtype)
}

func isDtype(text string) bool {
	family, _, _ := strings.Cut(text, "[")
	return slices.Contains([]string{
		"object", "str", "string", "large_string", "category", "bool", "boolean", "int", "uint", "float", "double",
		"complex", "datetime", "timedelta", "timestamp", "date", "period", "interval", "sparse", "geometry",
	}, strings.ToLower(strings.TrimRight(family, "0123456789")))
}

// Dtypes returns the columns that the cell's result lists, if that is the text of DataFrame.dtypes.
func (o Outputs) Dtypes() (Shown, bool) {
	rows := strings.Split(o.ResultText(), "\n")
	rows, footer := rows[:len(rows)-1], rows[len(rows)-1]
	length, ok := strings.CutSuffix(footer, "dtype: object")
	if !ok || length != "" && !strings.HasPrefix(length, "Length: ") {
		return Shown{}, false
	}
	var shown Shown
	for i, row := range rows {
		name, dtype, ok := splitTypedRow(row)
		switch gap := strings.TrimSpace(row); {
		case gap == "..." || gap == "..":
			shown.Cut = true
		case i == 0 && !strings.Contains(row, "  "): // the name of the axis
		case !ok || strings.Contains(name, "  "): // two spaces also part the levels of a column
			return Shown{}, false
		default:
			shown.add(name, dtype)
		}
	}
	if length != "" {
		shown.expect(leadingNumber(strings.TrimPrefix(length, "Length: ")))
	}
	if shown.Columns == nil {
		return Shown{}, false
	}
	return shown, true
}
