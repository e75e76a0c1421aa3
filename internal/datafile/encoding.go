package datafile

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// codec is one of Python's encodings.
type codec struct {
	encoding    encoding.Encoding // nil for UTF-8 and ASCII
	undecodable func([]byte) int  // in what it decodes to
	exact       bool              // Python rejects the same bytes
}

func invalidUTF8(text []byte) int {
	if utf8.Valid(text) {
		return -1
	}
	for i := 0; ; {
		r, size := utf8.DecodeRune(text[i:])
		if r == utf8.RuneError && size == 1 {
			return i
		}
		i += size
	}
}

func replaced(text []byte) int { return bytes.Index(text, []byte("\ufffd")) }

func codecNamed(name string) (codec, bool) {
	squeeze := strings.NewReplacer("-", "", "_", "", " ", "", "windows code page", "cp", "ibm code page", "cp", "windows", "cp").Replace
	switch name = squeeze(strings.ToLower(name)); name {
	case "utf8", "utf8sig", "utf", "u8":
		return codec{nil, invalidUTF8, true}, true
	case "ascii", "usascii":
		return codec{nil, func(text []byte) int {
			return slices.IndexFunc(text, func(c byte) bool { return c >= utf8.RuneSelf })
		}, true}, true
	case "latin1", "latin", "l1", "iso8859":
		name = "iso88591"
	case "unicodeescape": // Latin-1, as long as nothing is escaped
		return codec{charmap.ISO8859_1, func(text []byte) int { return bytes.IndexByte(text, '\\') }, false}, true
	case "macroman":
		name = "macintosh"
	}
	for _, e := range charmap.All {
		if m, ok := e.(*charmap.Charmap); ok && squeeze(strings.ToLower(m.String())) == name {
			// Python lets the ISO encodings have control characters where these tables have gaps.
			return codec{e, replaced, !strings.HasPrefix(name, "iso")}, true
		}
	}
	e := multibyte(name)
	return codec{e, replaced, false}, e != nil
}

func multibyte(name string) encoding.Encoding {
	switch name {
	case "utf16":
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	case "utf16le":
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case "utf16be":
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case "gbk", "cp936", "gb2312":
		return simplifiedchinese.GBK
	case "gb18030":
		return simplifiedchinese.GB18030
	case "big5", "cp950":
		return traditionalchinese.Big5
	case "cp932", "shiftjis", "sjis":
		return japanese.ShiftJIS
	case "eucjp":
		return japanese.EUCJP
	case "cp949", "euckr":
		return korean.EUCKR
	}
	return nil
}

// text returns the content of the file in UTF-8.
func (c *call) text(in input) (io.Reader, error) {
	r, err := c.content(in)
	e := c.codec.encoding
	if c.onBadBytes != "strict" && e == nil {
		e = unicode.UTF8
	}
	if err != nil || e == nil {
		return r, err
	}
	r = e.NewDecoder().Reader(r)
	if c.onBadBytes == "ignore" {
		r = transform.NewReader(r, runes.Remove(runes.Predicate(func(r rune) bool { return r == utf8.RuneError })))
	}
	return r, nil
}
