package magic

import (
	"fmt"
	"math/bits"
)

// This file judges the search, so it repeats the geometry and the arithmetic in its own way and
// calls none of the search's code.

// Verify fills the table and looks up every key, or every set of blockers of every square. It
// returns an error that describes the first wrong answer.
func (t *Table) Verify() error {
	if err := t.checkForm(); err != nil {
		return err
	}
	if t.Scheme.keyed() {
		return withKind(ErrWrongTable, t.verifyKeys())
	}
	_, err := t.fill()
	return withKind(ErrWrongTable, err)
}

func (t *Table) verifyKeys() error {
	h := t.Hash
	owners := make([]int32, t.Entries) // one more than the position of a key that is there
	for i, key := range h.Keys {
		product := uint64(key * h.Multiplier)
		var index uint64
		switch t.Scheme {
		case Keys32:
			if key>>32 != 0 {
				return fmt.Errorf("key %#x has more than 32 bits", uint64(key))
			}
			index = product % (1 << 32) >> h.Shift
		case Keys64:
			index = product >> h.Shift
		default:
			pilot := Hex(h.Pilots[product>>h.Shift])
			index = uint64((Hex(product)^pilot*h.Second)*h.Second) / (1 << 32) * uint64(t.Entries) / (1 << 32)
		}
		if j := owners[index] - 1; j >= 0 && h.Values[j] != h.Values[i] {
			return fmt.Errorf("keys %#x and %#x have different values but share entry %d", uint64(h.Keys[j]), uint64(key), index)
		}
		owners[index] = int32(i + 1)
	}
	return nil
}

// sight is a square that a slider can reach, and the squares in between.
type sight struct{ square, between uint64 }

// sights finds what a line covers by comparing coordinates.
func sights(files, ranks, from int, line string) (all []sight) {
	for to := range files * ranks {
		across, up := to%files-from%files, to/files-from/files
		if to == from || !onLine(line, across, up) {
			continue
		}
		s := sight{square: 1 << to}
		distance := max(across, -across, up, -up)
		for i := 1; i < distance; i++ {
			s.between |= 1 << (from + i*(to-from)/distance)
		}
		all = append(all, s)
	}
	return all
}

func onLine(line string, across, up int) bool {
	switch line {
	case "rank":
		return up == 0
	case "file":
		return across == 0
	case "diagonal":
		return across == up
	case "antidiagonal":
		return across == -up
	case "rook":
		return up == 0 || across == 0
	}
	return across == up || across == -up
}

func seen(all []sight, occupied uint64) (attacks uint64) {
	for _, s := range all {
		if s.between&occupied == 0 {
			attacks |= s.square
		}
	}
	return attacks
}

func blocking(all []sight) (mask uint64) {
	for _, s := range all {
		mask |= s.between
	}
	return mask
}

// sliderIndex is each scheme's formula, as an engine would write it.
func sliderIndex(scheme Scheme, l Lookup, occupied uint64) int {
	mask, m := uint64(l.Mask), uint64(l.Multiplier)
	white, black := occupied&mask, occupied|^mask
	var product uint64
	switch scheme {
	case White:
		product = white * m
	case Black:
		product = black * m
	case WhiteSplit:
		product = (white*m ^ white>>32*(m>>32)) % (1 << 32)
	case BlackSplit:
		product = (black*m ^ black>>32*(m>>32)) % (1 << 32)
	case FoldXor:
		product = (black>>32 ^ black*3) * m % (1 << 32)
	case FoldAdd:
		product = (black>>32 + black*uint64(l.Factor)) * m % (1 << 32)
	}
	return int(product>>l.Shift) + l.Offset
}

// eachOccupancy calls visit with every subset of a mask, until it fails.
func eachOccupancy(mask uint64, visit func(occupied uint64) error) error {
	for occupied := mask; ; occupied = (occupied - 1) & mask {
		if err := visit(occupied); err != nil || occupied == 0 {
			return err
		}
	}
}

// fill returns the entries of a slider table, having checked every lookup against them.
func (t *Table) fill() ([]uint64, error) {
	b := t.board()
	entries := make([]uint64, t.Entries)
	fixed := make([]uint64, t.Entries) // the bits that some lookup reads
	done := map[string]bool{}
	for _, l := range t.Lookups {
		name := b.name(l)
		all := sights(b.files, b.ranks, l.Square, l.Line)
		if done[name] {
			return nil, fmt.Errorf("%s appears twice", name)
		}
		done[name] = true
		if want := blocking(all); uint64(l.Mask) != want {
			return nil, fmt.Errorf("%s: the mask is %#x, but the %d relevant squares are %#x",
				name, uint64(l.Mask), bits.OnesCount64(want), want)
		}
		reads := ^uint64(0)
		if t.PostMask {
			reads = seen(all, 0)
		}
		err := eachOccupancy(uint64(l.Mask), func(occupied uint64) error {
			i := sliderIndex(t.Scheme, l, occupied)
			attacks := seen(all, occupied)
			if i < 0 || i >= t.Entries {
				return fmt.Errorf("%s: blockers %#x give index %d, outside the %d entries", name, occupied, i, t.Entries)
			}
			if (entries[i]^attacks)&fixed[i]&reads != 0 {
				return fmt.Errorf("%s: blockers %#x need %#x in entry %d, which holds %#x",
					name, occupied, attacks, i, entries[i])
			}
			entries[i] |= attacks
			fixed[i] |= reads
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	for square := range b.squares() {
		for _, line := range t.Scheme.lines() {
			if name := b.name(Lookup{Square: square, Line: line}); !done[name] {
				return nil, fmt.Errorf("%s is missing", name)
			}
		}
	}
	return entries, nil
}
