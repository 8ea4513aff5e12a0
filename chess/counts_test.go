package chess

import (
	"testing"

	"github.com/framchess/fram/bitboard"
)

func TestAttackCounts(t *testing.T) {
	besieged := MustParseFEN("k7/8/3N1N2/2NQQQN1/3Q1Q2/2NPKPN1/3N1N2/8 b - - 0 1")
	if counts := besieged.AttackCounts(White); counts.At(bitboard.E4) != 16 {
		t.Errorf("e4 has %d attackers, want the 16 that are possible", counts.At(bitboard.E4))
	}
	for _, p := range append([]Position{besieged, {}}, samples()...) {
		for c := range Color(2) {
			counts := p.AttackCounts(c)
			for s := range bitboard.NoSquare {
				if got, want := counts.At(s), p.Attackers(c, s).Count(); got != want {
					t.Fatalf("%v attacks %v %d times, want %d, in\n%s", c, s, got, want, p.Diagram())
				}
			}
		}
	}
}
