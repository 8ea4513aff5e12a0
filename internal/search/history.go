package search

import (
	"unsafe"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/memory"
)

// pieceTo numbers a piece and its destination. 0 stands for no move.
type pieceTo uint16

const pieceTos = 16 * 64

func pieceToOf(p *chess.Position, m chess.Move) pieceTo {
	return (pieceTo(p.PieceAt(m.From()))<<6 | pieceTo(m.To())) % pieceTos
}

// tally is a running score that saturates: the nearer its limit, the less a bonus moves it.
type tally int16

const historyLimit = 16384

func (t *tally) add(bonus, limit int) { *t += tally(bonus - int(*t)*abs(bonus)/limit) }

// approach makes the tally a running mean of about that many values.
func (t *tally) approach(value, span int) { *t += tally((value - int(*t)) / span) }

type pieceToTable [pieceTos]tally

// history is what one thread has learnt of which moves cut off, and of where the evaluation errs.
type history struct {
	butterfly    [2][4][64 * 64]tally // side, whether each end is attacked, the two squares
	capture      [8][2]pieceToTable   // victim, whether a pawn guards it
	pawn         [512]pieceToTable
	continuation [2][pieceTos]pieceToTable // by an earlier move, quiet or noisy; row 0 stays empty
	gain         pieceToTable              // what a quiet move usually adds to the evaluation, in eighths

	corrections
}

func (w *worker) butterfly(f *frame, m chess.Move) *tally {
	attacked := f.threats>>m.From()&1<<1 | f.threats>>m.To()&1
	return &w.history.butterfly[f.pos.Turn()][attacked][m&4095]
}

func (w *worker) captureTally(f *frame, m chess.Move) *tally {
	return &w.history.capture[f.pos.PieceAt(m.To()).Type()][f.guarded>>m.To()&1][pieceToOf(&f.pos, m)]
}

func (w *worker) pawnTable(f *frame) *pieceToTable { return &w.history.pawn[f.pos.PawnKey()%512] }

// follow is the continuation history of the move played at ply. A pointer kept in the frame would be
// checked for nil by loading from it, which misses the cache.
func (w *worker) follow(ply int) *pieceToTable {
	f := w.at(ply)
	return &w.history.continuation[one(f.noisy)][f.moved%pieceTos]
}

// prefetchQuiet starts to load the two histories that are new at this node.
func (w *worker) prefetchQuiet(ply int) {
	f := w.at(ply)
	own := int(chess.NewPiece(f.pos.Turn(), chess.Pawn)) << 6 % pieceTos // the mover's six pieces take 768 bytes
	memory.PrefetchRows(unsafe.Pointer(&w.pawnTable(f)[own]), unsafe.Pointer(&w.follow(ply - 1)[own]))
}

// moveHistory is how well m has done before, for pruning and reducing it.
func (w *worker) moveHistory(ply int, m chess.Move, noisy bool) int {
	f := w.at(ply)
	if noisy {
		return int(*w.captureTally(f, m))
	}
	i := pieceToOf(&f.pos, m)
	return int(*w.butterfly(f, m)) + int(w.follow(ply - 1)[i]) + int(w.follow(ply - 2)[i]) + int(w.follow(ply - 4)[i])/2
}

func bonus(depth int) int { return min(bonusPerDepth*depth-bonusOffset, bonusMax) }
func malus(depth int) int { return min(malusPerDepth*depth-malusOffset, malusMax) }

// rewardQuiet adds to every history of the quiet move m at ply.
func (w *worker) rewardQuiet(ply int, m chess.Move, amount int) {
	f := w.at(ply)
	i := pieceToOf(&f.pos, m)
	if w.uses(ButterflyHistory) {
		w.butterfly(f, m).add(amount, historyLimit)
	}
	if w.uses(PawnHistory) {
		w.pawnTable(f)[i].add(amount, historyLimit)
	}
	w.rewardContinuation(ply, i, amount)
}

func (w *worker) rewardContinuation(ply int, i pieceTo, amount int) {
	if !w.uses(ContinuationHistory) {
		return
	}
	if w.at(ply-6).moved != 0 {
		w.follow(ply - 6)[i%pieceTos].add(amount/2, historyLimit)
	}
	for back := 1; back <= 4; back *= 2 {
		if w.at(ply-back).moved != 0 {
			w.follow(ply - back)[i%pieceTos].add(amount, historyLimit)
		}
	}
}

// learnCutoff rewards the move that refuted a node and punishes those tried before it.
func (w *worker) learnCutoff(n *node, p *picker) {
	f := w.at(n.ply)
	depth := n.depth + one(n.best > n.beta+cutoffSurplus) + one(f.eval <= n.firstAlpha)
	if !f.pos.IsNoisy(n.bestMove) {
		if w.uses(Killers) {
			f.killer = n.bestMove
		}
		// The later the move came, the more the order has to learn.
		w.rewardQuiet(n.ply, n.bestMove, bonus(depth)*(8+min(n.count-1, lateBonusMoves))/8)
		for _, m := range p.failed[0].moves() {
			w.rewardQuiet(n.ply, m, -malus(depth))
		}
	} else if w.uses(CaptureHistory) {
		w.captureTally(f, n.bestMove).add(bonus(depth), historyLimit)
	}
	if w.uses(CaptureHistory) {
		for _, m := range p.failed[1].moves() {
			w.captureTally(f, m).add(-malus(depth), historyLimit)
		}
	}
	// The parent's first choice has been refuted.
	if parent := w.at(n.ply - 1); parent.tried == 1 && parent.moved != 0 && !parent.noisy {
		w.rewardContinuation(n.ply-1, parent.moved, -malus(n.depth)/2)
	}
}

// learnTableCutoff credits a quiet move whose stored score has refuted the node again.
func (w *worker) learnTableCutoff(n *node) {
	f := w.at(n.ply)
	if n.hashScore >= n.beta && n.hashMove != chess.NoMove && !f.pos.IsNoisy(n.hashMove) {
		w.rewardContinuation(n.ply, pieceToOf(&f.pos, n.hashMove), bonus(n.depth)/2)
	}
}

// learnFailLow rewards the opponent's quiet move when nothing here could answer it, the more so when
// that comes as a surprise.
func (w *worker) learnFailLow(n *node) {
	parent := w.at(n.ply - 1)
	if parent.moved == 0 || parent.noisy || !w.uses(ContinuationHistory) {
		return
	}
	surprise := one(n.cut || n.pv) + one(parent.tried > 6) + one(n.depth > 5)
	surprise += one(!n.inCheck && n.best < w.at(n.ply).eval-failLowSurprise)
	w.rewardQuiet(n.ply-1, parent.move, bonus(n.depth)*surprise/3)
}

// learnEvalSwing credits the opponent's quiet move with what it did to the evaluation.
func (w *worker) learnEvalSwing(ply int) {
	if parent := w.at(ply - 1); parent.moved != 0 && !parent.noisy {
		swing := -w.at(ply).eval - parent.eval
		w.butterfly(parent, parent.move).add(clamp(swingOffset+swingWeight*swing, -1400, 1800), historyLimit)
		w.history.gain[parent.moved%pieceTos].approach(8*clamp(swing+gainOffset, -150, 150), 8)
	}
}
