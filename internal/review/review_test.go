package review

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/reviewtest"
	"github.com/framchess/fram/pgn"
)

var quick = Options{Nodes: 2000}

var (
	parse     = reviewtest.Game
	parseLine = reviewtest.Line
)

func newEngines(t testing.TB, size int) *Engines { return reviewtest.Engines(t, size, 1) }

func mustReview(t *testing.T, engines *Engines, text string, options Options) *Report {
	t.Helper()
	r, err := Game(t.Context(), engines, parse(t, text), options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

const annotated = `[White "<script>alert(1)</script> \"W\""] [Black "Smith, Bob"] [Event "</title><img src=x>"]
{Before <b>play</b>} 1. e4 {[%eval 9.99] mine} e5! (1... c5 {Sicilian}) 2. Qh5 Nc6 3. Bc4 -- 4. a3 Nf6 {[%clk 0:01:00]} 5. Qxf7# 1-0`

func TestSameReportForAnyNumberOfEngines(t *testing.T) {
	const game = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5"
	var done, total int
	options := Options{Nodes: 1000, Progress: func(d, t int) { done, total = d, t }}
	one, three := mustReview(t, newEngines(t, 1), game, options), mustReview(t, newEngines(t, 3), game, options)
	if !reflect.DeepEqual(one, three) || done != total || done <= 20 {
		t.Errorf("progress ended at %d of %d\n%v\n%v", done, total, one.Annotated, three.Annotated)
	}
}

func TestTryAgreesWithTheReview(t *testing.T) {
	const game = "1. e4 e5 2. Qh5 g6 3. Qf3 f5 4. g4 Nc6 5. Bb5 Nd4 6. Qg3 h5 7. a3 Qh4 8. Qxe5+ Kf7 9. h3 Bg7"
	engines, history := newEngines(t, 2), chess.NewGame()
	marked := 0
	for _, m := range mustReview(t, engines, game, quick).Moves {
		if m.Judgement != "" {
			marked++
			again, err := Try(t.Context(), engines, history, m.Move, quick)
			if err != nil || !reflect.DeepEqual(*again, m) {
				t.Errorf("the review says\n%+v\nand a try\n%+v, %v", m, again, err)
			}
		}
		play(history, m.Move)
	}
	if marked < 5 {
		t.Errorf("only %d moves are marked", marked)
	}
	if _, err := Try(t.Context(), engines, history, chess.NewMove(chess.A1, chess.A8), quick); !errors.Is(err, chess.ErrIllegalMove) {
		t.Errorf("an illegal try gives %v", err)
	}
}

func TestTrySeesRepetitions(t *testing.T) {
	history, err := parse(t, `[FEN "r5k1/5pp1/7p/8/8/7P/5PPK/1Q6 w - - 0 1"] 1. Kg1 Rd8 2. Kh2 Ra8 3. Kg1 Rd8`).Replay()
	if err != nil {
		t.Fatal(err)
	}
	m, err := Try(t.Context(), newEngines(t, 1), history, chess.NewMove(chess.G1, chess.H2), quick)
	if err != nil || m.Judgement != Blunder || m.Reason != "allows a draw by repetition" || history.Len() != 6 {
		t.Errorf("%+v, %v", m, err)
	}
}

func TestLongGames(t *testing.T) {
	shuffle := func(plies int) *pgn.Game { return parse(t, strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", plies/4)) }
	if _, err := Game(t.Context(), newEngines(t, 1), shuffle(MaxPlies+4), quick); !errors.Is(err, ErrTooLong) {
		t.Errorf("a game over the limit gives %v", err)
	}
	game, err := shuffle(2000).Replay()
	if err != nil {
		t.Fatal(err)
	}
	r := newRecord(game)
	if history := r.history(2000); history.Len() > recentPlies || history.Position() != game.Position() || history.Repetitions() < 5 {
		t.Errorf("a search is handed %d plies, ending in %v", history.Len(), history.Position())
	}
}

// Random play meets every odd move: castling in Chess960, en passant, promotions, stalemates.
func TestRandomGames(t *testing.T) {
	engines := newEngines(t, 1)
	random := rand.New(rand.NewPCG(1, 2))
	for range 2 {
		start, err := chess.Start960(random.IntN(960), random.IntN(960))
		if err != nil {
			t.Fatal(err)
		}
		game := chess.NewGameFrom(start)
		for game.Len() < 100 && !game.Outcome().Over() {
			moves := game.Position().LegalMoves()
			play(game, moves[random.IntN(len(moves))])
		}
		r := mustReview(t, engines, pgn.NewGame(game).String(), Options{Nodes: 60})
		for _, m := range r.Moves {
			if (m.Judgement == "") != (m.Reason == "") || m.Judgement != "" && (m.Best == m.Move || m.Praise != "") {
				t.Errorf("%v: %+v", m.Position, m)
			}
			if len(m.Arrows()) < min(1, len(m.Refutation.Moves)) || strings.Contains(m.Reason+m.Merit, "%!") {
				t.Errorf("%v: %+v", m.Position, m)
			}
		}
		g := parse(t, r.Annotated.String())
		removeReview(g)
		if !reflect.DeepEqual(parse(t, g.String()).Line, parse(t, pgn.NewGame(game).String()).Line) {
			t.Errorf("a review does not come off:\n%v", g)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	options := Options{Nodes: 1000, Progress: func(int, int) { cancel() }}
	if r, err := Game(ctx, newEngines(t, 2), parse(t, annotated), options); r != nil || !errors.Is(err, context.Canceled) {
		t.Error(r, err)
	}
}

func TestJournal(t *testing.T) {
	engines, path := newEngines(t, 1), filepath.Join(t.TempDir(), "journal")
	run := func(settings, game string) (r *Report, searched bool) {
		journal, err := OpenJournal(path, settings)
		if err != nil {
			t.Fatal(err)
		}
		defer journal.Close(false)
		r = mustReview(t, engines, game, Options{Nodes: 500, Journal: journal, Progress: func(int, int) { searched = true }})
		return r, searched
	}
	first, _ := run("a", annotated)
	run("a", "1. d4 *")
	data, _ := os.ReadFile(path)
	if err := os.WriteFile(path, data[:len(data)-5], 0o666); err != nil { // as after a crash
		t.Fatal(err)
	}
	if again, searched := run("a", annotated); searched || !reflect.DeepEqual(again, first) {
		t.Error("a finished game was searched again, or changed")
	}
	for i, c := range []struct {
		settings string
		want     bool
	}{{"a", true}, {"a", false}, {"b", true}} {
		if _, searched := run(c.settings, "1. d4 *"); searched != c.want {
			t.Errorf("run %d: searched is %v", i, searched)
		}
	}
	if err := os.WriteFile(path, []byte("my diary\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := OpenJournal(path, ""); err == nil {
		t.Error("someone else's file was taken for a journal")
	}
}
