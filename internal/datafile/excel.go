package datafile

import (
	"fmt"
	"slices"
	"strings"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/cell"
	"nbcheck/internal/datafile/judge"
	"nbcheck/internal/datafile/xlsx"
)

// headerRows is how much of a sheet counts as its start.
const headerRows = 200

// positionsOfLetters expands "A,C:E", and leaves any other string as it is.
func positionsOfLetters(letters string) any {
	var positions []any
	for span := range strings.SplitSeq(letters, ",") {
		from, to, isRange := strings.Cut(span, ":")
		if !isRange {
			to = from
		}
		first, last := xlsx.Column(strings.TrimSpace(from)), xlsx.Column(strings.TrimSpace(to))
		if first < 0 || last < first || strings.ContainsAny(span, "0123456789") {
			return letters
		}
		for i := first; i <= last; i++ {
			positions = append(positions, float64(i))
		}
	}
	return positions
}

// sheetShape is what a first look at a sheet shows. pandas pads all rows to the widest.
type sheetShape struct {
	width, lines int
	certain      bool // no later row is wider
	header       []cell.Value
	opening      []openingRow // from the header on
}

func (c *call) openExcel(in input, e extent) (*table, error) {
	workbook, err := xlsx.Open(in, in.size)
	if err != nil {
		return nil, err
	}
	number := slices.IndexFunc(workbook.Sheets, func(name string) bool { return c.sheet == name })
	if setCount(&number, c.sheet); number < 0 || number >= len(workbook.Sheets) {
		return &table{Header: schema.Header{Fault: &schema.Violation{
			Count: 1, Cause: fmt.Sprintf("it has no sheet `%v`", c.sheet),
			Help: "its sheets are `" + strings.Join(workbook.Sheets, "`, `") + "`",
		}}}, nil
	}
	headerLine := 0
	for left := c.header; left >= 0; headerLine++ {
		if !c.skips(headerLine) {
			left--
		}
		if headerLine > 1<<20 {
			return nil, errLayout
		}
	}
	shape, err := c.measure(workbook.Sheet(number), headerLine, e)
	if err != nil {
		return nil, err
	}
	// In a sheet of one column, versions of pandas differ on empty cells.
	if shape.lines < max(1, headerLine) || c.maxRows == 0 || shape.width == 1 && len(shape.header) == 0 || c.names != nil && (!shape.certain || len(c.names) != shape.width && c.selection == nil) {
		return nil, errLayout
	}
	var header []string
	if c.header != noHeader {
		header = c.labelsOf(textsOf(shape.header, shape.width))
	}
	t, _, err := c.arrangeGrid(header, shape.width)
	if err != nil {
		return nil, err
	}
	if c.names == nil {
		t.dropUnnameable(shape.header)
		if at := findHeader(shape.opening); header != nil && (at > 0 || at == 0 && shape.header == nil) {
			cause, argument := c.titleAbove(shape.opening[at])
			t.Misread = c.misread([]string{cause}, []string{argument}, shape.opening[at])
		}
	}
	if !shape.certain && c.selection == nil {
		t.Complete, t.Ordered = false, false
	}
	if len(c.index) > 0 && c.indexListed { // it fills the gaps in such an index
		t.forget(func(column judge.Column) bool { return slices.Contains(t.Index, column.Name) })
	}
	if e == whole {
		t.feed = func(pass *judge.Pass) (*schema.Violation, error) {
			return nil, c.feedSheet(pass, workbook.Sheet(number), headerLine, shape)
		}
	}
	return t, nil
}

func textsOf(cells []cell.Value, width int) []string {
	texts := make([]string, width)
	for i, v := range cells {
		texts[i] = string(v.Text)
	}
	return texts
}

// measure reads on only while a row may still be wider, or the end of the sheet matters.
func (c *call) measure(sheet *xlsx.Sheet, headerLine int, e extent) (sheetShape, error) {
	shape := sheetShape{certain: true}
	for sheet.Scan() {
		shape.lines = sheet.Line
		if sheet.Line-headerLine > c.maxRows && len(sheet.Cells) > shape.width {
			shape.certain = false // pandas may stop before this row
			break
		}
		shape.width = max(shape.width, len(sheet.Cells))
		if sheet.Line == headerLine {
			shape.header = slices.Clone(sheet.Cells)
		}
		if sheet.Line >= headerLine && len(shape.opening) < maxTitleRows+witnessRows {
			shape.opening = append(shape.opening, openingRow{sheet.Line - 1, textsOf(sheet.Cells, len(sheet.Cells))})
		}
		if full := shape.width == sheet.Width; sheet.Line-headerLine >= headerRows && (e == start || full && c.skipFooter == 0) {
			shape.certain = full
			break
		}
	}
	for i, row := range shape.opening {
		shape.opening[i].fields = append(row.fields, make([]string, shape.width-len(row.fields))...)
	}
	return shape, sheet.Err
}

// dropUnnameable leaves out the columns whose labels are numbers or dates, and those spelt alike, which
// pandas does not take for repeats of them.
func (t *table) dropUnnameable(header []cell.Value) {
	unnameable := map[string]bool{}
	for _, v := range header {
		if v.Kind != cell.Text && v.Text != nil {
			unnameable[string(v.Text)] = true
		}
	}
	for i, v := range header {
		if !unnameable[string(v.Text)] {
			continue
		}
		t.Complete, t.Ordered = false, false
		t.forget(func(column judge.Column) bool { return column.Field == i })
		t.Columns = slices.DeleteFunc(t.Columns, func(column schema.Column) bool { return column.Name == t.Found[i] })
		if at := slices.Index(t.Index, t.Found[i]); at >= 0 {
			t.Index[at] = ""
		}
	}
}

func (c *call) feedSheet(pass *judge.Pass, sheet *xlsx.Sheet, headerLine int, shape sheetShape) error {
	last := allRows
	if c.skipFooter > 0 {
		last = shape.lines - c.skipFooter
	}
	rows := 0
	for line := headerLine + 1; rows < c.maxRows && sheet.Scan(); {
		for ; line <= min(sheet.Line, last) && rows < c.maxRows; line++ {
			switch {
			case c.skips(line - 1):
				continue
			case line == sheet.Line:
				pass.Values(line, sheet.Cells)
			case shape.width == 1 || c.maxRows != allRows:
				return errLayout // whether an empty row counts depends on the version, or on the rows that follow
			default:
				pass.Values(line, nil)
			}
			rows++
		}
	}
	return sheet.Err
}
