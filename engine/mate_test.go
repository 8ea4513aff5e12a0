package engine

import (
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
)

func TestMateLimitIsExact(t *testing.T) {
	const morphy, cooked = "kbK5/pp6/1P6/8/8/8/8/R7 w - -", "k7/8/2K5/8/8/8/8/7R w - -"
	e, said := open(t, "MultiPV", "3", "Hash", "1"), ""
	e.OnMessage(func(message string) { said = message })
	for _, c := range []struct {
		fen        string
		limits     Limits
		mate, keys int
		message    string
	}{
		{morphy, Limits{Mate: 5}, 2, 1, ""},
		{cooked, Limits{Mate: 2}, 2, 2, ""},
		{"8/8/7r/8/8/6p1/6PP/5kBK b - -", Limits{Mate: 2}, 2, 1, ""},
		{cooked + " 98 90", Limits{Mate: 2}, 0, 0, "no mate in 2"},
		{chess.StartFEN, Limits{Mate: 3}, 0, 0, "no mate in 3"},
		{chess.StartFEN, Limits{Mate: 30, Nodes: 50_000}, 0, 0, "unknown whether"},
		{chess.StartFEN, Limits{Mate: 30, MoveTime: 30 * time.Millisecond}, 0, 0, "unknown whether"},
	} {
		result := searchFEN(t, e, c.fen, c.limits)
		if result.Move == chess.NoMove || result.Score.Mate != c.mate || !strings.HasPrefix(said, c.message) {
			t.Errorf("%s, %+v: %v %v, and said %q", c.fen, c.limits, result.Move, result.Score, said)
		}
		if c.mate > 0 && (len(result.Lines) != c.keys || len(result.Lines[0].Moves) != 2*c.mate-1) {
			t.Errorf("%s: %+v", c.fen, result.Lines)
		}
	}
}
