package syzygy

import (
	"fmt"

	"github.com/framchess/fram/chess"
)

// WDL is a position's result for the side to move, with best play. Negate it for the other side.
type WDL int8

// The results, from worst to best.
const (
	Loss        WDL = iota - 2
	BlessedLoss     // a loss that the 50-move rule saves
	Draw
	CursedWin // a win that the 50-move rule spoils
	Win
)

// none is worse than any result, and stands for a kind of move that the position lacks.
const none = Loss - 1

// String returns text such as "win" or "blessed loss".
func (w WDL) String() string {
	if w < Loss || w > Win {
		return fmt.Sprintf("WDL(%d)", int8(w))
	}
	return [...]string{"loss", "blessed loss", "draw", "cursed win", "win"}[w-Loss]
}

// WDL returns the result of p as if its 50-move clock were at zero. It reports false if p has castling
// rights or a table that it needs is missing or damaged. [Tables.ProbeWDL] says which. It does not
// change p and does not allocate, so it suits a search.
func (t *Tables) WDL(p *chess.Position) (WDL, bool) {
	if !t.covers(p) {
		return Draw, false
	}
	result, _, ok := t.search(p, Loss, Win)
	return result, ok
}

func (t *Tables) covers(p *chess.Position) bool {
	pieces := p.Occupied().Count()
	return pieces >= 2 && pieces <= t.maxPieces && p.CastlingRooks() == 0
}

// search tries the captures, which the tables leave to the prober, and then reads p's own table. A
// result outside the bounds is only a bound itself. capture reports that best play captures at once.
func (t *Tables) search(p *chess.Position, alpha, beta WDL) (result WDL, capture, ok bool) {
	var list chess.MoveList
	var next chess.Position
	plain, enPassant := none, none // the best capture of each kind
	enPassantMoves := 0
	for _, m := range p.Generate(&list, chess.Noisy) {
		if p.Captured(m) == chess.NoPieceType {
			continue
		}
		p.MakeInto(&next, m)
		reply, _, ok := t.search(&next, -beta, -max(alpha, plain))
		switch {
		case !ok:
			return Draw, false, false
		case -reply >= beta:
			return -reply, true, true
		case p.IsEnPassant(m):
			enPassant = max(enPassant, -reply)
			enPassantMoves++
		default:
			plain = max(plain, -reply)
		}
	}
	// A table knows nothing of en passant, and would take this for mate or stalemate.
	if enPassantMoves > 0 && enPassantMoves == p.CountMoves() {
		return enPassant, true, true
	}
	stored, ok := t.stored(p)
	if !ok {
		return Draw, false, false
	}
	result = max(stored, plain, enPassant)
	onlyEnPassant := enPassant > max(stored, plain)
	captureWins := result > Draw && result == max(plain, enPassant)
	return result, onlyEnPassant || captureWins, true
}

func (t *Tables) stored(p *chess.Position) (WDL, bool) {
	m := materialOf(p)
	if file := t.usable(wdlFile, m); file != nil {
		return file.result(p, m)
	}
	return Draw, m == bareKings
}

// DTZ returns the number of plies to the next capture, pawn move or mate, when the winner hurries and
// the loser delays. It is positive if the side to move wins, negative if it loses (-1 if it is mated)
// and 0 in a draw. Beyond ±100 the 50-move rule draws the game, in this phase or a later one; for a later
// one the number includes an extra 100. Most tables round, so the true distance may be one ply more.
//
// Like [Tables.WDL] it ignores p's clock, and reports false if it has no answer.
func (t *Tables) DTZ(p *chess.Position) (int, bool) {
	if !t.covers(p) {
		return 0, false
	}
	d, ok := t.distance(p, true)
	return d.signed(), ok
}

// distance is a result and the plies that remain of its phase.
type distance struct {
	result  WDL
	plies   int
	rounded bool // plies may be one too few
}

// fiftyMoves is the rule's limit in plies.
const fiftyMoves = 100

// zeroing returns the distance of a position whose next move ends the phase.
func zeroing(result WDL) distance {
	return distance{result: result, plies: [...]int{1, fiftyMoves + 1, 0, fiftyMoves + 1, 1}[result-Loss]}
}

func (d distance) signed() int {
	if d.result < Draw {
		return -d.plies
	}
	return d.plies
}

// distance finds p's distance. If the table holds only the other side to move, and mayStep allows, it
// looks a move ahead.
func (t *Tables) distance(p *chess.Position, mayStep bool) (distance, bool) {
	result, capture, ok := t.search(p, Loss, Win)
	if !ok || result == Draw || capture {
		return zeroing(result), ok
	}
	if result > Draw {
		if wins, ok := t.pawnMoveKeeps(p, result); wins || !ok {
			return zeroing(result), ok
		}
	}
	m := materialOf(p)
	file := t.usable(dtzFile, m)
	if file == nil {
		return distance{}, false
	}
	if part, v, held := file.find(p, m); held {
		return file.distance(part, &v, result)
	}
	if !mayStep {
		return distance{}, false
	}
	return t.step(p, result)
}

func (t *Tables) pawnMoveKeeps(p *chess.Position, result WDL) (keeps, ok bool) {
	var list chess.MoveList
	var next chess.Position
	for _, m := range p.Generate(&list, chess.AllMoves) {
		if p.PieceAt(m.From()).Type() != chess.Pawn || p.Captured(m) != chess.NoPieceType {
			continue
		}
		p.MakeInto(&next, m)
		if reply, _, ok := t.search(&next, Loss, Win); !ok || -reply == result {
			return ok, ok
		}
	}
	return false, true
}

// step finds the distance of a position with a known result from those after its moves.
func (t *Tables) step(p *chess.Position, result WDL) (distance, bool) {
	var list chess.MoveList
	moves := p.Generate(&list, chess.AllMoves)
	best := zeroing(result)
	found := len(moves) == 0
	for _, m := range moves {
		if result > Draw && resetsClock(p, m) {
			continue // these have been tried
		}
		d, ok := t.distanceBy(p, m, false)
		if !ok {
			return distance{}, false
		}
		// The winner wants the least and the loser the most, which is the lowest signed number for both.
		if d.result*result > 0 && (!found || d.signed() < best.signed()) {
			best.plies = d.plies
			best.rounded = d.rounded
			found = true
		}
	}
	return best, found
}

func resetsClock(p *chess.Position, m chess.Move) bool {
	return p.PieceAt(m.From()).Type() == chess.Pawn || p.Captured(m) != chess.NoPieceType
}

// distanceBy returns p's distance if it plays m.
func (t *Tables) distanceBy(p *chess.Position, m chess.Move, mayStep bool) (distance, bool) {
	var next chess.Position
	p.MakeInto(&next, m)
	if next.IsCheckmate() {
		return zeroing(Win), true
	}
	if resetsClock(p, m) {
		reply, _, ok := t.search(&next, Loss, Win)
		return zeroing(-reply), ok
	}
	d, ok := t.distance(&next, mayStep)
	d.result = -d.result
	if d.result != Draw {
		d.plies++
	}
	return d, ok
}
