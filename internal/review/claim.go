package review

import (
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/material"
)

const (
	claimPlies     = 9 // from the move, within which material must change hands
	tradePlies     = 7 // the same when pieces fall on both sides
	pawnClaimPlies = 5 // the same for pawns, which come and go easily
	plainPlies     = 3 // a loss this quick needs no score to vouch for it
	pieceWorth     = 2 // in pawns: the least that is more than a detail, such as the exchange
	mostDissent    = 1 // of a search's drafts that may fail to show a gain
)

// balance is the material in the line played, against that in the better line.
type balance struct {
	lost   material.Trade // for good by the move played, as the opponent sees it
	won    material.Trade // for good by the better move
	taken  material.Trade // for good by the move played
	spared material.Trade // what the better move loses too, as the opponent sees it
	gap    int            // how much more the better line has at its end, in pawns
}

func (t *trial) weigh() balance {
	played := material.Follow(t.position, t.played())
	better := material.Follow(t.position, t.before.Line)
	return balance{
		lost:   played.Reversed().Gain(claimPlies),
		won:    better.Gain(claimPlies),
		taken:  played.Gain(claimPlies),
		spared: better.Reversed().Gain(claimPlies),
		gap:    better.From(longestLine).Least() - played.From(longestLine).Least(),
	}
}

// loss returns by how many pawns the move played loses more than the better one.
func (b balance) loss() int { return b.lost.Net - b.spared.Net }

// miss returns by how many pawns the better move wins more than the one played.
func (b balance) miss() int { return b.won.Net - b.taken.Net }

// sparesQueen holds if the better move wins the queen, and the one played does not.
func (b balance) sparesQueen() bool {
	return b.won.Net >= pieceWorth && b.won.Largest() == chess.Queen && b.taken.Largest() != chess.Queen
}

func (b balance) isLarge() bool { return max(b.loss(), b.miss()) >= pieceWorth || b.sparesQueen() }

// claims is what a reason may say of material. A zero Trade is no claim.
type claims struct {
	balance
	loses, misses material.Trade
}

// claims keeps what the other line does not match, the scores bear out, the search had settled on, and
// a search of the line's end confirms.
func (t *trial) claims() claims {
	c := claims{balance: t.weigh()}
	if t.before.End == nil || t.after.End == nil {
		return c
	}
	if t.holds(c.lost, c.spared, c.gap) && t.isSure(c.lost, t.next, &t.after) && isSettled(c.lost, t.playedDrafts()) {
		c.loses = c.lost
	}
	if t.holds(c.won, c.taken, c.gap) && t.isSure(c.won, t.position, &t.before) && isSettled(c.won, t.betterDrafts()) {
		c.misses = c.won
	}
	return c
}

// holds takes a gain in one line, the same side's gain in the other, and the gap at the lines' ends.
func (t *trial) holds(gain, anyway material.Trade, gap int) bool {
	unmatched := gain.Net - anyway.Net
	switch {
	case unmatched <= 0 || unmatched < min((gain.Net+1)/2, 3) || anyway.Net > 1 && unmatched < pieceWorth:
		return false
	case anyway.Net > 0 && anyway.IsMixed() && anyway.Largest() >= gain.Largest():
		return false // the other line takes as large a piece, and only pays more for it
	case gain.Plies > tradePlies && gain.IsMixed():
		return false
	case gain.IsPawns():
		return gain.Plies <= pawnClaimPlies && gap > 0 && anyway.Net == 0 && !t.isLopsided()
	case gain.Net < pieceWorth || anyway.Net > 0 && anyway.Largest() == gain.Largest():
		return false // a rook for a knight and a pawn is a trade
	case t.isLopsided() && gain.Plies <= plainPlies:
		return t.after.Eval.centipawns(t.mover) < t.before.Eval.centipawns(t.mover)
	case t.isLopsided():
		return gap > 0 && t.wideDrop() >= lopsidedLoss && (gain.Net > pieceWorth || gain.Largest() < chess.Queen)
	}
	return gap > 0 && t.wideDrop() >= float64(min(unmatched, 4))
}

// isSure takes a gain by the side to move in p, and the finding whose line shows it.
func (t *trial) isSure(gain material.Trade, p chess.Position, f *finding) bool {
	side := p.Turn()
	atOnce := p.IsCapture(f.best()) && p.ExchangeAtLeast(f.best(), 0)
	switch {
	case gain.IsPawns() && !atOnce:
		return false // a slow or sacrificial win of a pawn can be met in other ways
	case t.isLopsided() && gain.Plies > plainPlies && (f.Eval.chances(side) < wonChances && gain.Largest() < chess.Queen || gain.IsPromotion()):
		return false // a winner can afford to give material back, and a loser's lines are arbitrary
	}
	return f.End.chances(side) >= f.Eval.chances(side)-max(mistakeLoss, t.drop()/2)
}

// playedDrafts returns the course of each draft of the refutation, as the opponent sees it.
func (t *trial) playedDrafts() (courses []material.Course) {
	for _, draft := range t.after.Drafts {
		courses = append(courses, material.Follow(t.position, append([]chess.Move{t.move}, draft...)).Reversed())
	}
	return courses
}

// betterDrafts returns the course of each draft of the better line.
func (t *trial) betterDrafts() (courses []material.Course) {
	for _, draft := range t.before.Drafts {
		courses = append(courses, material.Follow(t.position, draft))
	}
	return courses
}

// isSettled holds if the search showed a gain depth after depth. One that comes and goes is only one way
// to play among several. A draft that ends too soon has no say.
func isSettled(gain material.Trade, drafts []material.Course) bool {
	if gain.Net >= pieceWorth && gain.Plies <= plainPlies {
		return true
	}
	dissent := 0
	for _, course := range drafts {
		late := course.From(gain.Plies)
		if len(late) > 0 && late[0].Plies >= gain.Plies && 2*late.Most() < gain.Net {
			dissent++
		}
	}
	return dissent <= mostDissent
}

// isLopsided holds if the game is as good as decided, before the move and after it.
func (t *trial) isLopsided() bool {
	before, after := t.before.Eval.Chances, t.after.Eval.Chances
	return min(before, after) >= wonChances || max(before, after) <= 100-wonChances
}
