package quiet

import (
	"fmt"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

const dangerousRank = 4 // the fifth, for a passed pawn

func passers(p *chess.Position, side chess.Color) (passed bitboard.Set) {
	for s := range p.Pieces(side, chess.Pawn).Squares() {
		path := ahead(s, side)
		if (path|beside(path))&p.Pieces(side.Other(), chess.Pawn) == 0 {
			passed |= s.Set()
		}
	}
	return passed
}

func passedFiles(p *chess.Position, side chess.Color) bitboard.Set { return filesOf(passers(p, side)) }

// leader returns a side's most advanced passed pawn, or NoSquare.
func leader(p *chess.Position, side chess.Color) chess.Square {
	if side == chess.White {
		return passers(p, side).Last()
	}
	return passers(p, side).First()
}

func leaderRank(p *chess.Position, side chess.Color) int {
	s := leader(p, side)
	if s == chess.NoSquare {
		return 0
	}
	return side.Relative(s).Rank()
}

// runner returns where a side's passed pawn gets to in f, if that is far, and further than in other.
func (c *comparison) runner(f, other *future, side chess.Color) (chess.Square, bool) {
	for _, i := range [2]int{1, 0} { // by the far stop it may have promoted
		s, rank := leader(&f.stops[i], side), leaderRank(&f.stops[i], side)
		further := rank > leaderRank(&c.start, side) && rank > leaderRank(&other.stops[i], side)
		if rank > dangerousRank-i && further && !c.start.Pieces(side, chess.Pawn).Has(s) {
			return s, true
		}
	}
	return chess.NoSquare, false
}

func passedPawn(c *comparison) string {
	if s, runs := c.runner(&c.played, &c.better, c.them); runs {
		return fmt.Sprintf("lets a pawn through: %s gets a passed pawn to %v", c.opponent(), s)
	}
	if files := c.arises(passedFiles, c.them); files != 0 {
		return fmt.Sprintf("gives %s a passed %s-pawn", c.opponent(), file(files))
	}
	if s, runs := c.runner(&c.better, &c.played, c.us); runs {
		return c.misses() + fmt.Sprintf("gets a passed pawn to %v", s)
	}
	if files := c.wouldArise(passedFiles, c.us); files != 0 {
		return c.misses() + fmt.Sprintf("leads to a passed %s-pawn", file(files))
	}
	if files := c.goes(passedFiles); files != 0 {
		return fmt.Sprintf("gives up the passed %s-pawn", file(files))
	}
	return ""
}

func doubledFiles(p *chess.Position, side chess.Color) (files bitboard.Set) {
	pawns := p.Pieces(side, chess.Pawn)
	for s := range pawns.Squares() {
		if ahead(s, side)&pawns != 0 {
			files |= bitboard.FileOf(s)
		}
	}
	return files
}

func isolatedFiles(p *chess.Position, side chess.Color) bitboard.Set {
	files := filesOf(p.Pieces(side, chess.Pawn))
	return files &^ beside(files) &^ passedFiles(p, side)
}

func weakPawns(c *comparison) string {
	for _, weakness := range []struct {
		find feature
		name string
	}{{doubledFiles, "doubled %s-pawns"}, {isolatedFiles, "an isolated %s-pawn"}} {
		if files := c.arises(weakness.find, c.us); files != 0 {
			return fmt.Sprintf("weakens the pawns, leaving "+weakness.name, file(files))
		}
		if files := c.wouldArise(weakness.find, c.them); files != 0 {
			return c.misses() + fmt.Sprintf("leaves %s with "+weakness.name, c.opponent(), file(files))
		}
	}
	return ""
}

// isBreak reports whether a line starts by pushing a pawn against another, and the two then come to blows.
func isBreak(p chess.Position, line []chess.Move) bool {
	m := line[0]
	if p.PieceAt(m.From()).Type() != chess.Pawn || p.IsNoisy(m) {
		return false
	}
	p.Make(m)
	if p.Attacks(m.To())&p.Pieces(p.Turn(), chess.Pawn) == 0 {
		return false
	}
	return len(line) > 1 && line[1].To() == m.To() || len(line) > 2 && line[2].From() == m.To() && line[2].To().File() != m.To().File()
}

func pawnBreak(c *comparison) string {
	switch {
	case isBreak(c.start, c.better.moves):
		return "misses the pawn break " + c.start.SAN(c.better.moves[0])
	case c.played.moves[1] != c.better.moves[1] && isBreak(c.played.next, c.played.moves[1:]):
		return "allows the pawn break " + c.reply()
	}
	return ""
}

// centreLead counts attacks and pawns on the four central squares, less the opponent's.
func centreLead(p *chess.Position, side chess.Color) int {
	squares := bitboard.Of(chess.D4, chess.E4, chess.D5, chess.E5)
	hold := func(side chess.Color) int {
		counts := p.AttackCounts(side)
		return counts.Total(squares) + (p.Pieces(side, chess.Pawn) & squares).Count()
	}
	return hold(side) - hold(side.Other())
}

func centre(c *comparison) string {
	if officers(&c.start).Count() <= endgameOfficers || c.better.lead(&c.played, centreLead, c.us) < 2 {
		return ""
	}
	if centreLead(&c.played.stops[0], c.us) < centreLead(&c.start, c.us) {
		return fmt.Sprintf("gives %s more of the centre after %s", c.opponent(), c.reply())
	}
	return c.misses() + "leads to a firmer hold on the centre"
}
