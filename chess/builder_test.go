package chess

import (
	"errors"
	"fmt"
	"testing"
)

func TestSetupRoundTrips(t *testing.T) {
	for _, p := range samples() {
		if again, err := p.Setup().Position(); err != nil || again != p {
			t.Fatalf("%v comes back as %v, %v", p, again, err)
		}
		if flipped := p.FlipFiles(); p.CastlingRooks() == 0 && (flipped.FlipFiles() != p || flipped.CountMoves() != p.CountMoves()) {
			t.Fatalf("%v flips to %v", p, flipped)
		}
	}
}

func TestSetupRefuses(t *testing.T) {
	for name, edit := range map[string]func(*Setup){
		"no king":       func(s *Setup) { s.Put(NoPiece, E1) },
		"no rook":       func(s *Setup) { s.CastlingRooks |= B1.Set() },
		"not Chess960":  func(s *Setup) { s.Board[D1], s.Board[E1] = WhiteKing, WhiteQueen },
		"no jump":       func(s *Setup) { s.EnPassant = E6 },
		"negative move": func(s *Setup) { s.FullmoveNumber = -1 },
	} {
		s := Start().Setup()
		edit(&s)
		if _, err := s.Position(); !errors.Is(err, ErrInvalidPosition) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func checkNames[T interface {
	comparable
	fmt.Stringer
}](t *testing.T, parse func(string) (T, error), values ...T) {
	t.Helper()
	for _, want := range values {
		if got, err := parse(want.String()); err != nil || got != want {
			t.Errorf("%v reads as %v, %v", want, got, err)
		}
	}
	for _, bad := range []string{"", "x", "?"} {
		if _, err := parse(bad); !errors.Is(err, ErrUnknownName) {
			t.Errorf("%q as a %T: got %v", bad, values[0], err)
		}
	}
}

func TestNames(t *testing.T) {
	checkNames(t, ParseSquare, A1, E4, H8)
	checkNames(t, ParseColor, White, Black)
	checkNames(t, ParsePieceType, Pawn, Knight, Bishop, Rook, Queen, King)
	checkNames(t, ParsePiece, WhitePawn, WhiteKing, BlackPawn, BlackKing)
	checkNames(t, ParseResult, NoResult, WhiteWins, BlackWins, Draw)
	checkNames(t, ParseTermination, NotTerminated, FiftyMoves, Adjudication)
}
