package material

import (
	"fmt"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
)

// AsWon names a gain for the winner: "a rook for a pawn".
func (t Trade) AsWon() string { return t.describe("a") }

// AsLost names a gain for the loser: "the rook for a pawn".
func (t Trade) AsLost() string { return t.describe("the") }

// IsPromotion reports whether the gain comes from a new piece.
func (t Trade) IsPromotion() bool { return t.Promoted > t.Conceded }

// IsPawns reports whether nothing but pawns is won.
func (t Trade) IsPawns() bool { return t.Largest() <= chess.Pawn && !t.IsPromotion() }

// IsMixed reports whether a piece is given for what is won, once equal pieces cancel.
func (t Trade) IsMixed() bool {
	_, given := t.cancelled()
	return len(slices.DeleteFunc(given, isPawn)) > 0
}

// Largest returns the most valuable piece that is won, once equal pieces cancel.
func (t Trade) Largest() chess.PieceType {
	taken, _ := t.cancelled()
	return slices.Max(append(taken, chess.NoPieceType))
}

func (t Trade) describe(article string) string {
	taken, given := t.cancelled()
	switch {
	case len(taken) == 0 || t.Promoted+t.Conceded > 0: // a promoted pawn is hard to name
		return "material"
	case len(given) == 0 && t.Largest() > chess.Pawn:
		return list(slices.DeleteFunc(taken, isPawn), article) // beside a piece, pawns come and go
	case len(given) == 0:
		return list(taken, article)
	case slices.Equal(taken, []chess.PieceType{chess.Rook}) && len(given) == 1 && !isPawn(given[0]):
		return "the exchange"
	}
	return list(taken, article) + " for " + list(given, "a")
}

func isPawn(t chess.PieceType) bool { return t == chess.Pawn }

// cancelled returns what is left of each haul once like pieces cancel, and then knights and bishops.
func (t Trade) cancelled() (taken, given []chess.PieceType) {
	taken, given = slices.Clone(t.Taken), slices.Clone(t.Given)
	for _, exact := range [2]bool{true, false} {
		taken = slices.DeleteFunc(taken, func(a chess.PieceType) bool {
			i := slices.IndexFunc(given, func(b chess.PieceType) bool { return a == b || !exact && Worth(a) == Worth(b) })
			if i >= 0 {
				given = slices.Delete(given, i, i+1)
			}
			return i >= 0
		})
	}
	return taken, given
}

func list(pieces []chess.PieceType, article string) string {
	var counts [chess.King]int
	for _, t := range pieces {
		counts[t]++
	}
	var names []string
	for t := chess.Queen; t >= chess.Pawn; t-- {
		switch n := counts[t]; {
		case n == 0:
		case n > 3:
			names = append(names, fmt.Sprintf("%d %vs", n, t))
		case n > 1:
			names = append(names, fmt.Sprintf("%s %vs", [...]string{2: "two", "three"}[n], t))
		case t == chess.Pawn:
			names = append(names, "a pawn")
		case t == chess.Queen:
			names = append(names, "the queen")
		default:
			names = append(names, article+" "+t.String())
		}
	}
	return Join(names)
}

// Join returns "a", "a and b" or "a, b and c". It needs at least one name.
func Join(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// Name returns text such as "the rook on a8".
func Name(p *chess.Position, s chess.Square) string {
	return fmt.Sprintf("the %v on %v", p.PieceAt(s).Type(), s)
}
