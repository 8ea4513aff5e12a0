package eco

import (
	"regexp"
	"testing"

	"github.com/framchess/fram/chess"
)

func played(t *testing.T, line string) *chess.Game {
	t.Helper()
	game, err := Opening{Line: line}.Game()
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestEveryOpeningIsFoundByItsLineAndItsFEN(t *testing.T) {
	code := regexp.MustCompile(`^[A-E]\d\d$`)
	codes := map[string]bool{}
	last := ""
	for want := range All() {
		if !code.MatchString(want.Code) || want.Code < last {
			t.Errorf("%v follows %s", want, last)
		}
		last = want.Code
		codes[want.Code] = true

		game := played(t, want.Line)
		if got, plies, _ := Classify(chess.Start(), game.Moves()); got != want || plies != game.Len() {
			t.Errorf("%s is %v after %d plies, want %v", want.Line, got, plies, want)
		}
		if got, _ := Lookup(chess.MustParseFEN(game.Position().FEN())); got != want {
			t.Errorf("the FEN of %s is %v, want %v", want.Line, got, want)
		}
	}
	if len(codes) != 500 {
		t.Errorf("%d codes", len(codes))
	}
}

func TestClassify(t *testing.T) {
	for _, c := range []struct {
		line, want string
		plies      int
	}{
		{"", "", 0},
		{"1. e4 c5 2. Ba6 bxa6", "B20 Sicilian Defense", 2},
		{"1. e3 c6 2. e4 c5", "B20 Sicilian Defense", 4},
		// The last move makes an en passant square that no pawn can use.
		{"1. e4 e6 2. d4 d5", "C00 French Defense", 4},
		{"1. d4 d5 2. e4 e6", "C00 French Defense", 4},
		// The Ruy Lopez, but White can no longer castle.
		{"1. e4 e5 2. Ke2 Nc6 3. Ke1 Nb8 4. Nf3 Nc6 5. Bb5", "C20 Bongcloud Attack", 3},
	} {
		got, plies, ok := Classify(chess.Start(), played(t, c.line).Moves())
		if got.String() != c.want || plies != c.plies || ok != (c.want != "") {
			t.Errorf("%s: %v after %d plies, %v; want %s after %d", c.line, got, plies, ok, c.want, c.plies)
		}
	}
}

func TestClassifyFromOtherStarts(t *testing.T) {
	sicilian := played(t, "1. e4 c5").Position()
	nf3 := played(t, "1. Nf3").Moves()[0]
	for _, bad := range []chess.Move{chess.NoMove, 0xffff} {
		if got, plies, ok := Classify(sicilian, []chess.Move{bad, nf3}); got.Code != "B20" || plies != 0 || !ok {
			t.Errorf("after %v: %v, %d, %v", bad, got, plies, ok)
		}
	}
	shuffled, _ := chess.Start960(0, 0)
	for _, start := range []chess.Position{{}, shuffled} {
		if got, _, ok := Classify(start, played(t, "1. e4 c5").Moves()); ok {
			t.Errorf("%v is %v", start, got)
		}
	}
}

func TestInTheory(t *testing.T) {
	for line, want := range map[string]bool{
		"":                               true,
		"1. d4 Nf6 2. c4 e5":             true,
		"1. Nh3 d5":                      true, // unnamed, on the way to the Paris Gambit
		"1. e4 c5 2. Ba6":                false,
		"1. e4 e5 2. Nf3 Nc6 3. Ba6 Qh4": false,
	} {
		if InTheory(played(t, line).Position()) != want {
			t.Errorf("%q: want %v", line, want)
		}
	}
	if got, ok := Lookup(played(t, "1. Nh3 d5").Position()); ok {
		t.Errorf("an unnamed position is %v", got)
	}
}
