package review

import (
	"context"
	"slices"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/eco"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/review/tactic"
)

// How long each kind of search takes, as a multiple of the first look at a position.
const (
	theoryLook = 0.25 // in place of the first, in a known opening
	secondLook = 4    // on both sides of a doubtful move
	followUp   = 0.3  // along the second look's line
	threatLook = 0.15 // after a pass
	rivalProbe = 0.15 // whether any other move might do
	rivalLook  = 1.5  // if none seems to
)

const (
	trustedPlies  = 4  // of an engine's line; its tail is little searched
	followedPlies = 12 // a line's last search starts this far on
	longestLine   = 16
	keptDrafts    = 6 // with the line that the search ends on
)

// scaled returns limits that take about factor times as long.
func scaled(limits engine.Limits, factor float64) engine.Limits {
	if limits.Nodes > 0 {
		limits.Nodes = uint64(min(max(1, float64(limits.Nodes)*factor), 1<<62))
	}
	if limits.MoveTime > 0 {
		limits.MoveTime = max(time.Millisecond, time.Duration(float64(limits.MoveTime)*factor))
	}
	if limits.Depth > 0 && factor > 1 {
		limits.Depth += 2
	} else if limits.Depth > 0 && factor < 1 {
		limits.Depth = max(1, limits.Depth-2)
	}
	return limits
}

// searcher is an engine on loan.
type searcher struct {
	ctx    context.Context
	engine *engine.Engine
}

func (s searcher) search(game *chess.Game, limits engine.Limits) (finding, error) {
	return s.analyze(game, limits, nil)
}

func (s searcher) analyze(game *chess.Game, limits engine.Limits, progress func(engine.Info)) (finding, error) {
	result, err := s.engine.Analyze(s.ctx, game, limits, progress)
	if err != nil {
		return finding{}, err
	}
	p := game.Position()
	return finding{Eval: newEval(result.Score, &p), Line: withPlainPromotions(p, result.Lines[0].Moves)}, s.ctx.Err()
}

// withPlainPromotions makes a queen of each new piece that is taken at once. To the engine they are all
// the same, but a reader would look for the point of a bishop.
func withPlainPromotions(p chess.Position, line []chess.Move) []chess.Move {
	line = slices.Clone(line)
	for i, m := range line {
		if m.Promotion() != chess.NoPieceType && i+1 < len(line) && line[i+1].To() == m.To() {
			queening := chess.NewPromotion(m.From(), m.To(), chess.Queen)
			next := p
			next.Make(queening)
			if next.IsLegal(line[i+1]) {
				line[i] = queening
			}
		}
		p.Make(line[i])
	}
	return line
}

// study is the long search of a second look. It takes the limits of the first.
func (s searcher) study(history *chess.Game, limits engine.Limits) (finding, error) {
	var drafts [][]chess.Move
	found, err := s.analyze(history, scaled(limits, secondLook), func(info engine.Info) {
		if len(info.Lines) > 0 && info.Lines[0].Bound == engine.Exact {
			drafts = append(drafts, info.Lines[0].Moves)
		}
	})
	if err != nil {
		return finding{}, err
	}
	drafts = append(drafts, found.Line)
	found.Drafts = drafts[max(0, len(drafts)-keptDrafts):]
	limits.Moves = nil
	err = s.follow(history, &found, scaled(limits, followUp))
	return found, err
}

// studyWithTraps gives the moves that trap a queen a search of their own, if the first passes them over.
func (s searcher) studyWithTraps(history *chess.Game, limits engine.Limits) (finding, error) {
	found, err := s.study(history, limits)
	if err != nil {
		return finding{}, err
	}
	p := history.Position()
	limits.Moves = tactic.QueenTraps(p)
	if limits.Moves == nil || slices.Contains(limits.Moves, found.best()) {
		return found, nil
	}
	trap, err := s.study(history, limits)
	if trap.Eval.centipawns(p.Turn()) > found.Eval.centipawns(p.Turn()) {
		return trap, err
	}
	return found, err
}

// follow replaces the tail of a line by new searches along it, and notes the score of the last.
func (s searcher) follow(history *chess.Game, f *finding, limits engine.Limits) error {
	game := history.Clone()
	last := *f
	for len(last.Line) > 0 {
		trusted := trustedPlies
		if last.Eval.IsMate || game.Len()-history.Len() >= followedPlies {
			trusted = longestLine
		}
		for _, m := range last.Line[:min(trusted, len(last.Line))] {
			play(game, m)
		}
		if game.Len()-history.Len() > followedPlies || game.OutcomeWithClaims().Over() {
			break
		}
		var err error
		last, err = s.search(game, limits)
		if err != nil {
			return err
		}
	}
	line := game.Moves()[history.Len():]
	f.Line = line[:min(len(line), longestLine)]
	f.End = &last.Eval
	return nil
}

// without returns limits that leave out one move.
func without(limits engine.Limits, p chess.Position, m chess.Move) engine.Limits {
	limits.Moves = slices.DeleteFunc(p.LegalMoves(), func(other chess.Move) bool { return other == m })
	return limits
}

// endsDrawn reports whether the game ends at ply in a draw by rule, or by one that could be claimed.
func (j *job) endsDrawn(ply int) bool {
	if ply < len(j.moves) {
		return false
	}
	return j.game.Outcome().Result == chess.Draw || !j.decided && j.game.OutcomeWithClaims().Result == chess.Draw
}

// glance is the first look at a position.
func (j *job) glance(s searcher, ply int) (finding, error) {
	p := j.game.PositionAt(ply)
	if j.endsDrawn(ply) {
		return finding{Eval: newEval(engine.Score{}, &p)}, nil
	}
	limits := j.limits
	if ply < len(j.moves) && eco.InTheory(p) && eco.InTheory(j.game.PositionAt(ply+1)) {
		limits = scaled(limits, theoryLook)
	}
	return s.search(j.history(ply), limits)
}

// examine is the second look at a position. It depends on nothing but the moves that led there, so a
// review and a later try at the same move see the same.
func (j *job) examine(s searcher, ply int) error {
	history := j.history(ply)
	p := history.Position()
	if j.endsDrawn(ply) {
		j.found[ply] = finding{Eval: newEval(engine.Score{}, &p)}
		return nil
	}
	found, err := s.studyWithTraps(history, j.limits)
	if err != nil {
		return err
	}
	if passed, illegal := p.Pass(); illegal == nil && ply < len(j.moves) {
		threat, err := s.search(chess.NewGameFrom(passed), scaled(j.limits, threatLook))
		if err != nil {
			return err
		}
		found.Threat = threat.Line
	}
	j.found[ply] = found
	return nil
}

// challenge searches a position without the move that was played in it.
func (j *job) challenge(s searcher, ply int) error {
	t := j.trial(ply)
	others := without(j.limits, t.position, t.move)
	history := j.history(ply)
	if t.isOwnChoiceRefuted() {
		rival, err := s.study(history, others)
		j.found[ply].Rival = &rival
		return err
	}
	for _, factor := range [2]float64{rivalProbe, rivalLook} {
		rival, err := s.search(history, scaled(others, factor))
		if err != nil {
			return err
		}
		j.found[ply].Rival = &rival
		if t.praise(rival.Eval) == "" {
			break
		}
	}
	return nil
}
