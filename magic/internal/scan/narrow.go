package scan

import "math/bits"

const (
	maxLanes    = 16
	batchBlocks = 128
)

// batch is what a narrow kernel reads and writes. narrow_amd64.s knows its layout by go_asm.h.
type batch struct {
	start   [maxLanes]uint32 // the first block's multipliers
	stride  uint32           // from one block to the next
	limit   uint32           // a hit scores less than this
	shift   uint64
	blocks  uint64
	classes uint64
	keys    *uint32
	sizes   *uint32
	hits    [batchBlocks]uint16            // a bit for each lane
	low     [batchBlocks * maxLanes]uint32 // slots 0 to 31 of each hit
	high    [batchBlocks * maxLanes]uint32
}

// kernel tests blocks of multipliers, lanes at a time.
type kernel struct {
	name  string
	lanes int
	run   func(*Sweeper)
}

// Sweeper runs arithmetic progressions of multipliers through a narrow set, in vector registers
// where the CPU has them. It is not safe for concurrent use.
type Sweeper struct {
	batch
	kernel kernel
	set    *Set
	keys32 []uint32
}

// NewSweeper returns a Sweeper of s, which must be narrow.
func NewSweeper(s *Set) *Sweeper { return newSweeper(s, kernels()[0]) }

func newSweeper(s *Set, k kernel) *Sweeper {
	w := &Sweeper{kernel: k, set: s, keys32: make([]uint32, len(s.Keys))}
	for i, key := range s.Keys {
		w.keys32[i] = uint32(key)
	}
	w.shift = uint64(32 - s.Bits)
	w.classes = uint64(len(s.Sizes))
	w.keys = &w.keys32[0]
	w.sizes = &s.Sizes[0]
	return w
}

// Sweep tests base + i*step for each i below count. It passes to hit each valid multiplier that
// scores at most maxScore, with its slots.
func (w *Sweeper) Sweep(base, step uint32, count uint64, maxScore int, hit func(m uint32, slots uint64)) {
	lanes := w.kernel.lanes
	w.stride = step * uint32(lanes)
	w.limit = uint32(min(maxScore, 1<<20) + 1)
	for count > 0 {
		n := int(min(count, uint64(batchBlocks*lanes)))
		for lane := range lanes {
			w.start[lane] = base + uint32(lane)*step
		}
		w.blocks = uint64((n + lanes - 1) / lanes)
		w.kernel.run(w)
		for block, hits := range w.hits[:w.blocks] {
			for ; hits != 0; hits &= hits - 1 {
				if i := block*lanes + bits.TrailingZeros16(hits); i < n {
					hit(base+uint32(i)*step, uint64(w.high[i])<<32|uint64(w.low[i]))
				}
			}
		}
		base += uint32(n) * step
		count -= uint64(n)
	}
}

func plainKernel() kernel { return kernel{"plain Go", 1, sweepPlain} }

func sweepPlain(w *Sweeper) {
	m := w.start[0]
	for block := range w.blocks {
		var seen, clash uint64
		keys := w.keys32
		for _, size := range w.set.Sizes {
			var class uint64
			for _, key := range keys[:size] {
				class |= 1 << (key * m >> (w.shift & 31) & 63)
			}
			clash = seen & class
			if clash != 0 {
				break
			}
			seen |= class
			keys = keys[size:]
		}
		w.hits[block] = 0
		if clash == 0 && uint32(NarrowScore(seen)) < w.limit {
			w.hits[block] = 1
			w.low[block] = uint32(seen)
			w.high[block] = uint32(seen >> 32)
		}
		m += w.stride
	}
}
