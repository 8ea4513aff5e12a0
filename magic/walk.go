package magic

import (
	"math/bits"
	"slices"

	"github.com/framchess/fram/magic/internal/scan"
)

// walker anneals a 64-bit multiplier through valid ones towards a short span.
type walker struct {
	*intake
	tester  *scan.Tester
	random  *scan.Random
	squares []uint // of the mask, highest first
	empty   uint64 // the key of the empty board
}

const (
	walkSteps      = 20000
	buildsPerRound = 4
	buildWidth     = 128
)

func newWalker(in *intake, tester *scan.Tester, r *scan.Random) *walker {
	w := &walker{intake: in, tester: tester, random: r, empty: in.scheme.key(in.lookup, 0)}
	for mask := uint64(in.lookup.Mask); mask != 0; mask &= mask - 1 {
		w.squares = append(w.squares, uint(bits.TrailingZeros64(mask)))
	}
	slices.Reverse(w.squares)
	return w
}

// findWide walks from new multipliers, built or drawn, and from one in the pool.
func (in *intake) findWide(r *scan.Random) {
	w := newWalker(in, scan.NewTester(in.set), r)
	steps := min(walkSteps, walkSteps*len(in.set.Keys)/1024+500)
	walk := func(m uint64, found bool) {
		if found {
			w.walk(m, steps)
		}
		in.settle()
	}
	if w.canSqueeze() {
		newBuilder(w).squeeze(squeezeBatches)
	} else if in.set.Form == scan.Mul64 && len(w.squares) > 0 {
		b := newBuilder(w)
		for range buildsPerRound {
			walk(b.build(min(buildWidth, 8+len(in.set.Keys)/8)))
		}
	}
	walk(w.draw(steps, r.Below(2) == 0))
	if len(in.candidates) > 0 {
		steps *= 4
		walk(in.pick(r), true)
	}
}

// draw returns a valid multiplier with few terms, or with each bit set about as often as it is in
// the pool.
func (w *walker) draw(tries int, biased bool) (uint64, bool) {
	next := w.thin
	if biased && len(w.candidates) > 0 {
		odds := w.odds()
		next = func() uint64 { return odds.draw(w.random) }
	}
	for range tries {
		m := next()
		if w.tester.Valid(m) {
			w.addValid(m)
			return m, true
		}
	}
	return 0, false
}

// thin returns a short sum of powers of two. For one 64-bit product, some are negated and all are
// times 1, 3 or 5, as in the best multipliers.
func (w *walker) thin() uint64 {
	m := w.random.Thin()
	if w.set.Form != scan.Mul64 {
		return m
	}
	x := w.random.Next()
	negative := m & x & -(x >> 63)
	factor := uint64(0x31313531) >> (x >> 60 & 7 * 4) & 15
	return (m - 2*negative) * factor
}

// odds gives each of 64 bits a chance in sixteenths, one binary digit to a word.
type odds [4]uint64

// odds returns how often each bit is set in a pool that is not empty, but never always or never.
func (p *pool) odds() (o odds) {
	for bit := range 64 {
		ones := 0
		for _, c := range p.candidates {
			ones += int(c.multiplier >> bit & 1)
		}
		sixteenths := uint64(1 + ones*14/len(p.candidates))
		for digit := range o {
			o[digit] |= sixteenths >> digit & 1 << bit
		}
	}
	return o
}

// draw sets each bit by its chance: a digit of 1 ORs a fair coin in, and a 0 ANDs it.
func (o odds) draw(r *scan.Random) (m uint64) {
	for _, digit := range o {
		x := r.Next()
		m = m&x | digit&(m|x)
	}
	return m
}

// extent returns the lowest 64-bit product and the distance to the highest, as if they did not
// wrap, in 2^-32 of the slot range. They are the sums of the negative and of the positive amounts.
func (w *walker) extent(m uint64) (low, spread int64) {
	var sum int64
	for _, square := range w.squares {
		amount := int64(m<<(square&63)) >> 32
		sum += amount
		spread += max(amount, -amount)
	}
	return int64(w.empty*m>>32) + (sum-spread)/2, spread
}

// alike reports whether two multipliers give each square nearly the same amount.
func (w *walker) alike(a, b uint64) bool {
	if w.set.Form != scan.Mul64 {
		return a == b
	}
	_, change := w.extent(a - b)
	return change < 1<<30>>w.set.Bits
}

// cost bounds the span without trying the keys. Running off either end of the range costs extra.
func (w *walker) cost(m uint64) int64 {
	low, spread := w.extent(m)
	if w.empty == 0 && low < 0 { // white: the empty board pins slot 0
		return spread - 2*low + 1<<28
	}
	if over := max(0, -low) + max(0, low+spread-1<<32); over > 0 {
		return spread + over + 1<<28
	}
	return spread
}

func (w *walker) walk(m uint64, steps int) {
	if w.set.Form != scan.Mul64 || w.set.Spare {
		w.wander(m, steps)
		return
	}
	r := w.random
	cost := w.cost(m)
	heat := int64(len(w.set.Keys)) << 32 >> w.set.Bits / 64 >> r.Below(4)
	quarterSlot := int64(1) << 30 >> w.set.Bits
	slots := 1 << w.set.Bits
	// A valid multiplier costs a pass over every key, so it counts as many steps.
	toll := 1 + len(w.set.Keys)/32
	for left := steps; left > 0; left-- {
		next := r.Mutate(m)
		change := w.cost(next) - cost
		x := r.Next()
		// Most valid changes change nothing much; take one in sixteen of them.
		if change > -quarterSlot && change < quarterSlot && x>>60 != 0 {
			continue
		}
		// Take a longer span less often the longer it is, and the later in the walk.
		if change > heat*int64(bits.TrailingZeros64(x)+1)*int64(left)/int64(steps) {
			continue
		}
		if next == m || !w.tester.Valid(next) {
			continue
		}
		m = next
		cost += change
		left -= toll
		// The footprint is slow to find, so ask first whether it could enter the pool.
		span := int(cost << w.set.Bits >> 32)
		promising := w.set.Score(span/2, min(span, slots)) <= w.maxScore()
		if promising || span > slots && change < 0 {
			w.addValid(m)
		}
	}
}

// wander is the walk by the true score, for when the span has no quick bound or matters less.
func (w *walker) wander(m uint64, steps int) {
	score := w.addValid(m)
	for left := steps; left > 0; left-- {
		next := w.random.Mutate(m)
		if next == m || !w.tester.Valid(next) {
			continue
		}
		left -= 1 + len(w.set.Keys)/16
		nextScore := w.addValid(next)
		if nextScore <= score+score/256 {
			m = next
			score = nextScore
		}
	}
}
