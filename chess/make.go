package chess

import (
	"fmt"
	"math"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/internal/zobrist"
)

// Play returns the position after m, or p and an error that says why m is illegal. Like
// [Position.ParseUCI], it accepts both spellings of castling.
func (p Position) Play(m Move) (Position, error) {
	m, err := p.resolve(m)
	if err == nil {
		p.apply(m)
	}
	return p, err
}

// Pass returns the position after a null move, which analysis and PGN allow unless in check.
func (p Position) Pass() (Position, error) {
	if p.InCheck() || p.Occupied() == 0 {
		return p, fmt.Errorf("%w: a player in check may not pass", ErrIllegalMove)
	}
	p.apply(NoMove)
	return p, nil
}

// Undo is what [Position.Unmake] needs to take a move back.
type Undo struct {
	state    state
	move     Move
	captured Piece
	castled  bool
}

// Make plays m in place and checks nothing: m must be legal, or NoMove when not in check.
func (p *Position) Make(m Move) Undo {
	u := Undo{p.state, m, p.board[m.To()], m != NoMove && p.IsCastling(m)}
	p.apply(m)
	return u
}

// MakeInto stores in next the position after m, under the same conditions as Make. With one
// Position for each ply, it is the fastest way to walk a tree.
func (p *Position) MakeInto(next *Position, m Move) {
	*next = *p
	next.apply(m)
}

// Unmake takes back the last move, for which Make returned u.
func (p *Position) Unmake(u Undo) {
	us := u.state.turn
	from := u.move.From()
	to := u.move.To()
	switch {
	case u.move == NoMove:
	case u.castled:
		rookFrom, kingTo, rookTo := p.CastlingSquares(u.move)
		p.castle(us, kingTo, rookTo, from, rookFrom)
	default:
		piece := p.board[to]
		if u.move.Promotion() != NoPieceType {
			piece = NewPiece(us, Pawn)
		}
		p.remove(to)
		p.put(piece, from)
		if u.captured != NoPiece {
			p.put(u.captured, to)
		} else if piece.Type() == Pawn && from.File() != to.File() {
			p.put(NewPiece(us.Other(), Pawn), to^8)
		}
	}
	p.state = u.state
}

func (p *Position) apply(m Move) {
	us := p.Turn()
	from := m.From()
	to := m.To()
	piece := p.board[from]
	captured := p.board[to]
	passant := p.passant
	if passant != 0 {
		p.key ^= zobrist.EnPassant[passant&7]
	}
	p.key ^= zobrist.Black
	p.skipped, p.passant = 0, 0
	p.fullmove += uint32(us)
	if p.halfmove < math.MaxUint16 {
		p.halfmove++
	}

	switch {
	case m == NoMove:
		p.turn = us.Other()
		p.findChecks()
		return
	case piece.Type() == King:
		p.dropCastling(p.Side(us))
		if p.IsCastling(m) {
			rookFrom, kingTo, rookTo := p.CastlingSquares(m)
			p.castle(us, from, rookFrom, kingTo, rookTo)
			p.turn = us.Other()
			p.findChecks()
			return
		}
		p.kings[us] = to
	}

	squares := from.Set() | to.Set()
	p.dropCastling(squares)
	if captured != NoPiece {
		p.toggleSets(captured, to.Set())
		p.toggleKeys(captured, zobrist.Piece[captured&15][to])
		p.halfmove = 0
	}
	p.toggleSets(piece, squares)
	p.toggleKeys(piece, zobrist.Piece[piece&15][from]^zobrist.Piece[piece&15][to])
	p.board[from], p.board[to] = NoPiece, piece
	p.turn = us.Other()

	if piece.Type() == Pawn {
		p.halfmove = 0
		switch {
		case from^to == 16:
			p.skipped = to ^ 8
			if pawnCaptures[us][to^8]&p.Pieces(us.Other(), Pawn) != 0 {
				p.offerEnPassant()
			}
		case m.Promotion() != NoPieceType:
			p.remove(to)
			p.put(NewPiece(us, m.Promotion()), to)
		case to == passant:
			p.remove(to ^ 8)
		}
	}
	p.findChecks()
}

// castle lifts both pieces first, because in Chess960 each may land where the other stood.
func (p *Position) castle(us Color, kingFrom, rookFrom, kingTo, rookTo Square) {
	p.remove(kingFrom)
	p.remove(rookFrom)
	p.put(NewPiece(us, King), kingTo)
	p.put(NewPiece(us, Rook), rookTo)
}

func (p *Position) dropCastling(squares bitboard.Set) {
	for b := p.castling & squares; b != 0; b = b.Rest() {
		p.key ^= zobrist.Castling[b.First()&63]
		p.castling ^= b & -b
	}
}

// offerEnPassant lets the skipped square into the key only if the capture is legal, as the
// repetition rule demands.
func (p *Position) offerEnPassant() {
	if p.passantCapturers(p.skipped) != 0 {
		p.passant = p.skipped
		p.key ^= zobrist.EnPassant[p.passant&7]
	}
}

// IsEnPassant reports whether the legal move m captures en passant.
func (p *Position) IsEnPassant(m Move) bool {
	return m.To() == p.passant && p.passant != 0 && p.board[m.From()].Type() == Pawn
}

// Captured returns the type of piece that the legal move m takes, or NoPieceType.
func (p *Position) Captured(m Move) PieceType {
	if p.Side(p.turn ^ 1).Has(m.To()) {
		return p.board[m.To()].Type()
	}
	if p.IsEnPassant(m) {
		return Pawn
	}
	return NoPieceType
}

// IsNoisy reports whether the legal move m captures or promotes.
func (p *Position) IsNoisy(m Move) bool {
	return p.byColor[^p.turn&1].Has(m.To()) || m >= 1<<12 || p.IsEnPassant(m)
}
