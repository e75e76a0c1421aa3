package datafile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/cell"
	"nbcheck/internal/datafile/delimited"
	"nbcheck/internal/datafile/judge"
)

var errEncoding = errors.New("it has bytes whose reading in its encoding is not certain")

// csvFile is a CSV file that is being read.
type csvFile struct {
	*call
	in      input
	extent  extent
	scanner *delimited.Scanner
	table   *table // nil until the header is read
	more    bool   // the scanner holds a row
	width   int    // the fields that a row may have

	fault *schema.Violation
	err   error
}

func (c *call) scan(in input, d delimited.Dialect) (*delimited.Scanner, error) {
	text, err := c.text(in)
	return delimited.NewScanner(text, d), err
}

func (c *call) openCSV(in input, e extent) (*table, error) {
	scanner, err := c.scan(in, c.dialect)
	if err != nil {
		return nil, err
	}
	f := &csvFile{call: c, in: in, extent: e, scanner: scanner}
	header := f.readHeader()
	switch {
	case f.err != nil:
		return nil, f.err
	case f.fault != nil && (header == nil || scanner.BadLine > 0 && c.encoding != "utf-8"):
		return &table{Header: schema.Header{Fault: f.fault}}, nil
	}
	first := len(scanner.Fields)
	if !f.more {
		first = 0
	}
	if c.engine == "python" && header != nil {
		// The first row may name the index, and with names it is the second whose extra fields become one.
		if second := c.secondWidth(in); second == first+len(header) || c.names != nil && second != first && max(first, second) > len(header) {
			return nil, errLayout
		}
	}
	var misread *schema.Misread
	if e == start && header != nil && c.names == nil {
		misread = c.misreadCSV(in, header)
	}
	if f.table, f.width, err = c.arrangeGrid(header, first); err != nil && misread == nil {
		return nil, err
	} else if err != nil { // the columns are not known, but the cause is
		return &table{Header: schema.Header{Found: header, Misread: misread}}, nil
	}
	t := f.table
	t.Misread = misread
	if t.feed = f.feed; c.inChunks && !c.polars && !c.inPython() {
		t.chunk = 1 << max(0, bits.Len(uint(max(1, 1<<20/max(1, f.width))-1))-1)
	}
	return t, nil
}

// secondWidth returns the number of fields in the second row.
func (c *call) secondWidth(in input) int {
	scanner, err := c.scan(in, c.dialect)
	if err != nil {
		return 0
	}
	f := &csvFile{call: c, in: in, scanner: scanner}
	f.readHeader()
	f.next()
	return len(scanner.Fields)
}

// readHeader leaves the scanner at the first row.
func (f *csvFile) readHeader() (labels []string) {
	f.next()
	// Versions of polars differ on blank lines above the header, and the parser in Python takes a BOM for text.
	opening, marked := bytes.CutPrefix(f.in.opening(), []byte("\ufeff"))
	if len(opening) > 0 && (f.polars && bytes.ContainsAny(opening[:1], "\r\n") || marked && f.inPython() && (opening[0] <= ' ' || opening[0] == '"' && f.dialect.Pattern != nil)) {
		f.err = errLayout
	}
	switch {
	case f.fault != nil || f.err != nil:
		return nil
	case !f.more && (f.names == nil || f.polars) && !f.lazy:
		f.fault = &schema.Violation{Count: 1, Cause: "it is empty"}
		if f.scanner.Record > 0 && f.in.size > 2 {
			f.fault.Cause = "it has no line that is not blank or skipped"
		}
		return nil
	}
	for range f.header {
		if !f.more {
			break
		}
		f.next()
	}
	if f.more && f.isBlank() && f.dialect.KeepBlankLines || !f.more && f.fault == nil {
		f.err = cmp.Or(f.err, errLayout)
	}
	if !f.more || f.header == noHeader {
		return nil
	}
	fields := stringsOf(f.scanner.Fields)
	if f.engine == "pyarrow" && (hasRepeats(fields) || slices.Contains(fields, "")) ||
		f.polars && slices.ContainsFunc(fields, func(field string) bool { return strings.Contains(field, `"`) }) {
		f.err = delimited.ErrAmbiguous
	}
	f.next()
	return f.labelsOf(fields)
}

func stringsOf(fields [][]byte) []string {
	texts := make([]string, len(fields))
	for i, field := range fields {
		texts[i] = string(field)
	}
	return texts
}

func (f *csvFile) isBlank() bool {
	return len(f.scanner.Fields) == 1 && len(bytes.TrimSpace(f.scanner.Fields[0])) == 0
}

// next moves to the next record, unless the file ends, raises, or cannot be read.
func (f *csvFile) next() {
	s := f.scanner
	for f.more = s.Scan(); f.more && s.BadLine == 0 && f.engine == "python" && f.isBlank(); {
		f.more = s.Scan()
	}
	switch {
	case s.BadLine > 0:
		f.undecodable()
	case s.Err == delimited.ErrOpenQuote && !f.polars && f.engine != "python":
		f.fault = &schema.Violation{Count: 1, First: []schema.Row{{Line: s.Line}}, Cause: s.Err.Error(), Help: "close it, or pass `quoting=csv.QUOTE_NONE`"}
	case s.Err != nil:
		f.err = s.Err
	}
}

func (f *csvFile) undecodable() {
	s := f.scanner
	// These decode only the fields that they return, and may put up with a bad name.
	byField := f.polars || f.encoding == "utf-8" && f.engine != "python"
	inRow := f.more && s.BadLine >= s.Line && f.selection == nil && (f.table != nil && len(s.Fields) <= f.width || !f.polars && f.names == nil && f.header == 0) &&
		slices.ContainsFunc(s.Fields, func(field []byte) bool { return f.codec.undecodable(field) >= 0 })
	if f.more = false; !f.codec.exact || f.lazy || byField && !inRow {
		f.err = errEncoding
		return
	}
	at := max(0, f.codec.undecodable(s.BadText)-20)
	f.fault = &schema.Violation{
		Count: 1, First: []schema.Row{{Line: s.BadLine, Value: cell.Shown(s.BadText[at:])}},
		Cause: "it has bytes that are not " + cmp.Or(f.encoding, "UTF-8"),
		Help:  "pass the file's encoding, such as `encoding=\"cp1252\"` or `encoding=\"latin-1\"`",
	}
	if opening := string(f.in.opening()); strings.HasPrefix(opening, "\xff\xfe") || strings.HasPrefix(opening, "\xfe\xff") {
		f.fault.First[0].Value, f.fault.Help = "", "pass `encoding=\"utf-16\"`"
	} else if strings.HasPrefix(opening, "PK\x03\x04") {
		f.fault.First[0].Value, f.fault.Help = "", "it is a workbook or a zip archive: use `read_excel`, or pass `compression=\"zip\"`"
	}
}

// end returns the number of the first record of the footer.
func (f *csvFile) end() (int, error) {
	if f.skipFooter == 0 {
		return allRows, nil
	} else if f.extent == start {
		return 0, nil
	}
	s, err := f.scan(f.in, f.dialect)
	for err == nil && s.Scan() {
		err = s.Err
	}
	return s.Record - f.skipFooter, cmp.Or(err, s.Err)
}

const everyColumnShifts = ", so every column takes the values of the next"

func (f *csvFile) feed(pass *judge.Pass) (*schema.Violation, error) {
	s := f.scanner
	if f.extent == start {
		s.Halt()
	}
	end, err := f.end()
	if err != nil {
		return nil, err
	}
	checksWidth := (f.selection == nil || f.polars) && (!f.inPython() || !f.neverIndex) && (f.onBadLines != "truncate" || f.header == noHeader)
	var wide, shifted schema.Violation
	named, fitting, trailing, rows := len(f.table.Found), 0, 0, 0
	if f.more && len(s.Fields) == named+1 && f.names == nil && named > 0 && !f.neverIndex && !f.polars {
		f.addWide(&shifted, named)
	}
	for padding := 0; f.more && rows < f.maxRows && s.Record < end; padding += max(0, f.width-len(s.Fields)) {
		if len(s.Fields) == named {
			fitting++
		} else if len(s.Fields) == named+1 && len(s.Fields[named]) == 0 {
			trailing++
		}
		switch {
		case padding > maxPadding:
			return nil, errTooLarge
		case f.engine == "python" && len(s.Fields) < f.width && (!f.defaultMarkers || !f.filterMarkers || f.dates != nil): // it pads with None, not ""
			return nil, errLayout
		case len(s.Fields) <= f.width || !checksWidth:
			pass.Fields(s.Line, s.Fields)
			rows++
		case f.polars && (f.lazy || f.selection != nil || f.header == noHeader || len(s.Fields) == f.width+1 && s.Fields[f.width] == nil): // it may not mind
			return nil, errLayout
		case f.table.chunk > 0 && rows > 0 && rows%f.table.chunk == 0 && wide.Count == 0: // the first row of a chunk escapes the test
			return nil, errLayout
		case f.onBadLines == "error":
			f.addWide(&wide, f.width)
		case f.engine == "python": // for nrows, it counts the rows that it skips
			rows++
		}
		if rows < f.maxRows {
			f.next()
		}
	}
	switch {
	case f.skipFooter > 0 && f.extent == whole && rows <= 2: // pandas reads these before it looks for a footer
		return nil, errLayout
	case wide.Count > 0 && (f.err == nil || f.err == delimited.ErrAmbiguous || f.err == errEncoding):
		if wide.Help = "quote the fields that hold a separator, or pass `on_bad_lines=\"skip\"`"; f.polars {
			wide.Help = "quote the fields that hold a separator, or pass `truncate_ragged_lines=True`"
		}
		return &wide, nil
	case f.fault != nil || f.err != nil || shifted.Count == 0:
	case trailing == rows && rows > 1:
		shifted.Cause = "it ends with a separator that the header lacks" + everyColumnShifts
		shifted.Help = "remove the last separator of each row, or pass `index_col=False`"
		return &shifted, nil
	case fitting > 0 && 2*fitting >= rows && slices.Equal(f.index, []any{0.0}):
		shifted.Cause += everyColumnShifts
		shifted.Help = "remove the extra field"
		return &shifted, nil
	}
	return f.fault, f.err
}

func (f *csvFile) addWide(v *schema.Violation, allowed int) {
	s := f.scanner
	if v.Count++; v.Count == 1 {
		model := "the header"
		if allowed != len(f.table.Found) {
			model = "the rows before it"
		}
		v.Cause = fmt.Sprintf("it has %d fields, and %s %d", len(s.Fields), model, allowed)
	}
	if v.Count <= judge.Shown {
		row := bytes.Join(s.Fields, []byte{cmp.Or(f.dialect.Separator, ' ')})
		v.First = append(v.First, schema.Row{Line: s.Line, Value: cell.Shown(row)})
	}
}
