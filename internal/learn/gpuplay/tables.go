package gpuplay

import (
	"bytes"
	_ "embed"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/magic"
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
	table, err := magic.ReadTable(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	if table.Scheme != magic.FoldXor || table.PostMask || table.Entries > maxFoldEntries {
		return nil, fmt.Errorf("want the scheme fold, without post-masks, in at most %d entries", maxFoldEntries)
	}
	if err := table.Verify(); err != nil {
		return nil, err
	}
	entries := make([]uint64, table.Entries)
	for _, l := range table.Lookups {
		s := bitboard.Square(l.Square)
		if l.Shift != foldShift {
			return nil, fmt.Errorf("the lookup for %v's %s has shift %d, not %d", s, l.Line, l.Shift, foldShift)
		}
		line := slices.Index([]string{"rank", "file", "diagonal", "antidiagonal"}, l.Line)
		mask := bitboard.Set(l.Mask)
		t.fold[line][s] = foldLookup{^mask, uint32(l.Multiplier), int32(l.Offset)}
		for occupied := range mask.Subsets() {
			o := occupied | ^mask
			slot := (uint32(o>>32) ^ uint32(o)*3) * uint32(l.Multiplier) >> foldShift
			entries[l.Offset+int(slot)] = uint64(attack.Queen(s, occupied) & t.lines[line][s])
		}
	}
	return entries, nil
}
