package mate

import (
	"slices"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// checkSquares returns, for each type of the mover's pieces, the squares from which it would give check.
func checkSquares(p *chess.Position) (checks [8]bitboard.Set) {
	them := p.Turn().Other()
	king := p.King(them)
	checks[chess.Pawn] = chess.NewPiece(them, chess.Pawn).Attacks(king, 0)
	checks[chess.Knight] = attack.Knight(king)
	checks[chess.Bishop] = attack.Bishop(king, p.Occupied())
	checks[chess.Rook] = attack.Rook(king, p.Occupied())
	checks[chess.Queen] = checks[chess.Bishop] | checks[chess.Rook]
	return checks
}

// screens returns the mover's pieces that may uncover a check.
func screens(p *chess.Position) (pieces bitboard.Set) {
	king, queens := p.King(p.Turn().Other()), p.ByType(chess.Queen)
	straight := attack.RookRays(king) & (p.ByType(chess.Rook) | queens)
	diagonal := attack.BishopRays(king) & (p.ByType(chess.Bishop) | queens)
	for b := (straight | diagonal) & p.Side(p.Turn()); b != 0; b = b.Rest() {
		if between := attack.Between(king, b.First()) & p.Occupied(); !between.Many() {
			pieces |= between
		}
	}
	return pieces
}

// mateInOne returns a move that mates, or NoMove. It plays only the moves that may give check.
func (w *prover) mateInOne(p *chess.Position) chess.Move {
	checks := checkSquares(p)
	checks[chess.Pawn] |= bitboard.Rank1 | bitboard.Rank8
	if s, ok := p.EnPassant(); ok {
		checks[chess.Pawn] |= s.Set()
	}
	if p.CastlingRooks()&p.Side(p.Turn()) != 0 {
		checks[chess.King] = bitboard.Rank1 | bitboard.Rank8
	}
	screens := screens(p)
	for _, m := range p.Generate(&w.scratch, chess.AllMoves) {
		if checks[p.PieceAt(m.From()).Type()].Has(m.To()) || screens.Has(m.From()) {
			w.play(p, &w.last, m)
			if w.last.IsCheckmate() {
				return m
			}
		}
	}
	return chess.NoMove
}

// sortByCost sorts moves in place, the cheapest first.
func sortByCost(moves []chess.Move, cost func(chess.Move) int) {
	var room [96]int64
	ranked := room[:0]
	for _, m := range moves {
		ranked = append(ranked, int64(cost(m))<<16|int64(m))
	}
	slices.Sort(ranked)
	for i, r := range ranked {
		moves[i] = chess.Move(r)
	}
}

// orderAttacks puts first the moves that leave the fewest replies: they are the likeliest to mate, and
// the quickest to prove.
func (w *prover) orderAttacks(p *chess.Position, moves []chess.Move, ply int) []chess.Move {
	next := &w.frames[ply].next
	sortByCost(moves, func(m chess.Move) int {
		p.MakeInto(next, m)
		return next.CountMoves()
	})
	return moves
}

// orderDefences puts first the moves that are likeliest to escape, and quickest to prove so.
func (w *prover) orderDefences(p *chess.Position, moves []chess.Move, n, ply int) {
	f, king := &w.frames[ply], p.King(p.Turn())
	if n == 1 {
		checks := checkSquares(p)
		sortByCost(moves, func(m chess.Move) int {
			check := checks[p.PieceAt(m.From()).Type()].Has(m.To())
			return -1000*one(check) - 400*one(m.From() == king) - p.Captured(m).Value()
		})
		return
	}

	// Every one of the attacker's moves will have to be refuted, so the fewer the better.
	sortByCost(moves, func(m chess.Move) int {
		p.MakeInto(&f.next, m)
		gain := p.Captured(m).Value() + m.Promotion().Value()
		if !p.ExchangeAtLeast(m, 0) {
			gain -= p.PieceAt(m.From()).Type().Value()
		}
		return 40*f.next.CountMoves() - gain - 150*one(m.From() == king) - 300*one(m == f.killer)
	})
}

// stagger rotates the moves for a thread that shares its task, so that it starts where no other has.
func (w *prover) stagger(moves []chess.Move, n int) {
	if w.skew == 0 || n < 3 || len(moves) < 2 {
		return
	}
	by := int(uint64(w.skew) * golden >> 32 * uint64(len(moves)) >> 32)
	slices.Reverse(moves[:by])
	slices.Reverse(moves[by:])
	slices.Reverse(moves)
}
