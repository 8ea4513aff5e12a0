package endgame

import (
	"math/rand/v2"
	"testing"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/syzygy"
)

func TestTemper(t *testing.T) {
	for fen, share := range map[string]int{
		// The wrong bishop, or none.
		"7k/8/7P/7P/7P/3B4/6K1/8 w": deadShare,
		"7k/8/7P/7P/8/4B3/6K1/8 w":  1,
		"8/8/4k2P/7P/8/3B4/6K1/8 w": 1,
		"8/5k2/7P/7P/8/3B4/6K1/8 w": deadShare,
		"8/5k1P/8/7P/8/3B4/6K1/8 w": 1,
		"8/5k1P/8/7P/8/3B4/6K1/8 b": deadShare,
		"8/p3k3/8/8/7P/3B4/6K1/8 w": deadShare,
		"5k2/8/7P/8/2B5/8/6K1/8 b":  1,
		"7k/8/7P/6P1/8/3B4/6K1/8 w": 1,
		"1k6/8/P7/P7/8/8/6K1/8 w":   deadShare,

		// Nooks.
		"k7/P7/8/1N6/8/8/8/6K1 w":    deadShare,
		"k7/8/P7/1N6/8/8/8/6K1 w":    1,
		"8/6kB/6P1/8/8/8/8/6K1 w":    deadShare,
		"8/6k1/6P1/8/8/8/8/1B4K1 w":  1,
		"k7/p7/P7/8/8/8/4B3/6K1 w":   deadShare,
		"k7/8/P7/8/8/8/4B3/6K1 w":    1,
		"7k/6p1/6P1/8/8/8/5B2/6K1 w": deadShare,
		"7k/6p1/6P1/8/8/8/5N2/6K1 w": 1,

		// Walls.
		"4k3/8/8/p1p1p1p1/P1P1P1P1/8/4B3/4K3 w":         deadShare,
		"4k3/8/8/p1p1p1p1/P1P1P1P1/8/3B4/4K3 w":         1,
		"4k3/8/8/p1p1p3/P1P1P3/8/4B3/4K3 w":             1,
		"4k3/8/8/p1p1p1p1/P1P1P1P1/8/4N3/4K3 w":         1,
		"4k3/8/8/p1p1p1p1/P1P1P1P1/8/4R3/4K3 w":         1,
		"3k4/8/2p1p1p1/1pPpPpPp/pP1P1P1P/P7/8/R3K2R w":  deadShare,
		"3k4/8/2p1p1p1/1pPpPpPp/pP1P1P1P/P7/8/R2QK2R w": 1,

		// No pawns.
		"4k3/pp6/8/8/8/8/8/1B1BK3 w": deadShare,
		"4k3/pp6/8/8/8/8/8/1N2K3 w":  deadShare,
		"4kb2/8/8/8/8/8/8/1NN1K3 w":  hardShare,
		"4kn2/8/8/8/8/8/8/1BB1K3 w":  1,
		"4k3/p7/8/8/8/8/8/1NB1K3 w":  1,
		"4kb2/p7/8/8/8/8/8/R3K3 w":   hardShare / 2,
	} {
		p := chess.MustParseFEN(fen + " - -")
		mirror, lead := p.Mirror(), 640
		if p.Turn() == chess.Black {
			lead = -lead
		}
		if got := Temper(&p, lead); got != lead/share || Temper(&mirror, lead) != got {
			t.Errorf("%s: %d becomes %d", fen, lead, got)
		}
	}
}

// The rule for the corner is a guess at a race. The search mends its errors, if they are few.
func TestTheWrongBishopAgainstSyzygy(t *testing.T) {
	tables, rng := judge(t), rand.New(rand.NewPCG(6, 6))
	seen, held := map[bool]int{}, map[bool]int{}
	for range 40_000 {
		p, err := place(rng, []chess.Piece{chess.WhiteBishop, chess.WhitePawn}, []int{0, 8 + 8*rng.IntN(6)})
		if err != nil || p.Occupied().Count() != 4 || p.ByType(chess.Bishop)&bitboard.LightSquares != 0 {
			continue
		}
		result, _ := tables.WDL(&p)
		seen[result == syzygy.Draw]++
		if holdsTheCorner(&p, chess.White) {
			held[result == syzygy.Draw]++
		}
	}
	if 100*held[true] < 80*seen[true] || 100*held[false] > seen[false] {
		t.Errorf("it holds in %d of %d draws, and in %d of %d wins", held[true], seen[true], held[false], seen[false])
	}
}
