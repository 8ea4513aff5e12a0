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
	listed := make(map[Hex]bool, len(h.Keys))
	for i, key := range h.Keys {
		switch {
		case listed[key]:
			return fmt.Errorf("key %s is listed twice", h.name(i))
		case t.Scheme == Keys32 && key>>32 != 0:
			return fmt.Errorf("key %s has more than 32 bits", h.name(i))
		case h.Strings != nil && key != slowDigest(h.Strings[i], h):
			return fmt.Errorf("%#x is not the digest of %s", uint64(key), h.name(i))
		}
		listed[key] = true
		index := t.slowIndex(key)
		if j := int(owners[index]) - 1; j >= 0 && (h.Values[j] != h.Values[i] || h.Strings != nil) {
			return fmt.Errorf("keys %s and %s differ but share entry %d", h.name(j), h.name(i), index)
		}
		owners[index] = int32(i + 1)
	}
	return nil
}

func (t *Table) slowIndex(key Hex) Hex {
	h := t.Hash
	fraction := func(x Hex, n int) Hex { return x / (1 << 32) * Hex(n) / (1 << 32) }
	product := key * h.Multiplier
	bucket := product >> h.Shift
	switch t.Scheme {
	case Keys32:
		return product % (1 << 32) >> h.Shift
	case Keys64:
		return product >> h.Shift
	case Scaled:
		return fraction(product, t.Entries)
	case Compact:
		bucket = fraction(product, len(h.Pilots))
	}
	return fraction((product^Hex(h.Pilots[bucket])*h.Second)*h.Second, t.Entries)
}

// slowDigest reads a string a byte at a time.
func slowDigest(s string, h *KeyHash) Hex {
	n := len(s)
	word := func(run int, starts ...int) (w Hex) {
		for i := range run * len(starts) {
			c := s[starts[i/run]+i%run]
			if h.IgnoreCase && 'A' <= c && c <= 'Z' {
				c |= 0x20
			}
			w |= Hex(c) << (8 * i)
		}
		return w
	}
	var words []Hex
	switch {
	case n < 4:
		words = []Hex{word(1, 0, n/2, n-1), 0}
	case n < 8:
		words = []Hex{word(4, 0, 0), word(4, n-4, n-4)}
	default:
		for at := 0; at == 0 || at < n-8; at += 8 {
			words = append(words, word(8, at))
		}
		words = append(words, word(8, n-8))
	}
	sum := Hex(n)*h.Seed ^ words[0]
	for _, w := range words[1:] {
		sum = (sum^sum>>32)*h.Seed ^ w
	}
	return sum
}

// VerifyKeys is Verify for a table that must also have exactly the keys and values of k.
func (t *Table) VerifyKeys(k Keys) error {
	if err := t.Verify(); err != nil {
		return err
	}
	if !t.Scheme.keyed() {
		return errorf(ErrMismatch, "a table for sliders has no keys")
	}
	want, err := k.hash()
	if err != nil {
		return err
	}
	if (want.Strings == nil) != (t.Hash.Strings == nil) || want.IgnoreCase != t.Hash.IgnoreCase {
		return errorf(ErrMismatch, "the table has %s, but the keys are %s", t.Hash.kind(), want.kind())
	}
	return withKind(ErrMismatch, t.Hash.compare(want))
}

// compare describes the first key that h and want do not agree on.
func (h *KeyHash) compare(want *KeyHash) error {
	identity := func(of *KeyHash, i int) any {
		if of.Strings != nil {
			return canonical(of.Strings[i], of.IgnoreCase)
		}
		return of.Keys[i]
	}
	values := make(map[any]Hex, len(h.Keys))
	for i, value := range h.Values {
		values[identity(h, i)] = value
	}
	for i, value := range want.Values {
		got, listed := values[identity(want, i)]
		if !listed {
			return fmt.Errorf("key %s is missing from the table", want.name(i))
		}
		if got != value {
			return fmt.Errorf("key %s has the value %d in the table, but should have %d", want.name(i), int64(got), int64(value))
		}
		delete(values, identity(want, i))
	}
	for i := range h.Keys {
		if _, left := values[identity(h, i)]; left {
			return fmt.Errorf("the table has the key %s, which is not among those given", h.name(i))
		}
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
