package magic

import (
	"math/bits"
	"slices"

	"github.com/framchess/fram/magic/internal/scan"
)

// keySource is what the templates for numbers and for strings both see.
type keySource struct {
	source
	Values, Pilots                []uint64 // the values are by entry
	ValueBits, KeyBits, PilotBits int
	// Checksum is over each key with its value, mixed so that no exchange of values leaves it alone.
	Checksum uint64
}

func newKeySource(base source) keySource {
	h := base.Hash
	w := h.widths()
	s := keySource{
		source:    base,
		Values:    make([]uint64, base.Entries),
		ValueBits: 8 * w.value,
		KeyBits:   8 * w.key,
		PilotBits: 8 * base.Scheme.pilotBytes(),
	}
	for i, key := range numbers(h.Keys) {
		s.Values[s.Index(key)] = uint64(h.Values[i])
		s.Checksum += scan.Mix(scan.Mix(key) + uint64(h.Values[i]))
	}
	for _, pilot := range h.Pilots {
		s.Pilots = append(s.Pilots, uint64(pilot))
	}
	return s
}

type numberSource struct {
	keySource
	Keys     []uint64 // in ascending order if Sorted, else by entry
	Sorted   bool
	Outsider uint64 // a key that is not in the set
}

func newNumberSource(base source) *numberSource {
	s := &numberSource{keySource: newKeySource(base), Sorted: base.shares()}
	keys := numbers(s.Hash.Keys)
	slices.Sort(keys)
	for _, key := range keys {
		if key == s.Outsider {
			s.Outsider++
		}
	}
	if s.Sorted {
		s.Keys = keys
		return s
	}
	s.Keys = slices.Repeat(keys[:1], s.Entries) // it hashes to one entry, so the empty ones match nothing
	for _, key := range keys {
		s.Keys[s.Index(key)] = key
	}
	return s
}

type stringSource struct {
	keySource
	Strings           []string // by entry, and "" in an empty one
	Starts            []uint64 // of each in their joined text, and its end
	Shortest, Longest int
	Sieve             []uint64 // its bytes
}

func newStringSource(base source) *stringSource {
	h := base.Hash
	s := &stringSource{keySource: newKeySource(base), Strings: make([]string, base.Entries), Shortest: len(h.Strings[0])}
	for i, text := range h.Strings {
		s.Strings[s.Index(uint64(h.Keys[i]))] = canonical(text, h.IgnoreCase)
		s.Shortest = min(s.Shortest, len(text))
		s.Longest = max(s.Longest, len(text))
	}
	s.Starts = []uint64{0}
	for i, text := range s.Strings {
		s.Starts = append(s.Starts, s.Starts[i]+uint64(len(text)))
	}
	s.addSieve()
	return s
}

// In C, a sieve refuses most outsiders by their first byte, last byte and length. That takes a few
// cycles, so a branch that was guessed wrongly is found out early.

// sieveBytes returns 0 if there are so many strings that most outsiders would look like one.
func sieveBytes(count int) int {
	if count > 512 {
		return 0
	}
	return min(256, 1<<bits.Len(uint(count-1)))
}

func (s *stringSource) addSieve() {
	s.Sieve = make([]uint64, sieveBytes(len(s.Hash.Strings)))
	if len(s.Sieve) == 0 {
		return
	}
	for _, text := range s.Hash.Strings {
		first, last := int(text[0]), int(text[len(text)-1])
		if s.Hash.IgnoreCase {
			first |= 0x20
			last |= 0x20
		}
		s.Sieve[(first*9+last)%len(s.Sieve)] |= 1 << (len(text) % 8)
	}
}
