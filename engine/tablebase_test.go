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
