package endgame

import (
	"math/rand/v2"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/syzygy"
)

func always() bool { return true }

// place puts the kings and the men anywhere, but a pawn on the square that goes with it.
func place(rng *rand.Rand, men []chess.Piece, pawnSquares []int) (chess.Position, error) {
	var board [64]chess.Piece
	for i, man := range men {
		square := rng.IntN(64)
		if man.Type() == chess.Pawn {
			square = pawnSquares[i]
		}
		board[square] = man
	}
	board[rng.IntN(64)] = chess.WhiteKing
	board[rng.IntN(64)] = chess.BlackKing
	return chess.NewPosition(board, chess.Color(rng.IntN(2)))
}

func TestDistancesAgreeWithSyzygy(t *testing.T) {
	if testing.Short() {
		t.Skip("one thread only")
	}
	tables, rng := judge(t), rand.New(rand.NewPCG(5, 5))
	endings := [][]chess.Piece{{chess.WhiteBishop, chess.WhiteKnight}, {chess.BlackBishop, chess.BlackBishop}}
	for own := chess.Pawn; own <= chess.Queen; own++ {
		endings = append(endings, []chess.Piece{chess.NewPiece(chess.Black, own)})
		for other := chess.Pawn; other <= own; other++ {
			endings = append(endings, []chess.Piece{chess.NewPiece(chess.White, own), chess.NewPiece(chess.Black, other)})
		}
	}
	compared := 0
	for _, men := range endings {
		var guides [2]Guide // by the favourite, to solve each phase once
		for range 8 {
			pawnSquares := []int{8 + rng.IntN(48), 8 + rng.IntN(48)}
			for range 200 {
				p, err := place(rng, men, pawnSquares)
				if err != nil || p.Occupied().Count() != len(men)+2 || !Guides(&p) {
					continue
				}
				winner, _ := favourite(&p)
				want, _ := tables.RankMoves(&p, syzygy.RankOptions{})
				for _, m := range want.Moves {
					got := guides[winner].RankMoves(&p, []chess.Move{m.Move}, true, always)[0]
					if !agrees(got, m, p.Turn() == winner) {
						t.Fatalf("%v: got %+v, and the tables say %+v", p, got, m)
					}
					compared++
				}
			}
		}
	}
	if compared < 100_000 {
		t.Errorf("compared only %d moves", compared)
	}
}

func agrees(got, want syzygy.RankedMove, isFavourite bool) bool {
	if want.Result == syzygy.Draw || isFavourite && want.Result == syzygy.Loss {
		return got.Result == syzygy.Draw && got.Rank == 0
	}
	// The tables may round a distance down by a ply.
	excess := never - max(got.Rank, -got.Rank) - max(want.DTZ, -want.DTZ)
	return got.Result == want.Result && (excess == 0 || excess == 1)
}

func TestWorkResumes(t *testing.T) {
	p := chess.MustParseFEN("8/8/8/4k3/8/8/8/R3K3 w - -")
	var guide Guide
	for call := range 100 {
		steps := 0
		ranked := guide.RankMoves(&p, p.LegalMoves(), false, func() bool {
			steps++
			return steps == 1
		})
		switch plies := never - ranked[0].Rank; {
		case plies == 27 && call > 0:
			return
		case plies != 1:
			t.Fatalf("call %d finds a mate in %d plies", call, plies)
		}
	}
	t.Error("a step at a time, the work never ends")
}

func TestWithNoTimeTheWinIsKept(t *testing.T) {
	tables := judge(t)
	p := chess.MustParseFEN("8/8/4k3/4r3/8/3Q4/3K4/8 w - -")
	ranked := new(Guide).RankMoves(&p, p.LegalMoves(), false, func() bool { return false })
	for _, m := range ranked {
		next, _ := p.Play(m.Move)
		if reply, _ := tables.WDL(&next); (m.Rank == ranked[0].Rank) != (reply == syzygy.Loss) {
			t.Errorf("%+v leaves a %v", m, reply)
		}
	}
	if len(ranked) != len(p.LegalMoves()) {
		t.Errorf("%d moves are ranked", len(ranked))
	}
}

func TestGuides(t *testing.T) {
	for fen, want := range map[string]bool{
		"8/8/4k3/4r3/8/3Q4/3K4/8 w - -":   true,
		"4k3/8/8/8/8/8/8/1BN1K3 w - -":    true,
		"4k3/8/8/8/8/8/8/1NN1K3 w - -":    false,
		"4k3/8/8/8/8/8/8/1BR1K3 w - -":    false,
		"4k3/p7/8/8/8/8/8/1BN1K3 w - -":   false,
		"4k3/7r/8/8/8/8/8/R3K3 w - -":     false,
		"4k3/8/8/8/8/8/8/R3K3 w Q -":      false,
		"8/8/8/2Pp4/8/8/k7/7K w - d6 0 1": true,
	} {
		if p := chess.MustParseFEN(fen); Guides(&p) != want {
			t.Errorf("%s: want %v", fen, want)
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for name, fen := range map[string]string{
		"queen-rook":    "8/8/4k3/4r3/8/3Q4/3K4/8 w",
		"rook-knight":   "8/8/8/8/8/2R5/8/n1K3k1 w",
		"bishop,knight": "4k3/8/8/8/8/8/8/1BN1K3 w",
		"queen-pawn":    "Q7/8/K7/8/8/8/3pk3/8 w",
		"rook":          "8/8/8/4k3/8/8/8/R3K3 w",
	} {
		p := chess.MustParseFEN(fen + " - -")
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				new(Guide).RankMoves(&p, p.LegalMoves(), false, always)
			}
		})
	}
}
