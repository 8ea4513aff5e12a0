package tactic

import (
	"slices"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/reviewtest"
)

func find(t *testing.T, p chess.Position, line string) []Tactic {
	return Find(p, chess.NoMove, p, reviewtest.Line(t, p, line))
}

func TestMotifs(t *testing.T) {
	for _, c := range []struct {
		motif           Motif
		fen, line, text string
	}{
		{Fork, "r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1", "Nc7+ Kd7 Nxa8", "Nc7+ forks the king on e8 and the rook on a8"},
		{Fork, "4k3/8/2n1b3/8/3PP3/8/8/4K3 w - - 0 1", "d5 Nd4 dxe6", "d5 forks the bishop on e6 and the knight on c6"},
		{Skewer, "r3k3/8/8/8/8/8/8/4K2R w - - 0 1", "Rh8+ Kd7 Rxa8", "Rh8+ skewers the king on e8 and the rook on a8"},
		{Pin, "4k3/8/8/4q3/8/8/8/R4K2 w - - 0 1", "Re1 Qxe1+ Kxe1", "Re1 pins the queen on e5 to the king on e8"},
		{Pin, "4k3/8/3p4/4n3/8/8/5P2/4RK2 w - - 0 1", "f4 Kd7 fxe5", "f4 uses the pin of the knight on e5 to the king on e8"},
		{DiscoveredAttack, "6k1/7p/8/3q4/8/3B4/8/3R2K1 w - - 0 1", "Bxh7+ Kxh7 Rxd5", "Bxh7+ uncovers an attack by the rook on d1 on the queen on d5"},
		{DiscoveredAttack, "4k3/q7/8/4N3/8/8/8/4RK2 w - - 0 1", "Nc6+ Kd7 Nxa7", "Nc6+ uncovers a check from the rook on e1"},
		{HangingPiece, "4k3/8/8/3b4/8/8/8/3RK3 w - - 0 1", "Rxd5", "Rxd5 takes the undefended bishop on d5"},
		{TrappedPiece, "4k3/8/8/8/8/8/bPP5/2K5 w - - 0 1", "b3 Ke7 Kb2 Bxb3 cxb3", "Kb2 traps the bishop on a2"},
		{CapturingDefender, "6k1/6p1/5n2/3b2B1/8/8/8/3R2K1 w - - 0 1", "Bxf6 gxf6 Rxd5", "Bxf6 removes the defender of the bishop on d5"},
		{Deflection, "3qk3/5p2/8/8/2B5/8/8/3QK3 w - - 0 1", "Bxf7+ Kxf7 Qxd8", "Bxf7+ deflects the king on e8 from the defence of the queen on d8"},
		{BackRankMate, "6k1/5ppp/8/8/8/8/8/4Q1K1 w - - 0 1", "Qe8#", "Qe8# mates on the back rank"},
		{SmotheredMate, "6rk/6pp/7N/8/8/8/8/6K1 w - - 0 1", "Nf7#", "Nf7# is a smothered mate"},
	} {
		p := chess.MustParseFEN(c.fen)
		found := find(t, p, c.line)
		i := slices.Index(Motifs(found), c.motif)
		if i < 0 || found[i].Text != c.text || len(found[i].Arrows) == 0 {
			t.Errorf("%s: %+v; want %s", c.line, found, c.text)
		}

		// Black's tactics are White's, mirrored.
		var mirrored []chess.Move
		for _, m := range reviewtest.Line(t, p, c.line) {
			mirrored = append(mirrored, chess.NewMove(m.From().FlipRank(), m.To().FlipRank()))
		}
		if black := Find(p, chess.NoMove, p.Mirror(), mirrored); !slices.Equal(Motifs(black), Motifs(found)) {
			t.Errorf("%s: Black has %v, and White %v", c.line, Motifs(black), Motifs(found))
		}
	}
}

func TestLookalikes(t *testing.T) {
	for name, c := range map[string]struct{ fen, line string }{
		"a fork that the line does not use": {"r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1", "Nc7+ Kd7 Nb5"},
		"a forker that is simply taken":     {"r2bk3/8/8/3N4/8/8/7P/4K3 w - - 0 1", "Nc7+ Bxc7 h4"},
		"a defended piece":                  {"4k3/8/4p3/3b4/8/8/8/3RK3 w - - 0 1", "Rxd5 exd5"},
		"a mate by two rooks":               {"6k1/R7/8/8/8/8/8/1R4K1 w - - 0 1", "Rb8#"},
		"a pin that wins nothing":           {"4k3/1p6/2n5/8/8/8/8/4KB2 w - - 0 1", "Bb5 Kd7 Bxc6+ bxc6"},
	} {
		if found := find(t, chess.MustParseFEN(c.fen), c.line); found != nil {
			t.Errorf("%s: %+v", name, found)
		}
	}
}

func TestTacticsBesideThePoint(t *testing.T) {
	for name, c := range map[string]struct {
		fen, line string
		want      []Motif
	}{
		"the gain is collected past a pinned piece": {
			"2bqk3/8/8/4N3/8/8/8/4RK2 w - - 0 1", "Nc6+ Be6 Nxd8", []Motif{DiscoveredAttack}},
		"a fork after two quiet moves": {
			"r3k3/7p/8/8/8/8/8/1N2K3 w - - 0 1", "Nc3 h6 Nd5 h5 Nc7+ Kd7 Nxa8", nil},
	} {
		if got := Motifs(find(t, chess.MustParseFEN(c.fen), c.line)); !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestPawnThreat(t *testing.T) {
	p := chess.MustParseFEN("r5k1/8/8/8/3P4/8/P7/R5K1 b - - 0 1")
	for move, want := range map[string]string{"Rd8": "goes after the pawn on d4", "Rb8": ""} {
		if got := PawnThreat(p, reviewtest.Line(t, p, move)[0]); got != want {
			t.Errorf("%s %q, want %q", move, got, want)
		}
	}
}

func TestRecaptureIsNoHangingPiece(t *testing.T) {
	p := chess.MustParseFEN("4k3/8/4b3/3N4/8/8/8/3RK3 b - - 0 1")
	moves := reviewtest.Line(t, p, "Bxd5 Rxd5")
	start := p
	start.Make(moves[0])
	if found := Find(p, moves[0], start, moves[1:]); found != nil {
		t.Errorf("%+v", found)
	}
}

func TestThreat(t *testing.T) {
	p := chess.MustParseFEN("r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/3P4/PPP2PPP/RNBQK1NR w KQkq - 0 1")
	mating := chess.MustParseFEN("r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 0 1")
	for _, c := range []struct {
		p          chess.Position
		move, want string
	}{
		{p, "Bg5", "pins the knight on f6 to the queen on d8"},
		{p, "a3", ""},
		{mating, "Qh5", "threatens Qxf7#"},
		{chess.MustParseFEN("5rk1/8/1q6/4N3/8/8/8/7K w - - 0 1"), "Nd7", "forks the queen on b6 and the rook on f8"},
		{chess.MustParseFEN("6k1/8/1q6/4N3/8/8/8/7K w - - 0 1"), "Nc4", "attacks the queen on b6"},
		{chess.MustParseFEN("6k1/8/2P5/8/8/8/8/7K w - - 0 1"), "c7", "threatens to promote"},
		{chess.MustParseFEN("k7/8/8/3q4/8/8/7K/2Q1R3 w - - 0 1"), "Qd1", ""}, // the offer of a trade
	} {
		if got := Threat(c.p, reviewtest.Line(t, c.p, c.move)[0]); got != c.want {
			t.Errorf("%s %q, want %q", c.move, got, c.want)
		}
	}
}
