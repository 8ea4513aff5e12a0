package pext

import (
	"testing"

	"github.com/framchess/fram/attack/internal/ray"
	"github.com/framchess/fram/bitboard"
)

func TestEveryOccupancy(t *testing.T) {
	for s := range bitboard.NoSquare {
		for occupied := range rooks[s].mask.Subsets() {
			occupied |= ^rooks[s].mask
			if want := ray.Rook(s, occupied); Rook(s, occupied) != want || findPortable(&rooks[s], occupied) != want {
				t.Fatalf("a rook on %v is wrong on\n%v", s, occupied)
			}
		}
	}
}
