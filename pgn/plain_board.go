package pgn

import (
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// board is the fast path's position. A chess.Position also keeps keys, checks and pins, which a search
// earns back and a reader does not. This one knows no promotion, en passant or Chess960 castling.
type board struct {
	pieces   [16]bitboard.Set // by chess.Piece; the slot of NoPiece takes what nobody reads
	sides    [2]bitboard.Set
	squares  [64]chess.Piece
	castling bitboard.Set // the kings and rooks that have a right and have not moved
	last     chess.Move
	turn     chess.Color
	chess960 bool
}

func (b *board) load(p *chess.Position) {
	*b = board{squares: p.Setup().Board, turn: p.Turn(), chess960: p.IsChess960()}
	b.castling = p.CastlingRooks() | p.ByType(chess.King)
	for c := range chess.Color(2) {
		b.sides[c] = p.Side(c)
		for t := chess.Pawn; t <= chess.King; t++ {
			b.pieces[chess.NewPiece(c, t)] = p.Pieces(c, t)
		}
	}
	if skipped, ok := p.SkippedSquare(); ok {
		b.last = chess.NewMove(skipped^24, skipped^8) // the pawn's double step
	}
}

// position is the inverse of load, but for the move counters.
func (b *board) position(fullmove int) chess.Position {
	s := chess.Setup{Board: b.squares, Turn: b.turn, Chess960: b.chess960, FullmoveNumber: min(fullmove, 1e9)}
	for c := range chess.Color(2) {
		if b.castling&b.of(c, chess.King) != 0 {
			s.CastlingRooks |= b.castling & b.of(c, chess.Rook)
		}
	}
	if to := b.last.To(); b.last.From()^to == 16 && b.squares[to].Type() == chess.Pawn {
		s.EnPassant = to ^ 8
	}
	p, _ := s.Position() // legal moves have led here
	return p
}

func (b *board) of(c chess.Color, t chess.PieceType) bitboard.Set {
	return b.pieces[chess.NewPiece(c, t)&15]
}

// make plays a move that resolve or castle has given.
func (b *board) make(m chess.Move) {
	from, to := m.From(), m.To()
	us := b.turn & 1
	piece, captured := b.squares[from], b.squares[to]
	both := from.Set() | to.Set()
	b.pieces[piece&15] ^= both
	b.pieces[captured&15] &^= to.Set()
	b.sides[us] ^= both
	b.sides[us^1] &^= to.Set()
	b.squares[from], b.squares[to] = chess.NoPiece, piece
	b.castling &^= both
	b.last = m
	if both&castlingSteps[piece&15] == both {
		b.make(chess.NewMove(castlingCorner(to), (from+to)/2)) // the rook's move passes the turn
		return
	}
	b.turn = us ^ 1
}

// castlingSteps holds the squares between which a piece castles. Testing those first takes a branch
// that is easy to predict, as testing for a king does not.
var castlingSteps = [16]bitboard.Set{
	chess.WhiteKing: chess.SetOf(chess.C1, chess.E1, chess.G1),
	chess.BlackKing: chess.SetOf(chess.C8, chess.E8, chess.G8),
}

func castlingCorner(kingTo chess.Square) chess.Square {
	if kingTo.File() > 4 {
		return kingTo | 7
	}
	return kingTo &^ 7
}

// resolve returns NoMove unless exactly one piece fits, and its move is legal.
func (b *board) resolve(san plainSAN) chess.Move {
	us := b.turn & 1
	to := san.to & 63
	piece := chess.NewPiece(us, san.piece) & 15
	occupied := b.sides[0] | b.sides[1]
	from := san.from & b.pieces[piece] & origins[originRows[occupied>>to&1][piece]&15][to]
	if from.Many() {
		for rest := from; rest != 0; rest = rest.Rest() {
			if between(to, rest.First())&occupied != 0 {
				from ^= rest & -rest
			}
		}
	}
	origin := from.First() & 63
	blocked := to.Set() & (b.sides[us] | ^destinations[san.piece&7])
	if from == 0 || from.Many() || between(to, origin)&occupied|blocked != 0 {
		return chess.NoMove
	}
	king := (b.of(us, chess.King)&^from | kingOnly[san.piece&7]&to.Set()).First() // after the move
	if b.isAttacked(king, occupied^from|to.Set(), to.Set()) {
		return chess.NoMove
	}
	return chess.NewMove(origin, to)
}

// castle returns the king's move to a file, if standard chess allows it, or else NoMove.
func (b *board) castle(file int) chess.Move {
	king := b.turn.Relative(chess.E1)
	to := chess.SquareAt(file, king.Rank())
	rook := castlingCorner(to)
	occupied := b.sides[0] | b.sides[1]
	unmoved := b.castling & (b.of(b.turn, chess.King)&king.Set() | b.of(b.turn, chess.Rook)&rook.Set())
	if b.chess960 || !unmoved.Many() || between(king, rook)&occupied != 0 ||
		b.isAttacked(king, occupied, 0) || b.isAttacked((king+to)/2, occupied, 0) || b.isAttacked(to, occupied, 0) {
		return chess.NoMove
	}
	return chess.NewMove(king, to)
}

// isAttacked reports whether an enemy piece that is not captured attacks a square.
func (b *board) isAttacked(s chess.Square, occupied, captured bitboard.Set) bool {
	them := b.turn&1 ^ 1
	queens := b.of(them, chess.Queen)
	candidates := origins[pawnCaptureRow+them][s&63]&b.of(them, chess.Pawn) |
		origins[chess.Knight][s&63]&b.of(them, chess.Knight) |
		origins[chess.King][s&63]&b.of(them, chess.King) |
		origins[chess.Bishop][s&63]&(b.of(them, chess.Bishop)|queens) |
		origins[chess.Rook][s&63]&(b.of(them, chess.Rook)|queens)
	for rest := candidates &^ captured; rest != 0; rest = rest.Rest() {
		if between(s, rest.First())&occupied == 0 {
			return true
		}
	}
	return false
}
