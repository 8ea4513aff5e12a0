package review

import (
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/wdl"
	"github.com/framchess/fram/internal/review/tactic"
)

// trial is one move, with all that is known for and against it.
type trial struct {
	record *record
	ply    int

	position, next chess.Position // before the move, and after it
	move           chess.Move
	mover          chess.Color
	before, after  finding
}

// trial leaves out the rivals, which other searches may still be writing.
func (r *record) trial(ply int) *trial {
	known := func(f *finding) finding {
		return finding{Eval: f.Eval, Line: f.Line, End: f.End, Drafts: f.Drafts, Threat: f.Threat}
	}
	p := r.game.PositionAt(ply)
	return &trial{
		record:   r,
		ply:      ply,
		position: p,
		next:     r.game.PositionAt(ply + 1),
		move:     r.moves[ply],
		mover:    p.Turn(),
		before:   known(&r.found[ply]),
		after:    known(&r.found[ply+1]),
	}
}

// isForced holds for the only legal move, and for a null move.
func (t *trial) isForced() bool { return t.move == chess.NoMove || t.position.CountMoves() == 1 }

// drop returns the winning chances that the mover gives away. It may be negative.
func (t *trial) drop() float64 {
	return t.before.Eval.chances(t.mover) - t.after.Eval.chances(t.mover)
}

// wideDrop is like drop on a curve three times as wide, which still tells two won positions apart.
func (t *trial) wideDrop() float64 {
	before := wdl.HumanResult(t.before.Eval.centipawns(t.mover)/3, &t.position)
	after := wdl.HumanResult(t.after.Eval.centipawns(t.mover)/3, &t.next)
	return 100 * (before - after)
}

// played returns the move with the play that follows it.
func (t *trial) played() []chess.Move { return append([]chess.Move{t.move}, t.after.Line...) }

// previous returns the opponent's last move and where it was played. At the start the move is NoMove.
func (t *trial) previous() (chess.Position, chess.Move) {
	if t.ply == 0 {
		return t.position, chess.NoMove
	}
	return t.record.game.PositionAt(t.ply - 1), t.record.moves[t.ply-1]
}

// isRecapture reports whether m would take back the opponent's last capture.
func (t *trial) isRecapture(m chess.Move) bool {
	p, last := t.previous()
	return last != chess.NoMove && last.To() == m.To() && p.IsCapture(last)
}

// isOwnChoiceRefuted holds when the engine liked the move until it had been played.
func (t *trial) isOwnChoiceRefuted() bool {
	_, mated := t.after.Eval.mates(t.mover.Other())
	worse := t.drop() >= mistakeLoss || t.wideDrop() >= lopsidedLoss || mated && !t.before.Eval.IsMate
	return !t.isForced() && t.before.best() == t.move && worse
}

// isDoubtful holds for any move that a second look might mark or call a sacrifice.
func (t *trial) isDoubtful() bool {
	switch {
	case t.isForced() || t.next.IsCheckmate():
		return false
	case tactic.QueenTraps(t.position) != nil || tactic.QueenTraps(t.next) != nil:
		return true
	case t.before.best() == t.move:
		return t.drop() >= inaccuracyLoss || t.isOwnChoiceRefuted() || t.offered() != chess.NoPieceType
	case t.drop() >= suspectShare*inaccuracyLoss || t.wideDrop() >= suspectShare*lopsidedLoss:
		return true
	}
	return t.judgeMate() != "" || t.offered() != chess.NoPieceType || t.weigh().isLarge()
}
