package main

import (
	"fmt"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// pack adds all the input to the planes: 32 vectors at a time, then 16, then 4, then one under a mask.
func (k *kernel) pack(data *constants) {
	for i := range k.planes {
		k.planes[i] = k.zero()
	}
	for _, level := range []int{4, 3, 1} {
		words := 2 << level * k.words
		k.loop(fmt.Sprintf("by%d", 2<<level), words, words, func() {
			k.ripple(level+1, k.add(level, k.pair(level)))
		})
	}
	k.loop("by1", 1, k.words, func() { k.ripple(0, k.loadMasked(data)) })
}

// loop repeats body, which consumes step words, while at least least words are left.
func (k *kernel) loop(name string, least, step int, body func()) {
	b.CMPQ(k.count, operand.U32(least))
	b.JL(operand.LabelRef(name + "done"))
	b.Label(name)
	k.loaded = 0
	body()
	b.ADDQ(operand.U32(8*step), k.source)
	b.SUBQ(operand.U32(step), k.count)
	b.CMPQ(k.count, operand.U32(least))
	b.JGE(operand.LabelRef(name))
	b.Label(name + "done")
}

// next returns the address of the next vector of input. Asking for each cache line well ahead pays
// once the input outgrows the second-level cache.
func (k *kernel) next() operand.Mem {
	m := operand.Mem{Base: k.source, Disp: 8 * k.words * k.loaded}
	if m.Disp%64 == 0 {
		b.PREFETCHT0(m.Offset(2048))
	}
	k.loaded++
	return m
}

// loadMasked reads one vector, with zeros for the words beyond the input.
func (k *kernel) loadMasked(data *constants) vec {
	v := k.newVec()
	b.VMOVQ(k.count, v.AsX())
	b.VPBROADCASTQ(v.AsX(), v)
	if k.wide() {
		mask := b.K()
		b.VPCMPGTQ(data.lanes, v, mask)
		b.VMOVDQU64_Z(k.next(), mask, v)
	} else {
		b.VPCMPGTQ(data.lanes, v, v)
		b.VPMASKMOVQ(k.next(), v, v)
	}
	return v
}

// pair is two vectors of one weight. AVX-512 keeps them as they are. AVX2 keeps x and x^y, in which
// form two adders take eight operations instead of ten.
type pair struct{ x, y vec }

// pair consumes 2<<level vectors, and returns what they carry to that level's plane.
func (k *kernel) pair(level int) pair {
	switch {
	case level == 0:
		p := pair{k.newVec(), k.newVec()}
		k.move(k.next(), p.x)
		if k.wide() {
			k.move(k.next(), p.y)
		} else {
			k.xor(k.next(), p.x, p.y)
		}
		return p
	case k.wide():
		return pair{k.add(level-1, k.pair(level-1)), k.add(level-1, k.pair(level-1))}
	}
	plane := k.planes[level-1]
	first := k.addMixed(plane, k.pair(level-1))
	p := k.pair(level - 1)
	k.xor(plane, p.x, p.x)
	b.VPANDN(p.x, p.y, p.x)    // the second carry ^ plane
	k.xor(first, p.x, p.x)     // the first carry ^ the second
	k.xor(plane, first, first) // the first carry
	k.xor(p.y, plane, plane)
	return pair{first, p.x}
}

// addMixed adds an AVX2 pair to a plane, and returns the carry ^ the new plane.
func (k *kernel) addMixed(plane vec, p pair) vec {
	k.xor(plane, p.x, p.x)
	k.or(p.y, p.x, p.x)
	k.xor(p.y, plane, plane)
	return p.x
}

// add adds a pair to a plane and returns the carry.
func (k *kernel) add(level int, p pair) vec {
	plane := k.planes[level]
	if !k.wide() {
		carry := k.addMixed(plane, p)
		k.xor(plane, carry, carry)
		return carry
	}
	// The truth tables of VPTERNLOG's operands, in the order that Go writes them.
	const first, second, target = 0xaa, 0xcc, 0xf0
	b.VPTERNLOGQ(operand.U8(first^second^target), p.x, p.y, plane)
	// Where x and y differ, the old plane decided the carry, and it is the new one's opposite.
	b.VPTERNLOGQ(operand.U8(target&second|(target^second)&^first), plane, p.y, p.x)
	return p.x
}

// ripple adds one vector to a level's plane and those above it.
func (k *kernel) ripple(level int, carry vec) {
	for _, plane := range k.planes[level:7] {
		next := k.newVec()
		k.and(carry, plane, next)
		k.xor(carry, plane, plane)
		carry = next
	}
	k.xor(carry, k.planes[7], k.planes[7])
}
