package engine

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/syzygy"
)

var (
	endingPositions = flag.Int("endings.positions", 60, "how many random endings to score")
	endingGames     = flag.Int("endings.games", 1, "how many games to play of each won ending")
	endingNodes     = flag.Uint64("endings.nodes", 10_000, "the nodes for each search of an ending")
)

func judge(t *testing.T) *syzygy.Tables {
	tables, err := syzygy.Open(testenv.Shared(t, "data/syzygy/3-4"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tables.Close() })
	return tables
}

func randomEnding(rng *rand.Rand, white, black chess.PieceType, turn chess.Color) chess.Position {
	for {
		var board [64]chess.Piece
		s := rng.Perm(64)
		board[s[0]] = chess.WhiteKing
		board[s[1]] = chess.BlackKing
		board[s[2]] = chess.NewPiece(chess.White, white)
		board[s[3]] = chess.NewPiece(chess.Black, black)
		if p, err := chess.NewPosition(board, turn); err == nil {
			return p
		}
	}
}

func TestEndingsAreScoredWithoutTables(t *testing.T) {
	tables, rng := judge(t), rand.New(rand.NewPCG(1, 1))
	engines := []*Engine{open(t, "Hash", "2"), open(t, "Hash", "2", "Evaluation", "Classic")}
	man := func() chess.PieceType { return chess.Pawn + chess.PieceType(rng.IntN(5)) }
	var wins, draws, lowWins, highDraws int
	for i := range *endingPositions {
		p := randomEnding(rng, man(), man(), chess.Color(rng.IntN(2)))
		truth, _ := tables.WDL(&p)
		cp := searchFEN(t, engines[i%2], p.FEN(), Limits{Nodes: *endingNodes}).Score.Centipawns
		switch truth {
		case syzygy.Draw:
			draws++
			if max(cp, -cp) > 50 {
				highDraws++
				t.Logf("%v is drawn, and scores %d", p, cp)
			}
		default:
			wins++
			if cp*int(truth/syzygy.Win) < 200 {
				lowWins++
				t.Logf("%v is a %v, and scores %d", p, truth, cp)
			}
		}
	}
	t.Logf("%d of %d wins below 2.00, and %d of %d draws beyond 0.50", lowWins, wins, highDraws, draws)
	if 50*lowWins > wins || 100*highDraws > draws {
		t.Fail()
	}
}

func TestDeadDraws(t *testing.T) {
	for _, evaluation := range []string{"NNUE", "Classic"} {
		e := open(t, "Hash", "2", "Evaluation", evaluation)
		for _, fen := range []string{
			"7k/8/7P/7P/8/3B4/6K1/8 w", "7k/8/7P/7P/7P/3B4/6K1/8 w", "8/8/4b3/p7/p4k2/8/8/1K6 b", "1k6/8/P7/P7/P7/8/6K1/8 w",
			"7k/8/7P/8/8/3B4/2B3K1/8 w", "4k3/8/8/8/8/8/8/1NN1K3 w", "4kb2/8/8/8/8/8/8/1NN1K3 w", "4k3/8/4p3/8/8/8/8/1B1BK3 w",
		} {
			if cp := searchFEN(t, e, fen+" - -", Limits{Nodes: *endingNodes}).Score.Centipawns; max(cp, -cp) > 50 {
				t.Errorf("%s: %s scores %d", evaluation, fen, cp)
			}
		}
	}
}

// The defender has the tables, and the engine has none.
func TestKnownWinsAreConverted(t *testing.T) {
	if testing.Short() {
		t.Skip("one thread only")
	}
	tables := judge(t)
	rng := rand.New(rand.NewPCG(2, 2))
	e := open(t, "Hash", "4")
	for _, men := range [][2]chess.PieceType{
		{chess.Queen, chess.Rook}, {chess.Queen, chess.Pawn}, {chess.Rook, chess.Knight}, {chess.Rook, chess.Bishop},
		{chess.Rook, chess.Pawn}, {chess.Pawn, chess.Pawn},
	} {
		t.Run(fmt.Sprint(men[0], "-", men[1]), func(t *testing.T) {
			nodes := *endingNodes
			if men[1] == chess.Rook {
				nodes = max(nodes, 100_000) // the hardest of them
			}
			for played := 0; played < *endingGames; {
				p := randomEnding(rng, men[0], men[1], chess.Black)
				distance, _ := tables.DTZ(&p)
				if distance >= 0 || men[1] != chess.Pawn && distance > -12 {
					continue // not won, or won by a short combination
				}
				played++
				game := chess.NewGameFrom(p)
				for ; !game.OutcomeWithClaims().Over(); p = game.Position() {
					ranking, _ := tables.RankMoves(&p, syzygy.RankOptions{})
					m := ranking.Moves[0].Move
					if p.Turn() == chess.White {
						result, _ := e.Search(t.Context(), game, Limits{Nodes: nodes})
						m = result.Move
					}
					if err := game.Play(m); err != nil {
						t.Fatal(err)
					}
				}
				if outcome := game.OutcomeWithClaims(); outcome.Result != chess.WhiteWins {
					t.Errorf("%v, won in %d plies: %v in %v", game.PositionAt(0), -distance, outcome, p)
				}
			}
		})
	}
}
