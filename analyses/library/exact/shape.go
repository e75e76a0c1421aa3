package exact

// Shape holds the sizes of an array's last dimensions. The zero Shape says nothing.
type Shape struct {
	Dims   []int
	Ranked bool // there are no dimensions before these
}

// Any is a size that is not known.
const Any = -1

// maxSize bounds the sizes that are computed with, so that a product of two cannot overflow.
const maxSize = 1 << 30
