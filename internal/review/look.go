package review

import (
	"context"
	"slices"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/eco"
	"github.com/framchess/fram/engine"
)

// How long each kind of search takes, as a multiple of the first look at a position.
const (
	theoryLook = 0.25 // in place of the first, in a known opening
	secondLook = 5    // on both sides of a doubtful move
	followUp   = 0.4  // along the second look's line
	threatLook = 0.2  // after a pass
	rivalProbe = 0.2  // whether any other move might do
	rivalLook  = 2    // if none seems to
)

const (
	trustedPlies  = 4  // of an engine's line; its tail is little searched
	followedPlies = 12 // a line's last search starts this far on
	longestLine   = 16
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
	result, err := s.engine.Search(s.ctx, game, limits)
	if err != nil {
		return finding{}, err
	}
	p := game.Position()
	return finding{Eval: newEval(result.Score, &p), Line: result.Lines[0].Moves}, s.ctx.Err()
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
	found, err := s.search(history, scaled(j.limits, secondLook))
	if err != nil {
		return err
	}
	if err := s.follow(history, &found, scaled(j.limits, followUp)); err != nil {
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
		rival, err := s.search(history, scaled(others, secondLook))
		if err != nil {
			return err
		}
		j.found[ply].Rival = &rival
		return s.follow(history, &rival, scaled(j.limits, followUp))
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
