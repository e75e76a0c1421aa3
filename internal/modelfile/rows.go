package modelfile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxRowsSize = 128 << 20
	maxLineSize = 4 << 20
	maxRows     = 200_000
	maxValues   = 1 << 25
)

// Table holds a model's inputs, in the order of the file's columns.
type Table struct {
	Names []string
	Rows  [][]float64
}

// Rows reads a CSV file with a header. Of its columns, all but the labels and an unnamed index are the model's inputs.
func Rows(path string, inputs int, labels []string) (*Table, error) {
	return read(path, maxRowsSize, func(data []byte) (*Table, error) { return parseRows(decoded(data), inputs, labels) })
}

func decoded(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it cannot decode
	return text
}

type tableReader struct {
	*csv.Reader
	Table
	columns      []int // of each input
	width        int
	dots, commas bool // which decimal marks it has met
}

func parseRows(text []byte, inputs int, labels []string) (*Table, error) {
	if !bytes.ContainsRune(text, '\n') {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	line := &io.LimitedReader{R: bytes.NewReader(text)} // a field takes far more memory than its separator
	r := tableReader{Reader: csv.NewReader(line)}
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = separator(text), -1, true
	r.TrimLeadingSpace = r.Comma != '\t'
	for {
		line.N = maxLineSize
		record, err := r.Read()
		if line.N == 0 {
			return nil, fmt.Errorf("a line is longer than the limit of %d MiB, or a quote is never closed", maxLineSize>>20)
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for len(record) > 0 && strings.TrimSpace(record[len(record)-1]) == "" {
			record = record[:len(record)-1]
		}
		switch {
		case len(record) == 0, r.Names == nil && len(record) == 1 && inputs > 1: // a title
		case r.Names == nil:
			err = r.header(record, inputs, labels)
		default:
			err = r.row(record)
		}
		if err != nil {
			number, _ := r.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if r.Names == nil {
		return nil, fmt.Errorf("no line has a column for each of the model's %d inputs, between commas, semicolons or tabs", inputs)
	}
	if len(r.Rows) == 0 {
		return nil, errors.New("it has a header, but no rows")
	}
	return &r.Table, nil
}

// separator goes by the last line, which holds mostly numbers. A comma in it may be their decimal mark.
func separator(text []byte) rune {
	text = bytes.TrimRight(text, " \r\n")
	quoted := false
	for _, c := range text[bytes.LastIndexByte(text, '\n')+1:] {
		if quoted = quoted != (c == '"'); !quoted && strings.IndexByte(";\t|", c) >= 0 {
			return rune(c)
		}
	}
	return ','
}

func (r *tableReader) header(record []string, inputs int, labels []string) error {
	for i := range record {
		record[i] = strings.TrimSpace(record[i])
	}
	isLabel := make([]bool, len(record))
	for _, label := range labels {
		at := slices.Index(record, label)
		if at < 0 {
			at = slices.IndexFunc(record, func(name string) bool { return strings.EqualFold(name, label) })
		}
		if at < 0 {
			return fmt.Errorf("the header has no column %q", label)
		}
		isLabel[at] = true
	}
	for i, name := range record {
		if isIndex := i == 0 && (name == "" || name == "Unnamed: 0"); !isLabel[i] && !isIndex {
			r.Names, r.columns = append(r.Names, name), append(r.columns, i)
		}
	}
	switch r.width = len(record); {
	case len(r.Names) > inputs:
		return fmt.Errorf("the header has %d columns for the model, which takes %d; name each that is no input with --label", len(r.Names), inputs)
	case len(r.Names) < inputs:
		return fmt.Errorf("the header has %d columns for the model, which takes %d", len(r.Names), inputs)
	case isData(r.Names):
		return errors.New("it must be a header, and holds numbers; add a line with the columns' names")
	}
	return nil
}

// isData reports whether names are numbers, other than those that pandas gives columns without a name.
func isData(names []string) bool {
	counts := [2]bool{true, true} // from 0, and from 1
	for i, name := range names {
		if _, err := strconv.ParseFloat(strings.Replace(name, ",", ".", 1), 64); err != nil {
			return false
		}
		counts = [2]bool{counts[0] && name == strconv.Itoa(i), counts[1] && name == strconv.Itoa(i+1)}
	}
	return !counts[0] && !counts[1]
}

func (r *tableReader) row(record []string) error {
	if len(record) > r.width {
		return fmt.Errorf("it has %d fields, and the header has %d", len(record), r.width)
	}
	if limit := min(maxRows, maxValues/len(r.columns)); len(r.Rows) == limit {
		return fmt.Errorf("the limit is %d rows; split the file", limit)
	}
	row := make([]float64, len(r.columns))
	for i, column := range r.columns {
		text := ""
		if column < len(record) {
			text = strings.TrimSpace(record[column])
		}
		var err error
		if row[i], err = r.number(text); err != nil {
			return fmt.Errorf("column %.80q %w", r.Names[i], err)
		}
	}
	r.Rows = append(r.Rows, row)
	return nil
}

// number takes a comma as the decimal mark only between semicolons, where a spreadsheet writes it so.
func (r *tableReader) number(text string) (float64, error) {
	plain := text
	if r.Comma == ';' {
		r.dots, r.commas = r.dots || strings.Contains(text, "."), r.commas || strings.Contains(text, ",")
		plain = strings.Replace(text, ",", ".", 1)
	}
	value, err := strconv.ParseFloat(plain, 64)
	switch {
	case r.dots && r.commas:
		return 0, fmt.Errorf("has %.40q, in a file whose numbers have both points and commas; save it without thousands separators", text)
	case err == nil && !math.IsNaN(value) && !math.IsInf(value, 0) && !strings.ContainsAny(text, "xX_"):
		return value, nil
	case strings.EqualFold(text, "true"):
		return 1, nil
	case strings.EqualFold(text, "false"):
		return 0, nil
	case text == "":
		return 0, errors.New("has no value")
	}
	return 0, fmt.Errorf("has %.40q, which is not a plain finite number", text)
}
