package gpuplay

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"unsafe"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
)

// Embedding cannot reach another package's directory, so this is a copy, which a test keeps current.
//
//go:generate cp ../../../attack/fold/table.json fold.json
//go:embed fold.json
var foldJSON []byte

const (
	tableWords     = int64(unsafe.Sizeof(tables{}) / 8)
	maxFoldEntries = 48 << 10 / 8
	foldShift      = 26
)

// tables is the kernels' Tables.
type tables struct {
	lines        [4][64]bitboard.Set
	knight, king [64]bitboard.Set
	reduction    [32][32]uint8
	fold         [4][64]foldLookup
}

type foldLookup struct {
	irrelevant bitboard.Set
	multiplier uint32
	offset     int32
}

// buildTables returns what each block copies into shared memory: the tables, then FoldingHash's entries.
func buildTables(foldJSON []byte) ([]uint64, error) {
	t := new(tables)
	for s := range bitboard.NoSquare {
		t.knight[s], t.king[s] = attack.Knight(s), attack.King(s)
		for other := range bitboard.NoSquare {
			files, ranks := other.File()-s.File(), other.Rank()-s.Rank()
			if line := slices.Index([]int{ranks, files, files - ranks, files + ranks}, 0); line >= 0 && other != s {
				t.lines[line][s] |= other.Set()
			}
		}
	}
	for depth := 1; depth < 32; depth++ {
		for number := 1; number < 32; number++ {
			t.reduction[depth][number] = uint8(0.8 + math.Log(float64(depth))*math.Log(float64(number))/2.4)
		}
	}
	entries, err := t.readFold(foldJSON)
	if err != nil {
		return nil, fmt.Errorf("the FoldingHash table: %w", err)
	}
	return slices.Concat((*[tableWords]uint64)(unsafe.Pointer(t))[:], entries), nil
}

// readFold fills in the lookups from fram-magic's JSON, and returns the entries.
func (t *tables) readFold(text []byte) ([]uint64, error) {
	var file struct {
		Scheme  string
		Entries int
		Lookups []struct {
			Square                 uint8
			Line, Mask, Multiplier string
			Shift, Offset          int32
		}
	}
	if err := json.Unmarshal(text, &file); err != nil {
		return nil, err
	}
	if file.Scheme != "fold" || len(file.Lookups) != 4*64 || file.Entries < 1 || file.Entries > maxFoldEntries {
		return nil, fmt.Errorf("want 256 lookups of the scheme fold, in at most %d entries", maxFoldEntries)
	}
	entries := make([]uint64, file.Entries)
	for _, l := range file.Lookups {
		s, line := bitboard.Square(l.Square), slices.Index([]string{"rank", "file", "diagonal", "antidiagonal"}, l.Line)
		mask, err1 := strconv.ParseUint(l.Mask, 0, 64)
		multiplier, err2 := strconv.ParseUint(l.Multiplier, 0, 32)
		if err1 != nil || err2 != nil || line < 0 || s >= bitboard.NoSquare || l.Shift != foldShift {
			return nil, fmt.Errorf("the lookup for square %d's %s is malformed", l.Square, l.Line)
		}
		t.fold[line][s] = foldLookup{bitboard.Set(^mask), uint32(multiplier), l.Offset}
		for occupied := range bitboard.Set(mask).Subsets() {
			o, attacks := uint64(occupied)|^mask, uint64(attack.Queen(s, occupied)&t.lines[line][s])
			at := int(l.Offset) + int((uint32(o>>32)^uint32(o)*3)*uint32(multiplier)>>foldShift)
			if at < 0 || at >= file.Entries || (entries[at] != 0 && entries[at] != attacks) {
				return nil, fmt.Errorf("the lookup for %v's %s collides or leaves the table", s, l.Line)
			}
			entries[at] = attacks
		}
	}
	return entries, nil
}
