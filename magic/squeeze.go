package magic

import (
	"github.com/framchess/fram/magic/internal/scan"
)

// With a bit fewer than its mask, a lookup has no room for a ladder. What works for a rook with no
// relevant square above it is this. Its rank takes the top bits of the product, one bit to a square.
// The farthest square of its file gets an amount so small that it moves almost no key to another
// slot. The rest of the file may be anything that is valid, so it is drawn at random.

// squeezer makes multipliers of that form.
type squeezer struct {
	*builder
	filter *scan.Filter // of white keys
	batch  []uint64
}

// squeezeBatches is a round's work.
const squeezeBatches = 2048

// canSqueeze reports whether the pool has fewer slots than keys, and a rook that can be squeezed.
func (w *walker) canSqueeze() bool {
	if w.set.Form != scan.Mul64 || w.lookup.Line != "rook" || len(w.squares) < 6 || len(w.set.Keys) <= 1<<w.set.Bits {
		return false
	}
	rank := w.rays[:2].relevant()
	return rank>>w.squares[0] == 1 && rank>>w.squares[len(w.squares)-3]&1 == 0
}

// squeeze adds to the pool what it finds in so many batches, or in the first that has anything.
func (b *builder) squeeze(batches int) {
	keys := subsets(uint64(b.lookup.Mask))
	s := &squeezer{builder: b, filter: scan.NewFilter(b.whiteSet(keys))}
	for ; batches > 0 && len(b.candidates) == 0; batches-- {
		s.batch = s.batch[:0]
		for range scan.BatchSize / 256 {
			s.addEndings()
		}
		for _, m := range s.filter.Valid(s.batch) {
			s.turn(m)
		}
		b.settle()
	}
}

// prefix returns the low bits of a multiplier that is valid for all but the last three squares.
// There are choices to spare, so the first that works will do.
func (s *squeezer) prefix() (m uint64, ok bool) {
	m = 1 << (63 - s.squares[0])
	for n := 1; n < len(s.squares)-3; n++ {
		known, top := 64-s.squares[n-1], 64-s.squares[n]
		low := m
		for tries := 0; tries == 0 || !s.testers[n].Valid(m); tries++ {
			if tries == 16 {
				return 0, false
			}
			m = low | s.random.Next()%(1<<(top-known))<<known
		}
	}
	return m, true
}

// addEndings puts in the batch a prefix with every choice for the next square. Above that all bits
// are set, so that the last two amounts are small and negative: the empty board is at the edge of
// slot 0, and the least step down parts it from the far square's key.
func (s *squeezer) addEndings() {
	m, ok := s.prefix()
	if !ok {
		return
	}
	known, top := 64-s.squares[len(s.squares)-4], 64-s.squares[len(s.squares)-3]
	below := uint64(1 + s.random.Below(1+s.random.Below(4)))
	for choice := range uint64(1) << min(top-known, 8) {
		s.batch = append(s.batch, m+choice<<known-below<<top)
	}
}

// turn adds a multiplier that is valid for white keys. Black products start elsewhere in a slot,
// so it looks for one nearby whose start is at an edge too.
func (s *squeezer) turn(m uint64) {
	const tries = 200_000
	white := s.testers[len(s.testers)-1]
	lowest := s.squares[len(s.squares)-1]
	for left := tries; left > 0; left-- {
		// The top bits change no amount.
		if turned := m + s.random.Next()<<(64-lowest); s.tester.Valid(turned) {
			s.addValid(turned)
			return
		}
		if next := s.random.Mutate(m); next<<lowest != m<<lowest && white.Valid(next) {
			m = next
			left -= 64
		}
	}
}
