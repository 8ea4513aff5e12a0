package quiet

import (
	"fmt"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

const (
	endgameOfficers = 6 // on the board, at most
	leastPressure   = 4 // attacks around a king that amount to an attack on it
)

// pressure counts the attacks on a side's king and the squares next to it.
func pressure(p *chess.Position, side chess.Color) int {
	if p.Pieces(side.Other(), chess.Queen) == 0 && (officers(p)&p.Side(side.Other())).Count() < 3 {
		return 0 // too few pieces to mate with
	}
	counts := p.AttackCounts(side.Other())
	return counts.Total(attack.King(p.King(side)) | p.King(side).Set())
}

// besieged reports whether a side's king is under attack in f, and clearly less so in other.
func besieged(f, other *future, side chess.Color) bool {
	near, far := pressure(&f.stops[0], side), pressure(&f.stops[1], side)
	elsewhere := pressure(&other.stops[0], side) + pressure(&other.stops[1], side)
	return max(near, far) >= leastPressure && near+far >= elsewhere+3
}

// shelter returns the pawns in front of a king that stands on a wing of its first two ranks.
func shelter(p *chess.Position, side chess.Color) bitboard.Set {
	king := p.King(side)
	if side.Relative(king).Rank() > 1 || king.File() == 3 || king.File() == 4 {
		return 0
	}
	around := attack.King(king)
	return (around | around.North() | around.South()) & p.Pieces(side, chess.Pawn)
}

func kingSafety(c *comparison) string {
	m := c.played.moves[0]
	hasQueen := c.played.stops[0].Pieces(c.them, chess.Queen) != 0
	attacked := besieged(&c.played, &c.better, c.us)
	switch {
	case hasQueen && shelter(&c.start, c.us).Has(m.From()) && (attacked || c.cost([]string{"King shelter"}) >= leastCost):
		return fmt.Sprintf("weakens the king, which the pawn on %v sheltered", m.From())
	case attacked && c.start.IsCastling(m):
		return "castles into an attack, which starts with " + c.reply()
	case attacked && c.mover(&c.played) == chess.King:
		return "exposes the king to an attack, which starts with " + c.reply()
	case attacked:
		return fmt.Sprintf("lets %s attack the king, starting with %s", c.opponent(), c.reply())
	case besieged(&c.better, &c.played, c.them):
		return c.misses() + "leads to an attack on the king"
	}
	return ""
}

// stranded returns every square if a side's king stands on a central file and can no longer castle.
func stranded(p *chess.Position, side chess.Color) bitboard.Set {
	file := p.King(side).File()
	if p.CastlingRooks()&p.Side(side) != 0 || file < 3 || file > 5 || p.Pieces(side.Other(), chess.Queen) == 0 {
		return 0
	}
	return bitboard.Full
}

func castling(c *comparison) string {
	mayCastle := func(side chess.Color) bool { return c.start.CastlingRooks()&c.start.Side(side) != 0 }
	switch {
	case mayCastle(c.us) && c.arises(stranded, c.us) != 0:
		return "loses the right to castle, and leaves the king in the centre"
	case mayCastle(c.them) && c.wouldArise(stranded, c.them) != 0:
		return c.misses() + "keeps " + c.opponent() + " from castling"
	case c.start.IsCastling(c.better.moves[0]) && c.start.Pieces(c.them, chess.Queen) != 0 &&
		c.played.stops[0].King(c.us) == c.start.King(c.us):
		return "puts off castling, and leaves the king in the centre"
	}
	return ""
}

// kingReach grows as a king nears the centre and the enemy's pawns.
func kingReach(p *chess.Position, side chess.Color) int {
	nearest := func(squares bitboard.Set) int {
		distance := 7
		for s := range squares.Squares() {
			distance = min(distance, s.Distance(p.King(side)))
		}
		return distance
	}
	return -nearest(bitboard.Of(chess.D4, chess.E4, chess.D5, chess.E5)) - nearest(p.Pieces(side.Other(), chess.Pawn))
}

func activeKing(c *comparison) string {
	if officers(&c.start).Count() > endgameOfficers || c.start.ByType(chess.Queen) != 0 {
		return ""
	}
	advances := func(f, other *future, side chess.Color) bool {
		return f.lead(other, kingReach, side) > 0 && kingReach(&f.stops[1], side) > kingReach(&c.start, side)
	}
	switch {
	case advances(&c.played, &c.better, c.them):
		return fmt.Sprintf("lets %s's king advance to %v", c.opponent(), c.played.stops[1].King(c.them))
	case advances(&c.better, &c.played, c.us):
		return c.misses() + fmt.Sprintf("lets the king advance to %v", c.better.stops[1].King(c.us))
	case c.mover(&c.played) == chess.King && c.better.lead(&c.played, kingReach, c.us) > 0 &&
		kingReach(&c.played.next, c.us) < kingReach(&c.start, c.us):
		return "takes the king away from the play"
	}
	return ""
}
