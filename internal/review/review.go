// Package review finds what went wrong in games: it judges each move by the winning chances it gave
// away, says why, and writes the result as PGN, JSON, text or HTML.
package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/sys/pool"
	"github.com/framchess/fram/pgn"
)

// DefaultNodes is the search of each position when Options set no limit.
const DefaultNodes = 50_000

const (
	stretchLength = 12                 // positions that one engine takes in a row
	secondLook    = 3                  // times the usual search, before a move is marked
	suspectLoss   = inaccuracyLoss - 1 // earns a second look
	shortMate     = 3                  // missing one this short is marked, however won the game
)

// Options says how to review. The zero value is fine.
type Options struct {
	// The search of each position ends at the first of these that is set.
	Nodes    uint64
	MoveTime time.Duration
	Depth    int

	// Progress, if not nil, is called after each search, one call at a time. Total is an estimate that
	// grows when moves need a second look; done equals it only at the end.
	Progress func(done, total int)

	// Journal, if not nil, records finished work and spares what it already holds.
	Journal *Journal
}

func (o Options) limits() engine.Limits {
	if o.Nodes == 0 && o.MoveTime == 0 && o.Depth == 0 {
		o.Nodes = DefaultNodes
	}
	return engine.Limits{Nodes: o.Nodes, MoveTime: o.MoveTime, Depth: o.Depth, Analysis: true}
}

// Engines lends engines, all with the same options, to any number of reviews at once.
type Engines = pool.Pool[*engine.Engine]

// borrow calls use with an engine that has forgotten its earlier searches.
func borrow(ctx context.Context, engines *Engines, use func(*engine.Engine) error) error {
	return engines.With(ctx, func(e *engine.Engine) error {
		e.NewGame()
		if err := use(e); err != nil {
			return err
		}
		return ctx.Err()
	})
}

// Game reviews the main line of g, which it leaves as it is. Unless options limit the time, the report
// is the same for any number of engines. If ctx ends first, it returns that error.
func Game(ctx context.Context, engines *Engines, g *pgn.Game, options Options) (*Report, error) {
	game, err := g.Replay()
	if err != nil {
		return nil, err
	}
	decided := g.Result == chess.WhiteWins || g.Result == chess.BlackWins
	work := fmt.Sprint("game ", game.PositionAt(0).ShredderFEN(), game.Moves(), decided)
	found, err := remember(options, work, func() ([]finding, error) {
		j := job{engines: engines, game: game, decided: decided, found: make([]finding, game.Len()+1), total: 1, progress: options.Progress}
		return j.found, j.run(ctx, options.limits())
	})
	if err != nil {
		return nil, err
	}
	return newReport(g, game, found), nil
}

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
		if plies = j.suspects(again); len(plies) == 0 {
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
		before, after, p := j.found[i].Eval, j.found[i+1].Eval, j.game.PositionAt(i)
		if before.chances(p.Turn())-after.chances(p.Turn()) < suspectLoss && !missesMate(before, after, p.Turn()) || m == chess.NoMove {
			continue
		}
		for _, ply := range [2]int{i, i + 1} {
			if !again[ply] {
				again[ply], plies = true, append(plies, ply)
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
	return cmp.Or(errs...)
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
			if result, err = e.Search(ctx, game, limits); err != nil || ctx.Err() != nil {
				return err
			}
			line := result.Lines[0].Moves
			if j.thorough {
				if line, err = lengthen(ctx, e, game, line, limits); err != nil {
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
	limits.Nodes, limits.MoveTime, limits.Depth = (limits.Nodes+9)/10, (limits.MoveTime+9)/10, (limits.Depth+1)/2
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
	if j.done++; j.progress != nil {
		j.progress(j.done, j.total)
	}
}

func newReport(g *pgn.Game, game *chess.Game, found []finding) *Report {
	r := &Report{Tags: map[string]string{}, Result: g.Result.String(), Start: found[0].Eval, Moves: []Move{}}
	for _, tag := range slices.Backward(g.Tags) {
		r.Tags[tag.Name] = tag.Value
	}
	r.White.Name, r.Black.Name = playerName(g, "White"), playerName(g, "Black")
	history := chess.NewGameFrom(game.PositionAt(0))
	for p, played := range game.All() {
		i := len(r.Moves)
		m := Move{
			Ply: i + 1, Number: p.FullmoveNumber(), Color: p.Turn().String(), Position: p, Move: played, SAN: p.SAN(played),
			Before: found[i].Eval, After: found[i+1].Eval, Forced: played == chess.NoMove || p.CountMoves() == 1,
		}
		play(history, played)
		m.judge(history, found[i].Line, found[i+1].Line)
		r.Side(p.Turn()).add(&m)
		r.Moves = append(r.Moves, m)
	}
	r.Annotated = annotate(g, r)
	return r
}

// play takes a move that is known to be legal.
func play(game *chess.Game, m chess.Move) {
	if m == chess.NoMove {
		_ = game.Pass()
	} else {
		_ = game.Play(m)
	}
}

func playerName(g *pgn.Game, side string) string {
	if name := g.Tags.Get(side); name != "" && name != "?" {
		return name
	}
	return side
}

// judge takes the game up to and with the move, and the engine's lines before and after it.
func (m *Move) judge(history *chess.Game, better, reply []chess.Move) {
	mover := m.Position.Turn()
	if len(better) > 0 {
		m.Best = better[0]
	}
	if !m.Forced && len(better) > 0 && m.Best != m.Move {
		m.Loss = round(max(0, m.Before.chances(mover)-m.After.chances(mover)))
		if m.Judgement = judge(m.Loss); m.Judgement == "" && missesMate(m.Before, m.After, mover) {
			m.Judgement = Inaccuracy
		}
	}
	if m.Accuracy = accuracy(m.Loss); m.Judgement != "" {
		m.explain(history, better, reply)
	}
}
