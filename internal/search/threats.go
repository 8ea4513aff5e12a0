package search

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// findDangerAndChecks gives, for each type of the mover's pieces, the squares that a cheaper enemy
// attacks and those from which it would give check.
func findDangerAndChecks(p *chess.Position, danger, checks *[8]bitboard.Set) {
	them, occupied := p.Turn().Other(), p.Occupied()
	cheaper := p.PawnAttacks(them)
	danger[chess.Knight], danger[chess.Bishop] = cheaper, cheaper
	cheaper |= knightAttacks(p.Pieces(them, chess.Knight)) | diagonalAttacks(p.Pieces(them, chess.Bishop), occupied)
	danger[chess.Rook] = cheaper
	danger[chess.Queen] = cheaper | straightAttacks(p.Pieces(them, chess.Rook), occupied)

	king := p.King(them)
	checks[chess.Pawn] = chess.NewPiece(them, chess.Pawn).Attacks(king, occupied)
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
	f.threats = f.guarded | attack.King(p.King(them)) | knightAttacks(p.Pieces(them, chess.Knight)) |
		diagonalAttacks(p.Pieces(them, chess.Bishop)|queens, occupied) |
		straightAttacks(p.Pieces(them, chess.Rook)|queens, occupied)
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

// givesCheck sees direct and discovered checks, but not those by castling, promotion or en passant.
func givesCheck(p *chess.Position, m chess.Move) bool {
	us, from := p.Turn(), m.From()
	king, occupied := p.King(us.Other()), p.Occupied()^from.Set()|m.To().Set()
	if p.PieceAt(from).Attacks(m.To(), occupied).Has(king) {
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
