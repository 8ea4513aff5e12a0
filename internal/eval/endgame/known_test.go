package endgame

import (
	"math/rand/v2"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/syzygy"
)

func judge(t *testing.T) *syzygy.Tables {
	tables, err := syzygy.Open(testenv.Shared(t, "data/syzygy/3-4"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tables.Close() })
	return tables
}

func TestBitbasesAgreeWithSyzygy(t *testing.T) {
	tables := judge(t)
	rng, results := rand.New(rand.NewPCG(4, 4)), map[syzygy.WDL]int{}
	for range 200_000 {
		var board [64]chess.Piece
		board[rng.IntN(64)] = chess.NewPiece(chess.White, chess.Pawn+chess.PieceType(rng.IntN(5)))
		board[rng.IntN(64)] = chess.NewPiece(chess.Black, chess.Pawn+chess.PieceType(rng.IntN(5)))
		board[rng.IntN(64)] = chess.WhiteKing
		board[rng.IntN(64)] = chess.BlackKing
		p, err := chess.NewPosition(board, chess.Color(rng.IntN(2)))
		if err != nil {
			continue
		}
		if _, bare := BareKing(&p); bare {
			continue // a rule, which leaves a hanging piece to the search
		}
		want, _ := tables.WDL(&p)
		results[want]++
		score, ok := Known(&p)
		if !ok || (score >= pawnWin) != (want == syzygy.Win) || (score <= -pawnWin) != (want == syzygy.Loss) {
			t.Fatalf("%v is a %v, and scores %d", p, want, score)
		}
	}
	if len(results) != 3 {
		t.Errorf("the results were %v", results)
	}
}

func TestWinsRiseTowardMate(t *testing.T) {
	last := pawnWin - 1
	for _, fen := range []string{
		"7k/7p/8/8/P7/8/8/K7 w", "7k/P6p/8/8/8/8/8/K7 w", "8/Q6p/7k/8/8/8/8/K7 w", "8/8/7k/8/8/8/Q7/K7 w",
	} {
		p := chess.MustParseFEN(fen + " - -")
		score, _ := Known(&p)
		if score <= last {
			t.Errorf("%s scores %d, after %d", fen, score, last)
		}
		last = score
	}
}
