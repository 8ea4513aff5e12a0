package magic

import (
	"errors"
	"fmt"
	"slices"

	"github.com/framchess/fram/magic/internal/keyfile"
)

// KeyHash is the hash of a set of keys. With h = key*Multiplier, in 32 bits for Keys32 and else in
// 64, and scale(x, n) = (x >> 32) * n >> 32, a key's index is
//
//	Keys32, Keys64  h >> Shift
//	Scaled          scale(h, Entries)
//	TwoLevel        scale((h ^ Pilots[h>>Shift]*Second) * Second, Entries)
//	Compact         scale((h ^ Pilots[scale(h, len(Pilots))]*Second) * Second, Entries)
type KeyHash struct {
	Multiplier Hex      `json:"multiplier"`
	Shift      int      `json:"shift"`
	Second     Hex      `json:"second,omitempty"`
	Pilots     []uint16 `json:"pilots,omitempty"`
	Keys       []Hex    `json:"keys"`
	Values     []Hex    `json:"values"` // of each key

	// Count is how many keys the search was given, so that a lost one shows. Zero means unknown.
	Count int `json:"count,omitempty"`
	// Strings, if the keys are text, has the string of which each key is the digest under Seed.
	Strings    []string `json:"strings,omitempty"`
	Seed       Hex      `json:"seed,omitempty"`
	IgnoreCase bool     `json:"ignore_case,omitempty"`
}

// scale maps the top half of x evenly onto 0 to n-1.
func scale(x uint64, n int) int { return int(x >> 32 * uint64(n) >> 32) }

func secondLevel(mixed uint64, pilot uint16, second uint64, entries int) int {
	return scale((mixed^uint64(pilot)*second)*second, entries)
}

// Index returns the entry of a key in a table of keys. A key outside the set gets some entry too.
func (t *Table) Index(key uint64) int {
	h := t.Hash
	mixed := key * uint64(h.Multiplier)
	switch t.Scheme {
	case Keys32:
		return int(uint32(mixed) >> h.Shift)
	case Keys64:
		return int(mixed >> h.Shift)
	case Scaled:
		return scale(mixed, t.Entries)
	case Compact:
		return secondLevel(mixed, h.Pilots[scale(mixed, len(h.Pilots))], uint64(h.Second), t.Entries)
	}
	return secondLevel(mixed, h.Pilots[mixed>>h.Shift], uint64(h.Second), t.Entries)
}

// IndexString is Index for a table of strings.
func (t *Table) IndexString(key string) int {
	if key == "" {
		return 0
	}
	return t.Index(digest(canonical(key, t.Hash.IgnoreCase), uint64(t.Hash.Seed)))
}

// name returns key i as a message shows it.
func (h *KeyHash) name(i int) string {
	if h.Strings != nil {
		return fmt.Sprintf("%.40q", h.Strings[i])
	}
	return fmt.Sprintf("%#x", uint64(h.Keys[i]))
}

// kind says what the keys are.
func (h *KeyHash) kind() string {
	switch {
	case h.IgnoreCase:
		return "strings in either case"
	case h.Strings != nil:
		return "strings"
	}
	return "numbers"
}

// keyVersion returns the first version of the format that can hold a table of keys.
func (t *Table) keyVersion() int {
	if t.Scheme == Scaled || t.Scheme == Compact || t.Hash.Strings != nil {
		return 2
	}
	return 1
}

func (t *Table) checkKeyForm() error {
	h := t.Hash
	switch {
	case h == nil || len(h.Keys) == 0 || len(h.Keys) != len(h.Values) || len(h.Keys) > MaxKeys:
		return fmt.Errorf("the hash needs from 1 to %d keys, and a value for each", MaxKeys)
	case h.Count != 0 && h.Count != len(h.Keys):
		return fmt.Errorf("the table was made for %d keys, but lists %d", h.Count, len(h.Keys))
	case len(t.Lookups) > 0 || t.PostMask:
		return errors.New("a table of keys has no lookups and no post-masks")
	case t.Version < t.keyVersion():
		return fmt.Errorf("such a table needs version %d", t.keyVersion())
	}
	if err := h.checkStrings(); err != nil {
		return err
	}
	return t.checkLevels()
}

func (h *KeyHash) checkStrings() error {
	if h.Strings == nil && h.Seed == 0 && !h.IgnoreCase {
		return nil
	}
	if len(h.Strings) != len(h.Keys) {
		return fmt.Errorf("there are %d keys but %d strings", len(h.Keys), len(h.Strings))
	}
	for _, s := range h.Strings {
		if err := keyfile.CheckString(s); err != nil {
			return err
		}
	}
	return nil
}

// checkLevels makes sure that the hash has what its scheme reads, and nothing else.
func (t *Table) checkLevels() error {
	h := t.Hash
	slotBits := t.Scheme.width() - h.Shift
	switch {
	case !t.Scheme.piloted() && (len(h.Pilots) > 0 || h.Second != 0):
		return fmt.Errorf("scheme %s has one level, so no pilots and no second multiplier", t.Scheme)
	case t.Scheme == Compact && (len(h.Pilots) == 0 || slices.Max(h.Pilots) > 255):
		return errors.New("the table needs pilots, each from 0 to 255")
	case t.Scheme == Compact || t.Scheme == Scaled:
		if h.Shift != 0 {
			return fmt.Errorf("scheme %s has no shift", t.Scheme)
		}
	case slotBits < 1 || slotBits > maxKeyBits:
		return fmt.Errorf("shift %d must leave 1 to %d bits of %d", h.Shift, maxKeyBits, t.Scheme.width())
	case t.Scheme == TwoLevel && len(h.Pilots) != 1<<slotBits:
		return fmt.Errorf("shift %d needs %d pilots, not %d", h.Shift, 1<<slotBits, len(h.Pilots))
	case t.Scheme != TwoLevel && t.Entries != 1<<slotBits:
		return fmt.Errorf("shift %d needs %d entries, not %d", h.Shift, 1<<slotBits, t.Entries)
	case t.Scheme == Keys32 && h.Multiplier>>32 != 0:
		return errors.New("the multiplier has more than 32 bits")
	}
	return nil
}

// widths is the bytes that each part of a table of keys takes in emitted C.
type widths struct {
	value int
	key   int // of a number, or of the place where a string starts
	text  int // of all strings and their margins, of the place where the last ends, and of the sieve
}

// bytesOf returns the size of the smallest unsigned type that holds n.
func bytesOf(n uint64) int {
	size := 1
	for size < 8 && n>>(8*size) != 0 {
		size *= 2
	}
	return size
}

func (h *KeyHash) widths() widths {
	w := widths{value: bytesOf(uint64(slices.Max(h.Values))), key: bytesOf(uint64(slices.Max(h.Keys)))}
	if h.Strings != nil {
		for _, s := range h.Strings {
			w.text += len(s)
		}
		w.key = bytesOf(uint64(w.text))
		w.text += 8 + w.key + sieveBytes(len(h.Strings))
	}
	return w
}

// shares reports whether two keys have one entry.
func (t *Table) shares() bool {
	taken := make([]bool, t.Entries)
	for _, key := range t.Hash.Keys {
		at := t.Index(uint64(key))
		if taken[at] {
			return true
		}
		taken[at] = true
	}
	return false
}

// Bytes returns the size of the arrays that a lookup reads in emitted C, for a table that passes
// Verify. For sliders it counts the entries alone.
func (t *Table) Bytes() int {
	if !t.Scheme.keyed() {
		return 8 * t.Entries
	}
	h := t.Hash
	w := h.widths()
	keys := t.Entries
	if t.shares() { // they are then listed apart
		keys = len(h.Keys)
	}
	return t.Entries*w.value + keys*w.key + w.text + len(h.Pilots)*t.Scheme.pilotBytes()
}
