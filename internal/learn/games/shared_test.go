package games

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/testenv"
)

func TestPublishedCheckValues(t *testing.T) {
	if testing.Short() {
		t.Skip("replays a million positions")
	}
	var first *Game
	count, scored := 0, 0
	err := ReadFile(testenv.Shared(t, "data/selfplay/3e.games.gz"), func(g *Game) error {
		if count == 0 {
			first = g.Clone()
		}
		count++
		scored += len(g.Scores)
		_, err := g.Replay(func(*Ply) {})
		return err
	})
	if err != nil || count != 14575 || scored != 1086936 {
		t.Fatalf("%d games, %d scored positions, error %v", count, scored, err)
	}
	if len(first.Moves) != 93 || first.Opening() != 6 || first.Result != chess.WhiteWins {
		t.Errorf("%d plies, %d opening, result %v", len(first.Moves), first.Opening(), first.Result)
	}
	if !slices.Equal(first.Scores[:6], []int16{144, 96, 96, 128, 176, 192}) || first.Scores[86] != 2568 {
		t.Errorf("scores %v", first.Scores)
	}
	var moves strings.Builder
	end, _ := first.Replay(func(p *Ply) { fmt.Fprint(&moves, p.Move, " ") })
	if !strings.HasPrefix(moves.String(), "a2a4 e7e6 d2d4 d8f6 b1d2 b7b6 g1f3 c7c5 e2e4 c8b7 d4c5 b6c5 ") {
		t.Errorf("moves %s", &moves)
	}
	if end.FEN() != "8/6q1/3R4/pkp1P2Q/8/1P4P1/7K/8 b - - 0 47" {
		t.Errorf("ends at %v", end)
	}
}
