package xlsx

import (
	"encoding/xml"
	"math"
	"strconv"
	"strings"

	"nbcheck/internal/datafile/cell"
)

// The size of the largest sheet.
const (
	maxRows    = 1 << 20
	maxColumns = 1 << 14
	maxCells   = 1 << 28 // empty ones included
)

// Sheet reads rows. Its fields hold until the next call of Scan.
type Sheet struct {
	Line  int          // from 1; rows with nothing in them are left out
	Cells []cell.Value // up to the last that is not empty; an empty one is Missing and has no Text
	Width int          // as the sheet claims it; 0 if it does not
	Err   error        // nil at the end of the sheet

	workbook *Workbook
	cells    int
	decoder  *xml.Decoder
}

// Sheet starts on one of w.Sheets.
func (w *Workbook) Sheet(i int) *Sheet {
	decoder, err := w.open(w.parts[i])
	if err != nil {
		return &Sheet{Err: ErrDamaged}
	}
	return &Sheet{workbook: w, decoder: decoder}
}

// Column returns the position that the letters at the start of a reference stand for, from 0, or else -1.
func Column(reference string) int {
	n := 0
	for _, c := range strings.TrimRight(strings.ToUpper(reference), "0123456789") {
		if n = n*26 + int(c-'A') + 1; c < 'A' || c > 'Z' || n > maxColumns {
			return -1
		}
	}
	return n - 1
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// Scan moves to the next row, and reports whether there is one.
func (s *Sheet) Scan() bool {
	s.Cells = s.Cells[:0]
	column := -1
	for s.Err == nil {
		token, _ := s.decoder.RawToken()
		switch t := token.(type) {
		case nil:
			s.Err = ErrDamaged
		case xml.EndElement:
			if t.Name.Local == "sheetData" {
				return false
			} else if t.Name.Local == "row" && len(s.Cells) > 0 {
				if s.cells += len(s.Cells); s.cells > maxCells {
					s.Err = ErrTooLarge
				}
				return s.Err == nil
			}
		case xml.StartElement:
			switch reference := attribute(t, "r"); t.Name.Local {
			case "dimension":
				_, last, _ := strings.Cut(attribute(t, "ref"), ":")
				s.Width = Column(last) + 1
			case "row":
				line, err := strconv.Atoi(reference)
				if err != nil {
					line = s.Line + 1
				}
				if line <= s.Line || line > maxRows {
					s.Err = ErrDamaged
				}
				s.Line, column = line, -1
			case "c":
				if column++; reference != "" {
					column = Column(reference)
				}
				s.Err = s.readCell(t, column)
			}
		}
	}
	return false
}

func (s *Sheet) readCell(element xml.StartElement, column int) error {
	text, err := textIn(s.decoder, "c")
	if err != nil || column < len(s.Cells) || column >= maxColumns || s.Line == 0 {
		return ErrDamaged
	}
	v := cell.Value{Kind: cell.Text, Text: text}
	switch kind := attribute(element, "t"); {
	case len(text) == 0:
	case kind == "s":
		i, err := strconv.Atoi(string(text))
		shared, missing := s.workbook.sharedString(i)
		if err != nil || missing != nil {
			return ErrDamaged
		}
		v.Text = []byte(shared)
	case kind == "b":
		v = cell.Of(string(text) != "0")
	case kind == "e":
		v.Kind = cell.Missing
	case kind == "d":
		v.Kind = cell.Time
	case kind == "" || kind == "n":
		number, err := strconv.ParseFloat(string(text), 64)
		if err != nil {
			return ErrDamaged
		}
		v = cell.Of(number)
		v.Whole = number == math.Trunc(number)
		if style, _ := strconv.Atoi(attribute(element, "s")); style >= 0 && style < len(s.workbook.dateStyles) && s.workbook.dateStyles[style] {
			const afterYear9999 = 2958466
			if v.Kind = cell.Time; number < 1 || number >= afterYear9999 {
				v.Kind = cell.Unknown // a time of day, a duration or an error
			}
		}
	}
	if len(v.Text) > 0 {
		for len(s.Cells) < column {
			s.Cells = append(s.Cells, cell.Value{Kind: cell.Missing})
		}
		s.Cells = append(s.Cells, v)
	}
	return nil
}
