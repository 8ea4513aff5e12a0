package endgame

import (
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// A lead that cannot win keeps this share of its score, so that there is still something to play for.
const (
	deadShare = 32
	hardShare = 8
)

// Temper shrinks an evaluation's score, for the side to move, if the side ahead cannot turn it into a win.
func Temper(p *chess.Position, score int) int {
	ahead := p.Turn()
	if score < 0 {
		ahead = ahead.Other()
	}
	switch pawns := p.Pieces(ahead, chess.Pawn); {
	case pawns == 0:
		return score / pawnlessShare(p, ahead)
	case (pawns&^bitboard.FileA == 0 || pawns&^bitboard.FileH == 0) && holdsTheCorner(p, ahead):
		return score / deadShare
	}
	return score
}

// holdsTheCorner reports whether the defending king has reached the corner where all the pawns would
// queen, or is a step away and in time, and no piece can drive it out.
func holdsTheCorner(p *chess.Position, ahead chess.Color) bool {
	corner := ahead.Relative(bitboard.SquareAt(p.Pieces(ahead, chess.Pawn).First().File(), 7))
	wrongColour := bitboard.LightSquares
	if wrongColour.Has(corner) {
		wrongColour = bitboard.DarkSquares
	}
	useful := pieces(p, ahead) &^ (p.ByType(chess.Bishop) & wrongColour)
	distance := p.King(ahead.Other()).Distance(corner)
	if useful != 0 || distance != 2 {
		return useful == 0 && distance < 2
	}
	aboutToQueen := p.PieceAt(corner^8) == chess.NewPiece(ahead, chess.Pawn)
	return !aboutToQueen && p.King(ahead).Distance(corner) > 3 && !p.Side(ahead.Other()).Many()
}

func pawnlessShare(p *chess.Position, ahead chess.Color) int {
	own, enemy := pieces(p, ahead), pieces(p, ahead.Other())
	bishops, knights := own&p.ByType(chess.Bishop), own&p.ByType(chess.Knight)
	pair := bishops&bitboard.LightSquares != 0 && bishops&bitboard.DarkSquares != 0
	twoMinors := own == bishops|knights && own.Count() == 2
	switch {
	case own == bishops && !pair, own == knights && !own.Many():
		return deadShare
	case twoMinors && enemy != 0 && (!pair || enemy != p.ByType(chess.Knight)):
		return hardShare // two bishops do beat a knight
	case twoMinors && own == knights, own == p.Pieces(ahead, chess.Rook) && !own.Many() && enemy != 0:
		return hardShare / 2
	}
	return 1
}

// pieces returns a side's men other than its king and pawns.
func pieces(p *chess.Position, c chess.Color) bitboard.Set {
	return p.Side(c) &^ (p.ByType(chess.Pawn) | p.ByType(chess.King))
}
