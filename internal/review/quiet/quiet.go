// Package quiet explains a mistake that costs no material. It compares where the engine's two lines
// lead, and gives a reason only if the board shows it and the classic evaluation charges for it.
package quiet

import (
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/classic"
	"github.com/framchess/fram/internal/review/material"
)

const (
	nearPlies = 4 // a difference must show this soon,
	farPlies  = 8 // and still hold this late

	// What the terms must charge, where a pawn is about 200. A small flaw does not explain a large fall.
	leastCost   = 12
	costPerLoss = 2.5 // for each point of winning chances

	generalLoss = 15 // the most winning chances that a general reason can explain
)

// reason is one way for a quiet move to go wrong.
type reason struct {
	describe func(*comparison) string // "" unless the board shows it
	terms    []string                 // of the classic evaluation, which weigh it
	weight   int                      // added to theirs, for what no term measures
}

var (
	kingTerms     = []string{"King attack", "King shelter", "Pawn storm", "King tropism"}
	pawnTerms     = []string{"Isolated pawns", "Doubled pawns", "Backward pawns", "Connected pawns"}
	activityTerms = []string{"Mobility", "Piece squares", "Square control"}
)

// A negative weight puts a general reason behind a particular one of about the same cost.
var reasons = []reason{
	{describe: pawnEnding, weight: 300},
	{describe: passedPawn, terms: []string{"Passed pawns"}},
	{describe: kingSafety, terms: kingTerms},
	{describe: castling, terms: kingTerms},
	{describe: openFile, terms: []string{"Rooks"}},
	{describe: seventhRank, terms: []string{"Rooks", "Mobility"}},
	{describe: outpost, terms: []string{"Outposts"}},
	{describe: bishopPair, terms: []string{"Bishop pair"}},
	{describe: weakPawns, terms: pawnTerms},
	{describe: activeKing, terms: []string{"King activity", "Piece squares"}},
	{describe: lostTime, weight: 50},
	{describe: pawnBreak, weight: 35},
	{describe: queenTrade, weight: 30},
	{describe: tension, weight: 25},
	{describe: pieceTrade, terms: activityTerms, weight: -10},
	{describe: development, terms: activityTerms, weight: -10},
	{describe: idlePiece, terms: activityTerms, weight: -20},
	{describe: room, terms: []string{"Mobility"}, weight: -10},
	{describe: centre, terms: []string{"Square control", "Connected pawns", "Pawn formation"}, weight: -10},
}

// Explain returns words that complete a sentence about the first move of played, or "" if it finds
// none. Both lines start in p, and loss is the winning chances between them.
func Explain(p chess.Position, played, better []chess.Move, loss float64) string {
	if len(played) < 2 || len(better) < 2 {
		return ""
	}
	c := compare(p, played, better)
	if c.better.material[0] > c.played.material[0] && c.better.material[1] > c.played.material[1] {
		return "" // the mistake is not a quiet one
	}
	text, highest := "", max(leastCost, int(costPerLoss*loss))-1
	for _, r := range reasons {
		cost := r.weight + c.cost(r.terms)
		if cost <= highest || r.weight < 0 && loss > generalLoss {
			continue
		}
		if words := r.describe(c); words != "" {
			text, highest = words, cost
		}
	}
	return text
}

// comparison is the two futures of a position.
type comparison struct {
	start          chess.Position
	us, them       chess.Color // we are the side that went wrong
	played, better future
}

func compare(p chess.Position, played, better []chess.Move) *comparison {
	return &comparison{start: p, us: p.Turn(), them: p.Turn().Other(), played: newFuture(p, played), better: newFuture(p, better)}
}

// future is where a line leads.
type future struct {
	moves    []chess.Move
	next     chess.Position    // after its first move
	stops    [2]chess.Position // at rest, near and far
	material [2]int            // that the first mover has gained by each stop
	terms    []classic.Term    // of both stops
}

func newFuture(p chess.Position, moves []chess.Move) future {
	f := future{moves: moves, next: advance(p, moves[:1])}
	course := material.Follow(p, moves)
	for i, plies := range [2]int{nearPlies, farPlies} {
		if rests := course.From(plies); len(rests) > 0 {
			plies, f.material[i] = rests[0].Plies, rests[0].Net
		}
		f.stops[i] = advance(p, moves[:min(plies, len(moves))])
		terms, _ := classic.Explain(&f.stops[i])
		f.terms = append(f.terms, terms...)
	}
	return f
}

func advance(p chess.Position, moves []chess.Move) chess.Position {
	for _, m := range moves {
		p.Make(m)
	}
	return p
}

// cost returns how much less the named terms give us in the line played.
func (c *comparison) cost(names []string) int {
	sum := 0
	for i, term := range c.played.terms {
		if slices.Contains(names, term.Name) {
			sum += c.better.terms[i].Net - term.Net
		}
	}
	if c.us == chess.Black {
		sum = -sum
	}
	return sum / len(c.played.stops)
}

// misses starts a reason that is about the better move.
func (c *comparison) misses() string {
	return "misses " + c.start.SAN(c.better.moves[0]) + ", which "
}

// reply returns the answer to the move played.
func (c *comparison) reply() string { return c.played.next.SAN(c.played.moves[1]) }

func (c *comparison) opponent() string { return [2]string{"White", "Black"}[c.them] }

// mover returns the kind of piece that starts a line.
func (c *comparison) mover(f *future) chess.PieceType {
	return c.start.PieceAt(f.moves[0].From()).Type()
}
