package mate

import (
	"slices"

	"github.com/framchess/fram/chess"
)

const (
	fiftyMoves   = 100 // in plies
	pollInterval = 256
)

// prover is one thread of the solver. Once it has halted, its answers mean nothing and none is stored.
type prover struct {
	*attempt
	task            *task // nil outside a round
	skew            int   // how many threads were on the task before it
	halted          bool
	nodes, reported uint64

	frames  []frame
	last    chess.Position // after a move that may mate
	scratch chess.MoveList
	answers [64 * 64]chess.Move // the defence that last refuted each attacking move
}

// frame is what a prover keeps for one ply.
type frame struct {
	next   chess.Position
	moves  chess.MoveList
	killer chess.Move // the last defence that worked here
}

func newProver(a *attempt) *prover {
	return &prover{attempt: a, frames: make([]frame, 2*min(max(a.Moves, 1), MaxMoves)+1)}
}

// attack returns the length of the mover's shortest mate and its first move, or 0 if there is none
// within n moves.
func (w *prover) attack(p *chess.Position, n, ply int) (length int, key chess.Move) {
	if !p.Side(p.Turn()).Many() || w.isDrawn(p) {
		return 0, chess.NoMove
	}
	if n == 1 {
		key = w.mateInOne(p)
		return one(key != chess.NoMove), key
	}
	hash := w.hash(p, n)
	known := w.table.load(hash)
	if known.mate > 0 && known.mate <= n {
		return known.mate, known.move
	}
	if known.cleared >= n {
		return 0, chess.NoMove
	}
	if known.cleared == 0 {
		key = w.mateInOne(p)
		if key != chess.NoMove {
			return 1, key
		}
	}

	// Shorter mates are looked for first. That costs little, and leaves refutations for the longer ones.
	f := &w.frames[ply]
	moves := w.orderAttacks(p, p.Generate(&f.moves, chess.AllMoves), ply)
	w.stagger(moves, n)
	for length = max(known.cleared, 1) + 1; length <= n; length++ {
		for _, m := range moves {
			w.play(p, &f.next, m)
			mates := !w.isDrawn(&f.next) && w.defend(&f.next, m, length-1, ply+1)
			if w.halted {
				return 0, chess.NoMove
			}
			if mates {
				w.table.store(hash, fact{mate: length, cleared: length - 1, move: m})
				return length, m
			}
		}
	}
	w.table.store(hash, fact{cleared: n})
	return 0, chess.NoMove
}

// defend reports whether the mover, who has just been dealt the move last, is mated or will be within
// n moves whatever they do.
func (w *prover) defend(p *chess.Position, last chess.Move, n, ply int) (mated bool) {
	if n == 0 {
		return p.IsCheckmate()
	}
	var known fact
	hash := ^w.hash(p, n)
	if n > 1 { // closer to the end, searching is quicker than a trip to memory
		known = w.table.load(hash)
		if known.mate > 0 && known.mate <= n || known.cleared >= n {
			return known.cleared < n
		}
	}

	// A defence that has worked before usually works again, and saves listing the others.
	f, answer := &w.frames[ply], &w.answers[last&4095]
	first := known.move
	if n == 1 {
		first = f.killer
		if p.IsLegal(*answer) {
			first = *answer
		}
	}
	refutation := first
	if !p.IsLegal(first) || !w.refutes(p, first, n, ply) {
		moves := p.Generate(&f.moves, chess.AllMoves)
		if len(moves) == 0 {
			return p.InCheck()
		}
		w.orderDefences(p, moves, n, ply)
		w.stagger(moves[1:], n)
		refutation = chess.NoMove
		for _, m := range moves {
			if m != first && w.refutes(p, m, n, ply) {
				refutation = m
				break
			}
		}
	}
	if w.halted {
		return false
	}

	mated = refutation == chess.NoMove
	if mated {
		known.mate = n
	} else {
		known.cleared = n
		known.move = refutation
		f.killer = refutation
		*answer = refutation
	}
	if n > 1 {
		w.table.store(hash, known)
	}
	return mated
}

// refutes reports whether the defence m escapes mate for n moves.
func (w *prover) refutes(p *chess.Position, m chess.Move, n, ply int) bool {
	next := &w.frames[ply].next
	w.play(p, next, m)
	length, _ := w.attack(next, n, ply+1)
	return length == 0
}

func (w *prover) play(p, next *chess.Position, m chess.Move) {
	p.MakeInto(next, m)
	w.nodes++
	if w.nodes-w.reported >= pollInterval {
		w.poll()
	}
}

func (w *prover) poll() {
	total := w.attempt.nodes.Add(w.nodes - w.reported)
	w.reported = w.nodes
	if w.MaxNodes > 0 && total >= w.MaxNodes {
		w.spent.Store(true)
	}
	select {
	case <-w.done:
		w.spent.Store(true)
	default:
	}
	w.halted = w.spent.Load() || w.task != nil && w.task.settled.Load()
}

// isDrawn reports whether a game's rules end it in p.
func (w *prover) isDrawn(p *chess.Position) bool {
	if w.Game == nil {
		return false
	}
	return p.HalfmoveClock() >= fiftyMoves && !p.IsCheckmate() || slices.Contains(w.drawn, p.Key())
}

// hash is p's key in the table, for a search of n moves. The clock is part of it where it could matter.
func (w *prover) hash(p *chess.Position, n int) uint64 {
	hash := p.Key() ^ w.salt
	if w.Game != nil && p.HalfmoveClock()+2*n > fiftyMoves {
		hash ^= uint64(p.HalfmoveClock()+1) * golden
	}
	if p.IsChess960() {
		hash += golden // its moves are spelt differently
	}
	return hash
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
