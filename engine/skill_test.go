package engine

import (
	"fmt"
	"slices"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/search"
)

func TestEveryRatingIsALevel(t *testing.T) {
	for level, want := range levels {
		if got := habitsAt(want.elo); got.neural != want.neural || int(got.nodes+0.5) != int(want.nodes) {
			t.Errorf("Elo %d plays as %+v, and level %d as %+v", want.elo, *got, level, want)
		}
		below, ok := LevelElo(level - 1)
		if ok != (level > 0) || below >= want.elo {
			t.Errorf("level %d is rated %d, and the one below %d", level, want.elo, below)
		}
	}
	if _, ok := LevelElo(fullSkill); ok {
		t.Error("full strength has a rating")
	}
}

func TestAGlanceOverlooksTacticsButNotTheObvious(t *testing.T) {
	for _, c := range []struct{ why, fen, want string }{
		{"takes a free queen", "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 1", "Nxh4"},
		{"mates in one", "6k1/5ppp/8/7n/6P1/8/8/R3K3 w - - 0 1", "Ra8#"},
		{"takes a knight, and overlooks the back rank", "4r1k1/n4ppp/8/8/8/8/5PPP/R5K1 w - - 0 1", "Rxa7"},
	} {
		p := chess.MustParseFEN(c.fen)
		best := slices.MaxFunc(glance(chess.NewGameFrom(p), nil), func(a, b search.Line) int { return a.Score - b.Score })
		if got := p.SAN(best.Moves[0]); got != c.want {
			t.Errorf("%s: got %s, want %s", c.why, got, c.want)
		}
	}
}

func TestTheLowestLevelVariesButMakesSense(t *testing.T) {
	e := open(t, "Skill Level", "0")
	const guardedPawn = "rnbqkbnr/ppp2ppp/4p3/3p4/8/4PQ2/PPPP1PPP/RNB1KBNR w KQkq - 0 3"
	allowed := []chess.Move{chess.NewMove(chess.A2, chess.A3), chess.NewMove(chess.H2, chess.H3)}
	moves := map[string]bool{}
	for range 30 {
		moves[searchFEN(t, e, guardedPawn, Limits{Depth: 30}).Move.String()] = true
		if m := searchFEN(t, e, guardedPawn, Limits{Moves: allowed}).Move; !slices.Contains(allowed, m) {
			t.Fatalf("%v is not among %v", m, allowed)
		}
	}
	if len(moves) < 3 || moves["f3d5"] || moves["f3f7"] {
		t.Errorf("level 0 plays %v", moves)
	}
}

func TestEveryLevelMatesWithARookOrQueen(t *testing.T) {
	defender := levelPlayer(t, "Skill Level", "15")
	for level, fen := range map[int]string{0: "8/8/8/4k3/8/8/8/1Q2K3 w - - 0 1", 9: "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"} {
		attacker := levelPlayer(t, "Skill Level", fmt.Sprint(level))
		if playOut(t, fen, [2]player{attacker, defender}, false) != 1 {
			t.Errorf("level %d does not win %s", level, fen)
		}
	}
}
