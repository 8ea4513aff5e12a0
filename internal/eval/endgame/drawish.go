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
	pawns := p.Pieces(ahead, chess.Pawn)
	if pawns == 0 {
		return score / pawnlessShare(p, ahead)
	}
	stops := pawns.North()
	if ahead == chess.Black {
		stops = pawns.South()
	}
	// Each first test is cheap, and fails in nearly every middlegame.
	switch {
	case (pawns&^bitboard.FileA == 0 || pawns&^bitboard.FileH == 0) && holdsTheCorner(p, ahead),
		!pawns.Many() && holdsANook(p, ahead),
		stops&^p.ByType(chess.Pawn) == 0 && pawns.Rest().Many() && isWalledIn(p, ahead):
		return score / deadShare
	}
	return score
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
