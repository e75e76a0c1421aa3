// Package delimited splits CSV and its kin into records, as the parsers of pandas do.
//
// encoding/csv treats stray quotes, comments and blank lines otherwise, and copies every record.
package delimited

import (
	"bytes"
	"errors"
	"io"
	"regexp"
)

// BlockSize is how much a Scanner reads at once, unless a record is longer.
const BlockSize = 64 << 10

// The limits of one record.
const (
	MaxRecord = 16 << 20
	MaxFields = 1 << 18
)

// The reasons for which a Scanner stops early, besides those of its reader.
var (
	ErrOpenQuote = errors.New("a quote is never closed")
	ErrTooLong   = errors.New("a row is too long")
	ErrBinary    = errors.New("it has NUL bytes, so it is not text")
	ErrAmbiguous = errors.New("it has quotes or line ends whose reading is not certain")
)

// Dialect is the syntax of a file. A byte of 0 stands for none.
type Dialect struct {
	Separator, Quote, Escape, Comment byte

	Whitespace bool           // runs of spaces and tabs separate the fields
	Pattern    *regexp.Regexp // it separates the fields, and quotes mean nothing

	SingleQuotes     bool // a doubled quote is no escape
	SkipInitialSpace bool
	KeepBlankLines   bool
	LineComments     bool // a comment can only start a line
	Strict           bool // stop at stray quotes, on which parsers disagree

	Skip        func(record int) bool // may be nil; records count from 0, blank lines and comments too
	Undecodable func([]byte) int      // may be nil; finds the first bytes that stand for no character, or gives -1
}

// Scanner reads records. Its fields hold until the next call of Scan.
type Scanner struct {
	Fields [][]byte // nil for one that has nothing in it, not even quotes
	Line   int      // where the record starts, from 1
	Record int      // its number, as Dialect.Skip counts
	Err    error    // nil at the end of the input

	// BadLine is the first line with undecodable bytes that the last Scan passed, or 0. BadText is that line.
	BadLine int
	BadText []byte

	dialect Dialect
	stops   [256]bool // the bytes that end a run of ordinary ones
	plain   bool      // only quotes make a field special
	reader  io.Reader
	buffer  []byte
	rest    []byte // the whole lines in the buffer that are not yet scanned
	partial []byte // what follows them
	scratch []byte // fields that differ from their spelling

	lines, records int // passed so far
	inner          int // line ends inside the current record
	suspect        bool
	atEnd, halted  bool
	inQuotes       bool
}

// NewScanner reads UTF-8 from r.
func NewScanner(r io.Reader, d Dialect) *Scanner {
	s := &Scanner{dialect: d, reader: r, plain: d.Separator != 0 && d.Escape == 0 && d.Comment == 0 && !d.SkipInitialSpace}
	for _, c := range []byte{'\n', '\r', d.Separator, d.Escape, d.Comment} {
		s.stops[c] = true
	}
	if d.LineComments && d.Comment != 0 {
		s.stops[d.Comment] = false
	}
	if d.Whitespace {
		s.stops[' '], s.stops['\t'] = true, true
	}
	if d.Strict {
		s.stops[d.Quote] = true
	}
	return s
}

// Halt makes the input end with the last whole record that is already in memory.
func (s *Scanner) Halt() { s.halted = true }

// Scan moves to the next record, and reports whether there is one.
func (s *Scanner) Scan() bool {
	s.BadLine = 0
	for s.Err == nil {
		s.Fields, s.scratch, s.inner, s.inQuotes = s.Fields[:0], s.scratch[:0], 0, false
		s.Line, s.Record = s.lines+1, s.records
		size := incomplete
		if len(s.rest) > 0 {
			size = s.record(s.rest)
		}
		switch {
		case s.Err != nil:
		case size != incomplete:
			if s.pass(size); len(s.Fields) > 0 {
				return s.Err == nil
			}
		case s.atEnd && s.inQuotes:
			s.Err = ErrOpenQuote
		case s.atEnd && len(s.rest) > 0:
			s.Err = ErrAmbiguous
		case s.atEnd || s.halted:
			return false
		default:
			s.fill()
		}
	}
	return false
}

func (s *Scanner) pass(size int) {
	if s.suspect {
		s.inspect(s.rest[:size])
	}
	if len(s.Fields) > MaxFields {
		s.Err = ErrTooLong
	}
	s.rest = s.rest[size:]
	s.lines += 1 + s.inner
	s.records++
}

func (s *Scanner) undecodable(text []byte) int {
	if s.dialect.Undecodable == nil {
		return -1
	}
	return s.dialect.Undecodable(text)
}

func (s *Scanner) inspect(record []byte) {
	if s.BadLine > 0 {
		return
	}
	if at := s.undecodable(record); at >= 0 {
		start := bytes.LastIndexAny(record[:at], "\r\n") + 1
		s.BadLine = s.Line + countLines(record[:start])
		s.BadText = bytes.Clone(record[start : start+lineLength(record[start:])])
	} else if bytes.IndexByte(record, 0) >= 0 {
		s.Err = ErrBinary
	}
}

// fill reads on. It keeps rest ending in a line end, so that the loops over a record need no other guard.
func (s *Scanner) fill() {
	kept := len(s.rest) + len(s.partial)
	if kept >= MaxRecord {
		s.Err = ErrTooLong
		if s.inQuotes && bytes.IndexByte(s.partial, s.dialect.Quote) < 0 && s.lacksQuotes() {
			s.Err = ErrOpenQuote
		}
		return
	}
	first := s.buffer == nil
	if size := min(max(BlockSize, 2*kept), MaxRecord); size > len(s.buffer) {
		s.buffer = make([]byte, size, size+1)
	}
	copy(s.buffer[copy(s.buffer, s.rest):], s.partial)
	n, err := readFull(s.reader, s.buffer[kept:])
	data := s.buffer[:kept+n]
	if first {
		data = bytes.TrimPrefix(data, []byte("\ufeff"))
	}
	end := 0
	switch {
	case err == io.EOF:
		if s.atEnd = true; len(data) > 0 && data[len(data)-1] != '\n' {
			data = append(data, '\n')
		}
		end = len(data)
	case err != nil:
		s.Err = err
	default:
		if end = bytes.LastIndexByte(data, '\n') + 1; end < len(data) {
			end += bytes.LastIndexByte(data[end:len(data)-1], '\r') + 1 // one at the very end may be half of a CRLF
		}
	}
	s.rest, s.partial = data[:end], data[end:]
	s.suspect = s.undecodable(s.rest) >= 0 || bytes.IndexByte(s.rest, 0) >= 0
}

// lacksQuotes uses up the input.
func (s *Scanner) lacksQuotes() bool {
	for {
		n, err := readFull(s.reader, s.buffer)
		if found := bytes.IndexByte(s.buffer[:n], s.dialect.Quote) >= 0; found || err != nil {
			return !found && err == io.EOF
		}
	}
}

// readFull differs from io.ReadFull in that the end of the input cannot be taken for a cut-off archive.
func readFull(r io.Reader, buffer []byte) (n int, err error) {
	for n < len(buffer) && err == nil {
		var more int
		more, err = r.Read(buffer[n:])
		n += more
	}
	return n, err
}
