package matrix

import "math"

// productPortable adds to each row r of dst the sum, over the live k, of weights[r*rowStep+k*liveStep] times row k of src.
func productPortable(dst Panel, weights []float64, src Panel, live []int32, rowStep, liveStep int, sign Sign) {
	for r := range len(dst.Data) / dst.Lanes {
		for lane := 0; lane < dst.Lanes; lane += 4 {
			var a, b, c, d float64
			for _, k := range live {
				weight, from := sign.of(weights[r*rowStep+int(k)*liveStep]), src.Data[int(k)*src.Lanes+lane:][:4]
				a, b, c, d = a+weight*from[0], b+weight*from[1], c+weight*from[2], d+weight*from[3]
			}
			to := dst.Data[r*dst.Lanes+lane:][:4]
			to[0], to[1], to[2], to[3] = to[0]+a, to[1]+b, to[2]+c, to[3]+d
		}
	}
}

// combinePortable adds, for each listed row, a multiple of that row of src to that row of dst. A step may be zero.
func combinePortable(dst, src, weights []float64, rows []int32, dstStep, srcStep, lanes int, sign Sign) {
	for i, row := range rows {
		weight, to := sign.of(weights[i]), dst[int(row)*dstStep:][:lanes]
		for lane, value := range src[int(row)*srcStep:][:lanes] {
			to[lane] += weight * value
		}
	}
}

func relaxPortable(dst, src, constant []float64, bands []Band) {
	for i, band := range bands {
		to := dst[i*len(constant):][:len(constant)]
		for lane, factor := range src[i*len(constant):][:len(constant)] {
			slope, offset := band.LowSlope, band.LowOffset
			if math.Signbit(factor) {
				slope, offset = band.HighSlope, band.HighOffset
			}
			to[lane] = factor * slope
			constant[lane] += factor * offset
		}
	}
}

func (s Sign) of(weight float64) float64 {
	if s == Absolute {
		return math.Abs(weight)
	}
	return weight
}
