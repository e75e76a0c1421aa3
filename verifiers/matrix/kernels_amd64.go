//go:build !purego

package matrix

import (
	"math"

	"golang.org/x/sys/cpu"
)

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// products are by sign, and then by the number of vectors in a strip.
var products = [2][4]func(dst, weights, src *float64, live *int32, rows, count, rowStep, liveStep, lanes int){
	{nil, product4, product8, product12},
	{nil, product4Abs, product8Abs, product12Abs},
}

func product(dst Panel, weights []float64, src Panel, live []int32, rowStep, liveStep int, sign Sign) {
	if !hasVectors {
		productPortable(dst, weights, src, live, rowStep, liveStep, sign)
		return
	}
	kernels, rows := &products[0], len(dst.Data)/dst.Lanes
	if sign == Absolute {
		kernels = &products[1]
	}
	for lane := 0; lane < dst.Lanes; {
		vectors := min(3, (dst.Lanes-lane)/4)
		if dst.Lanes-lane == 16 { // a strip of one vector would wait for its own sums
			vectors = 2
		}
		kernels[vectors](&dst.Data[lane], &weights[0], &src.Data[lane], &live[0], rows, len(live), rowStep, liveStep, dst.Lanes)
		lane += 4 * vectors
	}
}

func combine(dst, src, weights []float64, rows []int32, dstStep, srcStep, lanes int, sign Sign) {
	if !hasVectors || len(rows) == 0 || lanes == 0 {
		combinePortable(dst, src, weights, rows, dstStep, srcStep, lanes, sign)
		return
	}
	mask := uint64(math.MaxUint64)
	if sign == Absolute {
		mask >>= 1
	}
	combineVectors(&dst[:lanes][0], &src[:lanes][0], &weights[:len(rows)][0], &rows[0], len(rows), dstStep, srcStep, lanes, mask)
}

func relax(dst, src, constant []float64, bands []Band) {
	if !hasVectors {
		relaxPortable(dst, src, constant, bands)
		return
	}
	relaxVectors(&dst[0], &src[0], &constant[0], &bands[0].LowSlope, len(bands), len(constant))
}
