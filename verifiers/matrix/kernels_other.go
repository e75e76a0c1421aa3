//go:build !amd64 || purego

package matrix

// These are functions, since a call through a variable would move its arguments to the heap.

func product(dst Panel, weights []float64, src Panel, live []int32, rowStep, liveStep int, sign Sign) {
	productPortable(dst, weights, src, live, rowStep, liveStep, sign)
}

func combine(dst, src, weights []float64, rows []int32, dstStep, srcStep, lanes int, sign Sign) {
	combinePortable(dst, src, weights, rows, dstStep, srcStep, lanes, sign)
}

func relax(dst, src, constant []float64, bands []Band) { relaxPortable(dst, src, constant, bands) }
