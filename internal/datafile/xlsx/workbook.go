// Package xlsx streams the cells of a sheet, with the values that openpyxl gives them.
//
// The small libraries for this take an error cell for a string, and a sheet that is cut off for a whole one.
package xlsx

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// maxPart bounds each part of a workbook of this size, unpacked.
func maxPart(size int64) uint64 { return uint64(min(100*size+16<<20, 2<<30)) }

// The reasons for which a sheet cannot be read.
var (
	ErrDamaged  = errors.New("it is damaged, or not an .xlsx workbook")
	ErrTooLarge = errors.New("it is too large")
)

// Workbook is an opened .xlsx file.
type Workbook struct {
	Sheets []string // the names of the worksheets, in their order

	archive    *zip.Reader
	parts      []string // of the Sheets
	dateStyles []bool

	strings       []string     // the shared ones, as far as they are read
	stringDecoder *xml.Decoder // nil if there are none
}

// Open reads what all sheets need. Nothing in the result needs closing.
func Open(r io.ReaderAt, size int64) (*Workbook, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil {
		return nil, ErrDamaged
	}
	for _, part := range archive.File {
		if part.UncompressedSize64 > maxPart(size) { // zip holds a part to the size that it claims
			return nil, ErrTooLarge
		}
	}
	w := &Workbook{archive: archive}
	var book struct {
		Sheets []struct {
			Name string `xml:"name,attr"`
			ID   string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	var links struct {
		Links []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if errors.Join(w.decode("xl/workbook.xml", &book), w.decode("xl/_rels/workbook.xml.rels", &links), w.readStyles()) != nil {
		return nil, ErrDamaged
	}
	worksheets := map[string]string{}
	for _, link := range links.Links {
		part, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		switch path.Base(link.Type) {
		case "worksheet":
			worksheets[link.ID] = part
		case "sharedStrings":
			w.stringDecoder, _ = w.open(part) // if it is missing, a cell that needs it fails
		}
	}
	for _, sheet := range book.Sheets {
		if part, ok := worksheets[sheet.ID]; ok {
			w.Sheets, w.parts = append(w.Sheets, sheet.Name), append(w.parts, part)
		}
	}
	return w, nil
}

func (w *Workbook) open(part string) (*xml.Decoder, error) {
	file, err := w.archive.Open(part)
	if err != nil {
		return nil, err
	}
	return xml.NewDecoder(file), nil
}

func (w *Workbook) decode(part string, into any) error {
	decoder, err := w.open(part)
	if err != nil {
		return err
	}
	return decoder.Decode(into)
}

// readStyles finds those that make a number a date, which is all that marks one.
func (w *Workbook) readStyles() error {
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Formats []format `xml:"numFmts>numFmt"`
		Cells   []format `xml:"cellXfs>xf"`
	}
	if err := w.decode("xl/styles.xml", &styles); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	literals := regexp.MustCompile(`"[^"]*"|\[[^\]]{3,}\]|[_\\].`)
	custom := map[int]bool{}
	for _, f := range styles.Formats {
		positive, _, _ := strings.Cut(f.Code, ";")
		custom[f.ID] = strings.ContainsAny(literals.ReplaceAllString(positive, ""), "dmhysDMHYS")
	}
	for _, style := range styles.Cells {
		isDate, known := custom[style.ID]
		w.dateStyles = append(w.dateStyles, isDate || !known && (14 <= style.ID && style.ID <= 22 || 45 <= style.ID && style.ID <= 47))
	}
	return nil
}

// sharedString reads no further than it must, since the first rows seldom need many.
func (w *Workbook) sharedString(i int) (string, error) {
	for i >= len(w.strings) && w.stringDecoder != nil {
		token, err := w.stringDecoder.RawToken()
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "si" {
			var text []byte
			text, err = textIn(w.stringDecoder, "si")
			w.strings = append(w.strings, strings.ReplaceAll(string(text), "x005F_", ""))
		}
		if err != nil {
			return "", ErrDamaged
		}
	}
	if i < 0 || i >= len(w.strings) {
		return "", ErrDamaged
	}
	return w.strings[i], nil
}

// textIn reads to the end of an element, and joins its values and runs of text, less formulas and phonetic hints.
func textIn(decoder *xml.Decoder, element string) ([]byte, error) {
	var text []byte
	var wanted, phonetic bool
	for {
		token, err := decoder.RawToken()
		switch t := token.(type) {
		case nil:
			return nil, err
		case xml.StartElement:
			phonetic = phonetic || t.Name.Local == "rPh"
			wanted = !phonetic && (t.Name.Local == "t" || t.Name.Local == "v")
		case xml.CharData:
			if wanted {
				text = append(text, t...)
			}
		case xml.EndElement:
			if wanted = false; t.Name.Local == element {
				return text, nil
			}
		}
	}
}
