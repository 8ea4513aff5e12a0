package carrysave

import (
	"math/bits"
	"slices"

	"github.com/framchess/fram/bitboard"
)

// Accumulator packs any number of sets into bit planes. The zero Accumulator is empty.
type Accumulator struct {
	planes [64]bitboard.Set
	added  uint64
}

// Add adds the sets. It is fastest with many in one call.
func (a *Accumulator) Add(sets ...bitboard.Set) {
	for p := &a.planes; len(sets) >= 16; sets = sets[16:] {
		var twos, fours, eights, sixteens bitboard.Set
		ones, two, four, eight := Pack15((*[15]bitboard.Set)(sets))
		p[0], twos = Pack3(p[0], ones, sets[15])
		p[1], fours = Pack3(p[1], two, twos)
		p[2], eights = Pack3(p[2], four, fours)
		p[3], sixteens = Pack3(p[3], eight, eights)
		a.added += 16
		a.ripple(4, sixteens)
	}
	for _, b := range sets {
		a.added++
		a.ripple(0, b)
	}
}

// ripple adds a carry to one plane and those above it.
func (a *Accumulator) ripple(plane int, carry bitboard.Set) {
	// Stopping when the carry dies would be a branch that cannot be predicted.
	for planes := a.used(); plane < len(planes); plane++ {
		planes[plane], carry = planes[plane]^carry, planes[plane]&carry
	}
}

func (a *Accumulator) used() []bitboard.Set { return a.planes[:bits.Len64(a.added)] }

// Planes returns a copy of the planes, the ones first. Up to 2ⁿ−1 sets give n planes.
func (a *Accumulator) Planes() []bitboard.Set { return slices.Clone(a.used()) }

// Count returns the number of bits in all the sets added.
func (a *Accumulator) Count() (n uint64) {
	for i, plane := range a.used() {
		n += uint64(plane.Count()) << i
	}
	return n
}

// CountPositions adds to counts[i] the number of sets added that have bit i.
func (a *Accumulator) CountPositions(counts *[64]uint64) {
	for i, plane := range a.used() {
		for ; plane != 0; plane = plane.Rest() {
			counts[plane.First()&63] += 1 << i
		}
	}
}
