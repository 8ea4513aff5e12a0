package review

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/sys/pool"
	"github.com/framchess/fram/pgn"
)

var quick = Options{Nodes: 2000}

func newEngines(t testing.TB, size int) *Engines {
	t.Helper()
	engines, err := pool.New(size, func() (*engine.Engine, error) {
		e, err := engine.New()
		if err != nil {
			return nil, err
		}
		return e, e.SetOption("Hash", "2")
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engines.Close)
	return engines
}

func parse(t testing.TB, text string) *pgn.Game {
	t.Helper()
	g, err := pgn.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func mustReview(t *testing.T, engines *Engines, text string, options Options) *Report {
	t.Helper()
	r, err := Game(t.Context(), engines, parse(t, text), options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// Each game with a reason ends in a blunder that any sound evaluation must see.
func TestPlantedBlunders(t *testing.T) {
	engines := newEngines(t, 1)
	for text, reason := range map[string]string{
		"1. f3 e5 2. g4":                                           `^allows Qh4#$`,
		"1. e4 e5 2. Qh5 Nc6 3. Qxe5+":                             `^loses the queen.* to Nxe5$`,
		"1. e4 e5 2. Nf3 Nc6 3. Ba6":                               `^loses the bishop.* to bxa6$`,
		"1. e4 e5 2. Nf3 Qh4 3. d3":                                `^misses Nxh4, which wins the queen`,
		"1. d4 d5 2. Nf3 Bg4 3. a3 Bxf3 4. h3":                     `^fails to recapture with .xf3$`,
		`[FEN "6k1/5ppp/8/8/8/8/r4PPP/4R1K1 w - - 0 1"] 1. h3`:     `^misses Re8#$`,
		`[FEN "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1"] 1. Qg6`:            `^gives stalemate$`,
		`[FEN "r5k1/5ppp/8/8/8/8/5PPP/R2R2K1 w - - 0 1"] 1. Rxa8#`: ``,
		`[FEN "2r3k1/2r2ppp/8/8/8/8/R4PPP/R5K1 w - - 0 1"] 1. Ra7`: `^allows mate in 2, starting with Rc1\+$`,
	} {
		r := mustReview(t, engines, text, Options{Nodes: 4000})
		m := r.Moves[len(r.Moves)-1]
		if reason == "" {
			if m.Judgement == Blunder {
				t.Errorf("%s: a sound move %s", text, m.Reason)
			}
		} else if m.Judgement != Blunder || !regexp.MustCompile(reason).MatchString(m.Reason) || m.Better.Moves[0] == m.Move || m.Accuracy > 50 {
			t.Errorf("%s: %s that %s (%s); want %s", text, m.Judgement, m.Reason, m.Refutation.Text, reason)
		}
	}
}

// These take given lines, so they do not depend on the engine.
func TestReasons(t *testing.T) {
	for _, c := range []struct{ game, better, reply, want string }{
		{"1. d4 e6 2. c4 d5 3. e3 Nc6 4. a3 Nge7 5. cxd5 Nb4", "exd5 Nf3", "Qa4+ c6 Qxb4 Ng6 Qb3", "loses the knight to Qa4+"},
		{`[FEN "r3k3/8/8/3N4/8/8/7P/4K3 b - - 0 1"] 1... Kf8 2. h3 Ke8`, "Kg7 h4", "Nc7+ Kd7 Nxa8 Kc6", "loses the rook to Nc7+"},
		{`[FEN "2k5/1p6/2n5/8/8/8/8/2R1K3 w - - 0 1"] 1. Rxc6+`, "Kd2 Kd7", "bxc6 Kd2", "loses the exchange to bxc6"},
		{`[FEN "7k/8/8/8/8/p7/8/1K6 w - - 0 1"] 1. Kc1`, "Ka2 Kg7", "a2 Kd2 a1=Q Ke3", "lets a pawn promote after a2"},
		{"1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6", "Ba4 Nf6", "dxc6 Nxe5 Qd4 Nf3 Qxe4+ Qe2", "turns an equal position into a clearly worse one after dxc6"},
		{"1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. O-O", "Ba4 Nf6", "axb5 d3", "loses the bishop to axb5"},
	} {
		history, _ := parse(t, c.game).Replay()
		line := func(p chess.Position, text string) (moves []chess.Move) {
			for _, san := range strings.Fields(text) {
				m, err := p.ParseSAN(san)
				if err != nil {
					t.Fatal(c.game, err)
				}
				moves = append(moves, m)
				p.Make(m)
			}
			return moves
		}
		p := history.PositionAt(history.Len() - 1)
		m := Move{Position: p, Move: history.Moves()[history.Len()-1], Before: Eval{Chances: 50}, After: Eval{Chances: [2]float64{20, 80}[p.Turn()]}}
		if m.judge(history, line(p, c.better), line(history.Position(), c.reply)); m.Reason != c.want || m.Judgement != Blunder || m.Loss != 30 {
			t.Errorf("%s: %s (%v) that %s; want %s", c.game, m.Judgement, m.Loss, m.Reason, c.want)
		}
	}
}

const annotated = `[White "<script>alert(1)</script> \"W\""] [Black "Smith, Bob"] [Event "</title><img src=x>"]
{Before <b>play</b>} 1. e4 {[%eval 9.99] mine} e5! (1... c5 {Sicilian}) 2. Qh5 Nc6 3. Bc4 -- 4. a3 Nf6 {[%clk 0:01:00]} 5. Qxf7# 1-0`

func TestAnnotationsStay(t *testing.T) {
	engines, g := newEngines(t, 1), parse(t, annotated)
	r, err := Game(t.Context(), engines, g, quick)
	if err != nil || !reflect.DeepEqual(g, parse(t, annotated)) {
		t.Fatal("the input was changed, or", err)
	}
	text := strings.Join(strings.Fields(r.Annotated.String()), " ")
	for _, want := range []string{"{Before <b>play</b>} 1. e4 {[%eval 9.99] mine}", "e5 $1 {[%eval ", "(1... c5 {Sicilian})",
		"Nf6 $4 {[%eval #1]} {[%clk 0:01:00]} {Blunder: allows Qxf7#.", "5. Qxf7# 1-0", "[WhiteAccuracy "} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in %s", want, text)
		}
	}
	if again := mustReview(t, engines, r.Annotated.String(), quick); again.Annotated.String() != r.Annotated.String() {
		t.Errorf("a second review changes\n%v\ninto\n%v", r.Annotated, again.Annotated)
	}
	if r.Moves[5].Judgement != "" || r.Black.Moves != 3 || r.Moves[8].After.String() != "1-0" {
		t.Errorf("the null move counts, or the mate does not: %+v", r)
	}
}

func TestSameReportForAnyNumberOfEngines(t *testing.T) {
	const game = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5"
	var done, total int
	options := Options{Nodes: 1000, Progress: func(d, t int) { done, total = d, t }}
	one, three := mustReview(t, newEngines(t, 1), game, options), mustReview(t, newEngines(t, 3), game, options)
	if !reflect.DeepEqual(one, three) || done != total || done <= 20 {
		t.Errorf("progress ended at %d of %d\n%v\n%v", done, total, one.Annotated, three.Annotated)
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
