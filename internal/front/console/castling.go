package console

import (
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// HomeRooks returns the rooks that stand, with their kings, where standard chess starts them.
func HomeRooks(p *chess.Position) (rooks bitboard.Set) {
	for _, c := range []chess.Color{chess.White, chess.Black} {
		if p.King(c) == c.Relative(bitboard.E1) {
			rooks |= p.Pieces(c, chess.Rook) & bitboard.Of(c.Relative(bitboard.A1), c.Relative(bitboard.H1))
		}
	}
	return rooks
}

// AsStandard returns p for a GUI that does not play Chess960, and reports whether that has cost it a
// right to castle.
func AsStandard(p chess.Position) (standard chess.Position, dropped bool) {
	setup := p.Setup()
	setup.CastlingRooks &= HomeRooks(&p)
	setup.Chess960 = false
	standard, err := setup.Position()
	if err != nil {
		return p, false
	}
	return standard, standard.CastlingRooks() != p.CastlingRooks()
}
