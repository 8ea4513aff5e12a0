package endgame

import (
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/endgame/internal/bitbase"
)

// duel is a position of up to four men, seen by one side as if it were White.
type duel struct {
	bitbase.Ending
	at        bitbase.Placing
	enemyKing chess.Square
	turn      chess.Color
}

// duelOf takes a king and at most a man a side, or a bishop and a minor piece against a bare king.
func duelOf(p *chess.Position, us chess.Color) duel {
	d := duel{enemyKing: us.Relative(p.King(us.Other())), turn: p.Turn() ^ us}
	d.at.King = us.Relative(p.King(us))
	men := p.Occupied() &^ p.ByType(chess.King)
	own, other := men&p.Side(us), men&^p.Side(us)
	if own.Many() {
		// The lesser piece comes first wherever the two stand, so that they make one ending.
		d.Allied = true
		other = (own & p.ByType(chess.Bishop)).Last().Set()
		own &^= other
	}
	if own != 0 {
		d.Own = p.PieceAt(own.First()).Type()
		d.at.Own = us.Relative(own.First())
	}
	if other != 0 {
		d.Other = p.PieceAt(other.First()).Type()
		d.at.Other = us.Relative(other.First())
	}
	return d
}

// wins reports whether a side wins with best play, where IsFew holds and nobody may castle.
func wins(p *chess.Position, c chess.Color) bool {
	if _, passant := p.EnPassant(); passant {
		return winsAfterMove(*p, c) // the bitbases do not know of this right
	}
	d := duelOf(p, c)
	return d.Own != chess.NoPieceType && bitbase.Results(storedWins).Wins(d.Ending, d.turn, d.at).Has(d.enemyKing)
}

// winsAfterMove is wins for a position that has a move.
func winsAfterMove(p chess.Position, c chess.Color) bool {
	wanted := p.Turn() == c
	for _, m := range p.LegalMoves() {
		next := p
		next.Make(m)
		if wins(&next, c) == wanted {
			return wanted
		}
	}
	return !wanted
}
