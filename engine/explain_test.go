package engine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
)

func TestExplain(t *testing.T) {
	for _, fen := range []string{
		"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq - 0 1",
		"4r1k1/8/8/8/8/4N3/4R3/4K3 w - - 0 1",
		"8/8/8/4k3/8/8/8/R3K3 b - - 0 1",
	} {
		p := chess.MustParseFEN(fen)
		x, err := engine.Explain(p)
		if err != nil {
			t.Fatal(err)
		}
		sum := 0
		for _, term := range x.Terms {
			sum += term.Net
		}
		if sum*(1-2*int(p.Turn())) != x.Classic {
			t.Errorf("%s: the terms add up to %d for White, and the mover's score is %d", fen, sum, x.Classic)
		}
		if want := fmt.Sprintf("Classic evaluation %7v", engine.Score{Centipawns: sum}); !strings.Contains(x.String(), want) {
			t.Errorf("%s: no %q in\n%v", fen, want, x)
		}
		if mirror, _ := engine.Explain(p.Mirror()); mirror.Classic != x.Classic || mirror.NNUE != x.NNUE {
			t.Errorf("%s: the scores change with the colours", fen)
		}
		for s := range bitboard.NoSquare {
			if x.Attacks.White[s] != p.Attackers(chess.White, s).Count() || x.Attacks.Black[s] != p.Attackers(chess.Black, s).Count() {
				t.Errorf("%s: wrong attack counts on %v", fen, s)
			}
		}
	}
	if _, err := engine.Explain(chess.Position{}); !errors.Is(err, chess.ErrInvalidPosition) {
		t.Errorf("an empty board: %v", err)
	}
}

func TestTermsAreWorthWhatTheyAddToTheScore(t *testing.T) {
	x, _ := engine.Explain(chess.MustParseFEN("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"))
	if material := x.Terms[0].Net; material < x.Classic*3/4 || material > x.Classic*3/2 {
		t.Errorf("an extra queen is %d in a score of %d", material, x.Classic)
	}
	for _, term := range x.Terms {
		if term.Meaning() == "" || term.Net < -x.Classic/3 {
			t.Errorf("%s is %d, and means %q", term.Name, term.Net, term.Meaning())
		}
	}
}

func ExampleExplain() {
	x, _ := engine.Explain(chess.Start())
	fmt.Println(x.Terms[0].Name, x.Terms[0].Net, x.Attacks.White[bitboard.F3])
	// Output: Material 0 3
}
