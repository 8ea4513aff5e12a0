// Package attack tells which squares a piece attacks. Every function takes squares that are on
// the board, and none allocates.
//
// Each way to find a slider's attacks has a package below this one. A build tag chooses the one behind
// [Rook], [Bishop] and [Queen]: slider_magic (the default), slider_fancy, slider_split32, slider_fold,
// slider_rotated, slider_rotated_wide, slider_hyperbola or slider_pext.
package attack

import (
	"github.com/framchess/fram/attack/internal/ray"
	"github.com/framchess/fram/bitboard"
)

var (
	kings, knights, rookRays, bishopRays [64]bitboard.Set
	between, lines                       [64][64]bitboard.Set
)

func init() {
	for s := range bitboard.NoSquare {
		b := s.Set()
		row := b | b.East() | b.West()
		kings[s] = (row | row.North() | row.South()) &^ b
		near, far := row&^b, b.East().East()|b.West().West()
		knights[s] = near<<16 | near>>16 | far<<8 | far>>8
		rookRays[s], bishopRays[s] = ray.Rook(s, 0), ray.Bishop(s, 0)
		joinLines(s, ray.Rook)
		joinLines(s, ray.Bishop)
	}
}

func joinLines(s bitboard.Square, slide func(bitboard.Square, bitboard.Set) bitboard.Set) {
	for t := range slide(s, 0).Squares() {
		between[s][t] = slide(s, t.Set()) & slide(t, s.Set())
		lines[s][t] = slide(s, 0)&slide(t, 0) | s.Set() | t.Set()
	}
}

// King returns the squares next to s.
func King(s bitboard.Square) bitboard.Set { return kings[s&63] }

// Knight returns the squares that a knight on s attacks.
func Knight(s bitboard.Square) bitboard.Set { return knights[s&63] }

// WhitePawns returns the squares that white pawns on the given squares attack.
func WhitePawns(pawns bitboard.Set) bitboard.Set { return (pawns.East() | pawns.West()).North() }

// BlackPawns returns the squares that black pawns on the given squares attack.
func BlackPawns(pawns bitboard.Set) bitboard.Set { return (pawns.East() | pawns.West()).South() }

// Queen returns the squares that a queen on s attacks, the first blocker on each ray included.
func Queen(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return Rook(s, occupied) | Bishop(s, occupied)
}

// RookRays returns the squares that a rook on s attacks on an empty board.
func RookRays(s bitboard.Square) bitboard.Set { return rookRays[s&63] }

// BishopRays returns the squares that a bishop on s attacks on an empty board.
func BishopRays(s bitboard.Square) bitboard.Set { return bishopRays[s&63] }

// Between returns the squares strictly between s and t, or none if no line joins them.
func Between(s, t bitboard.Square) bitboard.Set { return between[s&63][t&63] }

// Line returns the whole rank, file or diagonal through s and t, or none if there is none.
func Line(s, t bitboard.Square) bitboard.Set { return lines[s&63][t&63] }
