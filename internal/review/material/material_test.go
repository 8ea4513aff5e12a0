package material

import (
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/reviewtest"
)

func TestGain(t *testing.T) {
	for _, c := range []struct {
		name, fen, line, want string
		net, plies            int
	}{
		{"a fork", "r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1", "Nc7+ Kd7 Nxa8 Kc6", "a rook", 5, 3},
		{"the exchange", "3rk3/8/8/6B1/8/8/7P/4K3 w - - 0 1", "Bxd8 Kxd8 h4", "the exchange", 2, 2},
		{"the queen, at a price", "3qk3/8/8/8/8/8/7P/3RK3 w - - 0 1", "Rxd8+ Kxd8 h4", "the queen for a rook", 4, 2},
		{"a queen, and a knight given back", "4k3/8/2p5/3q4/8/8/7P/1N1RK3 w - - 0 1", "Rxd5 Ke7 Rh5 Kd6 Nc3 Kd7 Nd5 cxd5 h4", "the queen", 9, 1},
		{"a trade", "3nk3/8/8/6B1/8/8/7P/4K3 w - - 0 1", "Bxd8 Kxd8 h4", "", 0, 0},
		{"a line that stops in mid-exchange", "3nk3/8/8/6B1/8/8/7P/4K3 w - - 0 1", "Bxd8", "", 0, 0},
		{"a pawn that comes back", "4k3/8/8/p6r/1P6/8/8/4K3 w - - 0 1", "bxa5 Kd7 Ke2 Rxa5 Ke3", "", 0, 0},
		{"a new queen that is taken at once", "2rnk3/4P3/8/8/8/8/7P/4K3 w - - 0 1", "exd8=Q+ Kxd8 h4", "a knight for a pawn", 2, 2},
	} {
		p := chess.MustParseFEN(c.fen)
		gain := Follow(p, reviewtest.Line(t, p, c.line)).Gain(9)
		if gain.Net != c.net || gain.Plies != c.plies || gain.IsPromotion() || c.net > 0 && gain.AsWon() != c.want {
			t.Errorf("%s: %+v, %s", c.name, gain, gain.AsWon())
		}
	}
}

func TestGainMustComeSoon(t *testing.T) {
	p := chess.MustParseFEN("7k/8/8/P7/8/8/8/K7 w - - 0 1")
	course := Follow(p, reviewtest.Line(t, p, "a6 Kg7 a7 Kf6 a8=Q Ke5"))
	if !course.Gain(5).IsPromotion() || course.Gain(4).Net != 0 || course.Reversed().Gain(9).Net != 0 {
		t.Errorf("%+v", course)
	}
}
