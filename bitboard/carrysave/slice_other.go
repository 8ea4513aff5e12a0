//go:build !amd64 || purego

package carrysave

import "github.com/framchess/fram/bitboard"

func count(sets []bitboard.Set) uint64 { return countPortable(sets) }

func countPositions(counts *[64]uint64, sets []bitboard.Set) { countPositionsPortable(counts, sets) }
