// Package pack fits one shape of each item into a single table, as short as it can.
//
// The best method depends on the shapes: beam.go packs those that fit one word, chain.go wider
// ones, and share.go those with post-masks. refit.go has wide shapes made to fit.
package pack

import (
	"slices"

	"github.com/framchess/fram/magic/internal/scan"
)

// Shape is a set of slots whose lowest is slot 0.
type Shape = scan.Footprint

// Item is one lookup: the shapes that it can take, best first.
type Item struct {
	Shapes []Shape
	Mask   uint64 // the bits of an entry that the item reads, if there are post-masks
	// Values returns what the item needs in each slot of a shape, lowest slot first.
	Values func(shape int) []uint64
}

// Place is the shape that an item takes, and where its slot 0 lies.
type Place struct{ Shape, At int }

// Layout is a place for each item.
type Layout struct {
	Size   int
	Places []Place
}

// Packer makes layouts, learning from each for the next. It is not safe for concurrent use.
type Packer interface {
	// Pass makes one layout.
	Pass(thorough bool) Layout
	// Cost returns about how many quick passes take as long as a thorough one.
	Cost() int
}

// New returns a source of Packers for the items, by the method that suits them.
func New(items []Item, postMask bool) func(seed uint64) Packer {
	if postMask {
		return func(seed uint64) Packer { return newSharer(items, seed) }
	}
	if len(items) > maxBeamItems || slices.ContainsFunc(items, Item.Wide) {
		return func(seed uint64) Packer { return newChain(items, seed) }
	}
	paired := newPairing(items)
	var groups [][]group
	for _, item := range paired.items {
		groups = append(groups, newGroups(item))
	}
	return func(seed uint64) Packer { return newBeam(paired, groups, seed) }
}

// Wide reports whether some shape of the item is longer than a word.
func (it Item) Wide() bool {
	return slices.ContainsFunc(it.Shapes, func(shape Shape) bool { return shape.Span > 64 })
}

// fewestSlots returns the slots of the item's sparest shape.
func (it Item) fewestSlots() int {
	fewest := it.Shapes[0].Slots
	for _, shape := range it.Shapes {
		fewest = min(fewest, shape.Slots)
	}
	return fewest
}
