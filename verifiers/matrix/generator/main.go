// Command generator writes the AVX2 kernels of package matrix. It is a module of its own, so that nbcheck does not
// depend on avo.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

func main() {
	build.ConstraintExpr("!purego")
	for vectors := 1; vectors <= 3; vectors++ {
		product(vectors, false)
		product(vectors, true)
	}
	combine()
	relax()
	peak()
	build.Generate()
}

func function(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}

func param(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func bytesOf(name string) reg.Register {
	count := param(name)
	build.SHLQ(operand.U8(3), count)
	return count
}

func copyOf(r reg.Register) reg.Register {
	copied := build.GP64()
	build.MOVQ(r, copied)
	return copied
}

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func sum(base, index reg.Register, scale uint8) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: scale}
}

func zeros() reg.VecVirtual {
	v := build.YMM()
	build.VXORPD(v, v, v)
	return v
}

// repeat runs body while at least step is left of count, which it uses up.
func repeat(label string, count reg.Register, step int, body func()) {
	build.SUBQ(operand.U8(step), count)
	build.JL(operand.LabelRef(label + "_end"))
	build.Label(label)
	body()
	build.SUBQ(operand.U8(step), count)
	build.JGE(operand.LabelRef(label))
	build.Label(label + "_end")
	build.ADDQ(operand.U8(step), count)
}

// product keeps a tile of four rows in registers, which with three vectors takes all sixteen.
func product(vectors int, absolute bool) {
	name := fmt.Sprint("product", 4*vectors)
	if absolute {
		name += "Abs"
	}
	function(name, "func(dst, weights, src *float64, live *int32, rows, count, rowStep, liveStep, lanes int)")
	dst, weights, rows := param("dst"), param("weights"), param("rows")
	rowStep, liveStep, lanes, src := bytesOf("rowStep"), bytesOf("liveStep"), bytesOf("lanes"), param("src")
	threeRows := build.GP64()
	build.LEAQ(sum(rowStep, rowStep, 2), threeRows)
	for _, height := range []int{4, 1} {
		repeat(fmt.Sprint("tile", height), rows, height, func() {
			tile := make([]reg.VecVirtual, height*vectors)
			for i := range tile {
				tile[i] = zeros()
			}
			live := param("live")
			repeat(fmt.Sprint("term", height), param("count"), 1, func() {
				weight := build.GP64()
				build.MOVLQSX(at(live, 0), weight)
				build.ADDQ(operand.U8(4), live)
				row := copyOf(weight)
				build.IMULQ(liveStep, weight)
				build.ADDQ(weights, weight)
				build.IMULQ(lanes, row)
				column := []operand.Mem{at(weight, 0), sum(weight, rowStep, 1), sum(weight, rowStep, 2), sum(weight, threeRows, 1)}
				multiplyInto(tile, column[:height], sum(src, row, 1), absolute)
			})
			for i, total := range tile {
				build.VADDPD(at(dst, i%vectors*vectorBytes), total, total)
				build.VMOVUPD(total, at(dst, i%vectors*vectorBytes))
				if i%vectors == vectors-1 {
					build.ADDQ(lanes, dst)
					build.ADDQ(rowStep, weights)
				}
			}
		})
	}
	finish()
}

func multiplyInto(tile []reg.VecVirtual, column []operand.Mem, row operand.Mem, absolute bool) {
	values := make([]reg.VecVirtual, len(tile)/len(column))
	for v := range values {
		values[v] = build.YMM()
		build.VMOVUPD(row.Offset(v*vectorBytes), values[v])
	}
	for r, weight := range column {
		factor := build.YMM()
		if build.VBROADCASTSD(weight, factor); absolute { // shifts need no register for a mask
			build.VPSLLQ(operand.U8(1), factor, factor)
			build.VPSRLQ(operand.U8(1), factor, factor)
		}
		for v, value := range values {
			build.VFMADD231PD(value, factor, tile[r*len(values)+v])
		}
	}
}

func combine() {
	function("combineVectors", "func(dst, src, weights *float64, rows *int32, count, dstStep, srcStep, lanes int, mask uint64)")
	dst, src, weights, rows := param("dst"), param("src"), param("weights"), param("rows")
	dstStep, srcStep := bytesOf("dstStep"), bytesOf("srcStep")
	mask := build.YMM()
	build.VMOVQ(param("mask"), mask.AsX())
	build.VBROADCASTSD(mask.AsX(), mask)
	repeat("term", param("count"), 1, func() {
		to, factor := build.GP64(), build.YMM()
		build.MOVLQSX(at(rows, 0), to)
		from := copyOf(to)
		build.IMULQ(dstStep, to)
		build.ADDQ(dst, to)
		build.IMULQ(srcStep, from)
		build.ADDQ(src, from)
		build.VBROADCASTSD(at(weights, 0), factor)
		build.VANDPD(mask, factor, factor)
		lanes := param("lanes")
		for _, vectors := range []int{4, 1} {
			repeat(fmt.Sprint("lanes", vectors), lanes, 4*vectors, func() {
				for v := range vectors {
					total := build.YMM()
					build.VMOVUPD(at(to, v*vectorBytes), total)
					build.VFMADD231PD(at(from, v*vectorBytes), factor, total)
					build.VMOVUPD(total, at(to, v*vectorBytes))
				}
				build.ADDQ(operand.U32(vectors*vectorBytes), to)
				build.ADDQ(operand.U32(vectors*vectorBytes), from)
			})
		}
		build.ADDQ(operand.U8(4), rows)
		build.ADDQ(operand.U8(8), weights)
	})
	finish()
}

func relax() {
	function("relaxVectors", "func(dst, src, constant, lines *float64, rows, lanes int)")
	dst, src, constant, step := param("dst"), param("src"), param("constant"), bytesOf("lanes")
	lanes := param("lanes")
	for _, vectors := range []int{3, 2, 1} {
		repeat(fmt.Sprint("strip", vectors), lanes, 4*vectors, func() {
			totals := make([]reg.VecVirtual, vectors)
			for v := range totals {
				totals[v] = build.YMM()
				build.VMOVUPD(at(constant, v*vectorBytes), totals[v])
			}
			to, from, lines := copyOf(dst), copyOf(src), param("lines")
			repeat(fmt.Sprint("row", vectors), param("rows"), 1, func() {
				relaxRow(to, from, lines, totals)
				build.ADDQ(step, to)
				build.ADDQ(step, from)
				build.ADDQ(operand.U8(4*8), lines)
			})
			for v, total := range totals {
				build.VMOVUPD(total, at(constant, v*vectorBytes))
			}
			for _, pointer := range []reg.Register{dst, src, constant} {
				build.ADDQ(operand.U8(vectors*vectorBytes), pointer)
			}
		})
	}
	finish()
}

func relaxRow(to, from, lines reg.Register, totals []reg.VecVirtual) {
	var line [4]reg.VecVirtual // as the fields of matrix.Band
	for i := range line {
		line[i] = build.YMM()
		build.VBROADCASTSD(at(lines, 8*i), line[i])
	}
	for v, total := range totals {
		factor, slope, offset := build.YMM(), build.YMM(), build.YMM()
		build.VMOVUPD(at(from, v*vectorBytes), factor)
		build.VBLENDVPD(factor, line[2], line[0], slope)
		build.VBLENDVPD(factor, line[3], line[1], offset)
		build.VFMADD231PD(factor, offset, total)
		build.VMULPD(factor, slope, slope)
		build.VMOVUPD(slope, at(to, v*vectorBytes))
	}
}

// peak does nothing but twelve independent multiply-adds a round, for the benchmarks to compare with.
func peak() {
	build.TEXT("peak", build.NOSPLIT, "func(rounds int)")
	totals, factor := make([]reg.VecVirtual, 12), zeros()
	for i := range totals {
		totals[i] = zeros()
	}
	repeat("round", param("rounds"), 1, func() {
		for _, total := range totals {
			build.VFMADD231PD(factor, factor, total)
		}
	})
	finish()
}
