package review

import (
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/review/tactic"
)

// given is a game's last move with lines and scores that no engine has a say in.
type given struct {
	game, better, reply string
	before, after, end  int // centipawns for the mover; end is at the end of the reply
}

// verdict takes the lines that the search of the reply went through before it.
func (g given) verdict(t *testing.T, drafts ...string) Move {
	t.Helper()
	game, err := parse(t, g.game).Replay()
	if err != nil {
		t.Fatal(err)
	}
	r := newRecord(game)
	ply := game.Len() - 1
	p, next := game.PositionAt(ply), game.Position()
	before := newEval(engine.Score{Centipawns: g.before}, &p)
	end := newEval(engine.Score{Centipawns: -g.end}, &next)
	r.found[ply] = finding{Eval: before, Line: parseLine(t, p, g.better), End: &before}
	r.found[ply+1] = finding{Eval: newEval(engine.Score{Centipawns: -g.after}, &next), Line: parseLine(t, next, g.reply), End: &end}
	for _, draft := range drafts {
		r.found[ply+1].Drafts = append(r.found[ply+1].Drafts, parseLine(t, next, draft))
	}
	return r.verdict(ply)
}

func TestReasons(t *testing.T) {
	const ruyLopez = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. "
	for want, g := range map[string]given{
		"loses the knight to Qa4+, which forks the king on e8 and the knight on b4": {
			"1. d4 e6 2. c4 d5 3. e3 Nc6 4. a3 Nge7 5. cxd5 Nb4", "exd5 Nf3", "Qa4+ c6 Qxb4 Ng6 Qb3", 0, -400, -400},
		"loses the exchange to bxc6": {
			from("2k5/1p6/2n5/8/8/8/6PP/2R1K3 w - - 0 1", "Rxc6+"), "Kd2 Kd7", "bxc6 Kd2", 300, 20, 20},
		"lets a pawn promote after a2": {
			from("7k/8/8/8/8/p7/8/1K6 w - - 0 1", "Kc1"), "Ka2 Kg7", "a2 Kd2 a1=Q Ke3", 0, -900, -900},
		"loses the bishop to axb5: nothing defends it on b5": {
			ruyLopez + "O-O", "Ba4 Nf6", "axb5 d3", 0, -400, -400},

		// The search at the end of the line finds that the piece comes back.
		"allows axb5, which takes the undefended bishop on b5": {
			ruyLopez + "O-O", "Ba4 Nf6", "axb5 d3", 0, -400, 0},
		// The gain is measured against the move played.
		"misses Nxd5, which wins the queen and not just a rook": {
			from("r3k3/8/8/3q4/8/2N5/6PP/R5K1 w - - 0 1", "Rxa8+"), "Nxd5 Rb8 h3 Kd7", "Kd7 h3 Kc6 Kh2", 900, 100, 100},
	} {
		if m := g.verdict(t); !strings.HasPrefix(m.Reason, want) || m.Judgement != Blunder {
			t.Errorf("%s: %s that %s; want %s", g.game, m.Judgement, m.Reason, want)
		}
	}
}

func TestNoClaimOfWhatBothLinesHave(t *testing.T) {
	for name, g := range map[string]given{
		"an even trade": {
			"1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. h3 Nf6 5. Bxc6", "Ba4 d6", "dxc6 Nxe5 Qd4 Nf3 Qxe4+ Qe2", 0, -150, -150},
		"the rook is taken either way": {
			from("4k2n/8/4r3/8/8/7B/4Q1PP/6K1 w - - 0 1", "Bxe6"), "Qxe6+ Kd8 g3 Kc7", "Kd8 g3 Kc7 h4", 2500, 400, 400},
	} {
		if m := g.verdict(t); m.Judgement == "" || m.Cause == ByMaterial || m.MaterialLost+m.MaterialMissed != 0 {
			t.Errorf("%s: %s that %s", name, m.Judgement, m.Reason)
		}
	}
}

func TestAGainMustHaveSettled(t *testing.T) {
	g := given{from("r4k2/8/8/3N4/8/7P/8/4K3 b - - 0 1", "1... Ke8"), "Kg7 h4", "Nc7+ Kd7 Nxa8 Kc6", 200, -400, -400}
	const other, tooShort = "h4 Kd7 h5 Kd6", "h4"
	for want, drafts := range map[string][]string{
		"loses the rook to Nc7+, which forks the king on e8 and the rook on a8":                {tooShort, tooShort, other, g.reply},
		"allows Nc7+, which forks the king on e8 and the rook on a8; then Nxa8 takes the rook": {other, other, g.reply},
	} {
		if m := g.verdict(t, drafts...); m.Reason != want {
			t.Errorf("%s; want %s", m.Reason, want)
		}
	}
}

func TestReasonsThatClaimNothing(t *testing.T) {
	for want, g := range map[string]given{
		"takes on d5 with the wrong piece": { // and does not miss a hanging queen
			from("6k1/5ppp/8/3q4/8/2N5/6PP/3R2K1 w - - 0 1", "Nxd5"), "Rxd5 h6 h3 Kh7", "h6 h3 Kh7 Kh2", 300, 0, 0},
		"offers the knight, and gets too little for it after Kxf7": {
			from("6k1/p4ppp/8/4N3/8/8/6PP/3R2K1 w - - 0 1", "Nxf7"), "Kf2 Kf8", "Kxf7 Rd7+ Ke6 Rxg7 Kf6 Rxh7 Kg6 Rxa7 Kf6", 100, -100, -100},
		"misses Qe8+, which holds a draw by repetition": {
			from("6k1/6p1/8/7Q/8/8/rq4PP/7K w - - 0 1", "h3"), "Qe8+ Kh7 Qh5+ Kg8 Qe8+", "Qf6 Kh2", 0, -600, -600},
		"turns an equal position into a clearly worse one after h6": { // moves to and fro hold nothing
			from("6k1/6pp/8/8/8/8/6PP/6K1 w - - 0 1", "h3"), "Kh1 Kh8 Kg1 Kg8 Kh1", "h6", 0, -150, -150},
	} {
		if m := g.verdict(t); m.Reason != want || len(m.MissedMotifs) > 0 {
			t.Errorf("%s: %s %v; want %s", g.game, m.Reason, m.MissedMotifs, want)
		}
	}
}

func TestPlainPromotions(t *testing.T) {
	p := chess.MustParseFEN("r2q3k/2P5/8/8/8/8/8/6K1 w - - 0 1")
	for line, want := range map[string]string{"cxd8=B Rxd8": "cxd8=Q+ Rxd8", "cxd8=N Kg8": "cxd8=N Kg8"} {
		if got := withPlainPromotions(p, parseLine(t, p, line)); !slices.Equal(got, parseLine(t, p, want)) {
			t.Errorf("%s becomes %s", line, p.FormatLine(got))
		}
	}
}

func TestArrows(t *testing.T) {
	m := given{from("r4k2/8/8/3N4/8/7P/8/4K3 b - - 0 1", "1... Ke8"), "Kg7 h4", "Nc7+ Kd7 Nxa8 Kc6", 200, -400, -400}.verdict(t)
	want := []tactic.Arrow{{From: chess.D5, To: chess.C7}, {From: chess.C7, To: chess.E8}, {From: chess.C7, To: chess.A8}}
	if !slices.Equal(m.Arrows(), want) || !slices.Equal(m.Motifs, []tactic.Motif{tactic.Fork}) || m.MaterialLost != 5 {
		t.Errorf("%v, %v, %d pawns", m.Arrows(), m.Motifs, m.MaterialLost)
	}
	if want := []tactic.Arrow{{From: chess.F8, To: chess.G7}}; !slices.Equal(m.MissedArrows(), want) {
		t.Error(m.MissedArrows())
	}
}

func TestTacticThatCostsTheQueenIsNamed(t *testing.T) {
	// Two rooks for the queen is no loss by count.
	m := given{from("r4k2/3r1pp1/8/3B4/4Q3/8/6PP/4K3 w - - 0 1", "Bxa8"), "Kf1 g6 h3 Kg7", "Re7 h3 Rxe4+ Bxe4 g6", 600, 300, 300}.verdict(t)
	if !slices.Contains(m.Motifs, tactic.Pin) || m.MaterialLost != 0 {
		t.Error(m.Reason, m.Motifs)
	}
}

func TestTradeOfQueensIsNoBlunder(t *testing.T) {
	game := from("r3k3/3q4/5n2/8/8/8/6PP/R2Q2K1 w - - 0 1", "h3")
	if m := (given{game, "Rxa8+ Ke7 h3 Kf7", "Rb8 Qxd7+ Nxd7 Kh2 Ke7", 2500, 2400, 2400}).verdict(t); m.Judgement == Blunder {
		t.Error(m.Reason)
	}
}
