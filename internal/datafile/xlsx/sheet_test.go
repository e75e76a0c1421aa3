package xlsx

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"
)

const (
	shared = `<sst><si><r><t>a</t></r><r><t>b</t></r><rPh><t>hint</t></rPh></si></sst>`
	rows   = `<sheetData><row r="2"><c r="B2" t="s"><v>0</v></c><c t="e"><f>1/0</f><v>#DIV/0!</v></c><c s="1"/></row>` +
		`<row/><row><c t="inlineStr"><is><t>c</t></is></c><c s="1"><v>40000</v></c><c><v>1.50</v></c><c t="b"><v>1</v></c></row></sheetData>`
)

func sheetOf(shared, cells string) *Sheet {
	return &Sheet{workbook: &Workbook{dateStyles: []bool{false, true}, stringDecoder: xml.NewDecoder(strings.NewReader(shared))}, decoder: xml.NewDecoder(strings.NewReader(cells))}
}

func TestScan(t *testing.T) {
	for text, want := range map[string]string{
		rows:      "2: 1= 8=ab 1=#DIV/0! 4: 8=c 16=40000 2=1.5 4=True <nil>",
		rows[:60]: ErrDamaged.Error(),
		strings.Replace(rows, "<v>0", "<v>-1", 1): ErrDamaged.Error(),
	} {
		s, got := sheetOf(shared, text), ""
		for s.Scan() {
			got += fmt.Sprint(s.Line, ": ")
			for _, v := range s.Cells {
				got += fmt.Sprintf("%d=%s ", v.Kind, v.Text)
			}
		}
		if got += fmt.Sprint(s.Err); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// FuzzScan checks that rows come in order, and within the size of a sheet.
func FuzzScan(f *testing.F) {
	f.Add(shared, rows)
	f.Fuzz(func(t *testing.T, shared, rows string) {
		s := sheetOf(shared, rows)
		for last := 1; s.Scan(); last = s.Line {
			if s.Line < last || s.Line > maxRows || len(s.Cells) > maxColumns {
				t.Fatalf("line %d after %d, with %d cells", s.Line, last, len(s.Cells))
			}
		}
	})
}
