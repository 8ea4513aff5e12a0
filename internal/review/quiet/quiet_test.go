package quiet

import (
	"slices"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/classic"
	"github.com/framchess/fram/internal/review/reviewtest"
)

// These ask what the board shows, so they hold for any weights.
func TestDescriptions(t *testing.T) {
	const rooks = "r1b2rk1/ppp2ppp/2n5/8/8/2N5/PPP2PPP/R1BR2K1 w - - 0 1"
	for _, c := range []struct {
		describe                  func(*comparison) string
		fen, played, better, want string
	}{
		{openFile, rooks, "Rf1 a6 a3 h6", "a3 a6 h3 h6", "gives up the open d-file"},
		{passedPawn, "6k1/8/8/p7/8/8/8/3K4 w - - 0 1", "Ke2 a4 Ke3 a3", "Kc2 Kf7 Kb3 Ke6", "lets a pawn through: Black gets a passed pawn to a3"},
		{kingSafety, "3q2k1/5ppp/8/3b1n2/8/8/P4PPP/R2Q2K1 w - - 0 1", "g3 Nh4 a3 Qg5", "a3 h6 a4 g6", "weakens the king, which the pawn on g2 sheltered"},
		{castling, "r2qk3/8/8/8/8/8/P7/3QK2R w K - 0 1", "Kf1 Ra7 a3 Ra6", "O-O Ra7 a3 Ra6", "loses the right to castle, and leaves the king in the centre"},
		{seventhRank, "3r2k1/5ppp/8/8/8/8/PP3PPP/4RK2 w - - 0 1", "h3 Rd2 a3 h6", "Re2 h6 a3 g6", "lets a rook onto the second rank"},
		{outpost, "6k1/8/2n5/4p3/4P3/8/P1P5/6K1 w - - 0 1", "c4 Nd4 a3 Kf7", "c3 Kf7 a3 Ke6", "gives Black's knight an outpost on d4"},
		{bishopPair, "4k3/1p6/2n5/1B6/8/8/8/2B1K3 w - - 0 1", "Bxc6+ bxc6 Kd2 Kd7", "Kd2 Kd7 Kc3 Kc7", "gives up the bishop pair"},
		{bishopPair, "4k3/8/8/3n4/5B2/8/8/4KB2 w - - 0 1", "Kd2 Nxf4 Ke3 Ne6", "Bg3 Kd7 Kd2 Kc6", "lets Black break up the bishop pair, starting with Nxf4"},
		{openFile, rooks, "Rd8 Nxd8 a3 h6", "a3 a6 h3 h6", ""}, // the rook is gone, not the file
		{tension, "6k1/8/4p3/3p4/4P3/5P2/8/6K1 w - - 0 1", "exd5 exd5 Kf2 Kf7", "Kf2 Kf7 Ke3 Ke7", "releases the tension too soon, by trading pawns on d5"},
		{pieceTrade, "4k3/1p6/2n5/1B6/8/8/8/4K3 w - - 0 1", "Kd2 Kd7 Kc3 Kc7", "Bxc6+ bxc6 Kd2 Kd7", "misses Bxc6+, which trades off the knight on c6"},
		{weakPawns, "6k1/ppp5/8/8/1b6/2N5/1PPB4/6K1 w - - 0 1", "Be3 Bxc3 bxc3 Kf7", "Kf2 Bxc3 Bxc3 Kf7", "weakens the pawns, leaving doubled c-pawns"},
		{activeKing, "6k1/p7/8/8/8/8/P7/6K1 w - - 0 1", "a3 a6 a4 a5", "Kf2 a6 Ke3 a5", "misses Kf2, which lets the king advance to e3"},
		{lostTime, chess.StartFEN, "Nf3 e5 Nc3 e4", "d4 d5 c4 e6", ""},
		{lostTime, "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 0 1", "Ne5 d6 Nf3 e5", "d4 d5 c4 e6", "loses time: d6 drives the knight away"},
		{development, chess.StartFEN, "a3 e5 h3 d5", "Nf3 d5 d4 e6", "neglects development: the knight on g1 stays at home"},
		{pawnEnding, "3rk3/pp6/8/8/8/8/P7/3RK3 w - - 0 1", "Rxd8+ Kxd8 Kd2 Kd7", "Rb1 b6 a4 Kd7", "goes into a pawn ending that suits Black"},
		{pawnBreak, "6k1/5p2/4p3/4P3/3P4/8/8/6K1 b - - 0 1", "Kh7 Kf2 Kg6 Ke3", "f6 exf6 Kf7 Kf2", "misses the pawn break f6"},
	} {
		p := chess.MustParseFEN(c.fen)
		if got := c.describe(compare(p, reviewtest.Line(t, p, c.played), reviewtest.Line(t, p, c.better))); got != c.want {
			t.Errorf("%s: %q, want %q", c.played, got, c.want)
		}
	}
}

func TestExplain(t *testing.T) {
	p := chess.MustParseFEN("6k1/8/8/p7/8/8/7P/3K4 w - - 0 1")
	played, better := reviewtest.Line(t, p, "Ke2 a4 Ke3 a3"), reviewtest.Line(t, p, "Kc2 Kf7 Kb3 Ke6")
	if got := Explain(p, played, better, 20); got != "lets a pawn through: Black gets a passed pawn to a3" {
		t.Error(got)
	}
	if got := Explain(p, better, better, 20); got != "" {
		t.Errorf("two lines that are the same differ: %s", got)
	}
	p = chess.Start()
	if got := Explain(p, reviewtest.Line(t, p, "b4 e5 h3 Bxb4 a3 Be7"), reviewtest.Line(t, p, "Nf3 d5 d4 e6"), 5); got != "" {
		t.Errorf("a lost pawn gets a quiet reason: %s", got)
	}
}

func TestTermsExist(t *testing.T) {
	p := chess.Start()
	terms, _ := classic.Explain(&p)
	for _, r := range reasons {
		for _, name := range r.terms {
			if !slices.ContainsFunc(terms, func(term classic.Term) bool { return term.Name == name }) {
				t.Errorf("the evaluation has no term %q", name)
			}
		}
	}
}
