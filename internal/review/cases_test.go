package review

import (
	"regexp"
	"slices"
	"testing"

	"github.com/framchess/fram/internal/review/tactic"
)

func last(r *Report) Move { return r.Moves[len(r.Moves)-1] }

func from(fen, moves string) string { return `[FEN "` + fen + `"] ` + moves }

// Each game ends in a blunder that any sound evaluation must see.
func TestPlantedBlunders(t *testing.T) {
	engines := newEngines(t, 1)
	for game, reason := range map[string]string{
		"1. f3 e5 2. g4":                       `^allows Qh4#$`,
		"1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6":       `^allows Qxf7#; that threat needed an answer$`,
		"1. e4 e5 2. Qh5 Nc6 3. Qxe5+":         `^loses the queen.* to Nxe5`,
		"1. e4 e5 2. Nf3 Nc6 3. Ba6":           `^loses the bishop.* to bxa6`,
		"1. e4 e5 2. Nf3 Qh4 3. d3":            `^misses Nxh4, which wins the queen`,
		"1. d4 d5 2. Nf3 Bg4 3. a3 Bxf3 4. h3": `^fails to recapture with .xf3$`,

		from("6k1/5ppp/8/8/8/8/r4PPP/4R1K1 w - - 0 1", "h3"):     `^misses Re8#, a back-rank mate$`,
		from("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "Qg6"):            `^gives stalemate$`,
		from("2r3k1/2r2ppp/8/8/8/8/R4PPP/R5K1 w - - 0 1", "Ra7"): `^allows a back-rank mate in 2, starting with Rc1\+`,

		// However lopsided the game.
		from("1r2rk2/1p1b3p/p5p1/3B4/P1P1N1Pq/1P3K2/3N1P2/R7 w - - 0 34", "Nd6"):       `^allows Qxg4#`,
		from("r1b2rk1/pp4bp/6p1/2n1pp2/2PqP3/PP4PP/2QN1PB1/R3K1NR w KQ - 0 18", "Qc1"): `^(loses the queen.* to|allows) Nd3\+, which forks the king on e1 and the queen on c1`,
		from("4k3/pppp1ppp/5n2/8/8/8/PPPP1PPP/RNBQKBNR w KQ - 0 1", "Qg4"):             `^loses the queen to Nxg4`,
		from("r1bqkb1r/pppp1ppp/2n2n2/8/8/8/PPP2PPP/3Q2K1 w kq - 0 1", "Qg4"):          `loses the queen to Nxg4`,
		from("r4rk1/p4ppp/1p2pq2/2p2N2/4P3/PP3B2/1Q5P/R4K2 b - - 1 27", "27... Qxf5"):  `^loses the queen.* to exf5`,
	} {
		m := last(mustReview(t, engines, game, Options{Nodes: 3000}))
		if m.Judgement != Blunder || !regexp.MustCompile(reason).MatchString(m.Reason) || m.Best == m.Move {
			t.Errorf("%s: %s that %s (%s); want %s", game, m.Judgement, m.Reason, m.Refutation.Text, reason)
		}
	}
}

// Whether these moves are marked is up to the engine, but they must not get the wrong reason.
func TestNoFalseClaims(t *testing.T) {
	if testing.Short() {
		t.Skip("searches at the default length")
	}
	engines := newEngines(t, 1)
	for game, wrong := range map[string]string{
		from("r2q1rk1/p1pb1ppp/3p1n2/1p6/3BP3/8/PPP2PPP/RN1Q1RK1 w - - 4 11", "11. e5"):         `loses`,
		from("2rqk2r/1b2npb1/p3p1pp/1p1pP3/2nP2PP/3BBN2/PPN2P2/RQ3K1R w k - 1 17", "17. b3"):    `wins`,
		from("r1bq1rk1/pp4bp/2n3p1/2n1pp2/2PpP3/PP3QPP/1BPN1PB1/R3K1NR w KQ - 0 14", "14. Qe2"): `promote|loses the queen`,
	} {
		if m := last(mustReview(t, engines, game, Options{})); regexp.MustCompile(wrong).MatchString(m.Reason) {
			t.Errorf("%s: it %s (%s)", game, m.Reason, m.Refutation.Text)
		}
	}
}

func TestMissedTrap(t *testing.T) {
	game := from("r1b2k1r/1pN1nppp/2np2q1/2b1p1B1/p1B1P2P/3P1Q2/PPP1NPP1/R3K2R w KQ - 1 11", "11. Nxa8")
	m := last(mustReview(t, newEngines(t, 1), game, Options{}))
	if !regexp.MustCompile(`^misses h5, .*traps the queen on g6`).MatchString(m.Reason) || !slices.Contains(m.MissedMotifs, tactic.TrappedPiece) {
		t.Errorf("%s %s (%v to %v, %s): %v", m.Label(), m.Reason, m.Before, m.After, m.Better.Text, m.MissedMotifs)
	}
}

func TestSoundMovesAreNotMarked(t *testing.T) {
	engines := newEngines(t, 1)
	for _, game := range []string{
		"1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. b4",
		"1. d4 Nf6 2. c4 e5",
		"1. e4 e5 2. f4",
		"1. e4 e5 2. Nf3 Nf6 3. Nxe5 Nc6",
		from("r5k1/5ppp/8/8/8/8/5PPP/R2R2K1 w - - 0 1", "Rxa8#"),
		from("7k/8/8/8/6KP/8/6B1/8 w - - 0 1", "1. Bd5 Kg7 2. Kg5 Kh8 3. h5 Kg7 4. Bg8 Kxg8"),
		from("5rQk/6pp/7N/8/8/8/8/6K1 b - - 0 1", "1... Rxg8"), // mate follows, but nothing else is legal
	} {
		for _, m := range mustReview(t, engines, game, quick).Moves {
			if m.Judgement != "" {
				t.Errorf("%s: %s %s (%v to %v)", game, m.Label(), m.Reason, m.Before, m.After)
			}
		}
	}
}

func TestPraise(t *testing.T) {
	engines := newEngines(t, 1)
	for game, want := range map[string]Praise{
		from("r4r1k/6pp/7N/3Q4/8/8/1q3PPP/6K1 w - - 0 1", "Qg8+"): Sacrifice,
		from("r3k3/6pp/8/P2N4/8/8/6PP/4K3 w - - 0 1", "Nc7+"):     OnlyMove,
		"1. e4 e5 2. Nf3 Qh4 3. Nxh4":                             "", // anyone would
		"1. d4 d5 2. Nf3 Bg4 3. a3 Bxf3 4. exf3":                  "",
		from("6k1/5ppp/8/8/8/8/r4PPP/4R1K1 w - - 0 1", "Re8#"):    "",
	} {
		m := last(mustReview(t, engines, game, quick))
		if m.Praise != want || (m.Merit == "") != (want == "") {
			t.Errorf("%s: %q that %s; want %q", game, m.Praise, m.Merit, want)
		}
	}
}
