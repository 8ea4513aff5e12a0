package wdl

import (
	"testing"

	"github.com/framchess/fram/chess"
)

func TestHundredCentipawnsWinHalfTheGames(t *testing.T) {
	for _, fen := range []string{chess.StartFEN, "4k3/pp3r2/8/8/8/8/PPP2R2/4K3 w - -", "4k3/8/8/8/8/8/P7/4K3 w - -", "qqqqkqqq/8/8/8/8/8/PPPPPPPP/QQQQKQQQ b - -"} {
		p := chess.MustParseFEN(fen)
		score := Score(100, &p)
		win, draw, loss := Chances(score, &p)
		if Centipawns(score, &p) != 100 || win < 495 || win > 505 || draw < 0 || win+draw+loss != 1000 {
			t.Errorf("%s: score %d is %d centipawns, and %d %d %d", fen, score, Centipawns(score, &p), win, draw, loss)
		}
	}
}
