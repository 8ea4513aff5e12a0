package chess

import (
	"fmt"
	"strings"

	"github.com/framchess/fram/bitboard"
)

// Move is an origin, a destination and a promotion, exactly as in UCI notation, and moves compare
// with ==. Castling is the king's two-square step (e1g1) in standard chess, and the king taking its
// own rook (e1h1) where [Position.IsChess960] holds.
type Move uint16

// NoMove is the zero Move. It stands for no move at all, and for the null move, which passes the turn.
const NoMove Move = 0

// NewMove returns a move that promotes nothing.
func NewMove(from, to Square) Move { return Move(from&63)<<6 | Move(to&63) }

// NewPromotion returns a pawn's move that makes it a piece of type t.
func NewPromotion(from, to Square, t PieceType) Move { return NewMove(from, to) | Move(t&7)<<12 }

// From returns the square that the piece leaves.
func (m Move) From() Square { return Square(m >> 6 & 63) }

// To returns the square that the piece moves to. See [Move] for castling.
func (m Move) To() Square { return Square(m & 63) }

// Promotion returns what the pawn becomes, or NoPieceType.
func (m Move) Promotion() PieceType { return PieceType(m >> 12 & 7) }

// String returns the move in UCI notation: "e2e4", "a7a8q", or "0000" for NoMove.
func (m Move) String() string {
	if m == NoMove {
		return "0000"
	}
	text := m.From().String() + m.To().String()
	if m.Promotion() != NoPieceType {
		text += NewPiece(Black, m.Promotion()).String()
	}
	return text
}

// MarshalText returns the move in UCI notation.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads UCI notation. With no position at hand it cannot check that the move is legal.
func (m *Move) UnmarshalText(text []byte) error {
	parsed, err := parseCoordinates(string(text))
	if err == nil {
		*m = parsed
	}
	return err
}

func parseCoordinates(text string) (Move, error) {
	if text == "0000" {
		return NoMove, nil
	}
	if len(text) != 4 && len(text) != 5 {
		return NoMove, fmt.Errorf("%w %.20q: want two squares, as in e2e4 or a7a8q", ErrMalformedMove, text)
	}
	from, err := bitboard.ParseSquare(text[:2])
	if err != nil {
		return NoMove, fmt.Errorf("%w %q: %w", ErrMalformedMove, text, err)
	}
	to, err := bitboard.ParseSquare(text[2:4])
	if err != nil {
		return NoMove, fmt.Errorf("%w %q: %w", ErrMalformedMove, text, err)
	}
	if from == to {
		return NoMove, fmt.Errorf("%w %q: both squares are the same", ErrMalformedMove, text)
	}
	if len(text) == 4 {
		return NewMove(from, to), nil
	}
	i := strings.IndexByte("nbrq", text[4]|0x20)
	if i < 0 {
		return NoMove, fmt.Errorf("%w %q: a pawn promotes to q, r, b or n", ErrMalformedMove, text)
	}
	return NewPromotion(from, to, Knight+PieceType(i)), nil
}

// ParseUCI reads a legal move in UCI notation. It accepts castling as the king taking its own rook
// everywhere, and as the king's move of two squares or more wherever that is not ambiguous.
func (p Position) ParseUCI(text string) (Move, error) {
	m, err := parseCoordinates(strings.TrimSpace(text))
	if err != nil {
		return NoMove, err
	}
	return p.resolve(m)
}

// resolve is findLegal with the reason for a refusal.
func (p *Position) resolve(m Move) (Move, error) {
	if legal, ok := p.findLegal(m); ok {
		return legal, nil
	}
	return NoMove, fmt.Errorf("%w %v: %s", ErrIllegalMove, m, p.whyIllegal(m))
}

// findLegal returns the legal move that m means, whichever way it spells castling.
func (p *Position) findLegal(m Move) (Move, bool) {
	if p.IsLegal(m) {
		return m, true
	}
	king := p.King(p.turn)
	if m != NewMove(king, m.To()) {
		return NoMove, false
	}
	for rook := range (p.castling & p.Side(p.turn)).Squares() {
		kingTo, _ := castlingTargets(king, rook)
		castle := p.castlingMove(king, rook)
		if (m.To() == rook || m.To() == kingTo) && p.IsLegal(castle) {
			return castle, true
		}
	}
	return NoMove, false
}

func (p *Position) whyIllegal(m Move) string {
	piece := p.PieceAt(m.From())
	switch {
	case m == NoMove:
		return "a player may not pass"
	case piece == NoPiece:
		return fmt.Sprintf("there is no piece on %v", m.From())
	case piece.Color() != p.turn:
		return fmt.Sprintf("it is %v's turn", p.turn)
	case m.Promotion() == NoPieceType && p.IsLegal(NewPromotion(m.From(), m.To(), Queen)):
		return "the pawn must promote"
	case m.Promotion() != NoPieceType && p.IsLegal(NewMove(m.From(), m.To())):
		return "only a pawn on the last rank promotes"
	case p.InCheck():
		return "the king would be in check"
	case p.pinned.Has(m.From()):
		return fmt.Sprintf("the %v on %v is pinned", piece.Type(), m.From())
	}
	return fmt.Sprintf("the %v on %v cannot move to %v", piece.Type(), m.From(), m.To())
}
