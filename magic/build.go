package magic

import (
	"math/bits"
	"slices"

	"github.com/framchess/fram/magic/internal/scan"
)

// A blocker on square s adds m<<s to the product: call that the square's amount. It depends only
// on the low 64-s bits of m, so a multiplier can be built from its low end, settling the squares
// from the highest down. The span is the sum of the amounts' sizes, and is short when they form a
// ladder u, 2u, 4u and so on. With u = 1 slot the hash is perfect; a smaller u merges keys, and
// is valid if the far square of a ray is the one that gets lost.

// prefix is the low bits of a multiplier, and the sizes of the amounts that they settle, in
// ascending order and in 2^-32 of the slot range.
type prefix struct {
	m     uint64
	sizes [maxRelevant]uint32
}

// builder makes multipliers by beam search, keeping the prefixes nearest to a ladder among those
// that are valid for the squares settled so far.
type builder struct {
	*walker
	testers  []*scan.Tester // [n] tests the n+1 highest squares
	children []uint64
	order    []ranking
}

func newBuilder(w *walker) *builder {
	b := &builder{walker: w}
	var mask uint64
	for _, square := range w.squares {
		mask |= 1 << square
		b.testers = append(b.testers, scan.NewTester(w.whiteSet(subsets(mask))))
	}
	return b
}

// whiteSet returns some sets of blockers as keys that have no other bits set.
func (w *walker) whiteSet(keys []uint64) *scan.Set {
	values := make([]uint64, len(keys))
	for i, key := range keys {
		values[i] = w.rays.attacks(key)
	}
	return scan.NewSet(scan.Mul64, w.set.Bits, keys, values)
}

// add puts the size of an amount in its place among the first n.
func (p *prefix) add(n int, amount int64) {
	size := uint32(min(max(amount, -amount), 1<<31))
	for ; n > 0 && p.sizes[n-1] > size; n-- {
		p.sizes[n] = p.sizes[n-1]
	}
	p.sizes[n] = size
}

// extend returns p continued to m, which settles squares from to to-1.
func (b *builder) extend(p *prefix, m uint64, from, to int) prefix {
	next := prefix{m, p.sizes}
	for n := from; n < to; n++ {
		next.add(n, int64(m<<(b.squares[n]&63))>>32)
	}
	return next
}

// planRank picks rungs for the squares on a rook's rank. Their amounts are in a fixed ratio, so
// unless a run of rungs is kept for them, the file's squares take some of it first.
func (b *builder) planRank(unit int64) (plan [maxRelevant]int64) {
	if b.lookup.Line != "rook" {
		return plan
	}
	rank := b.rays[:2].relevant()
	lowest := bits.TrailingZeros64(rank)
	width := bits.Len64(rank) - lowest
	rung := b.random.Below(max(1, len(b.squares)-width+2))
	for n, square := range b.squares {
		if rank>>square&1 != 0 {
			plan[n] = unit << (rung + int(square) - lowest)
		}
	}
	return plan
}

// estimate returns the final span if each of the free amounts fills a gap in the ladder.
func estimate(sizes []uint32, free int, unit int64) (span int64) {
	for _, size := range sizes {
		for ; free > 0 && 2*int64(size) > 3*(span+unit); free-- {
			span += span + unit
		}
		// An amount that is too small must interleave with the others, which seldom works.
		short := span + unit - int64(size)
		span += int64(size) + max(0, short+short/8)
	}
	return (span+unit)<<free - unit
}

// ladder is what one beam search aims at.
type ladder struct {
	unit    int64              // the lowest rung
	plan    [maxRelevant]int64 // the rungs that are kept for some squares
	longest int64              // a prefix that promises a longer span is dropped
	noise   int                // a promised span is blurred by up to 2^-noise of itself
	offset  uint64             // the fraction of a slot at which a black product is guessed to start
}

// newLadder draws a ladder at random, so that each build finds other footprints.
func (b *builder) newLadder() *ladder {
	r := b.random
	sixteenths := []int64{8, 8, 9, 10, 12, 12, 12, 14, 16, 16}[r.Below(10)]
	l := &ladder{unit: int64(1) << 32 >> b.set.Bits * sixteenths / 16, longest: 3 << 32}
	l.noise = 3 + r.Below(5)
	if b.empty != 0 {
		l.offset = r.Next() >> b.set.Bits
		if r.Below(2) == 0 { // near the edge of a slot
			l.offset = uint64(int64(r.Next()) >> (b.set.Bits + 2 + r.Below(6)))
		}
	}
	l.plan = b.planRank(l.unit)
	if len(b.candidates) > 0 && !b.set.Spare {
		shortest := b.set.Footprint(b.candidates[0].multiplier, nil).Span
		l.longest = int64(shortest) << 32 >> b.set.Bits * 5 / 4
	}
	return l
}

// ranking is one word that sorts quickly: a child's promised span, its index, and its parent's.
type ranking uint64

func newRanking(span uint64, child, parent int) ranking {
	return ranking(min(span, 1<<24-1)<<40 | uint64(child)<<16 | uint64(parent))
}

func (r ranking) child() int  { return int(r >> 16 & (1<<24 - 1)) }
func (r ranking) parent() int { return int(uint16(r)) }

// build runs one beam search, and returns the best multiplier it finds.
func (b *builder) build(width int) (best uint64, found bool) {
	l := b.newLadder()
	beam := []prefix{{}}
	for from := 0; len(beam) > 0; {
		// Squares side by side have amounts in a fixed ratio, so they are settled together.
		to := from + 1
		for to < len(b.squares) && b.squares[to] == b.squares[to-1]-1 {
			to++
		}
		// Ranking is cheap and testing is dear, so test only the best, until enough are valid.
		b.rankChildren(beam, from, to, l, 32*width/len(beam))
		if to == len(b.squares) {
			return b.harvest()
		}
		beam = b.validChildren(beam, from, to, l, width)
		from = to
	}
	return 0, false
}

// rankChildren lists up to most continuations of each prefix, by the span that they promise.
func (b *builder) rankChildren(beam []prefix, from, to int, l *ladder, most int) {
	b.children = b.children[:0]
	b.order = b.order[:0]
	for i := range beam {
		start := len(b.children)
		for j, m := range b.branch(beam[i].m, from, to, l.unit, most) {
			p := b.extend(&beam[i], m, from, to)
			n := to
			for _, amount := range l.plan[to:len(b.squares)] {
				if amount != 0 {
					p.add(n, amount)
					n++
				}
			}
			span := estimate(p.sizes[:n], len(b.squares)-n, l.unit)
			if span > l.longest {
				continue
			}
			blurred := uint64(span) >> 16
			blurred += blurred * (b.random.Next() >> 48) >> (16 + l.noise)
			b.order = append(b.order, newRanking(blurred, start+j, i))
		}
	}
	slices.Sort(b.order)
}

// validChildren returns the next beam: the best children that are valid for the squares so far.
func (b *builder) validChildren(beam []prefix, from, to int, l *ladder, width int) (next []prefix) {
	tester := b.testers[to-1]
	tester.Offset = l.offset
	for _, r := range b.order {
		m := b.children[r.child()]
		if !tester.Valid(m) {
			continue
		}
		next = append(next, b.extend(&beam[r.parent()], m, from, to))
		if len(next) == width {
			break
		}
	}
	return next
}

// harvest adds the best few valid children of the last step to the pool, and returns the first.
func (b *builder) harvest() (best uint64, found bool) {
	taken := 0
	for _, r := range b.order {
		m := b.rotate(b.children[r.child()])
		if !b.tester.Valid(m) {
			continue
		}
		b.addValid(m)
		if taken == 0 {
			best = m
		}
		taken++
		if taken == 8 {
			break
		}
	}
	return best, taken > 0
}

// branch appends to the children some ways to continue m through square from, and returns them.
func (b *builder) branch(m uint64, from, to int, unit int64, most int) []uint64 {
	known, top := uint(0), 64-b.squares[from] // the new bits lie between these
	if from > 0 {
		known = 64 - b.squares[from-1]
	}
	r := b.random
	start := len(b.children)
	if gap := top - known; gap < 20 && 1<<gap <= most {
		for fresh := range uint64(1) << gap {
			b.children = append(b.children, m|fresh<<known)
		}
	} else {
		for range most {
			// Aim at a rung, on it or near it, and take the nearest amount within reach.
			x := r.Next()
			aim := unit << r.Below(len(b.squares))
			if x&1 != 0 {
				aim += aim * (int64(x) >> 48) >> (16 + x>>1&7)
			}
			if x&16 != 0 && (b.empty != 0 || x&0xe0 == 0) {
				aim = -aim
			}
			fresh := (uint64(aim)<<32>>b.squares[from] - m + 1<<known>>1) >> known << known
			b.children = append(b.children, (m+fresh)&(1<<top-1))
		}
		slices.Sort(b.children[start:])
		b.children = b.children[:start+len(slices.Compact(b.children[start:]))]
	}
	// Repeating the sign halves the amount from each square to the one beside it.
	for i, child := range b.children[start:] {
		b.children[start+i] = uint64(int64(child<<(64-top))>>(64-top)) & (1<<(64-b.squares[to-1]) - 1)
	}
	return b.children[start:]
}

// rotate sets the top bits of m, which change no amount, so that a black product does not wrap.
func (b *builder) rotate(m uint64) uint64 {
	if b.empty == 0 {
		return m
	}
	free := b.squares[len(b.squares)-1]
	low, _ := b.extent(m)
	m += uint64(low) << 32 >> (64 - free) << (64 - free)
	if extra := int(free) - b.set.Bits; extra > 0 {
		m -= b.random.Next() >> (64 - extra) << (64 - free)
	}
	return m
}
