package magic

import (
	"github.com/framchess/fram/magic/internal/keyfile"
	"github.com/framchess/fram/magic/internal/scan"
)

// A string becomes a 64-bit digest, which is then hashed like any other key. Up to 16 bytes are
// read as two words, whatever their number, so most lookups have no loop and one branch on the length.

// digest returns the number that stands for a string that is not empty.
func digest(s string, seed uint64) uint64 {
	absorb := func(sum, word uint64) uint64 {
		sum ^= word
		return (sum ^ sum>>32) * seed
	}
	head, tail := ends(s)
	sum := absorb(uint64(len(s))*seed, head)
	for i := 8; i+8 < len(s); i += 8 {
		sum = absorb(sum, fourBytes(s[i:])|fourBytes(s[i+4:])<<32)
	}
	return sum ^ tail
}

// ends returns the first and the last eight bytes. In a shorter string, bytes are read twice.
func ends(s string) (head, tail uint64) {
	n := len(s)
	if n < 4 {
		return uint64(s[0]) | uint64(s[n/2])<<8 | uint64(s[n-1])<<16, 0
	}
	step := 0
	if n >= 8 {
		step = 4
	}
	return fourBytes(s) | fourBytes(s[step:])<<32, fourBytes(s[n-4-step:]) | fourBytes(s[n-4:])<<32
}

func fourBytes(s string) uint64 {
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24
}

// canonical returns the form in which a string is hashed and compared.
func canonical(s string, ignoreCase bool) string {
	if ignoreCase {
		return keyfile.Lower(s)
	}
	return s
}

// separate returns the first seed under which different strings have different digests, and those.
func separate(all []string, ignoreCase bool) (Hex, []uint64) {
	digests := make([]uint64, len(all))
	separates := func(seed uint64) bool {
		owners := make(map[uint64]string, len(all))
		for i, s := range all {
			s = canonical(s, ignoreCase)
			digests[i] = digest(s, seed)
			if other, taken := owners[digests[i]]; taken && other != s {
				return false
			}
			owners[digests[i]] = s
		}
		return true
	}
	var r scan.Random
	for {
		seed := r.Next() | 1
		if separates(seed) {
			return Hex(seed), digests
		}
	}
}
