package syzygy

import (
	"strings"

	"github.com/framchess/fram/chess"
)

const (
	maxPieces = 7
	letters   = " PNBRQK" // by chess.PieceType
)

// material counts the pieces of a position, in four bits for each value of chess.Piece. The files
// number pieces the same way.
type material uint64

const bareKings = material(1)<<(4*chess.WhiteKing) | material(1)<<(4*chess.BlackKing)

func one(piece chess.Piece) material { return 1 << (4 * piece) }

func materialOf(p *chess.Position) (m material) {
	for rest := p.Occupied(); rest != 0; rest = rest.Rest() {
		m += one(p.PieceAt(rest.First()))
	}
	return m
}

// parseMaterial reads a name such as "KRvKP".
func parseMaterial(name string) (m material, ok bool) {
	sides := strings.Split(strings.ToUpper(name), "V")
	if len(sides) != 2 || len(name) > maxPieces+1 {
		return 0, false
	}
	for color, side := range sides {
		for _, letter := range side {
			kind := strings.IndexRune(letters, letter)
			if kind <= 0 {
				return 0, false
			}
			m += one(chess.NewPiece(chess.Color(color), chess.PieceType(kind)))
		}
	}
	return m, m.count(chess.WhiteKing) == 1 && m.count(chess.BlackKing) == 1 && m != bareKings
}

func (m material) count(piece chess.Piece) int { return int(m >> (4 * piece) & 15) }

func (m material) total() (n int) {
	for ; m != 0; m >>= 4 {
		n += int(m & 15)
	}
	return n
}

func (m material) swapped() material { return m<<32 | m>>32 }

func (m material) hasPawns() bool { return m.count(chess.WhitePawn)+m.count(chess.BlackPawn) > 0 }

func (m material) bothHavePawns() bool {
	return m.count(chess.WhitePawn) > 0 && m.count(chess.BlackPawn) > 0
}

// hasLonePiece reports whether any piece but a king has no twin.
func (m material) hasLonePiece() bool {
	for m -= bareKings; m != 0; m >>= 4 {
		if m&15 == 1 {
			return true
		}
	}
	return false
}

// String returns the name of the table, where the side with more or else better pieces comes first.
func (m material) String() string {
	first, second := m&(1<<32-1), m>>32
	if first.total() < second.total() || first.total() == second.total() && first < second {
		first, second = second, first
	}
	name := ""
	for _, side := range []material{first, second} {
		name += "v"
		for piece := chess.WhiteKing; piece >= chess.WhitePawn; piece-- {
			name += strings.Repeat(letters[piece:piece+1], side.count(piece))
		}
	}
	return name[1:]
}
