package review

import (
	"context"
	"slices"
	"sync"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
)

const (
	stretchLength = 12  // positions that one engine takes in a row
	leastNodes    = 20  // with fewer, even a second look would see only one ply
	recentPlies   = 101 // of a game, that can still bear on a position
)

// finding is what the searches say of one position. A report follows from these alone.
type finding struct {
	Eval Eval         `json:"eval"`
	Line []chess.Move `json:"line"`

	// A second look adds these.
	End    *Eval          `json:"end,omitzero"`    // from a new search near the end of Line
	Drafts [][]chess.Move `json:"drafts,omitzero"` // the lines that the search went through last
	Threat []chess.Move   `json:"threat,omitzero"` // what the opponent would do after a pass

	Rival *finding `json:"rival,omitzero"` // the best move but the one played, if that was asked
}

// best returns the engine's choice, or NoMove if the game is over.
func (f *finding) best() chess.Move {
	if len(f.Line) == 0 {
		return chess.NoMove
	}
	return f.Line[0]
}

// record is a game with what has been found in it.
type record struct {
	game  *chess.Game
	moves []chess.Move
	found []finding // before each move, and after the last
}

func newRecord(game *chess.Game) record {
	return record{game: game, moves: game.Moves(), found: make([]finding, game.Len()+1)}
}

// history returns the game up to a ply, without the moves that can no longer matter. That keeps the
// work on one position from growing with the length of the game.
func (r *record) history(ply int) *chess.Game {
	p := r.game.PositionAt(ply)
	from := max(0, ply-min(p.HalfmoveClock()+1, recentPlies))
	game := chess.NewGameFrom(r.game.PositionAt(from))
	for _, m := range r.moves[from:ply] {
		play(game, m)
	}
	return game
}

// job is the searching of one game.
type job struct {
	record
	engines *Engines
	limits  engine.Limits // of the first look
	decided bool          // the game has a winner, so no draw was claimed at its end
	first   int           // the ply of the first move to judge

	mutex       sync.Mutex
	done, total int
	progress    func(done, total int)
}

func newJob(engines *Engines, game *chess.Game, options Options) *job {
	return &job{record: newRecord(game), engines: engines, limits: options.Limits(), total: 1, progress: options.Progress}
}

// run looks at every position, again at those around a doubtful move, and then for other moves.
func (j *job) run(ctx context.Context) error {
	if err := j.scan(ctx); err != nil {
		return err
	}
	if j.limits.Nodes > 0 && j.limits.Nodes < leastNodes {
		j.step()
		return nil
	}
	// A better score for one position can cast doubt on the move next to it, so this may repeat.
	examined := make([]bool, len(j.found))
	for plies := plyRange(j.first, len(j.moves)); len(plies) > 0; {
		var fresh []int
		for _, ply := range plies {
			if j.trial(ply).isDoubtful() {
				fresh = append(fresh, unseen(examined, ply, ply+1)...)
			}
		}
		if err := j.each(ctx, fresh, j.examine); err != nil {
			return err
		}
		plies = j.movesAround(fresh)
	}
	return j.finish(ctx)
}

// runThoroughly gives every position the second look, and none the first.
func (j *job) runThoroughly(ctx context.Context) error {
	if err := j.each(ctx, plyRange(j.first, len(j.found)), j.examine); err != nil {
		return err
	}
	return j.finish(ctx)
}

// finish searches for other moves where a verdict needs one.
func (j *job) finish(ctx context.Context) error {
	if err := j.each(ctx, slices.DeleteFunc(plyRange(j.first, len(j.moves)), j.needsNoRival), j.challenge); err != nil {
		return err
	}
	j.step()
	return nil
}

func (j *job) needsNoRival(ply int) bool {
	t := j.trial(ply)
	return !t.isOwnChoiceRefuted() && !t.mayEarnPraise()
}

// plyRange returns the plies in [from, to).
func plyRange(from, to int) (plies []int) {
	for ply := from; ply < to; ply++ {
		plies = append(plies, ply)
	}
	return plies
}

// unseen returns the plies that are not yet marked as seen, and marks them.
func unseen(seen []bool, plies ...int) (fresh []int) {
	for _, ply := range plies {
		if !seen[ply] {
			seen[ply] = true
			fresh = append(fresh, ply)
		}
	}
	return fresh
}

// movesAround returns the plies of the moves that lead to the positions or are played in them.
func (j *job) movesAround(positions []int) (plies []int) {
	for _, ply := range positions {
		plies = append(plies, plyRange(max(ply-1, j.first), min(ply+1, len(j.moves)))...)
	}
	return slices.Compact(plies)
}

// scan gives every position its first look. It splits the game into stretches by plies alone, never by
// the number of engines, and goes backwards, so that the hash table tells each search how play went on.
func (j *job) scan(ctx context.Context) error {
	var starts []int
	for ply := j.first; ply < len(j.found); ply += stretchLength {
		starts = append(starts, ply)
	}
	j.total += len(j.found) - j.first - len(starts) // each counts the last step of a stretch
	return j.each(ctx, starts, func(s searcher, start int) error {
		for ply := min(start+stretchLength, len(j.found)) - 1; ply >= start; ply-- {
			found, err := j.glance(s, ply)
			if err != nil {
				return err
			}
			j.found[ply] = found
			if ply > start {
				j.step()
			}
		}
		return nil
	})
}

// each does some work for every ply, each time on an engine that has forgotten its earlier searches.
func (j *job) each(ctx context.Context, plies []int, work func(s searcher, ply int) error) error {
	j.total += len(plies)
	errs := make([]error, len(plies))
	var running sync.WaitGroup
	for i, ply := range plies {
		running.Go(func() {
			errs[i] = borrow(ctx, j.engines, func(e *engine.Engine) error { return work(searcher{ctx, e}, ply) })
			if errs[i] == nil {
				j.step()
			}
		})
	}
	running.Wait()
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

func (j *job) step() {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.done++
	if j.progress != nil {
		j.progress(j.done, j.total)
	}
}
