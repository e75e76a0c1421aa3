package delimited

import (
	"bytes"

	"nbcheck/internal/datafile/cell"
)

// incomplete stands for a position beyond the text at hand.
const incomplete = -1

func isBlank(c byte) bool   { return c == ' ' || c == '\t' }
func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

func lineLength(text []byte) int {
	if i := bytes.IndexAny(text, "\r\n"); i >= 0 {
		return i
	}
	return len(text)
}

func countLines(text []byte) int {
	lines := bytes.Count(text, []byte{'\n'})
	if bytes.IndexByte(text, '\r') >= 0 {
		lines += bytes.Count(text, []byte{'\r'}) - bytes.Count(text, []byte("\r\n"))
	}
	return lines
}

// record splits the first record of text, and returns its size. One that is passed over has no fields.
func (s *Scanner) record(text []byte) int {
	d := &s.dialect
	skipped := d.Skip != nil && d.Skip(s.records)
	switch {
	case d.Pattern != nil:
		end := lineLength(text)
		if line := bytes.TrimFunc(text[:end], cell.IsSpace); !skipped && (len(line) > 0 || d.KeepBlankLines) {
			s.splitByPattern(line)
		}
		return s.endLine(text, end)
	case skipped:
		return s.skip(text)
	case d.Comment != 0 && text[0] == d.Comment:
		return s.endLine(text, lineLength(text))
	}
	i := 0
	for isBlank(text[i]) && (d.Whitespace || text[i] != d.Separator) {
		i++
	}
	if isLineEnd(text[i]) && !d.KeepBlankLines {
		return s.endLine(text, i)
	}
	if !d.Whitespace {
		i = 0
	} else if d.Comment != 0 && text[i] == d.Comment {
		s.Err = ErrAmbiguous // pandas makes a row of an indented comment
	}
	return s.split(text, i)
}

func (s *Scanner) split(text []byte, i int) int {
	d := &s.dialect
	for len(s.Fields) <= MaxFields {
		if s.plain {
			var ended bool
			if i, ended = s.splitPlain(text, i); ended {
				return s.endLine(text, i)
			}
		}
		for d.SkipInitialSpace && text[i] == ' ' {
			i++
		}
		var field []byte
		if text[i] == d.Quote && d.Quote != 0 {
			if field, i = s.quoted(text, i+1); i == incomplete {
				return incomplete
			}
		}
		if field, i = s.unquoted(field, text, i); i == incomplete {
			return incomplete
		}
		s.Fields = append(s.Fields, field)
		if d.Whitespace && isBlank(text[i]) {
			for isBlank(text[i]) {
				i++
			}
			if !isLineEnd(text[i]) && text[i] != d.Comment {
				continue
			}
		}
		switch c := text[i]; {
		case c == d.Separator:
			i++
		case isLineEnd(c):
			return s.endLine(text, i)
		default: // a comment
			return s.endLine(text, i+lineLength(text[i:]))
		}
	}
	return i
}

// quoted reads from behind an opening quote to behind the closing one.
func (s *Scanner) quoted(text []byte, i int) (field []byte, next int) {
	d := &s.dialect
	start := i
	for {
		for i < len(text) && text[i] != d.Quote && (text[i] != d.Escape || d.Escape == 0) {
			if c := text[i]; c <= '\r' && (c == '\n' || c == '\r' && (i+1 == len(text) || text[i+1] != '\n')) {
				s.inner++
			}
			i++
		}
		if i == len(text) {
			s.inQuotes = true
			return nil, incomplete
		}
		field = s.join(field, text[start:i])
		if text[i] == d.Quote && (d.SingleQuotes || text[i+1] != d.Quote) {
			break
		}
		s.inner += countEscaped(text, i+1)
		start, i = i+1, i+2
	}
	i++
	ends := isLineEnd(text[i]) || text[i] == d.Separator || d.Whitespace && isBlank(text[i])
	switch {
	case ends:
	case d.Strict:
		s.Err = ErrAmbiguous
	case !d.SingleQuotes: // what follows the quote is ordinary, even the sign of a comment
		return s.join(field, text[i:i+1]), i + 1
	}
	return field, i
}

// unquoted adds to the field what comes before the next separator, comment or line end.
func (s *Scanner) unquoted(field, text []byte, i int) ([]byte, int) {
	for start := i; i < len(text); {
		for !s.stops[text[i]] {
			i++
		}
		if i > start {
			field = s.join(field, text[start:i])
		}
		switch text[i] {
		case 0:
			start, i = i, i+1
		case s.dialect.Escape:
			s.inner += countEscaped(text, i+1)
			start, i = i+1, i+2
		case s.dialect.Quote:
			s.Err = ErrAmbiguous
			return nil, incomplete
		default:
			return field, i
		}
	}
	return nil, incomplete
}

func countEscaped(text []byte, i int) int {
	if text[i] == '\n' {
		return 1
	}
	return 0
}

// join copies only a field that has several pieces.
func (s *Scanner) join(field, piece []byte) []byte {
	if field == nil {
		return piece
	}
	return s.concatenate(field, piece)
}

func (s *Scanner) concatenate(field, piece []byte) []byte {
	if len(field) == 0 {
		return piece
	}
	start := len(s.scratch) - len(field)
	if start < 0 || &s.scratch[start] != &field[0] {
		start = len(s.scratch)
		s.scratch = append(s.scratch, field...)
	}
	s.scratch = append(s.scratch, piece...)
	return s.scratch[start:]
}

// skip passes a record that skiprows names. There, pandas heeds only quotes that start a field.
func (s *Scanner) skip(text []byte) int {
	d := &s.dialect
	atStart := true
	for i := 0; ; i++ {
		switch c := text[i]; {
		case isLineEnd(c):
			if i == 0 && c == '\r' && !bytes.HasPrefix(text, []byte("\r\n")) {
				s.Err = ErrAmbiguous
			}
			s.inner = countLines(text[:i])
			return s.endLine(text, i)
		case c == d.Quote && c != 0 && atStart:
			length := bytes.IndexByte(text[i+1:], c)
			if length < 0 {
				return incomplete
			}
			i += length + 1
			atStart = !d.SingleQuotes && text[i+1] == c
		default:
			atStart = i > 0 && (c == d.Separator || d.Whitespace && isBlank(c))
		}
	}
}

// endLine returns the position behind the line end at i.
func (s *Scanner) endLine(text []byte, i int) int {
	if text[i] == '\n' {
		return i + 1
	}
	following := s.partial
	if i+1 < len(text) {
		following = text[i+1:]
	}
	if len(following) > 0 {
		c := following[0]
		if c == '\n' {
			return i + 2
		}
		// After a lone CR, pandas reads some lines twice, and drops the first separator of others.
		if isBlank(c) || c == s.dialect.Separator && len(s.Fields) == 0 {
			s.Err = ErrAmbiguous
		}
	}
	if s.dialect.Strict {
		s.Err = ErrAmbiguous
	}
	return i + 1
}

func (s *Scanner) splitByPattern(line []byte) {
	start := 0
	for _, match := range s.dialect.Pattern.FindAllIndex(line, MaxFields) {
		s.Fields = append(s.Fields, line[start:match[0]])
		start = match[1]
	}
	s.Fields = append(s.Fields, line[start:])
}
