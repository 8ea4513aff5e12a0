package mate

import (
	"slices"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/chess"
)

// A Hunt's first guesses at the work that a move will take to prove.
const (
	moveCost      = 2 // for each move of the mate, which favours short ones
	replyCost     = 8 // for each reply to an attack
	flightCost    = 2 // more for each reply, for each square that the king can go to
	sacrificeCost = 8
	defenceCost   = 6
	captureCost   = 3 // more for each pawn's worth that a defence takes
)

// expand gives a twig its children.
func (h *Hunt) expand(at int32, p *chess.Position) {
	first := len(h.tree)
	moves := p.Generate(&h.scratch, chess.AllMoves)
	ply := len(h.path) - h.earlier
	if ply == 0 && len(h.among) > 0 {
		moves = h.among
	}
	h.nodes++
	switch {
	case ply >= h.longest || len(moves) > 255 || ply > 0 && h.mayBeDrawn(p):
		h.tree = append(h.tree, twig{cost: hopeless})
	case p.Turn() == h.attacker:
		h.addAttacks(p, moves, ply)
	default:
		h.addDefences(p, moves)
	}
	h.tree[at].first = int32(first)
	h.tree[at].count = uint8(len(h.tree) - first)
}

// mayBeDrawn shuns even a first repetition, which a mate never needs.
func (h *Hunt) mayBeDrawn(p *chess.Position) bool {
	recent := h.path[max(len(h.path)-p.HalfmoveClock(), 0):]
	return p.HalfmoveClock() >= fiftyMoves || slices.Contains(recent, p.Key())
}

func (h *Hunt) addAttacks(p *chess.Position, moves []chess.Move, ply int) {
	if h.following {
		planned := h.plan[p.Key()].move
		if !slices.Contains(moves, planned) {
			return
		}
		moves = []chess.Move{planned}
	}
	h.nodes += uint64(len(moves) / 8)
	first := len(h.tree)
	var next chess.Position
	for _, m := range moves {
		p.MakeInto(&next, m)
		replies := next.CountMoves()
		if replies == 0 && next.InCheck() {
			h.tree = append(h.tree[:first], twig{move: m})
			return
		}
		if replies == 0 || ply+3 > h.longest {
			continue
		}
		cost := replies*(replyCost+flightCost*flights(&next)) + m.To().Distance(next.King(next.Turn()))
		cost += sacrificeCost * one(!p.ExchangeAtLeast(m, 0))
		h.tree = append(h.tree, twig{move: m, cost: int32(cost)})
	}
}

func (h *Hunt) addDefences(p *chess.Position, moves []chess.Move) {
	for _, m := range moves {
		cost := defenceCost + captureCost*p.Captured(m).Value()/100
		h.tree = append(h.tree, twig{move: m, cost: int32(cost)})
	}
}

// flights counts the squares that the mover's king can step to.
func flights(p *chess.Position) (count int) {
	king := p.King(p.Turn())
	for s := range (attack.King(king) &^ p.Side(p.Turn())).Squares() {
		count += one(p.IsLegal(chess.NewMove(king, s)))
	}
	return count
}
