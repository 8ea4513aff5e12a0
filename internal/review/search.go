package review

import (
	"context"
	"slices"
	"sync"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
)

// finding is what a search says of one position. A report follows from these alone.
type finding struct {
	Eval Eval         `json:"eval"`
	Line []chess.Move `json:"line"`
}

// job is the searching of one game.
type job struct {
	engines  *Engines
	game     *chess.Game
	decided  bool // the game has a winner, so no draw was claimed at its end
	found    []finding
	thorough bool // the first pass is over

	mutex       sync.Mutex
	done, total int
	progress    func(done, total int)
}

func (j *job) run(ctx context.Context, limits engine.Limits) error {
	plies := make([]int, len(j.found))
	for i := range plies {
		plies[i] = i
	}
	if err := j.searchAll(ctx, plies, limits); err != nil {
		return err
	}

	j.thorough = true
	limits.Nodes *= secondLook
	limits.MoveTime *= secondLook
	if limits.Depth > 0 {
		limits.Depth += 2
	}
	// A better score for one position can cast doubt on the move next to it, so this may repeat.
	for again := make([]bool, len(j.found)); ; {
		plies = j.suspects(again)
		if len(plies) == 0 {
			j.step()
			return nil
		}
		if err := j.searchAll(ctx, plies, limits); err != nil {
			return err
		}
	}
}

// suspects returns the positions on either side of a doubtful move that have not had a second look.
func (j *job) suspects(again []bool) (plies []int) {
	for i, m := range j.game.Moves() {
		before, after := j.found[i].Eval, j.found[i+1].Eval
		p := j.game.PositionAt(i)
		loss := before.chances(p.Turn()) - after.chances(p.Turn())
		if m == chess.NoMove || loss < suspectLoss && !missesMate(before, after, p.Turn()) {
			continue
		}
		for _, ply := range [2]int{i, i + 1} {
			if !again[ply] {
				again[ply] = true
				plies = append(plies, ply)
			}
		}
	}
	return plies
}

func missesMate(before, after Eval, mover chess.Color) bool {
	moves, had := before.mates(mover)
	_, has := after.mates(mover)
	return had && moves <= shortMate && !has
}

// searchAll splits the positions into stretches by their plies alone, never by the number of engines.
func (j *job) searchAll(ctx context.Context, plies []int, limits engine.Limits) error {
	j.total += len(plies)
	errs := make([]error, len(plies))
	var running sync.WaitGroup
	for from, to := 0, 1; to <= len(plies); to++ {
		if to < len(plies) && plies[to] == plies[to-1]+1 && to-from < stretchLength {
			continue
		}
		stretch := plies[from:to]
		running.Go(func() {
			errs[to-1] = borrow(ctx, j.engines, func(e *engine.Engine) error { return j.searchStretch(ctx, e, stretch, limits) })
		})
		from = to
	}
	running.Wait()
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// searchStretch goes backwards, so that the hash table tells each search how the game went on.
func (j *job) searchStretch(ctx context.Context, e *engine.Engine, plies []int, limits engine.Limits) error {
	game := j.game.Clone()
	for _, ply := range slices.Backward(plies) {
		for game.Len() > ply {
			game.Undo()
		}
		var result engine.Result
		if !j.isDrawn(game) {
			var err error
			result, err = e.Search(ctx, game, limits)
			if err != nil || ctx.Err() != nil {
				return err
			}
			line := result.Lines[0].Moves
			if j.thorough {
				line, err = lengthen(ctx, e, game, line, limits)
				if err != nil {
					return err
				}
			}
			j.found[ply].Line = line
		}
		p := game.Position()
		j.found[ply].Eval = newEval(result.Score, &p)
		j.step()
	}
	return nil
}

// lengthen carries a line on with short searches. One that a limit cut off may be a single move, too
// little to show anything.
func lengthen(ctx context.Context, e *engine.Engine, game *chess.Game, line []chess.Move, limits engine.Limits) ([]chess.Move, error) {
	game = game.Clone()
	start := game.Len()
	limits.Nodes = (limits.Nodes + 9) / 10
	limits.MoveTime = (limits.MoveTime + 9) / 10
	limits.Depth = (limits.Depth + 1) / 2
	for more := line; len(more) > 0 && ctx.Err() == nil; {
		for _, m := range more {
			play(game, m)
		}
		if game.Len()-start >= shownPlies || game.OutcomeWithClaims().Over() {
			break
		}
		result, err := e.Search(ctx, game, limits)
		if err != nil {
			return nil, err
		}
		more = result.Lines[0].Moves
	}
	return game.Moves()[start:], nil
}

func (j *job) isDrawn(game *chess.Game) bool {
	return game.Len() == j.game.Len() &&
		(game.Outcome().Result == chess.Draw || !j.decided && game.OutcomeWithClaims().Result == chess.Draw)
}

func (j *job) step() {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.done++
	if j.progress != nil {
		j.progress(j.done, j.total)
	}
}
