package tactic

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// matePattern names the mate that ends the line, if the king's own pieces shut it in.
func matePattern(l *line) *Tactic {
	if !l.mates {
		return nil
	}
	ply := len(l.moves) - 1
	p := &l.at[ply+1]
	king := p.King(l.defender)
	along := p.Checkers() & bitboard.RankOf(king)
	knights := p.Checkers() & p.ByType(chess.Knight)
	switch {
	case along != 0 && l.defender.Relative(king).Rank() == 0 && isWalledIn(p, l.defender):
		return l.tactic(BackRankMate, ply, []Arrow{{along.First(), king}}, "mates on the back rank")
	case knights != 0 && attack.King(king)&^p.Side(l.defender) == 0:
		return l.tactic(SmotheredMate, ply, []Arrow{{knights.First(), king}}, "is a smothered mate")
	}
	return nil
}

// isWalledIn reports whether a king's own men keep it on its rank. If the attacker bears on them too,
// the mate is another one, unless they are the classic three pawns.
func isWalledIn(p *chess.Position, c chess.Color) bool {
	wall := attack.King(p.King(c)) &^ bitboard.RankOf(p.King(c))
	attacked := p.AttackCounts(c.Other())
	return wall&^p.Side(c) == 0 && (wall&attacked.Any() == 0 || (wall&p.ByType(chess.Pawn)).Count() == 3)
}
