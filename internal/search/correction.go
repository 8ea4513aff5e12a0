package search

import (
	"unsafe"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/memory"
)

const correctionLimit = 1024

// corrections is how far searches have ended above the evaluation, in positions that are alike in some way.
type corrections struct {
	pawnError  [16384][2]tally
	pieceError [2][16384][2]tally
	minorError [16384][2]tally   // by the squares of the minor pieces and kings
	lastError  pieceToTable      // by the last move
	moveError  [3][1 << 16]tally // by a hash of two recent moves
	doubt      [1 << 16]tally    // the error's usual size, by the pawns and the number of men
}

func (w *worker) errorTallies(ply int) (pawns, white, black, moves *tally) {
	h, p := w.history, &w.at(ply).pos
	us := p.Turn()
	return &h.pawnError[p.PawnKey()%16384][us],
		&h.pieceError[0][p.PieceKey(chess.White)%16384][us],
		&h.pieceError[1][p.PieceKey(chess.Black)%16384][us],
		&h.moveError[0][movePair(w.at(ply-2).moved, w.at(ply-1).moved)]
}

func (w *worker) farMoveError(ply int) *tally {
	return &w.history.moveError[1][movePair(w.at(ply-3).moved, w.at(ply-1).moved)]
}

// planError goes by the mover's own last two moves.
func (w *worker) planError(ply int) *tally {
	return &w.history.moveError[2][movePair(w.at(ply-4).moved, w.at(ply-2).moved)]
}

// doubt is above 0 where the evaluation has missed by more than usual, either way. It counts in eighths.
func (w *worker) doubt(ply int) *tally {
	p := &w.at(ply).pos
	return &w.history.doubt[uint16(p.PawnKey())^uint16(p.Turn())^uint16(p.Occupied().Count()*977)]
}

func (w *worker) minorError(ply int) *tally {
	p := &w.at(ply).pos
	squares := uint64(p.ByType(chess.Knight) | p.ByType(chess.Bishop) | p.ByType(chess.King))
	return &w.history.minorError[squares*0x9e3779b97f4a7c15>>50][p.Turn()&1]
}

func (w *worker) lastError(ply int) *tally { return &w.history.lastError[w.at(ply-1).moved%pieceTos] }

// movePair hashes two moves. A full table would be mostly empty, and spread over too many pages.
func movePair(earlier, last pieceTo) uint16 { return uint16(earlier)*40503 + uint16(last) }

func (w *worker) prefetchCorrection(ply int) {
	pawns, white, black, moves := w.errorTallies(ply)
	pieces := white // only the side that has just moved has a new key
	if w.at(ply).pos.Turn() == chess.White {
		pieces = black
	}
	far := w.farMoveError(ply)
	memory.Prefetch4(unsafe.Pointer(pawns), unsafe.Pointer(pieces), unsafe.Pointer(moves), unsafe.Pointer(far))
}

// correction is how far searches of similar positions have ended above their evaluation.
func (w *worker) correction(ply int) int {
	pawns, white, black, moves := w.errorTallies(ply)
	sum := int(*pawns)*pawnCorrection + (int(*white)+int(*black))*pieceCorrection + int(*w.minorError(ply))*minorCorrection
	sum += int(*w.lastError(ply))*lastMoveCorrection + int(*moves)*moveCorrection + int(*w.farMoveError(ply))*farMoveCorrection
	sum += int(*w.planError(ply)) * planCorrection
	return sum / 512
}

// learnError moves the corrections toward a search that ended miss above the evaluation.
func (w *worker) learnError(ply, depth, miss int) {
	amount := clamp(miss*depth*correctionRate/128, -correctionLimit/4, correctionLimit/4)
	pawns, white, black, moves := w.errorTallies(ply)
	pawns.add(amount, correctionLimit)
	white.add(amount, correctionLimit)
	black.add(amount, correctionLimit)
	w.minorError(ply).add(amount, correctionLimit)
	w.lastError(ply).add(amount, correctionLimit)
	w.planError(ply).add(amount, correctionLimit)
	w.doubt(ply).approach(8*(min(abs(miss), 400)-usualMiss), 16)
	if w.at(ply-1).moved != 0 && w.at(ply-2).moved != 0 {
		moves.add(amount, correctionLimit)
		w.farMoveError(ply).add(amount, correctionLimit)
	}
}
