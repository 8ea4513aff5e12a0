// Asm writes the trainer's AVX2 and AVX-512 kernels. kernels.go in the package above defines what each does.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	stripShift = 8 // a strip is 64 float32s
	stripBytes = 1 << stripShift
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

// next returns the strip of table that the next 16-bit number in list selects.
func next(table, list Mem) Mem {
	address := GP64()
	MOVWQZX(list, address)
	advance(list, 2)
	SHLQ(U8(stripShift), address)
	ADDQ(table.Base, address)
	return Mem{Base: address}
}

func (s isa) broadcast(from Op) reg.VecVirtual {
	v := s.vector()
	VBROADCASTSS(from, v)
	return v
}

func (s isa) constant(float32Bits uint32) reg.VecVirtual {
	bits, low := GP32(), XMM()
	MOVL(U32(float32Bits), bits)
	VMOVD(bits, low)
	return s.broadcast(low)
}

func (s isa) zero() reg.VecVirtual {
	v := s.vector()
	VXORPS(v, v, v)
	return v
}

func (s isa) one() reg.VecVirtual { return s.constant(0x3f800000) }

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

func (s isa) forward() {
	s.begin("forward", "func(active [][64]float32, sums []float32, input [][64]float32, bias *[64]float32, output *[2][64]float32, rows []uint16, pieces int)")
	active, sums, input, bias, output, rows := base("active"), base("sums"), base("input"), pointer("bias"), pointer("output"), base("rows")
	pieces := Load(Param("pieces"), GP64())
	zero, one := s.zero(), s.one()
	loop("sample", length("sums"), func() {
		totals := [2]reg.VecVirtual{s.zero(), s.zero()}
		for side, label := range []string{"mover", "opponent"} {
			vectors, left := s.loadStrip(bias), GP64()
			MOVQ(pieces, left)
			loop(label, left, func() { s.addStrip(next(input, rows), vectors) })
			for i, v := range vectors {
				at := side*stripBytes + i*s.bytes
				VMAXPS(zero, v, v)
				VMINPS(one, v, v)
				VMOVUPS(v, active.Offset(at))
				VMULPS(v, v, v)
				VFMADD231PS(output.Offset(at), v, totals[i%2])
			}
		}
		VADDPS(totals[1], totals[0], totals[0])
		s.storeSum(totals[0], sums)
		advance(active, 2*stripBytes)
		advance(sums, 4)
	})
	end()
}

func (s isa) derive() {
	s.begin("derive", "func(active [][64]float32, slopes []float32, output, gradient *[2][64]float32)")
	active, slopes, output, gradient := base("active"), base("slopes"), pointer("output"), pointer("gradient")
	one := s.one()
	loop("sample", length("slopes"), func() {
		slope := s.broadcast(slopes)
		for at := 0; at < 2*stripBytes; at += s.bytes {
			a, sum, d := s.load(active.Offset(at)), s.load(gradient.Offset(at)), s.vector()
			VMULPS(a, slope, d)
			VFMADD231PS(a, d, sum)
			VMOVUPS(sum, gradient.Offset(at))
			VADDPS(d, d, d)
			const lessThan = 1
			if s.bytes == 64 {
				unclipped := K()
				VCMPPS(U8(lessThan), one, a, unclipped)
				VMULPS_Z(output.Offset(at), d, unclipped, d)
			} else {
				VCMPPS(U8(lessThan), one, a, a)
				VMULPS(output.Offset(at), d, d)
				VANDPS(a, d, d)
			}
			VMOVUPS(d, active.Offset(at))
		}
		advance(active, 2*stripBytes)
		advance(slopes, 4)
	})
	end()
}

func (s isa) collect() {
	s.begin("collect", "func(gradient, slopes [][64]float32, lists []uint16, count int)")
	gradient, slopes, lists := base("gradient"), base("slopes"), base("lists")
	loop("list", Load(Param("count"), GP64()), func() {
		row, left := next(gradient, lists), GP64()
		MOVWQZX(lists, left)
		advance(lists, 2)
		vectors := s.loadStrip(row)
		loop("entry", left, func() { s.addStrip(next(slopes, lists), vectors) })
		s.storeStrip(vectors, row)
	})
	end()
}

func (s isa) add() {
	s.begin("add", "func(sum, a, b [][64]float32)")
	sum, a, b := base("sum"), base("a"), base("b")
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
	weights, mean, square, gradient, constants := base("weights"), base("mean"), base("square"), base("gradient"), pointer("constants")
	var c [10]reg.VecVirtual
	for i := range c {
		c[i] = s.broadcast(constants.Offset(4 * i))
	}
	floor, beta1, rest1, beta2, rest2, epsilon, keep, rate, low, high := c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], c[9]
	zero, count := s.zero(), length("weights")
	IMUL3Q(U8(stripBytes/s.bytes), count, count)
	loop("vector", count, func() {
		g, m, v, w := s.vector(), s.vector(), s.vector(), s.vector()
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
