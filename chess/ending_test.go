package chess

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"
)

const shuffle = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1"

func TestDeclaredEndings(t *testing.T) {
	const knight = "4k3/8/8/8/8/8/q7/4K1N1 w - - 0 1"
	for _, c := range []struct {
		fen, moves string
		end        func(*Game) error
		want       string
	}{
		{StartFEN, "", func(g *Game) error { return g.Resign(White) }, "0-1 (resignation)"},
		{StartFEN, "e2e4", (*Game).AgreeDraw, "1/2-1/2 (agreement)"},
		{knight, "", func(g *Game) error { return g.TimeOut(White) }, "0-1 (timeout)"},
		{knight, "", func(g *Game) error { return g.TimeOut(Black) }, "1/2-1/2 (timeout)"},
		{StartFEN, "", func(g *Game) error { return g.Forfeit(Black) }, "1-0 (forfeit)"},
		{StartFEN, "", func(g *Game) error { return g.Adjudicate(Draw) }, "1/2-1/2 (adjudication)"},
		{StartFEN, shuffle, (*Game).ClaimDraw, "1/2-1/2 (threefold repetition)"},
		{StartFEN, shuffle + " f6g8", (*Game).ClaimDraw, "1/2-1/2 (threefold repetition)"},
		{"4k3/8/8/8/8/8/8/R3K3 w - - 99 80", "", (*Game).ClaimDraw, "1/2-1/2 (50-move rule)"},
	} {
		g := playAll(t, c.fen, c.moves)
		if err := c.end(g); err != nil || g.Outcome().String() != c.want {
			t.Fatalf("%s: got %v, %v", c.want, g.Outcome(), err)
		}
		for _, err := range []error{c.end(g), g.Play(g.Position().LegalMoves()[0]), g.Pass()} {
			if !errors.Is(err, ErrGameOver) {
				t.Errorf("%s: going on gives %v", c.want, err)
			}
		}
		if again := throughJSON(t, g); again.Outcome() != g.Outcome() || again.Position() != g.Position() {
			t.Errorf("%s reads back as %v", c.want, again.Outcome())
		}
		g.Undo()
		if g.Outcome().Over() {
			t.Errorf("%s stays after Undo", c.want)
		}
	}
	if err := NewGame().ClaimDraw(); !errors.Is(err, ErrNoClaim) {
		t.Errorf("a claim at the start gives %v", err)
	}
}

func throughJSON(t *testing.T, g *Game) *Game {
	t.Helper()
	text, _ := json.Marshal(g.Record())
	again, err := fromJSON(string(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return again
}

func fromJSON(text string) (*Game, error) {
	var r Record
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		return nil, err
	}
	return r.Game()
}

func TestRecords(t *testing.T) {
	g := NewGameFrom(MustParseFEN("4k3/8/8/8/8/8/8/R3K3 w - - 0 1").AsChess960())
	if err := g.Pass(); err != nil || !reflect.DeepEqual(throughJSON(t, g), g) {
		t.Errorf("a Chess960 game with a null move changes: %v", err)
	}
	for text, want := range map[string]error{
		`{"moves":["e2e4"]}`:                         nil,
		`{"moves":["e2e5"]}`:                         ErrIllegalMove,
		`{"version":2}`:                              ErrUnknownName,
		`{"result":"1-0","termination":"checkmate"}`: ErrInvalidPosition,
		`{"result":"1-0","termination":"agreement"}`: ErrInvalidPosition,
	} {
		if _, err := fromJSON(text); !errors.Is(err, want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestReleasedTypesMarshalAsBefore(t *testing.T) {
	text, err := json.Marshal([]any{Black, Knight, BlackRook, Outcome{Draw, Stalemate}, NewGame()})
	if want := `[1,2,12,{"Result":3,"Termination":2},{}]`; err != nil || string(text) != want {
		t.Errorf("got %s, %v", text, err)
	}
}
