// Asm writes the trainer's AVX2 and AVX-512 kernels. kernels.go in the package above defines what each does.
package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	stripShift  = 8 // a strip is 64 float32s
	stripBytes  = 1 << stripShift
	packedShift = stripShift - 1 // each 32 bits of a packed strip hold a column of each half
	packedBytes = 1 << packedShift
	packedUnit  = 2048
)

// isa is an instruction set. Every kernel is written once, in terms of its vector size.
type isa struct {
	name   string
	bytes  int
	vector func() reg.VecVirtual
}

func main() {
	ConstraintExpr("!purego")
	for _, set := range []isa{{"AVX2", 32, YMM}, {"AVX512", 64, ZMM}} {
		set.pack()
		set.forward()
		set.derive()
		set.collect()
		set.add()
		set.adamW()
	}
	Generate()
}

func (s isa) begin(name, signature string) {
	TEXT(name+s.name, NOSPLIT, signature)
	Pragma("noescape")
}

// loop repeats body count times, which must be at least once, and uses count up.
func loop(label string, count reg.Register, body func()) {
	Label(label)
	body()
	DECQ(count)
	JNZ(LabelRef(label))
}

func end() {
	VZEROUPPER()
	RET()
}

func base(name string) Mem            { return Mem{Base: Load(Param(name).Base(), GP64())} }
func pointer(name string) Mem         { return Mem{Base: Load(Param(name), GP64())} }
func length(name string) reg.Register { return Load(Param(name).Len(), GP64()) }
func advance(m Mem, bytes int)        { ADDQ(U32(bytes), m.Base) }

// next returns the entry of table that the next 16-bit number in list selects.
func next(table, list Mem, shift uint8) Mem {
	address := GP64()
	MOVWQZX(list, address)
	advance(list, 2)
	SHLQ(U8(shift), address)
	ADDQ(table.Base, address)
	return Mem{Base: address}
}

func (s isa) broadcast(from Op) reg.VecVirtual {
	v := s.vector()
	VBROADCASTSS(from, v)
	return v
}

func (s isa) constant(value uint32) reg.VecVirtual {
	bits, low := GP32(), XMM()
	MOVL(U32(value), bits)
	VMOVD(bits, low)
	return s.broadcast(low)
}

func (s isa) zero() reg.VecVirtual {
	v := s.vector()
	VXORPS(v, v, v)
	return v
}

func (s isa) float(value float32) reg.VecVirtual { return s.constant(math.Float32bits(value)) }
func (s isa) words(value uint32) reg.VecVirtual  { return s.constant(value<<16 | value) }

func (s isa) load(from Mem) reg.VecVirtual {
	v := s.vector()
	VMOVUPS(from, v)
	return v
}

// loadStrip puts a whole strip in registers.
func (s isa) loadStrip(from Mem) (vectors []reg.VecVirtual) {
	for at := 0; at < stripBytes; at += s.bytes {
		vectors = append(vectors, s.load(from.Offset(at)))
	}
	return vectors
}

func (s isa) addStrip(from Mem, vectors []reg.VecVirtual) {
	for i, v := range vectors {
		VADDPS(from.Offset(i*s.bytes), v, v)
	}
}

func (s isa) storeStrip(vectors []reg.VecVirtual, to Mem) {
	for i, v := range vectors {
		VMOVUPS(v, to.Offset(i*s.bytes))
	}
}

func (s isa) storeSum(v reg.VecVirtual, to Mem) {
	high := YMM()
	if s.bytes == 64 {
		VEXTRACTF32X8(U8(1), v, high)
		VADDPS(high, v.AsY(), v.AsY())
	}
	VEXTRACTF128(U8(1), v.AsY(), high.AsX())
	VADDPS(high.AsX(), v.AsX(), v.AsX())
	VMOVHLPS(v.AsX(), v.AsX(), high.AsX())
	VADDPS(high.AsX(), v.AsX(), v.AsX())
	VMOVSHDUP(v.AsX(), high.AsX())
	VADDSS(high.AsX(), v.AsX(), v.AsX())
	VMOVSS(v.AsX(), to)
}

// halves turns a packed vector of activations into the columns of the first half and of the second.
func (s isa) halves(packed, lowWords reg.VecVirtual) [2]reg.VecVirtual {
	low, high := s.vector(), s.vector()
	VANDPS(lowWords, packed, low)
	VPSRLD(U8(16), packed, high)
	VCVTDQ2PS(low, low)
	VCVTDQ2PS(high, high)
	return [2]reg.VecVirtual{low, high}
}

func (s isa) pack() {
	s.begin("pack", "func(to [][32][2]int16, a, b [][64]float32, constants *[3]float32)")
	to := base("to")
	a, b := base("a"), base("b")
	constants := pointer("constants")
	low, high := s.broadcast(constants), s.broadcast(constants.Offset(4))
	unit, lowWords := s.broadcast(constants.Offset(8)), s.constant(0xffff)
	loop("strip", length("to"), func() {
		vectors := s.loadStrip(a)
		s.addStrip(b, vectors)
		for _, v := range vectors {
			VMAXPS(low, v, v)
			VMINPS(high, v, v)
			VMULPS(unit, v, v)
			VCVTPS2DQ(v, v)
		}
		for i, high := range vectors[len(vectors)/2:] {
			VANDPS(lowWords, vectors[i], vectors[i])
			VPSLLD(U8(16), high, high)
			VORPS(vectors[i], high, high)
			VMOVUPS(high, to.Offset(i*s.bytes))
		}
		advance(to, packedBytes)
		advance(a, stripBytes)
		advance(b, stripBytes)
	})
	end()
}

func (s isa) forward() {
	s.begin("forward", "func(active [][32][2]int16, sums []float32, input [][32][2]int16, bias *[32][2]int16, output *[2][64]float32, rows, counts []uint16)")
	active, sums := base("active"), base("sums")
	input, bias := base("input"), pointer("bias")
	output := pointer("output")
	rows, counts := base("rows"), base("counts")
	zero, one := s.zero(), s.words(packedUnit)
	lowWords, scale := s.constant(0xffff), s.float(1.0/packedUnit/packedUnit)
	loop("sample", length("sums"), func() {
		var sides [2][]reg.VecVirtual
		for side := range sides {
			for at := 0; at < packedBytes; at += s.bytes {
				sides[side] = append(sides[side], s.load(bias.Offset(at)))
			}
		}
		left := GP64()
		MOVWQZX(counts, left)
		advance(counts, 2)
		loop("input", left, func() {
			for side := range sides {
				row := next(input, rows, packedShift)
				for i, v := range sides[side] {
					VPADDSW(row.Offset(i*s.bytes), v, v)
				}
			}
		})
		totals := [2]reg.VecVirtual{s.zero(), s.zero()}
		for side, vectors := range sides {
			for i, v := range vectors {
				VPMAXSW(zero, v, v)
				VPMINSW(one, v, v)
				VMOVUPS(v, active.Offset(side*packedBytes+i*s.bytes))
				for half, a := range s.halves(v, lowWords) {
					VMULPS(a, a, a)
					VFMADD231PS(output.Offset(side*stripBytes+half*packedBytes+i*s.bytes), a, totals[half])
				}
			}
		}
		VADDPS(totals[1], totals[0], totals[0])
		VMULPS(scale, totals[0], totals[0])
		s.storeSum(totals[0], sums)
		advance(active, 2*packedBytes)
		advance(sums, 4)
	})
	end()
}

func (s isa) derive() {
	s.begin("derive", "func(active [][32][2]int16, slopes []float32, output, gradient *[2][64]float32)")
	active, slopes := base("active"), base("slopes")
	output, gradient := pointer("output"), pointer("gradient")
	one := s.words(packedUnit)
	lowWords, round := s.constant(0xffff), s.constant(0x8000)
	scale, twice := s.float(1.0/packedUnit/packedUnit), s.float(2*packedUnit)
	loop("sample", length("slopes"), func() {
		slope := s.broadcast(slopes)
		VMULPS(scale, slope, slope)
		for side := range 2 {
			for at := 0; at < packedBytes; at += s.bytes {
				place := active.Offset(side*packedBytes + at)
				packed := s.load(place)
				d := [2]reg.VecVirtual{s.vector(), s.vector()}
				for half, a := range s.halves(packed, lowWords) {
					column := side*stripBytes + half*packedBytes + at
					VMULPS(a, slope, d[half])
					VFMADD213PS(gradient.Offset(column), d[half], a)
					VMOVUPS(a, gradient.Offset(column))
					VMULPS(twice, d[half], d[half])
					VMULPS(output.Offset(column), d[half], d[half])
					VPADDD(round, d[half], d[half])
				}
				VPSRLD(U8(16), d[0], d[0])
				VANDNPS(d[1], lowWords, d[1])
				VORPS(d[0], d[1], d[1])
				if s.bytes == 64 {
					unclipped := K()
					VPCMPGTW(packed, one, unclipped)
					VMOVDQU16_Z(d[1], unclipped, d[1])
				} else {
					VPCMPGTW(packed, one, packed)
					VANDPS(packed, d[1], d[1])
				}
				VMOVUPS(d[1], place)
			}
		}
		advance(active, 2*packedBytes)
		advance(slopes, 4)
	})
	end()
}

func (s isa) collect() {
	s.begin("collect", "func(gradient [][64]float32, slopes [][32][2]int16, lists []uint16, count int)")
	gradient, slopes := base("gradient"), base("slopes")
	lists := base("lists")
	highWords := s.constant(0xffff0000)
	loop("list", Load(Param("count"), GP64()), func() {
		row, left := next(gradient, lists, stripShift), GP64()
		MOVWQZX(lists, left)
		advance(lists, 2)
		vectors := s.loadStrip(row)
		loop("entry", left, func() {
			entry := next(slopes, lists, packedShift)
			for i, second := range vectors[len(vectors)/2:] {
				low, high := s.vector(), s.load(entry.Offset(i*s.bytes))
				VPSLLD(U8(16), high, low)
				VANDPS(highWords, high, high)
				VADDPS(low, vectors[i], vectors[i])
				VADDPS(high, second, second)
			}
		})
		s.storeStrip(vectors, row)
	})
	end()
}

func (s isa) add() {
	s.begin("add", "func(sum, a, b [][64]float32)")
	sum := base("sum")
	a, b := base("a"), base("b")
	loop("strip", length("sum"), func() {
		vectors := s.loadStrip(a)
		s.addStrip(b, vectors)
		s.storeStrip(vectors, sum)
		for _, m := range []Mem{sum, a, b} {
			advance(m, stripBytes)
		}
	})
	end()
}

func (s isa) adamW() {
	s.begin("adamW", "func(weights, mean, square, gradient [][64]float32, constants *[10]float32)")
	weights, gradient := base("weights"), base("gradient")
	mean, square := base("mean"), base("square")
	constants := pointer("constants")
	var c [10]reg.VecVirtual
	for i := range c {
		c[i] = s.broadcast(constants.Offset(4 * i))
	}
	floor, epsilon := c[0], c[5]
	beta1, rest1 := c[1], c[2]
	beta2, rest2 := c[3], c[4]
	keep, rate := c[6], c[7]
	low, high := c[8], c[9]
	zero, count := s.zero(), length("weights")
	IMUL3Q(U8(stripBytes/s.bytes), count, count)
	loop("vector", count, func() {
		g, w := s.vector(), s.vector()
		m, v := s.vector(), s.vector()
		VADDPS(gradient, floor, g)
		VMOVUPS(zero, gradient)
		VMULPS(mean, beta1, m)
		VFMADD231PS(g, rest1, m)
		VMOVUPS(m, mean)
		VMULPS(g, g, g)
		VMULPS(square, beta2, v)
		VFMADD231PS(g, rest2, v)
		VMOVUPS(v, square)
		VSQRTPS(v, v)
		VADDPS(epsilon, v, v)
		VDIVPS(v, m, m)
		VMULPS(weights, keep, w)
		VFNMADD231PS(m, rate, w)
		VMAXPS(low, w, w)
		VMINPS(high, w, w)
		VMOVUPS(w, weights)
		for _, array := range []Mem{weights, mean, square, gradient} {
			advance(array, s.bytes)
		}
	})
	end()
}
