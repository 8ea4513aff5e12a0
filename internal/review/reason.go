package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
)

const (
	shownPlies = 8  // of a line, unless its point lies further on
	horizon    = 12 // plies; the tail of an engine's line is little searched
	pawnValue  = 100
)

// explain gives the move a reason, and cuts the lines no shorter than it takes to bear that out.
func (m *Move) explain(history *chess.Game, better, reply []chess.Move) {
	p, after := m.Position, history.Position()
	won := followMaterial(p, better)
	lost := followMaterial(p, append([]chess.Move{m.Move}, reply...))
	betterPlies, replyPlies := max(shownPlies, won.plies), max(shownPlies, lost.plies-1)

	best, answer := p.SAN(better[0]), ""
	if len(reply) > 0 {
		answer = after.SAN(reply[0])
	}
	mateAgainst, mated := m.After.mates(after.Turn())
	mateFor, hadMate := m.Before.mates(p.Turn())
	draw, drawPlies := findDraw(history, reply)
	switch {
	case mated && mateAgainst <= 1:
		m.Reason = "allows " + answer
	case mated:
		m.Reason, replyPlies = fmt.Sprintf("allows mate in %d, starting with %s", mateAgainst, answer), len(reply)
	case draw != "" && m.After.Centipawns == 0:
		m.Reason, replyPlies = draw, max(drawPlies, shownPlies)
	case hadMate && mateFor == 1:
		m.Reason = "misses " + best
	case hadMate:
		m.Reason, betterPlies = fmt.Sprintf("misses mate in %d, starting with %s", mateFor, best), len(better)
	default:
		m.Reason = m.materialReason(won, lost, best, answer, isRecapture(history, better[0]))
	}
	m.Better = newLine(p, better[:min(len(better), betterPlies)])
	m.Refutation = newLine(after, reply[:min(len(reply), replyPlies)])
}

// materialReason takes the outcomes of the better line and of the one played.
func (m *Move) materialReason(won, lost trade, best, answer string, recapture bool) string {
	before, after := m.Before.chances(m.Position.Turn()), m.After.chances(m.Position.Turn())
	gap := won.net - lost.net
	whole := gap > pawnValue || lost.net < -pawnValue || m.Judgement != Blunder // one pawn is not the whole story of a blunder
	loses := gap > 0 && lost.net < 0 && answer != ""
	misses := gap > 0 && won.net > 0 && whole && (!loses || won.net > -lost.net)
	switch {
	case misses && !recapture:
		return fmt.Sprintf("misses %s, which %s", best, won.asGain())
	case misses && !m.Position.IsNoisy(m.Move):
		return "fails to recapture with " + best
	case loses && whole:
		return lost.asLoss(answer)
	case loses:
		return lost.asLoss(answer) + " and " + describeSlip(before, after, "")
	}
	return describeSlip(before, after, answer)
}

// isRecapture reports whether m, played instead of the game's last move, takes back a capture.
func isRecapture(game *chess.Game, m chess.Move) bool {
	if game.Len() < 2 {
		return false
	}
	p, last := game.PositionAt(game.Len()-2), game.Moves()[game.Len()-2]
	return last != chess.NoMove && last.To() == m.To() && p.Captured(last) != chess.NoPieceType
}

// findDraw names the rule by which the game is drawn, now or along the line.
func findDraw(history *chess.Game, line []chess.Move) (reason string, plies int) {
	game := history.Clone()
	for i := 0; ; i++ {
		switch o := game.OutcomeWithClaims(); {
		case o.Termination == chess.Stalemate && i == 0:
			return "gives stalemate", 0
		case o.Termination == chess.InsufficientMaterial:
			return "leaves too little material to mate", i
		case o.Result == chess.Draw:
			return "allows a draw by " + o.Termination.String(), i
		case i > 0 && game.Repetitions() > 1:
			return "allows a draw by repetition", i
		case i == len(line):
			return "", 0
		}
		play(game, line[i])
	}
}

// describeSlip is for a move whose cost the lines do not show as material or mate.
func describeSlip(before, after float64, answer string) string {
	names := [...]string{"a lost", "a clearly worse", "a slightly worse", "an equal", "a slightly better", "a clearly better", "a winning"}
	band := func(chances float64) int {
		i, _ := slices.BinarySearch([]float64{15, 32, 44, 56, 68, 85}, chances)
		return i
	}
	from, to := band(before), band(after)
	text := fmt.Sprintf("turns %s position into %s one", names[from], names[to])
	switch {
	case from != to && to > 3:
		sizes := [...]string{4: "slight", "clear", "winning"}
		text = fmt.Sprintf("shrinks a %s advantage to a %s one", sizes[from], sizes[to])
	case from != to:
	case from > 3:
		text = "gives back part of the advantage"
	case from < 3:
		text = "gives up more ground"
	default:
		text = "gives up some ground"
	}
	if answer != "" {
		text += " after " + answer
	}
	return text
}

// trade is the material that changes hands along a line, from the side of its first mover.
type trade struct {
	taken, given       []chess.PieceType
	promoted, conceded int // pawns promoted by the mover, and by the opponent
	net                int
	plies              int // it takes this many to show
}

// followMaterial counts only at rest, never in the middle of an exchange, and only what lasts: it
// returns the first rest that shows the line's final balance, or more than half of it.
func followMaterial(p chess.Position, line []chess.Move) trade {
	mover := p.Turn()
	var now trade
	var rests []trade
	for i, m := range line[:min(len(line), horizon)] {
		victim := p.Captured(m)
		var gain, promotions int
		var victims []chess.PieceType
		if victim != chess.NoPieceType {
			victims, gain = []chess.PieceType{victim}, victim.Value()
		}
		if m.Promotion() != chess.NoPieceType {
			gain, promotions = gain+m.Promotion().Value()-pawnValue, 1
		}
		if p.Turn() == mover {
			now.taken = slices.Concat(now.taken, victims)
			now.net += gain
			now.promoted += promotions
		} else {
			now.given = slices.Concat(now.given, victims)
			now.net -= gain
			now.conceded += promotions
		}
		p.Make(m)
		now.plies = i + 1
		if atRest(&p, line[i+1:]) {
			rests = append(rests, now)
		}
	}
	if len(rests) == 0 {
		return trade{}
	}
	last := len(rests) - 1
	first := last
	// What falls later is a result of the loss, and would only blur its description.
	for i := last - 1; i >= 0 && rests[i].net*rests[last].net > 0; i-- {
		if share := 100 * rests[i].net / rests[last].net; share > 50 && share <= 100 {
			first = i
		}
	}
	if rests[last].net == 0 {
		return trade{}
	}
	return rests[first]
}

func atRest(p *chess.Position, rest []chess.Move) bool {
	if len(rest) > 0 {
		return !p.IsNoisy(rest[0]) && (!p.InCheck() || len(rest) < 3 || !capturesAfterCheck(*p, rest))
	}
	var list chess.MoveList
	return !slices.ContainsFunc(p.Generate(&list, chess.Noisy), func(m chess.Move) bool { return p.ExchangeAtLeast(m, 1) })
}

// capturesAfterCheck reports whether a check only interrupts an exchange, or starts a fork.
func capturesAfterCheck(p chess.Position, rest []chess.Move) bool {
	p.Make(rest[0])
	return p.IsNoisy(rest[1])
}

func (t trade) asLoss(answer string) string {
	if t.conceded > t.promoted {
		return "lets a pawn promote after " + answer
	}
	return fmt.Sprintf("loses %s to %s", describeTrade(t.given, t.taken, "the"), answer)
}

func (t trade) asGain() string {
	if t.promoted > t.conceded {
		return "promotes a pawn"
	}
	return "wins " + describeTrade(t.taken, t.given, "a")
}

// describeTrade names what is left of the larger haul, and of the smaller, once equal pieces cancel.
func describeTrade(more, less []chess.PieceType, article string) string {
	more, less = slices.Clone(more), slices.Clone(less)
	for _, exact := range [2]bool{true, false} {
		more = slices.DeleteFunc(more, func(t chess.PieceType) bool {
			i := slices.IndexFunc(less, func(u chess.PieceType) bool { return u == t || !exact && u.Value() == t.Value() })
			if i >= 0 {
				less = slices.Delete(less, i, i+1)
			}
			return i >= 0
		})
	}
	switch {
	case len(more) == 0:
		return "material"
	case len(less) == 0:
		return listPieces(more, article)
	case len(more) == 1 && more[0] == chess.Rook && len(less) == 1 && less[0] != chess.Pawn:
		return "the exchange"
	}
	return listPieces(more, article) + " for " + listPieces(less, "a")
}

func listPieces(pieces []chess.PieceType, article string) string {
	var counts [chess.King]int
	for _, t := range pieces {
		counts[t]++
	}
	var names []string
	for t := chess.Queen; t >= chess.Pawn; t-- {
		switch n := counts[t]; {
		case n == 0:
		case n > 1:
			names = append(names, fmt.Sprintf("%s %vs", [...]string{2: "two", "three", "four", "five", "six"}[n], t))
		case t == chess.Pawn:
			names = append(names, "a pawn")
		case t == chess.Queen:
			names = append(names, "the queen")
		default:
			names = append(names, article+" "+t.String())
		}
	}
	if n := len(names) - 1; n > 0 {
		return strings.Join(names[:n], ", ") + " and " + names[n]
	}
	return names[0]
}
