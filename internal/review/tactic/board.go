package tactic

import (
	"slices"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/material"
)

// rank orders the piece on s by worth, with the king above all.
func rank(p *chess.Position, s chess.Square) int {
	t := p.PieceAt(s).Type()
	if t == chess.King {
		return 100
	}
	return material.Worth(t)
}

// byRank lists the squares of some pieces, the greatest first.
func byRank(p *chess.Position, pieces bitboard.Set) (squares []chess.Square) {
	for t := chess.King; t >= chess.Pawn; t-- {
		squares = slices.AppendSeq(squares, (pieces & p.ByType(t)).Squares())
	}
	return squares
}

// nameAll returns text such as "the king on e8 and the rook on a8".
func nameAll(p *chess.Position, pieces bitboard.Set) string {
	var names []string
	for _, s := range byRank(p, pieces) {
		names = append(names, material.Name(p, s))
	}
	return material.Join(names)
}

func isPawn(p *chess.Position, s chess.Square) bool { return p.PieceAt(s).Type() == chess.Pawn }

func sliders(p *chess.Position, c chess.Color) bitboard.Set {
	return p.Pieces(c, chess.Bishop) | p.Pieces(c, chess.Rook) | p.Pieces(c, chess.Queen)
}

// attacks returns the squares that the piece on s attacks.
func attacks(p *chess.Position, s chess.Square) bitboard.Set {
	return p.PieceAt(s).Attacks(s, p.Occupied())
}

// behind returns the piece that a slider would attack if the piece on front were gone, or NoSquare.
func behind(p *chess.Position, slider, front chess.Square) chess.Square {
	through := p.PieceAt(slider).Attacks(slider, p.Occupied()&^front.Set())
	return (through &^ attacks(p, slider) & p.Occupied() & attack.Line(slider, front)).First()
}

// isDefended counts a defender that stands behind an attacker.
func isDefended(p *chess.Position, s chess.Square) bool {
	owner := p.PieceAt(s).Color()
	if p.Attackers(owner, s) != 0 {
		return true
	}
	for attacker := range p.Attackers(owner.Other(), s).Squares() {
		for slider := range (p.Attackers(owner, attacker) & sliders(p, owner)).Squares() {
			if behind(p, slider, attacker) == s {
				return true
			}
		}
	}
	return false
}

// threatens reports whether the piece on from, which attacks the one on to, would gain by taking it.
func threatens(p *chess.Position, from, to chess.Square) bool {
	return rank(p, to) > rank(p, from) || !isDefended(p, to)
}

// isEnPrise reports whether the piece on s is attacked by a lesser one, or is attacked and undefended.
func isEnPrise(p *chess.Position, s chess.Square) bool {
	for attacker := range p.Attackers(p.PieceAt(s).Color().Other(), s).Squares() {
		if threatens(p, attacker, s) {
			return true
		}
	}
	return false
}

// MateInOne returns a move that mates at once, or NoMove.
func MateInOne(p chess.Position) chess.Move {
	for m := range p.Moves() {
		next := p
		next.Make(m)
		if next.IsCheckmate() {
			return m
		}
	}
	return chess.NoMove
}
