package magic

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math/bits"
	"slices"

	"github.com/framchess/fram/magic/internal/keyfile"
	"github.com/framchess/fram/magic/internal/scan"
)

// MaxKeys is the size of the largest set of keys.
const MaxKeys = 1_000_000

// Keys is the problem of hashing a fixed set of integers or strings. Integers with equal values may
// share a slot.
type Keys struct {
	Keys []uint64
	// Values has one for each key. If it is nil, a key's value is its position in Keys or Strings.
	Values []uint64
	// Wide asks for a 64-bit multiplication even if every key fits 32 bits.
	Wide bool
	// MaxBits is the most bits that a single multiplication may leave before the search takes a
	// second level. Zero allows three more than it takes to number the keys.
	MaxBits int

	// Strings takes the place of Keys. Each is UTF-8, of 1 to 4,096 bytes.
	Strings []string
	// IgnoreCase lets the ASCII letters of Strings match in either case.
	IgnoreCase bool
	// Smallest asks for the fewest bytes, in a table of any length and of one level or two. Strings
	// always get that.
	Smallest bool
}

const maxKeyBits = 24

func (k Keys) check() error {
	switch n := len(k.Keys) + len(k.Strings); {
	case n == 0:
		return errorf(ErrArgument, "there are no keys")
	case n > MaxKeys:
		return errorf(ErrArgument, "there are %d keys; the limit is %d", n, MaxKeys)
	case len(k.Keys) > 0 && (len(k.Strings) > 0 || k.IgnoreCase):
		return errorf(ErrArgument, "keys that are numbers cannot be mixed with strings, and have no case")
	case k.Values != nil && len(k.Values) != n:
		return errorf(ErrArgument, "there are %d keys but %d values", n, len(k.Values))
	case k.MaxBits < 0 || k.MaxBits > maxKeyBits:
		return errorf(ErrArgument, "bits must be from 1 to %d, not %d", maxKeyBits, k.MaxBits)
	}
	for _, s := range k.Strings {
		if err := keyfile.CheckString(s); err != nil {
			return withKind(ErrArgument, err)
		}
	}
	return nil
}

// hash checks k, and returns a KeyHash that has each key once and no multiplier yet.
func (k Keys) hash() (*KeyHash, error) {
	if err := k.check(); err != nil {
		return nil, err
	}
	h := &KeyHash{IgnoreCase: k.IgnoreCase}
	keys := k.Keys
	if len(k.Strings) > 0 {
		h.Seed, keys = separate(k.Strings, k.IgnoreCase)
	}
	value := func(i int) uint64 {
		if k.Values == nil {
			return uint64(i)
		}
		return k.Values[i]
	}
	first := make(map[uint64]int, len(keys))
	for i, key := range keys {
		if j, seen := first[key]; seen {
			if value(j) != value(i) {
				return nil, errorf(ErrArgument, "key %s has the value %d at position %d and %d at position %d",
					k.name(i), value(j), j, value(i), i)
			}
			continue
		}
		first[key] = i
		h.Keys = append(h.Keys, Hex(key))
		h.Values = append(h.Values, Hex(value(i)))
		if len(k.Strings) > 0 {
			h.Strings = append(h.Strings, k.Strings[i])
		}
	}
	h.Count = len(h.Keys)
	return h, nil
}

func (k Keys) name(i int) string {
	if len(k.Strings) > 0 {
		return fmt.Sprintf("%.40q", k.Strings[i])
	}
	return fmt.Sprint(k.Keys[i])
}

// set returns the keys as a set with the fewest conceivable bits.
func (h *KeyHash) set(wide bool) *scan.Set {
	keys, values := numbers(h.Keys), numbers(h.Values)
	if h.Strings != nil { // an entry holds one string's text, so none may share
		values = keys
	}
	form := scan.Mul32
	if wide || h.Strings != nil || slices.Max(keys)>>32 != 0 {
		form = scan.Mul64
	}
	set := scan.NewSet(form, 1, keys, values)
	set.Bits = max(1, bits.Len(uint(len(set.Sizes)-1)))
	return set
}

func numbers(hexes []Hex) []uint64 {
	all := make([]uint64, len(hexes))
	for i, h := range hexes {
		all[i] = uint64(h)
	}
	return all
}

// Target returns the keys as a target with slots of the given width. Zero means the fewest bits
// that number the distinct values.
func (k Keys) Target(slotBits int) (*Target, error) {
	k.MaxBits = slotBits
	h, err := k.hash()
	if err != nil {
		return nil, err
	}
	set := h.set(k.Wide)
	set.Bits = cmp.Or(slotBits, set.Bits)
	sum := crc32.ChecksumIEEE(fmt.Append(nil, set.Keys, set.Classes))
	name := fmt.Sprintf("%d keys (checksum %08x), %d-bit product, %d bits", len(set.Keys), sum, set.Form.Width(), set.Bits)
	return &Target{name, set}, nil
}
