package exact

// Shape holds the sizes of an array's last dimensions. The zero Shape says nothing.
type Shape struct {
	Dims   []int
	Ranked bool // there are no dimensions before these
}
