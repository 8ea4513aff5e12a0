package magic

import (
	"math/bits"
	"slices"

	"github.com/framchess/fram/magic/internal/scan"
)

// A round of stage one does a fixed amount of work on each pool. What it finds depends only on the
// pool and the seed, never on the clock or the CPU, so a search can be repeated and resumed.

// sweepStep is odd, so its multiples visit every 32-bit number, and it spreads them evenly.
const sweepStep = 0x9e3779b9

// findNarrow samples the 32-bit multipliers, then tries every value of some windows of bits in
// the best.
func (in *intake) findNarrow(r *scan.Random) {
	sweeper := scan.NewSweeper(in.set)
	// Lines with few keys have few footprints, and soon show them all.
	work := uint64(min(len(in.set.Keys), 32))
	work = work * work * work * 128
	for range 16 {
		sweeper.Sweep(uint32(r.Next()), uint32(r.Next())|1, work/64, in.maxScore(), in.addNarrow)
	}
	in.settle()
	for done := uint64(0); done < work*3/4 && len(in.candidates) > 0; {
		width := 2 + r.Below(min(16, bits.Len64(work)-4))
		at := r.Below(33 - width)
		base := uint32(in.pick(r)) &^ ((1<<width - 1) << at)
		sweeper.Sweep(base, 1<<at, 1<<width, in.maxScore(), in.addNarrow)
		done += 1<<width + 16
	}
	in.settle()
}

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

// findWide walks from new multipliers, built or drawn, and from one in the pool.
func (in *intake) findWide(r *scan.Random) {
	w := &walker{intake: in, tester: scan.NewTester(in.set), random: r, empty: in.scheme.key(in.lookup, 0)}
	for mask := uint64(in.lookup.Mask); mask != 0; mask &= mask - 1 {
		w.squares = append(w.squares, uint(bits.TrailingZeros64(mask)))
	}
	slices.Reverse(w.squares)
	steps := min(walkSteps, walkSteps*len(in.set.Keys)/1024+500)
	walk := func(m uint64, found bool) {
		if found {
			w.walk(m, steps)
		}
		in.settle()
	}
	if in.set.Form == scan.Mul64 && len(w.squares) > 0 {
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
	var odds [4]uint64 // for each bit, a chance in sixteenths, one binary digit to a word
	if biased = biased && len(w.candidates) > 0; biased {
		for bit := range 64 {
			ones := 0
			for _, c := range w.candidates {
				ones += int(c.multiplier >> bit & 1)
			}
			for digit := range odds {
				odds[digit] |= uint64(1+ones*14/len(w.candidates)) >> digit & 1 << bit
			}
		}
	}
	for range tries {
		var m uint64
		if biased {
			for _, digit := range odds {
				x := w.random.Next()
				m = m&x | digit&(m|x)
			}
		} else if m = w.random.Thin(); w.set.Form == scan.Mul64 {
			x := w.random.Next()
			negative := m & x & -(x >> 63)
			m = (m - 2*negative) * (0x31313531 >> (x >> 60 & 7 * 4) & 15)
		}
		if w.tester.Valid(m) {
			w.addValid(m)
			return m, true
		}
	}
	return 0, false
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
	r, cost := w.random, w.cost(m)
	heat := int64(len(w.set.Keys)) << 32 >> w.set.Bits / 64 >> r.Below(4)
	// A valid multiplier costs a pass over every key, so it counts as many steps.
	toll := 1 + len(w.set.Keys)/32
	for left := steps; left > 0; left-- {
		next := r.Mutate(m)
		change := w.cost(next) - cost
		// Most valid changes change nothing much; take few of them.
		if x := r.Next(); change > -1<<30>>w.set.Bits &&
			(x>>60 != 0 && change < 1<<30>>w.set.Bits || change > heat*int64(bits.TrailingZeros64(x)+1)*int64(left)/int64(steps)) {
			continue
		}
		if next == m || !w.tester.Valid(next) {
			continue
		}
		m, cost, left = next, cost+change, left-toll
		if span := int(cost << w.set.Bits >> 32); w.set.Score(span/2, min(span, 1<<w.set.Bits)) <= w.maxScore() || span > 1<<w.set.Bits && change < 0 {
			w.addValid(m)
		}
	}
}

// wander is the walk by the true score, for when the span has no quick bound or matters less.
func (w *walker) wander(m uint64, steps int) {
	score := w.addValid(m)
	for left := steps; left > 0; left-- {
		if next := w.random.Mutate(m); next != m && w.tester.Valid(next) {
			left -= 1 + len(w.set.Keys)/16
			if s := w.addValid(next); s <= score+score/256 {
				m, score = next, s
			}
		}
	}
}

// deviceJob returns a round's work for a GPU. Of 32-bit multipliers it is the next sixteenth of
// the shard's part.
func (p *pool) deviceJob(round int, shard Shard, r *scan.Random) (job scan.Job, ok bool) {
	job = scan.Job{MaxScore: p.maxScore(), Keep: 8 * p.capacity, Distinct: true}
	if p.set.Form == scan.Mul32 {
		first, count := shard.part(1 << 32)
		job.Kind, job.Step = scan.Sweep, sweepStep
		job.First, job.Count = Shard{round % 16, 16}.part(count)
		job.First += first
		return job, round < 16
	}
	job.Kind, job.Seed, job.Count = scan.Draw, r.Next(), 1<<24
	for range min(64, len(p.candidates)) * (round % 2) {
		job.Parents = append(job.Parents, p.pick(r))
	}
	if len(job.Parents) > 0 {
		job.Count >>= 4 // many mutations are valid, and so slow to test
	}
	return job, true
}
