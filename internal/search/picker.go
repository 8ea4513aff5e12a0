package search

import (
	"math"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

type stage uint8

const (
	pickHash stage = iota
	listNoisy
	pickGoodNoisy
	pickKiller
	listQuiet
	pickQuiet
	pickBadNoisy
)

// ranked is a move in the low half and its rank in the high half, so that one comparison sorts it.
type ranked int32

func rank(m chess.Move, score int) ranked { return ranked(score)<<16 | ranked(m) }

// failures lists the first moves that were searched and did not cut off.
type failures struct {
	count int
	list  [32]chess.Move
}

func (f *failures) moves() []chess.Move { return f.list[:f.count] }

func (f *failures) add(m chess.Move) {
	if f.count < len(f.list) {
		f.list[f.count] = m
		f.count++
	}
}

// picker hands out a node's legal moves, likeliest first. It works in stages because most nodes cut
// off before the later ones are needed.
type picker struct {
	stage        stage
	noisyOnly    bool // may be set at any time
	sortOutBad   bool // put off captures that lose material
	hash, killer chess.Move
	next, end    int
	bad, badNext int         // the captures put off are kept at the front of moves
	quiet        int         // where the quiet moves begin
	last         ranked      // the quiet move last taken
	failed       [2]failures // quiet, noisy
	moves        [chess.MaxMoves + 4]ranked
}

// start readies the picker. hash must be legal or NoMove.
func (p *picker) start(hash, killer chess.Move, noisyOnly, sortOutBad bool) {
	p.stage = pickHash
	p.hash = hash
	p.killer = killer
	p.noisyOnly = noisyOnly
	p.sortOutBad = sortOutBad
	p.next = 0
	p.end = 0
	p.bad = 0
	p.badNext = 0
	p.failed[0].count = 0
	p.failed[1].count = 0
}

// pick returns the next move, or NoMove after the last.
func (w *worker) pick(p *picker, ply int) chess.Move {
	f := w.at(ply)
	switch p.stage {
	case pickHash:
		// The best move of an earlier search often cuts off before any move is generated.
		p.stage++
		if p.hash != chess.NoMove {
			return p.hash
		}
		fallthrough
	case listNoisy:
		p.stage++
		if !p.noisyOnly {
			w.prefetchQuiet(ply)
		}
		w.rankNoisy(p, f)
		fallthrough
	case pickGoodNoisy:
		// Captures that win material refute most bad moves. Those that lose it wait until the end.
		for p.next < p.end {
			best := p.takeBest()
			m := chess.Move(best)
			if !p.sortOutBad || w.isGoodNoisy(f, m) {
				return m
			}
			p.moves[p.bad] = best
			p.bad++
		}
		p.stage++
		fallthrough
	case pickKiller:
		// What refuted a sibling may refute this node, and saves generating the quiet moves.
		p.stage++
		if m := p.killer; !p.noisyOnly && m != p.hash && m != chess.NoMove && f.pos.IsLegal(m) && !f.pos.IsNoisy(m) {
			return m
		}
		fallthrough
	case listQuiet:
		p.stage++
		if !p.noisyOnly {
			w.rankQuiet(p, ply)
		}
		fallthrough
	case pickQuiet:
		if !p.noisyOnly && p.next < p.end {
			return p.takeQuiet()
		}
		p.stage++
	}
	if p.badNext < p.bad {
		p.badNext++
		return chess.Move(p.moves[p.badNext-1])
	}
	return chess.NoMove
}

// dropQuiet rules out the quiet moves that rank below the last one picked. The killer has no rank.
func (p *picker) dropQuiet() { p.noisyOnly = p.noisyOnly || p.stage == pickQuiet }

// isGoodNoisy lets a capture with a good history lose a little.
func (w *worker) isGoodNoisy(f *frame, m chess.Move) bool {
	return !isUnderpromotion(m) && f.pos.ExchangeAtLeast(m, -int(*w.captureTally(f, m))/goodCaptureDivisor)
}

func isUnderpromotion(m chess.Move) bool {
	return m.Promotion() != chess.NoPieceType && m.Promotion() != chess.Queen
}

// takeBest removes and returns the highest ranked move. Carrying the maximum along and leaving the
// minimum behind needs no branch and no index.
func (p *picker) takeBest() ranked {
	best, rest := p.moves[p.next], p.moves[p.next+1:p.end]
	for i, r := range rest {
		rest[i], best = min(r, best), max(r, best)
	}
	p.next++
	return best
}

// takeQuiet returns the next quiet move. Measured from the last one taken, with wrap-around, it is the
// farthest. So the list is only read, four moves at a time, by a loop whose length the processor can learn.
func (p *picker) takeQuiet() chess.Move {
	var a, b, c, d uint32
	for rest, last := p.moves[p.quiet:p.end+3], p.last; len(rest) >= 4; rest = rest[4:] {
		a, b = max(a, uint32(rest[0]-last)), max(b, uint32(rest[1]-last))
		c, d = max(c, uint32(rest[2]-last)), max(d, uint32(rest[3]-last))
	}
	p.last += ranked(max(a, b, c, d))
	p.next++
	return chess.Move(p.last)
}

// rankNoisy puts the most valuable victim first, and then the cheapest attacker.
func (w *worker) rankNoisy(p *picker, f *frame) {
	for _, m := range f.pos.Generate(&w.scratch, chess.Noisy) {
		if m == p.hash {
			continue
		}
		victim := max(f.pos.PieceAt(m.To()).Type().Value(), 100)
		score := 8*victim - int(f.pos.PieceAt(m.From()).Type()) + int(*w.captureTally(f, m))/8
		if t := m.Promotion(); t == chess.Queen {
			score += 6000
		} else if t != chess.NoPieceType {
			score -= 12000
		}
		p.moves[uint(p.end)%chess.MaxMoves] = rank(m, score)
		p.end++
	}
}

// rankQuiet goes by the histories, and favours escapes from a cheaper attacker and safe checks.
func (w *worker) rankQuiet(p *picker, ply int) {
	f := w.at(ply)
	pawns := w.pawnTable(f)
	last := w.follow(ply - 1)
	second := w.follow(ply - 2)
	fourth := w.follow(ply - 4)
	sixth := w.follow(ply - 6)
	var danger, checks [8]bitboard.Set
	if w.uses(ThreatOrdering) {
		f.findDangerAndChecks(&danger, &checks)
	}
	end := p.end
	for _, m := range f.pos.Generate(&w.scratch, chess.Quiet) {
		if m == p.hash || m == p.killer {
			continue
		}
		i := pieceToOf(&f.pos, m)
		t := i >> 6 & 7
		score := int(*w.butterfly(f, m)) + int(pawns[i]) + int(last[i]) + int(second[i])
		score += (int(fourth[i])+int(sixth[i]))>>1 + gainOrder*int(w.history.gain[i])
		score += threatOrder * (int(danger[t]>>m.From()&1) - int(danger[t]>>m.To()&1))
		// Most mates are given on a square that the king attacks, so only an exchange tells which checks are safe.
		if checks[t].Has(m.To()) && (!f.threats.Has(m.To()) || f.pos.ExchangeAtLeast(m, 0)) {
			score += checkOrder
		}
		p.moves[uint(end)%chess.MaxMoves] = rank(m, score>>3) // the ranges in params.go keep this within 16 bits
		end++
	}
	first := p.moves[p.end] // copies of it pad the list
	p.moves[end] = first
	p.moves[end+1] = first
	p.moves[end+2] = first
	p.quiet = p.end
	p.end = end
	p.last = math.MinInt32
}
