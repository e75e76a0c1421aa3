package delimited

import (
	"encoding/binary"
	"math/bits"
)

const (
	eachByte = 0x0101010101010101
	lowBits  = 0x7f * eachByte
)

// below sets the high bit of each byte of the word that is less than n.
func below(word uint64, n byte) uint64 {
	return ^(word&lowBits + uint64(0x80-n)*eachByte | word | lowBits)
}

// splitPlain takes fields from i on, eight bytes at a time, while they hold no quote or control character.
// It returns where the next field starts, or if it reached a line end, where that is.
func (s *Scanner) splitPlain(text []byte, i int) (next int, ended bool) {
	separator, fields := s.dialect.Separator, s.Fields
	separators, quotes := uint64(separator)*eachByte, uint64(s.dialect.Quote)*eachByte
words:
	for at := i; at+8 <= len(text) && len(fields) <= MaxFields; at += 8 {
		word := binary.LittleEndian.Uint64(text[at:])
		for stops := below(word^separators, 1) | below(word^quotes, 1) | below(word, '\r'+1); stops != 0; stops &= stops - 1 {
			end := at + bits.TrailingZeros64(stops)/8
			c := text[end]
			if c != separator && !isLineEnd(c) {
				break words
			}
			field := text[i:end]
			if end == i {
				field = nil
			}
			if fields = append(fields, field); c != separator {
				s.Fields = fields
				return end, true
			}
			i = end + 1
		}
	}
	s.Fields = fields
	return i, false
}
