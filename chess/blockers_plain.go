//go:build !slider_rotated && !slider_rotated_wide

package chess

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
)

// blockers is the occupancy in the form that the build's slider method reads. All but the rotated
// methods read the plain set, so a Position keeps nothing more for them.
type (
	blockers     bitboard.Set
	keptBlockers struct{}
)

// keepsBlockers lets the compiler drop the updates before it weighs what to inline.
const keepsBlockers = false

func (*keptBlockers) toggle(bitboard.Set) {}

func (p *Position) blockers() blockers { return blockers(p.byType[NoPieceType]) }

func (b blockers) toggled(squares bitboard.Set) blockers { return b ^ blockers(squares) }
func (b blockers) squares() bitboard.Set                 { return bitboard.Set(b) }
func (b blockers) rook(s Square) bitboard.Set            { return attack.Rook(s, bitboard.Set(b)) }
func (b blockers) bishop(s Square) bitboard.Set          { return attack.Bishop(s, bitboard.Set(b)) }

// attacksFrom returns the squares that the piece on s attacks.
func (p *Position) attacksFrom(s Square) bitboard.Set {
	return p.board[s&63].Attacks(s, p.byType[NoPieceType])
}
