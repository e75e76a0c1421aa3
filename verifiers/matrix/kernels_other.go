//go:build !amd64 || purego

package matrix

var (
	product = productPortable
	combine = combinePortable
	relax   = relaxPortable
)
