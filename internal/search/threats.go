package search

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// findDangerAndChecks gives, for each type of the mover's pieces, the squares that a cheaper enemy
// attacks and those from which it would give check. The threats must have been found.
func (f *frame) findDangerAndChecks(danger, checks *[8]bitboard.Set) {
	p := &f.pos
	them, occupied := p.Turn().Other(), p.Occupied()
	danger[chess.Knight] = f.guarded
	danger[chess.Bishop] = f.guarded
	danger[chess.Rook] = f.byMinors
	danger[chess.Queen] = f.byRooks

	king := p.King(them)
	checks[chess.Pawn] = checkingSquares[king&63][chess.NewPiece(p.Turn(), chess.Pawn)]
	checks[chess.Knight] = attack.Knight(king)
	checks[chess.Bishop] = attack.Bishop(king, occupied)
	checks[chess.Rook] = attack.Rook(king, occupied)
	checks[chess.Queen] = checks[chess.Bishop] | checks[chess.Rook]
}

// findThreats notes the squares that the mover's opponent attacks.
func (f *frame) findThreats() {
	p := &f.pos
	them, occupied := p.Turn().Other(), p.Occupied()
	queens := p.Pieces(them, chess.Queen)
	f.guarded = p.PawnAttacks(them)
	f.byMinors = f.guarded | knightAttacks(p.Pieces(them, chess.Knight)) | diagonalAttacks(p.Pieces(them, chess.Bishop), occupied)
	f.byRooks = f.byMinors | straightAttacks(p.Pieces(them, chess.Rook), occupied)
	f.threats = f.byRooks | attack.King(p.King(them))
	for ; queens != 0; queens = queens.Rest() {
		f.threats |= attack.Bishop(queens.First(), occupied) | attack.Rook(queens.First(), occupied)
	}
}

// isHarassed reports whether a piece of the mover's is attacked by a cheaper one.
func (f *frame) isHarassed() bool {
	p := &f.pos
	attacked := f.guarded&^p.ByType(chess.Pawn) | f.byMinors&p.ByType(chess.Rook) | f.byRooks&p.ByType(chess.Queen)
	return attacked&p.Side(p.Turn()) != 0
}

// isBesieged reports whether the mover's king has several attacked squares beside it, and at most one flight.
func (f *frame) isBesieged() bool {
	p := &f.pos
	ring := attack.King(p.King(p.Turn()))
	return (ring & f.threats).Many() && !(ring &^ f.threats &^ p.Side(p.Turn())).Many()
}

// attacksDearer reports whether the piece that m moves will attack one that is worth more. A retreat
// along the line of such an attack is no new threat, and does not count.
func attacksDearer(p *chess.Position, m chess.Move) bool {
	piece, enemy := p.PieceAt(m.From()), p.Side(p.Turn().Other())
	queens := p.ByType(chess.Queen)
	majors := queens | p.ByType(chess.Rook)
	dearer := [8]bitboard.Set{chess.Pawn: ^p.ByType(chess.Pawn), chess.Knight: majors, chess.Bishop: majors, chess.Rook: queens}

	// Seen from the destination, the squares of an empty board rule out most moves.
	targets := enemy & dearer[piece.Type()&7] & checkingSquares[m.To()&63][(piece^8)&15]
	return targets != 0 && piece.Attacks(m.To(), p.Occupied())&targets != 0
}

func knightAttacks(knights bitboard.Set) (all bitboard.Set) {
	for ; knights != 0; knights = knights.Rest() {
		all |= attack.Knight(knights.First())
	}
	return all
}

func diagonalAttacks(sliders, occupied bitboard.Set) (all bitboard.Set) {
	for ; sliders != 0; sliders = sliders.Rest() {
		all |= attack.Bishop(sliders.First(), occupied)
	}
	return all
}

func straightAttacks(sliders, occupied bitboard.Set) (all bitboard.Set) {
	for ; sliders != 0; sliders = sliders.Rest() {
		all |= attack.Rook(sliders.First(), occupied)
	}
	return all
}

// checkingSquares[king][piece] holds the squares from which the piece would give check on an empty
// board. Looking it up spares a branch on the piece's type, which cannot be predicted.
var checkingSquares = func() (t [64][16]bitboard.Set) {
	for king := range bitboard.NoSquare {
		for piece := range chess.Piece(16) {
			t[king][piece] = chess.NewPiece(piece.Color().Other(), piece.Type()).Attacks(king, 0)
		}
	}
	return t
}()

// givesCheck sees direct and discovered checks, but not those by castling, promotion or en passant.
func givesCheck(p *chess.Position, m chess.Move) bool {
	us, from := p.Turn(), m.From()
	king, occupied := p.King(us.Other()), p.Occupied()^from.Set()|m.To().Set()
	if checkingSquares[king&63][p.PieceAt(from)&15].Has(m.To()) && attack.Between(king, m.To())&occupied == 0 {
		return true
	}
	behind := attack.Line(king, from) & p.Side(us) &^ from.Set()
	if behind == 0 {
		return false
	}
	queens := p.ByType(chess.Queen)
	diagonal := attack.Bishop(king, occupied) & (p.ByType(chess.Bishop) | queens)
	straight := attack.Rook(king, occupied) & (p.ByType(chess.Rook) | queens)
	return behind&(diagonal|straight) != 0
}
