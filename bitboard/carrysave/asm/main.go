// Command asm writes the vector kernels of package carrysave. A kernel packs up to 255 vectors into
// eight bit planes, which stay in registers, and then counts the planes.
package main

import (
	"fmt"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type vec = reg.VecVirtual

// kernel holds what differs between AVX2 and AVX-512, and the state of one function.
type kernel struct {
	name          string
	words         int // in a vector
	newVec        func() vec
	move          func(...operand.Op)
	and, or, xor  func(...operand.Op)
	source, count reg.Register
	loaded        int // vectors read since source last moved
	planes        [8]vec
}

func main() {
	b.ConstraintExpr("!purego")
	data := newConstants()
	for _, k := range []*kernel{
		{
			name: "AVX2", words: 4, newVec: b.YMM, move: func(o ...operand.Op) { b.VMOVDQU(o[0], o[1]) },
			and: three(b.VPAND), or: three(b.VPOR), xor: three(b.VPXOR),
		},
		{name: "AVX512", words: 8, newVec: b.ZMM, move: b.VMOVDQU64, and: b.VPANDQ, or: b.VPORQ, xor: b.VPXORQ},
	} {
		limit := fmt.Sprintf("n words, at most %d.", 255*k.words)
		k.begin("count", "func(words *uint64, n int) uint64", "counts the bits in "+limit)
		k.pack(data)
		k.total(data)
		k.begin("positions", "func(counts *[64]uint64, words *uint64, n int)", "adds to counts the bits at each position of "+limit)
		k.pack(data)
		k.positions(data)
	}
	b.Generate()
}

func three(instruction func(x, y, z operand.Op)) func(...operand.Op) {
	return func(o ...operand.Op) { instruction(o[0], o[1], o[2]) }
}

func (k *kernel) wide() bool { return k.words == 8 }

func (k *kernel) begin(name, signature, doc string) {
	b.TEXT(name+k.name, b.NOSPLIT, signature)
	b.Doc(name + k.name + " " + doc)
	b.Pragma("noescape")
	k.source, k.count = b.Load(b.Param("words"), b.GP64()), b.Load(b.Param("n"), b.GP64())
}

func (k *kernel) zero() vec {
	v := k.newVec()
	k.xor(v, v, v)
	return v
}

type constants struct {
	lanes, nibbleCounts, pairBytes operand.Mem
	repeated                       map[byte]operand.Mem
}

func newConstants() *constants {
	global := func(name string, n int, word func(i int) uint64) operand.Mem {
		m := b.GLOBL(name, b.RODATA|b.NOPTR)
		for i := range n {
			b.DATA(8*i, operand.U64(word(i)))
		}
		return m
	}
	c := &constants{
		lanes:        global("lanes", 8, func(i int) uint64 { return uint64(i) }),
		nibbleCounts: global("nibbleCounts", 8, func(i int) uint64 { return 0x0302020102010100 + uint64(i&1)*0x0101010101010101 }),
		pairBytes:    global("pairBytes", 8, func(i int) uint64 { return 0x0b030a0209010800 + uint64(i&1)*0x0404040404040404 }),
		repeated:     map[byte]operand.Mem{},
	}
	for _, x := range []byte{0x01, 0x0f, 0x33, 0x55} {
		c.repeated[x] = global(fmt.Sprintf("bytes%02x", x), 1, func(int) uint64 { return uint64(x) * 0x0101010101010101 })
	}
	return c
}

// repeat returns a vector with x in every byte.
func (k *kernel) repeat(data *constants, x byte) vec {
	v := k.newVec()
	b.VPBROADCASTQ(data.repeated[x], v)
	return v
}
