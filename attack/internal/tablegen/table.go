package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/framchess/fram/attack/internal/ray"
	"github.com/framchess/fram/bitboard"
)

const maxEntries = 1 << 24

type lookup struct {
	mask, multiplier uint64
	shift, offset    int
}

type table struct {
	entries int
	lookups [][64]lookup // by the form's line, then by square
}

// hexWord is a JSON string such as "0x1f".
type hexWord uint64

func (h *hexWord) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 0, 64)
	*h = hexWord(n)
	return err
}

// readTable reads a table, and checks that the package of form f would give right attacks with it.
func readTable(f form, path string) (*table, error) {
	var file struct {
		Version, Entries int
		Lookups          []struct {
			Line                  string
			Square, Shift, Offset int
			Mask, Multiplier      hexWord
		}
	}
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	switch {
	case err != nil:
		return nil, err
	case file.Version != 1:
		return nil, fmt.Errorf("version is %d, want 1", file.Version)
	case file.Entries < 1 || file.Entries > maxEntries:
		return nil, fmt.Errorf("%d entries, want 1 to %d", file.Entries, maxEntries)
	case len(file.Lookups) != 64*len(f.lines):
		return nil, fmt.Errorf("%d lookups, want %d", len(file.Lookups), 64*len(f.lines))
	}
	t := &table{file.Entries, make([][64]lookup, len(f.lines))}
	for _, l := range file.Lookups {
		i := slices.Index(f.lines, l.Line)
		if i < 0 || uint(l.Square) >= 64 {
			return nil, fmt.Errorf("a lookup for %q on square %d, want one of %v on 0 to 63", l.Line, l.Square, f.lines)
		}
		t.lookups[i][l.Square] = lookup{uint64(l.Mask), uint64(l.Multiplier), l.Shift, l.Offset}
	}
	slots := make([]bitboard.Set, t.entries)
	filled := make([]bool, t.entries)
	for i, line := range f.lines {
		for s := range bitboard.NoSquare {
			if err := t.place(f, i, s, slots, filled); err != nil {
				return nil, fmt.Errorf("%s on %v: %w", line, s, err)
			}
		}
	}
	return t, nil
}

// place checks one lookup, and enters its attacks in slots.
func (t *table) place(f form, i int, s bitboard.Square, slots []bitboard.Set, filled []bool) error {
	l, shift := t.lookups[i][s], t.lookups[i][0].shift
	slide := func(s bitboard.Square, occupied bitboard.Set) bitboard.Set { return ray.Line(i, s, occupied) }
	switch f.lines[i] {
	case "rook":
		slide = ray.Rook
	case "bishop":
		slide = ray.Bishop
	default:
		shift = t.lookups[0][0].shift
	}
	mask := ray.Inner(s, slide(s, 0))
	switch {
	case l.mask != uint64(mask):
		return fmt.Errorf("mask is %#x, want %#x", l.mask, uint64(mask))
	case l.shift >= f.wordBits || l.shift <= f.wordBits-32:
		return fmt.Errorf("shift is %d, want %d to %d", l.shift, f.wordBits-31, f.wordBits-1)
	case f.fixedShift && l.shift != shift:
		return fmt.Errorf("shift is %d, where others have %d", l.shift, shift)
	}
	for occupied := range mask.Subsets() {
		index, want := int(f.hash(l, uint64(occupied))>>l.shift)+l.offset, slide(s, occupied)
		if index < 0 || index >= t.entries {
			return fmt.Errorf("index %d is outside the %d entries", index, t.entries)
		}
		if filled[index] && slots[index] != want {
			return fmt.Errorf("entry %d would hold two different attack sets", index)
		}
		slots[index], filled[index] = want, true
	}
	return nil
}
