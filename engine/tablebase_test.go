package engine

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/syzygy"
)

func TestTablebaseScores(t *testing.T) {
	e := open(t, "SyzygyPath", testenv.Shared(t, "data/syzygy/3-4"))
	for _, c := range []struct {
		fen, rule string
		won       bool
	}{
		{"8/8/8/4k3/8/8/8/R3K3 w - - 0 80", "true", true},
		{"8/8/8/4k3/8/8/8/R3K3 w - - 73 80", "true", true}, // mate on the hundredth ply
		{"8/8/8/4k3/8/8/8/R3K3 w - - 74 80", "true", false},
		{"8/8/8/4k3/8/8/8/R3K3 w - - 74 80", "false", true},
		{"7k/8/8/8/8/8/7P/1B5K w - - 0 1", "true", false},  // the wrong bishop
		{"7k/6r1/8/8/8/n7/8/Q3K3 w - - 0 1", "true", true}, // inside the tree, after Qxa3
	} {
		if err := e.SetOption("Syzygy50MoveRule", c.rule); err != nil {
			t.Fatal(err)
		}
		e.NewGame()
		result := searchFEN(t, e, c.fen, Limits{Depth: 5})
		if cp := result.Score.Centipawns; result.TablebaseHits == 0 || c.won != (cp > 19000) || !c.won && max(cp, -cp) > 1 {
			t.Errorf("%s, rule %s: %v with %d hits", c.fen, c.rule, result.Score, result.TablebaseHits)
		}
	}
}

func TestLinesFollowTheTables(t *testing.T) {
	e := open(t, "SyzygyPath", testenv.Shared(t, "data/syzygy/3-4"), "MultiPV", "8")
	lines := searchFEN(t, e, "8/8/4k3/8/4K3/8/4P3/8 w - - 0 1", Limits{Depth: 2}).Lines
	if len(lines) < 2 || lines[0].Score.Win != 1000 || lines[len(lines)-1].Score.Centipawns != 0 {
		t.Errorf("got %+v", lines)
	}
}

func TestBadTablesAreNamed(t *testing.T) {
	dir, good := t.TempDir(), testenv.Shared(t, "data/syzygy/3-4")
	if err := os.WriteFile(filepath.Join(dir, "KQRvKR.rtbw"), []byte("cut short"), 0o600); err != nil {
		t.Fatal(err)
	}
	e, said := open(t), ""
	e.OnMessage(func(message string) { said += message })
	if err := e.SetOption("SyzygyPath", dir+string(os.PathListSeparator)+good); err != nil || !strings.Contains(said, "KQRvKR.rtbw") {
		t.Errorf("error %v, said %q", err, said)
	}
	if err := e.SetOption("SyzygyPath", filepath.Join(dir, "missing")); !errors.Is(err, ErrOptionValue) {
		t.Errorf("a missing folder: %v", err)
	}
	if searchFEN(t, e, "8/8/8/4k3/8/8/8/R3K3 w - -", Limits{Depth: 1}).TablebaseHits == 0 {
		t.Error("the good tables were lost")
	}
}

// The defender delays by DTZ, and the engine has few nodes, so the tables must do the work.
// $FRAM_TABLEBASE_GAMES sets the number of games for each ending.
func TestWinsWonEndings(t *testing.T) {
	path, games := testenv.Shared(t, "data/syzygy/3-4"), 3
	_, _ = fmt.Sscan(os.Getenv("FRAM_TABLEBASE_GAMES"), &games)
	tables, err := syzygy.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = tables.Close() }()
	e, rng := open(t, "SyzygyPath", path, "Hash", "1"), rand.New(rand.NewPCG(3, 4))
	for _, pieces := range [][2]chess.Piece{{chess.WhiteBishop, chess.WhiteKnight}, {chess.WhiteQueen, chess.BlackRook}, {chess.WhiteRook, chess.BlackPawn}} {
		for played := 0; played < games; {
			var board [64]chess.Piece
			s := rng.Perm(64)
			board[s[0]] = chess.WhiteKing
			board[s[1]] = chess.BlackKing
			board[s[2]] = pieces[0]
			board[s[3]] = pieces[1]
			p, err := chess.NewPosition(board, chess.White)
			if err != nil {
				continue
			}
			if result, _ := tables.WDL(&p); result != syzygy.Win {
				continue
			}
			played++
			game := chess.NewGameFrom(p)
			for ; !game.OutcomeWithClaims().Over(); p = game.Position() {
				var m chess.Move
				if p.Turn() == chess.White {
					result, _ := e.Search(context.Background(), game, Limits{Nodes: 1000})
					m = result.Move
				} else {
					ranking, _ := tables.RankMoves(&p, syzygy.RankOptions{})
					m = ranking.Moves[0].Move
				}
				if err := game.Play(m); err != nil {
					t.Fatal(err)
				}
			}
			if outcome := game.OutcomeWithClaims(); outcome.Result != chess.WhiteWins {
				t.Errorf("%v: %v after %v", game.PositionAt(0), outcome, game)
			}
		}
	}
}

func TestTablesRespectRepetition(t *testing.T) {
	e := open(t, "SyzygyPath", testenv.Shared(t, "data/syzygy/3-4"), "MultiPV", "40")
	for _, c := range []struct {
		fen, moves, drawing string
		best                bool
	}{
		{"8/8/8/8/7k/8/8/R3K3 w - - 50 80", "a1a2 h4g4 a2a1 g4h4 a1a2 h4g4 a2a1", "g4h4", true},
		{"8/8/2r5/3k4/8/8/4K3/Q7 b - - 1 1", "d5e6 e2e1 e6d5 e1e2 d5e6 e2e1 e6d5", "e1e2", false},
		{"8/8/8/8/7k/8/8/R3K3 w - - 0 80", "a1a2 h4g4 a2a1 g4h4 a1a2 h4g4", "a2a1", false}, // the reply repeats
	} {
		game := chess.NewGameFrom(chess.MustParseFEN(c.fen))
		for m := range strings.FieldsSeq(c.moves) {
			if err := game.PlayUCI(m); err != nil {
				t.Fatal(err)
			}
		}
		result, _ := e.Search(t.Context(), game, Limits{Depth: 1})
		if (result.Move.String() == c.drawing) != c.best {
			t.Errorf("%s: plays %v", c.moves, result.Move)
		}
		for _, line := range result.Lines {
			if line.Moves[0].String() == c.drawing && line.Score.Centipawns != 0 {
				t.Errorf("%s: %s scores %v", c.moves, c.drawing, line.Score)
			}
		}
	}
}

// A win that is claimed on the very last ply must be there against the longest defence.
func TestLastPlyBeforeTheLimit(t *testing.T) {
	tables, err := syzygy.Open(testenv.Shared(t, "data/syzygy/3-4"))
	if err != nil {
		t.Fatal(err)
	}
	defer tables.Close()
	for _, fen := range []string{"8/8/8/4k3/8/8/8/R3K3 w", "8/8/8/4k3/8/8/8/R3K3 b", "7k/8/4K3/8/8/8/8/1BB5 w", "3k4/7r/3K4/8/Q7/8/8/8 w"} {
		claimed := 0
		for clock := 99; claimed == 0 && clock > 0; clock-- {
			p := chess.MustParseFEN(fmt.Sprintf("%s - - %d 90", fen, clock))
			ranking, _ := tables.RankMoves(&p, syzygy.RankOptions{})
			if result := ranking.Moves[0].Result; result != syzygy.Win && result != syzygy.Loss {
				continue
			}
			for claimed = clock; p.HalfmoveClock() > 0 && p.HalfmoveClock() < 100 && !p.IsCheckmate(); {
				ranking, _ = tables.RankMoves(&p, syzygy.RankOptions{})
				p.Make(ranking.Moves[0].Move)
			}
			if p.HalfmoveClock() != 0 && (!p.IsCheckmate() || p.HalfmoveClock() != 100) {
				t.Errorf("%s: won from a clock of %d at most, but ends in %v", fen, clock, p)
			}
		}
		if claimed == 0 {
			t.Errorf("%s is never won", fen)
		}
	}
}
