package tactic

import (
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/material"
)

// hanging finds a first move that takes an undefended piece, and is no mere recapture.
func hanging(l *line, ply int) *Tactic {
	p, m := &l.at[0], l.moves[0]
	victim := l.haul(0)
	if ply > 0 || victim <= 1 || isDefended(p, m.To()) || material.Worth(l.justLost) >= victim {
		return nil
	}
	if 2*(l.haul(1)-l.haul(2)) > victim && !l.mates {
		return nil // a trade on two squares
	}
	return l.tactic(HangingPiece, 0, []Arrow{MoveArrow(m)}, "takes the undefended %v on %v", p.Captured(m), m.To())
}

// fork finds a piece that threatens two others from a safe square.
func fork(l *line, ply int) *Tactic {
	if ply+2 >= len(l.moves) {
		return nil
	}
	p, s := &l.at[ply+1], l.moves[ply].To()
	reply := l.moves[ply+1]
	taken := reply.To() == s
	if l.at[ply].IsCastling(l.moves[ply]) || taken && p.ExchangeAtLeast(reply, 0) {
		return nil
	}
	var targets bitboard.Set
	pays := taken && l.falls(reply.From(), ply, 1)
	for target := range (attacks(p, s) & p.Side(l.defender) &^ p.ByType(chess.Pawn)).Squares() {
		canHitBack := attacks(p, target).Has(s) && !isDefended(p, s)
		if rank(p, target) > rank(p, s) || !isDefended(p, target) && !canHitBack {
			targets |= target.Set()
			pays = pays || l.falls(target, ply, 2)
		}
	}
	if !targets.Many() || !pays {
		return nil
	}
	var arrows []Arrow
	for _, target := range byRank(p, targets) {
		arrows = append(arrows, Arrow{s, target})
	}
	return l.tactic(Fork, ply, arrows, "forks %s", nameAll(p, targets))
}

// trap finds a piece that is attacked, has nowhere to go, and is lost, or saved only at the cost of another.
func trap(l *line, ply int) *Tactic {
	before, p := &l.at[ply], &l.at[ply+1]
	if p.InCheck() {
		return nil
	}
	pieces := p.Side(l.defender) &^ p.ByType(chess.Pawn) &^ p.ByType(chess.King) &^ p.Pinned(l.defender)
	for s := range pieces.Squares() {
		isQueen := p.PieceAt(s).Type() == chess.Queen // is worth some checks and sacrifices to put off its fall
		costs := l.falls(s, ply, 2) || isQueen && (l.falls(s, ply, 4) || l.haul(ply+2) > 1)
		if costs && isEnPrise(p, s) && !isEnPrise(before, s) && !canEscape(p, s) {
			hunter := p.Attackers(l.attacker, s)
			if hunter.Has(l.moves[ply].To()) {
				hunter = l.moves[ply].To().Set()
			}
			return l.tactic(TrappedPiece, ply, []Arrow{{hunter.First(), s}}, "traps %s", material.Name(p, s))
		}
	}
	return nil
}

// QueenTraps returns the safe moves, other than checks, that leave the enemy's queen attacked and with
// nowhere to go. A short search often overlooks them.
func QueenTraps(p chess.Position) (traps []chess.Move) {
	queen := p.Pieces(p.Turn().Other(), chess.Queen).First()
	if queen == chess.NoSquare || isEnPrise(&p, queen) {
		return nil
	}
	for m := range p.Moves() {
		next := p
		next.Make(m)
		if !next.InCheck() && isEnPrise(&next, queen) && p.ExchangeAtLeast(m, 0) && !canEscape(&next, queen) {
			traps = append(traps, m)
		}
	}
	return traps
}

// canEscape reports whether the piece on s has a move that neither loses material nor allows mate.
func canEscape(p *chess.Position, s chess.Square) bool {
	for m := range p.Moves() {
		if m.From() != s || !p.ExchangeAtLeast(m, 0) {
			continue
		}
		next := *p
		next.Make(m)
		if MateInOne(next) == chess.NoMove {
			return true
		}
	}
	return false
}
