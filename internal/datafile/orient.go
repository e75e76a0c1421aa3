package datafile

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"nbcheck/internal/datafile/delimited"
)

// linesOf yields a result that does not exist for a line that is not JSON.
func linesOf(text string) iter.Seq2[int, gjson.Result] {
	return func(yield func(int, gjson.Result) bool) {
		number := 0
		for line := range strings.Lines(text) {
			if number++; strings.TrimSpace(line) == "" {
				continue
			}
			if !json.Valid([]byte(line)) {
				line = ""
			}
			if !yield(number, gjson.Parse(line)) {
				return
			}
		}
	}
}

// elementsOf counts from 1.
func elementsOf(list gjson.Result) iter.Seq2[int, gjson.Result] {
	return func(yield func(int, gjson.Result) bool) {
		number := 0
		list.ForEach(func(_, element gjson.Result) bool {
			number++
			return yield(number, element)
		})
	}
}

// fromRecords reads {"a": 1}, {"a": 2}. Any record may bring further columns.
func (c *call) fromRecords(records iter.Seq2[int, gjson.Result], cut bool) (jsonTable, error) {
	t := jsonTable{complete: !cut}
	fields := map[string]int{}
	count, cells := 0, 0
	for line, record := range records {
		if c.polars && count == polarsSample || count == c.maxRows {
			t.complete = true
			break
		}
		if !record.IsObject() || len(fields) > delimited.MaxFields {
			if cut && count > 0 {
				break
			} else if !record.Exists() {
				return t, errNoJSON(line)
			}
			return t, errShape
		}
		count++
		for key, value := range record.ForEach {
			cells++
			if _, known := fields[key.Str]; !known && value.Exists() {
				fields[key.Str], t.labels = len(fields), append(t.labels, strings.Clone(key.Str))
			}
		}
	}
	if count*len(fields)-cells > maxPadding {
		return t, errTooLarge
	}
	t.rows = func(yield func(int, []gjson.Result) bool) {
		row, left := make([]gjson.Result, len(fields)), c.maxRows
		for line, record := range records {
			clear(row)
			for key, value := range record.ForEach {
				if field, known := fields[key.Str]; known {
					row[field] = value
				}
			}
			if left--; left < 0 || !record.IsObject() || !yield(line, row) {
				return
			}
		}
	}
	return t, nil
}

// fromSplit reads {"columns": ["a"], "data": [[1], [2]]}.
func fromSplit(document gjson.Result, cut bool) (jsonTable, error) {
	t := jsonTable{complete: true}
	columns, data := document.Get("columns"), document.Get("data")
	if !columns.IsArray() || !json.Valid([]byte(columns.Raw)) || !setList(&t.labels, columns.Value(), set) || !cut && !data.IsArray() {
		return t, errShape
	}
	for _, row := range elementsOf(data) {
		if !cut && (!row.IsArray() || int(row.Get("#").Int()) != len(t.labels)) {
			return t, errShape
		}
	}
	t.rows = func(yield func(int, []gjson.Result) bool) {
		for number, row := range elementsOf(data) {
			if !yield(number, row.Array()) {
				return
			}
		}
	}
	return t, nil
}

// fromColumns reads {"a": {"0": 1, "1": 2}} and {"a": [1, 2]}. The rows are known if all columns have the same.
func fromColumns(document gjson.Result, cut bool) (jsonTable, error) {
	t := jsonTable{complete: !cut}
	var columns [][]string // of the text of each value, which takes a fifth of the room of a Result
	var index []string
	aligned := true
	for label, column := range document.ForEach {
		if column.Type != gjson.JSON {
			if cut {
				break
			}
			return t, errShape
		}
		var keys, values []string
		for key, value := range column.ForEach {
			keys, values = append(keys, key.Str), append(values, value.Raw)
		}
		if columns == nil {
			index = keys
			aligned = column.IsArray() || !hasRepeats(keys)
		}
		aligned = aligned && slices.Equal(keys, index)
		t.labels, columns = append(t.labels, strings.Clone(label.Str)), append(columns, values)
	}
	if aligned {
		t.rows = func(yield func(int, []gjson.Result) bool) {
			row := make([]gjson.Result, len(columns))
			for i := range index {
				for field, column := range columns {
					row[field] = gjson.Parse(column[i])
				}
				if !yield(i+1, row) {
					return
				}
			}
		}
	}
	return t, nil
}
