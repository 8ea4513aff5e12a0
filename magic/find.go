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

// findNarrow samples the 32-bit multipliers, chiefly those that merge keys, then tries every value
// of some windows of bits in the best. It does 1/share of a round.
func (in *intake) findNarrow(r *scan.Random, share uint64) {
	sweeper := scan.NewSweeper(in.set)
	// Lines with few keys have few footprints, and soon show them all.
	work := uint64(min(len(in.set.Keys), 32))
	if in.lookup.Line == "rank" { // its squares lie side by side, which leaves little to find
		share *= 4
	}
	work = max(128, work*work*work*128/share)
	sweeper.Sweep(uint32(r.Next()), uint32(r.Next())|1, work/16, in.maxScore(), in.addNarrow)
	for done := uint64(0); done < work/2; {
		base, step, count := merging(in.set, r)
		count = min(count, work/256+8)
		sweeper.Sweep(base, step, count, in.maxScore(), in.addNarrow)
		done += count + 16
	}
	in.settle()
	// Good multipliers lie near each other. A tight table has no holes, so few slots count for most.
	sparest := in.sparest()
	for done := uint64(0); done < work/2 && len(in.candidates) > 0; {
		width := 2 + r.Below(min(16, bits.Len64(work)-4))
		at := r.Below(33 - width)
		parent := in.pick(r)
		if r.Below(2) == 0 {
			parent = sparest[r.Below(1+r.Below(len(sparest)))].multiplier
		}
		base := uint32(parent) &^ ((1<<width - 1) << at)
		sweeper.Sweep(base, 1<<at, 1<<width, in.maxScore(), in.addNarrow)
		done += 1<<width + 16
	}
	in.settle()
}

// merging returns a run of multipliers that put two keys of one class within a slot or two of each
// other. Only such multipliers save slots, and they are few among all.
func merging(set *scan.Set, r *scan.Random) (base, step uint32, count uint64) {
	// Of a few pairs take the one that differs least: its difference recurs in the most other pairs.
	difference, fewest := uint32(1), 33
	for range 8 {
		i := r.Below(len(set.Keys))
		size := int(set.Sizes[set.Classes[i]])
		first, _ := slices.BinarySearch(set.Classes, set.Classes[i])
		a, b := set.Keys[i], set.Keys[first+r.Below(size)]
		if n := bits.OnesCount64(a ^ b); n > 0 && n < fewest {
			difference, fewest = uint32(a-b), n
		}
	}
	// Times the inverse of the difference's odd part, x moves the pair x<<zeros apart.
	zeros := bits.TrailingZeros32(difference)
	step = inverse(difference >> zeros)
	reach := max(1, 1<<(32-set.Bits)>>zeros>>r.Below(4))
	x := uint32(r.Below(2*reach+1) - reach)
	base = (x + uint32(r.Next())<<(32-zeros)) * step
	if 1<<zeros > reach { // there is more choice in the top bits, which do not move the pair
		return base, step << (32 - zeros) * (uint32(r.Next()) | 1), 1 << zeros
	}
	return base, step, uint64(reach)
}

// inverse returns the number that an odd one multiplies to 1. Each of Newton's steps doubles the right bits.
func inverse(odd uint32) uint32 {
	x := odd
	for range 4 {
		x *= 2 - odd*x
	}
	return x
}

// sparest returns the few narrow candidates that use the fewest slots.
func (p *pool) sparest() []candidate {
	all := slices.SortedStableFunc(slices.Values(p.candidates), func(a, b candidate) int {
		return bits.OnesCount64(a.pattern) - bits.OnesCount64(b.pattern)
	})
	return all[:min(len(all), 128)]
}

// deviceJob returns a round's work for a GPU. Of 32-bit multipliers it is the next sixteenth of
// the shard's part.
func (p *pool) deviceJob(round int, shard Shard, r *scan.Random) (job scan.Job, ok bool) {
	job = scan.Job{MaxScore: p.maxScore(), Keep: 8 * p.capacity, Distinct: true}
	if p.set.Form == scan.Mul32 {
		first, count := shard.part(1 << 32)
		job.Kind = scan.Sweep
		job.Step = sweepStep
		job.First, job.Count = Shard{round % 16, 16}.part(count)
		job.First += first
		return job, round < 16
	}
	job.Kind = scan.Draw
	job.Seed = r.Next()
	job.Count = 1 << 24
	// Every other round mutates the best candidates, in place of drawing afresh.
	for range min(64, len(p.candidates)) * (round % 2) {
		job.Parents = append(job.Parents, p.pick(r))
	}
	if len(job.Parents) > 0 {
		job.Count >>= 4 // many mutations are valid, and so slow to test
	}
	return job, true
}
