package endgame

import (
	"testing"

	"github.com/framchess/fram/chess"
)

func score(fen string) (int, bool) {
	p := chess.MustParseFEN(fen + " - -")
	return BareKing(&p)
}

func TestProgress(t *testing.T) {
	for name, pair := range map[string][2]string{
		"the edge":            {"8/8/8/4k3/8/4K3/8/R7 w", "4k3/8/4K3/8/8/8/8/R7 w"},
		"a near king":         {"4k3/8/8/8/8/8/8/R3K3 w", "4k3/8/4K3/8/8/8/8/R7 w"},
		"the bishop's corner": {"7k/8/6K1/8/8/8/8/1BN5 w", "k7/8/1K6/8/8/8/8/1BN5 w"},
		"a promotion":         {"8/P7/8/4k3/8/8/8/1R2K3 w", "Q7/8/8/4k3/8/8/8/1R2K3 w"},
	} {
		worse, _ := score(pair[0])
		if better, _ := score(pair[1]); better <= worse || worse < knownWin {
			t.Errorf("%s: %d then %d", name, worse, better)
		}
	}
}

func TestScope(t *testing.T) {
	for fen, want := range map[string]bool{"4k3/8/8/8/8/8/8/1NN1K3 w": true, "4k3/8/8/8/8/8/P7/4K3 w": false, "4k3/p7/8/8/8/8/8/R3K3 w": false} {
		if got, ok := score(fen); got != 0 || ok != want {
			t.Errorf("%s: got %d, %v", fen, got, ok)
		}
	}
	if got, _ := score("r3k3/8/8/8/8/8/8/4K3 w"); got > -knownWin {
		t.Errorf("the bare king scores %d", got)
	}
}
