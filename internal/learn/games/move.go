package games

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/framchess/fram/chess"
)

// MoveIndex returns the place of m among the legal moves, sorted by origin, destination and promotion.
func MoveIndex(p *chess.Position, m chess.Move) (uint8, error) {
	if !p.IsLegal(m) {
		return 0, fmt.Errorf("%w %v in %v", chess.ErrIllegalMove, m, p)
	}
	var list chess.MoveList
	index := 0
	for _, other := range p.Generate(&list, chess.AllMoves) {
		if sortKey(other) < sortKey(m) {
			index++
		}
	}
	if index > math.MaxUint8 {
		return 0, fmt.Errorf("%v has more than 256 legal moves", p)
	}
	return uint8(index), nil
}

func sortKey(m chess.Move) int { return int(m.From())<<9 | int(m.To())<<3 | int(m.Promotion()) }

// moveAt undoes MoveIndex, and returns NoMove for an index past the last move. Sets of destinations
// are in order already, so nothing needs sorting.
func moveAt(p *chess.Position, index int, list *chess.MoveList) chess.Move {
	var targets [64]uint64
	for _, m := range p.Generate(list, chess.AllMoves) {
		targets[m.From()] |= 1 << m.To()
	}
	const seventhRank, secondRank = 0xff << 48, 0xff << 8
	promoting := uint64(p.Pieces(p.Turn(), chess.Pawn)) & [2]uint64{seventhRank, secondRank}[p.Turn()]
	for from := range p.Side(p.Turn()).Squares() {
		set, shift := targets[from&63], promoting>>(from&63)&1*2 // four moves to each square for a promotion
		if count := bits.OnesCount64(set) << shift; index >= count {
			index -= count
			continue
		}
		for range index >> shift {
			set &= set - 1
		}
		to := chess.Square(bits.TrailingZeros64(set))
		if shift != 0 {
			return chess.NewPromotion(from, to, chess.Knight+chess.PieceType(index&3))
		}
		return chess.NewMove(from, to)
	}
	return chess.NoMove
}
