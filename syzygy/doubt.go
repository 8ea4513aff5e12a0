package syzygy

import "github.com/framchess/fram/chess"

// Most DTZ tables count whole moves, so a distance may be one ply more than they say. That matters
// only when it reaches the 50-move limit exactly, and this file settles those cases.

// maxDoubts bounds the positions that are searched for one ranking.
const maxDoubts = 400

// doubts holds, by key, whether the phase ends in time from each position that has been in doubt.
type doubts map[uint64]bool

// inTime reports whether the phase ends within the limit if p plays m, for which distanceBy gave d.
// It reports false if it cannot tell.
func (t *Tables) inTime(p *chess.Position, m chess.Move, d distance, known doubts) bool {
	switch end := p.HalfmoveClock() + d.plies; {
	case d.result != Win && d.result != Loss:
		return false
	case d.plies == 1 || end < fiftyMoves:
		return true
	case end > fiftyMoves:
		return false
	case !d.rounded:
		return true
	}

	// With no pawn to move and nothing to take but the winner's last man, the loser cannot end the
	// phase. Then it ends on the winner's move, which tells whether the distance is odd.
	winner := p.Turn()
	if d.result == Loss {
		winner = winner.Other()
	}
	if p.Pieces(winner.Other(), chess.Pawn) == 0 && p.Side(winner).Count() == 2 {
		return (d.plies%2 == 1) == (d.result == Win)
	}
	var next chess.Position
	p.MakeInto(&next, m)
	return t.playsOutInTime(&next, next.Turn() == winner, known)
}

// playsOutInTime follows the moves that are in doubt. The winner needs one that is in time, and the
// loser one that is not.
func (t *Tables) playsOutInTime(p *chess.Position, winning bool, known doubts) bool {
	key := p.Key() + uint64(p.HalfmoveClock())
	if answer, found := known[key]; found || len(known) >= maxDoubts {
		return answer
	}
	known[key] = false
	for m := range p.Moves() {
		d, ok := t.distanceBy(p, m, true)
		if !ok {
			return false
		}
		if winning && d.result != Win {
			continue
		}
		if t.inTime(p, m, d, known) == winning {
			known[key] = winning
			return winning
		}
	}
	known[key] = !winning
	return !winning
}
