package cell

import (
	"encoding/binary"
	"math/bits"
)

var powersOfTen = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

// eightDigits reads the digits at i, up to eight, with no branch that depends on how many there are.
// The text must have eight bytes of capacity from there.
func eightDigits(text []byte, i int) (value uint64, count int) {
	const eachByte = 0x0101010101010101
	word := binary.LittleEndian.Uint64(text[i:i+8]) ^ '0'*eachByte
	count = min(bits.TrailingZeros64((word+0x76*eachByte|word)&(0x80*eachByte))/8, len(text)-i)
	word <<= uint(64 - 8*count)
	word = word * (1 + 10<<8) >> 8 & 0x00ff00ff00ff00ff
	word = word * (1 + 100<<16) >> 16 & 0x0000ffff0000ffff
	return word * (1 + 10000<<32) >> 32, count
}

// readShort is ReadNumber for the likes of -12.5, which most fields are. It leaves all else to that.
func (n *Notation) readShort(v *Value) bool {
	text := v.Text
	if len(text) > len(powersOfTen) || cap(text)-len(text) < 8 {
		return false
	}
	sign := 0
	if text[0] == '-' {
		sign = 1
	}
	mantissa, digits := eightDigits(text, sign)
	i, decimals := sign+digits, 0
	if digits == 0 {
		return false
	}
	if i < len(text) {
		if text[i] != n.Decimal || text[i] == n.Thousands {
			return false
		}
		for i++; i < len(text); {
			more, count := eightDigits(text, i)
			if count == 0 {
				return false
			}
			mantissa, decimals, i = mantissa*powersOfTen[count]+more, decimals+count, i+count
		}
	}
	v.Kind, v.Whole, v.Rough = Number, sign+digits == len(text), digits+decimals > exactDigits
	v.Number = float64(mantissa) / float64(powersOfTen[decimals]) * float64(1-2*sign)
	return true
}
