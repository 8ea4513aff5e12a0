package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// total returns the planes' population counts, weighted.
func (k *kernel) total(data *constants) {
	b.Comment("Count each nibble by table. Four weighted planes fit in a byte.")
	table := k.newVec()
	nibble := k.repeat(data, 0x0f)
	zero := k.zero()
	k.move(data.nibbleCounts, table)
	for i := 7; i >= 0; i-- {
		plane, high := k.planes[i], k.newVec()
		b.VPSRLQ(operand.U8(4), plane, high)
		for _, v := range []vec{plane, high} {
			k.and(nibble, v, v)
			b.VPSHUFB(v, table, v)
		}
		b.VPADDB(high, plane, plane)
		if i%4 != 3 {
			above := k.planes[i+1]
			b.VPADDB(above, above, above)
			b.VPADDB(above, plane, plane)
		}
	}
	sum, upper := k.planes[0], k.planes[4]
	b.VPSADBW(zero, sum, sum)
	b.VPSADBW(zero, upper, upper)
	b.VPSLLQ(operand.U8(4), upper, upper)
	b.VPADDQ(upper, sum, sum)

	b.Comment("Add the lanes.")
	if k.wide() {
		b.VEXTRACTI64X4(operand.U8(1), sum, upper.AsY())
		b.VPADDQ(upper.AsY(), sum.AsY(), sum.AsY())
	}
	b.VEXTRACTI128(operand.U8(1), sum.AsY(), upper.AsX())
	b.VPADDQ(upper.AsX(), sum.AsX(), sum.AsX())
	b.VPSRLDQ(operand.U8(8), sum.AsX(), upper.AsX())
	b.VPADDQ(upper.AsX(), sum.AsX(), sum.AsX())
	result := b.GP64()
	b.VMOVQ(sum.AsX(), result)
	b.Store(result, b.ReturnIndex(0))
	b.VZEROUPPER()
	b.RET()
}

// transpose exchanges plane numbers with bit numbers. Afterwards byte n of a word of planes[j] is
// that lane's count for position 8n+j.
func (k *kernel) transpose(data *constants) {
	b.Comment("Turn eight planes of bits into eight vectors of byte counts.")
	for stage, pattern := range []byte{0x55, 0x33, 0x0f} {
		step, mask := 1<<stage, k.repeat(data, pattern)
		for i, low := range k.planes {
			if i&step != 0 {
				continue
			}
			high, differ := k.planes[i+step], k.newVec()
			b.VPSRLQ(operand.U8(step), low, differ)
			k.xor(high, differ, differ)
			k.and(mask, differ, differ)
			k.xor(differ, high, high)
			b.VPSLLQ(operand.U8(step), differ, differ)
			k.xor(differ, low, low)
		}
	}
}

// sumLanes returns four vectors of 16-bit counts. Element n of vector j counts position 8n+j in the
// low half, and 8n+j+4 in the high half.
func (k *kernel) sumLanes(data *constants) (sums [4]vec) {
	b.Comment("Add the lanes.")
	order, ones := k.newVec(), k.repeat(data, 0x01)
	k.move(data.pairBytes, order)
	for _, v := range k.planes {
		b.VPSHUFB(order, v, v)
		b.VPMADDUBSW(ones, v, v)
		if k.wide() {
			upper := b.YMM()
			b.VEXTRACTI64X4(operand.U8(1), v, upper)
			b.VPADDW(upper, v.AsY(), v.AsY())
		}
	}
	for j := range sums {
		low := k.planes[j].AsY()
		high := k.planes[j+4].AsY()
		crossed := b.YMM()
		sums[j] = b.YMM()
		b.VPERM2I128(operand.U8(0x21), high, low, crossed)
		b.VPBLENDD(operand.U8(0xf0), high, low, sums[j])
		b.VPADDW(crossed, sums[j], sums[j])
	}
	return sums
}

// positions adds the planes to the caller's 64 counts.
func (k *kernel) positions(data *constants) {
	k.transpose(data)
	sums := k.sumLanes(data)

	b.Comment("Put neighbouring positions side by side, widen them and add them to the counts.")
	counts, scratch := operand.Mem{Base: b.Load(b.Param("counts"), b.GP64())}, b.AllocLocal(128)
	for half, words := range []func(...operand.Op){b.VPUNPCKLWD, b.VPUNPCKHWD} {
		x, y := b.YMM(), b.YMM()
		words(sums[1], sums[0], x)
		words(sums[3], sums[2], y)
		for quarter, doubles := range []func(...operand.Op){b.VPUNPCKLDQ, b.VPUNPCKHDQ} {
			v := b.YMM()
			doubles(y, x, v)
			b.VPERMQ(operand.U8(0b11_01_10_00), v, v)
			b.VMOVDQU(v, scratch.Offset(64*half+32*quarter))
		}
	}
	for i := 0; i < 64; i += k.words {
		v := k.newVec()
		b.VPMOVZXWQ(scratch.Offset(2*i), v)
		b.VPADDQ(counts.Offset(8*i), v, v)
		k.move(v, counts.Offset(8*i))
	}
	b.VZEROUPPER()
	b.RET()
}
