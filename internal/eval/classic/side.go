package classic

import (
	"math/bits"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// A mode's length is a constant in each copy of the code, so testing it costs nothing.
type (
	silent [0]byte
	traced [1]byte
	mode   interface{ silent | traced }
)

// side is what is known of one player's men. Its methods score for that player. Squares and sets are
// as on the board, not as the player sees them, unless said otherwise.
type side[M mode] struct {
	log   []logged
	color chess.Color
	flip  bitboard.Square // turns a square into the player's view of it
	king  bitboard.Square
	mover int // 1 if it is the player's turn
	step  int // what a pawn's step adds to its square

	half bitboard.Set // of the board

	men, pawns, passed, pinned bitboard.Set
	material                   material

	counts      bitboard.Counter
	by          [8]bitboard.Set // attacks by each type of man
	attacks     bitboard.Set
	twice       bitboard.Set // attacked twice, a piece behind another included
	pawnsTwice  bitboard.Set
	outnumbered bitboard.Set // attacked more often than the enemy defends it
	zone        bitboard.Set // around its own king

	danger    Pair // to the enemy king
	attackers int  // of the enemy king's zone

	reaches [64]reach
	reached int
}

// reach is where one piece can go.
type reach struct {
	squares bitboard.Set
	piece   chess.PieceType
}

type logged struct {
	weight *Pair
	count  int
}

// times returns n times a weight. Every weight is read through it or through once.
func (us *side[M]) times(weight *Pair, n int) Pair {
	var m M
	if len(m) > 0 && n != 0 {
		us.log = append(us.log, logged{weight, n})
	}
	return *weight * Pair(n)
}

func (us *side[M]) once(weight *Pair) Pair {
	var m M
	if len(m) > 0 {
		us.log = append(us.log, logged{weight, 1})
	}
	return *weight
}

func (us *side[M]) load(p *chess.Position, c chess.Color) {
	us.color = c
	us.flip = 56 * bitboard.Square(c)
	us.step = 8 - 16*int(c)
	us.mover = one(p.Turn() == c)
	us.half = us.view(ownHalf)
	us.king = p.King(c)
	us.men = p.Side(c)
	us.pawns = p.Pieces(c, chess.Pawn)
}

// forward moves a set a rank toward the enemy. What leaves the board comes back on the first rank.
func (us *side[M]) forward(b bitboard.Set) bitboard.Set {
	return bitboard.Set(bits.RotateLeft64(uint64(b), us.step))
}

// view turns a set into the player's view of it, or back.
func (us *side[M]) view(b bitboard.Set) bitboard.Set {
	flipped := b.FlipRanks()
	if us.color == chess.Black {
		b = flipped
	}
	return b
}

func (us *side[M]) rank(s bitboard.Square) int { return rankOf(s ^ us.flip) }

// startAttacks counts the attacks of the pawns and the king, on which the pieces' scores depend.
func (us *side[M]) startAttacks(p *chess.Position) {
	east := us.forward(us.pawns.East())
	west := us.forward(us.pawns.West())
	king := attack.King(us.king)
	us.counts = bitboard.Counter{}
	us.counts.Add(east)
	us.counts.Add(west)
	us.counts.Add(king)
	us.by[chess.Pawn] = east | west
	us.by[chess.King] = king
	us.pawnsTwice = east & west
	us.zone = kingZones[us.king&63] &^ us.pawnsTwice
	us.pinned = p.Pinned(us.color)
}

// finishAttacks sums up the attacks once both sides' pieces have been counted.
func (us *side[M]) finishAttacks(them *side[M]) {
	us.attacks = us.counts.Any()
	us.twice |= us.counts.Many()
	us.outnumbered = us.counts.Exceeds(&them.counts)
}
