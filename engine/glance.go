package engine

import (
	"sync"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/classic"
	"github.com/framchess/fram/internal/search"
	"github.com/framchess/fram/internal/search/hashtable"
)

// glancers holds evaluators, whose caches are too large to make for each move.
var glancers = sync.Pool{New: func() any { return classic.New() }}

// glance scores each move as a hasty player sees it: by how the board looks afterwards, and by whether
// the piece can be taken where it lands. It overlooks every other reply, such as a fork, a mate, or the
// capture of a piece that was left behind, and it finds no combination of its own.
func glance(game *chess.Game, moves []chess.Move) []search.Line {
	evaluator := glancers.Get().(*classic.Evaluator)
	defer glancers.Put(evaluator)

	before := game.Position()
	if len(moves) == 0 {
		moves = before.LegalMoves()
	}
	game = game.Clone()
	lines := make([]search.Line, len(moves))
	for i, m := range moves {
		_ = game.Play(m) // it is legal
		after := game.Position()
		line := search.Line{Moves: []chess.Move{m}, Bound: hashtable.Exact, Depth: 1, SelDepth: 1}
		switch {
		case after.IsCheckmate():
			line.Score = search.Mate - 1
		case game.Repetitions() == 1 && !game.OutcomeWithClaims().Over():
			line.Score = -evaluator.Evaluate(&after) - exchangeLoss(&before, m)
		}
		lines[i] = line
		game.Undo()
	}
	return lines
}

// exchangeLoss returns what the recaptures on m's square take back, in the evaluation's units.
func exchangeLoss(p *chess.Position, m chess.Move) int {
	const unitsPerCentipawn = 2
	gain := p.Captured(m).Value()
	if m.Promotion() != chess.NoPieceType {
		gain += m.Promotion().Value() - chess.Pawn.Value()
	}
	return unitsPerCentipawn * (gain - p.Exchange(m))
}
