package quiet

import (
	"fmt"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/material"
)

// heldFiles returns the open files on which only this side has a rook.
func heldFiles(p *chess.Position, side chess.Color) bitboard.Set {
	return filesOf(p.Pieces(side, chess.Rook)) &^ filesOf(p.ByType(chess.Pawn)|p.Pieces(side.Other(), chess.Rook))
}

func openFile(c *comparison) string {
	if officers(&c.start).Count() < 4 {
		return "" // with few pieces, most files are open and none is worth much
	}
	rooks := func(p *chess.Position) int { return p.Pieces(c.us, chess.Rook).Count() }
	if files := c.goes(heldFiles); files != 0 && rooks(&c.played.stops[0]) == rooks(&c.start) {
		return fmt.Sprintf("gives up the open %s-file", file(files))
	}
	if files := c.arises(heldFiles, c.them); files != 0 {
		return fmt.Sprintf("gives up the open %s-file to %s's rook", file(files), c.opponent())
	}
	if files := c.wouldArise(heldFiles, c.us); files != 0 {
		return c.misses() + fmt.Sprintf("leads to control of the open %s-file", file(files))
	}
	return ""
}

// invaded returns a side's seventh rank, if it has a rook there and the enemy a pawn.
func invaded(p *chess.Position, side chess.Color) bitboard.Set {
	rank := bitboard.RankOf(side.Relative(chess.A7))
	if rank&p.Pieces(side, chess.Rook) == 0 || rank&p.Pieces(side.Other(), chess.Pawn) == 0 {
		return 0
	}
	return rank
}

func seventhRank(c *comparison) string {
	name := [2]string{chess.White: "seventh", chess.Black: "second"}
	switch {
	case c.arises(invaded, c.them) != 0:
		return fmt.Sprintf("lets a rook onto the %s rank", name[c.them])
	case c.wouldArise(invaded, c.us) != 0:
		return c.misses() + fmt.Sprintf("gets a rook to the %s rank", name[c.us])
	}
	return ""
}

// outposts returns the knights in the enemy's half that a pawn supports and none can drive away.
func outposts(p *chess.Position, side chess.Color) (knights bitboard.Set) {
	for s := range (p.Pieces(side, chess.Knight) & p.PawnAttacks(side)).Squares() {
		if side.Relative(s).Rank() >= 4 && beside(ahead(s, side))&p.Pieces(side.Other(), chess.Pawn) == 0 {
			knights |= s.Set()
		}
	}
	return knights
}

func outpost(c *comparison) string {
	if knights := c.arises(outposts, c.them); knights != 0 {
		return fmt.Sprintf("gives %s's knight an outpost on %v", c.opponent(), knights.First())
	}
	if knights := c.wouldArise(outposts, c.us); knights != 0 {
		return c.misses() + fmt.Sprintf("leads to a knight's outpost on %v", knights.First())
	}
	if knights := c.goes(outposts); knights != 0 {
		return fmt.Sprintf("gives up the knight's outpost on %v", knights.First())
	}
	return ""
}

// pair returns every square if a side has both bishops.
func pair(p *chess.Position, side chess.Color) bitboard.Set {
	if p.Pieces(side, chess.Bishop).Many() {
		return bitboard.Full
	}
	return 0
}

func bishopPair(c *comparison) string {
	theyKeep := c.played.always(pair, c.them)&^c.better.ever(pair, c.them) != 0
	replied := advance(c.start, c.played.moves[:2])
	target := c.played.moves[1].To()
	hunted := (replied.Attacks(target)|target.Set())&c.played.next.Pieces(c.us, chess.Bishop) != 0
	switch {
	case c.goes(pair) != 0 && c.mover(&c.played) == chess.Bishop:
		return "gives up the bishop pair"
	case c.goes(pair) != 0 && hunted:
		return fmt.Sprintf("lets %s break up the bishop pair, starting with %s", c.opponent(), c.reply())
	case theyKeep:
		return c.misses() + "breaks up " + c.opponent() + "'s bishop pair"
	}
	return ""
}

// lostTime finds a piece that the reply attacks and so drives away.
func lostTime(c *comparison) string {
	if len(c.played.moves) < 3 || c.mover(&c.played) == chess.Pawn || c.mover(&c.played) == chess.King {
		return ""
	}
	to := c.played.moves[0].To()
	reply := c.played.moves[1]
	retreat := c.played.moves[2]
	p := advance(c.start, c.played.moves[:2])
	if c.start.IsNoisy(c.played.moves[0]) || retreat.From() != to || p.IsNoisy(retreat) || !p.Attackers(c.them, to).Has(reply.To()) {
		return ""
	}
	return fmt.Sprintf("loses time: %s drives the %v away", c.reply(), c.mover(&c.played))
}

// atHome returns the knights and bishops on a side's first rank.
func atHome(p *chess.Position, side chess.Color) bitboard.Set {
	return (p.Pieces(side, chess.Knight) | p.Pieces(side, chess.Bishop)) & bitboard.RankOf(side.Relative(chess.A1))
}

func development(c *comparison) string {
	home, from := atHome(&c.start, c.us), c.better.moves[0].From()
	if officers(&c.start).Count() <= 10 || home.Has(c.played.moves[0].From()) || c.start.IsNoisy(c.played.moves[0]) {
		return ""
	}
	if !home.Has(from) || !atHome(&c.played.stops[0], c.us).Has(from) {
		return ""
	}
	return "neglects development: " + material.Name(&c.start, from) + " stays at home"
}

// scope counts the squares that the piece on s could go to without meeting a pawn's capture.
func scope(p *chess.Position, s chess.Square) int {
	side := p.PieceAt(s).Color()
	return (p.Attacks(s) &^ p.Side(side) &^ p.PawnAttacks(side.Other())).Count()
}

// scopes returns the scope of the piece that starts a line, before and after a quiet move.
func (c *comparison) scopes(f *future) (before, after int) {
	m := f.moves[0]
	if !officers(&c.start).Has(m.From()) || c.start.IsNoisy(m) {
		return 0, 0
	}
	return scope(&c.start, m.From()), scope(&f.next, m.To())
}

func idlePiece(c *comparison) string {
	aims := c.played.next.Attacks(c.played.moves[0].To())&officers(&c.start)&c.start.Side(c.them) != 0
	if before, after := c.scopes(&c.played); 3*after <= 2*before && before-after >= 2 && !aims && c.mover(&c.played) != chess.Queen {
		return fmt.Sprintf("makes the %v passive: its reach falls from %d squares to %d", c.mover(&c.played), before, after)
	}
	if before, after := c.scopes(&c.better); 3*before <= 2*after && after-before >= 2 {
		return c.misses() + fmt.Sprintf("gives the %v more scope", c.mover(&c.better))
	}
	return ""
}

// roomLead is the scope of all a side's pieces, less the opponent's.
func roomLead(p *chess.Position, side chess.Color) (lead int) {
	for s := range officers(p).Squares() {
		if p.Side(side).Has(s) {
			lead += scope(p, s)
		} else {
			lead -= scope(p, s)
		}
	}
	return lead
}

func room(c *comparison) string {
	const leastSquares = 5
	switch {
	case c.better.lead(&c.played, roomLead, c.us) < leastSquares || c.played.next.IsNoisy(c.played.moves[1]):
		return ""
	case roomLead(&c.played.stops[0], c.us) < roomLead(&c.start, c.us):
		return fmt.Sprintf("lets %s's pieces gain room, starting with %s", c.opponent(), c.reply())
	}
	return c.misses() + "leads to more room for the pieces"
}
