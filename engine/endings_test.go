package engine

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/syzygy"
)

var (
	endingPositions = flag.Int("endings.positions", 60, "how many random endings to score")
	endingGames     = flag.Int("endings.games", 4, "how many games to play of each won ending")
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

// randomEnding places the kings and the men, which are named as in a FEN.
func randomEnding(rng *rand.Rand, men string, turn chess.Color) chess.Position {
	for {
		var board [64]chess.Piece
		squares := rng.Perm(64)
		for i, letter := range "Kk" + men {
			index := strings.IndexRune("PNBRQKpnbrqk", letter)
			board[squares[i]] = chess.NewPiece(chess.Color(index/6), chess.Pawn+chess.PieceType(index%6))
		}
		if p, err := chess.NewPosition(board, turn); err == nil {
			return p
		}
	}
}

func TestEndingsAreScoredWithoutTables(t *testing.T) {
	tables, rng := judge(t), rand.New(rand.NewPCG(1, 1))
	engines := []*Engine{open(t, "Hash", "2"), open(t, "Hash", "2", "Evaluation", "Classic")}
	var wins, draws, lowWins, highDraws int
	for i := range *endingPositions {
		men := []byte{"PNBRQ"[rng.IntN(5)], "pnbrq"[rng.IntN(5)]}
		p := randomEnding(rng, string(men), chess.Color(rng.IntN(2)))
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
			"7k/8/8/2K4P/1pB4P/8/7P/8 b", "7k/8/3p3P/8/K6P/8/2B4P/8 b", "k7/P7/8/1N6/8/8/8/6K1 w", "k7/1p6/1P6/8/8/8/5B2/6K1 w",
			"k7/p7/P7/8/8/8/4B3/6K1 w", "8/Bk6/1P6/8/8/8/8/6K1 w", "4k3/8/8/p1p1p1p1/P1P1P1P1/8/4B3/4K3 w",
			"3k4/8/2p1p1p1/1pPpPpPp/pP1P1P1P/P7/8/R3K2R w",
		} {
			if cp := searchFEN(t, e, fen+" - -", Limits{Nodes: *endingNodes}).Score.Centipawns; max(cp, -cp) > 50 {
				t.Errorf("%s: %s scores %d", evaluation, fen, cp)
			}
		}
	}
}

// hardWin returns the longest of some random wins for White, with at most a ply to spare before the 50-move limit
// if tight is set.
func hardWin(rng *rand.Rand, tables *syzygy.Tables, men string, tight bool) chess.Position {
	var hardest chess.Position
	longest := 0
	for wins := 0; wins < 20; {
		p := randomEnding(rng, men, chess.White)
		distance, _ := tables.DTZ(&p)
		if distance <= 0 {
			continue
		}
		wins++
		if distance > longest {
			hardest, longest = p, distance
		}
	}
	if !tight {
		return hardest
	}
	// The tables may round a distance down by a ply.
	return chess.MustParseFEN(fmt.Sprintf("%s %d 90", strings.TrimSuffix(hardest.FEN(), " 0 1"), 99-longest))
}

// convert lets an engine without tables play the winner against a defender who has them.
func convert(t *testing.T, e *Engine, tables *syzygy.Tables, game *chess.Game, winner chess.Color, limits Limits) {
	for !game.OutcomeWithClaims().Over() {
		p := game.Position()
		ranking, _ := tables.RankMoves(&p, syzygy.RankOptions{})
		m := ranking.Moves[0].Move
		if p.Turn() == winner {
			result, err := e.Search(t.Context(), game, limits)
			if err != nil {
				t.Fatal(err)
			}
			m = result.Move
		}
		if err := game.Play(m); err != nil {
			t.Fatal(err)
		}
	}
	if end := game.Position(); !end.IsCheckmate() || end.Turn() == winner {
		t.Errorf("%v: %v in %v", game.PositionAt(0), game.OutcomeWithClaims(), end)
	}
}

// The search is so short that it could not find the way by itself.
func TestKnownWinsAreConverted(t *testing.T) {
	if testing.Short() {
		t.Skip("one thread only")
	}
	tables, rng := judge(t), rand.New(rand.NewPCG(2, 2))
	e := open(t, "Hash", "1")
	for _, men := range strings.Fields("P R Q BB BN Pp Pn Pb Pr Pq Rp Rn Rb Rr Rq Qp Qn Qb Qr Qq") {
		for i := range *endingGames {
			if err := e.SetOption("Evaluation", []string{"NNUE", "Classic"}[i%2]); err != nil {
				t.Fatal(err)
			}
			p, winner := hardWin(rng, tables, men, i%4 >= 2), chess.White
			if rng.IntN(2) == 0 {
				p, winner = p.Mirror(), chess.Black
			}
			convert(t, e, tables, chess.NewGameFrom(p), winner, Limits{Nodes: 200})
		}
	}
}

func TestAWinIsNotRepeatedAway(t *testing.T) {
	tables := judge(t)
	game := chess.NewGameFrom(chess.MustParseFEN("8/8/2r5/3k4/8/8/4K3/Q7 b - - 1 1"))
	for _, text := range strings.Fields("d5e6 e2e1 e6d5 e1e2 d5e6 e2e1 e6d5") {
		m, err := game.Position().ParseUCI(text)
		if err != nil {
			t.Fatal(err)
		}
		if err := game.Play(m); err != nil {
			t.Fatal(err)
		}
	}
	convert(t, open(t, "Hash", "1"), tables, game, chess.White, Limits{Nodes: 200})
}

func TestAQuickMateComesBeforeAQuickerCapture(t *testing.T) {
	// Qxh3 would end the phase at once, but Kb6 mates in two.
	result := searchFEN(t, open(t, "Hash", "1"), "k7/8/2K5/8/8/7n/7Q/8 w - -", Limits{Nodes: 10_000})
	if result.Score.Mate != 2 {
		t.Errorf("%v scores %+v", result.Move, result.Score)
	}
}
