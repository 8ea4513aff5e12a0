package web

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/eval/wdl"
)

const (
	maxLines     = 5
	maxLineMoves = 16

	casualTime   = time.Second     // for a move with no clock, and at most for one below the top level
	maxThinkTime = 5 * time.Minute // for any one search, so that a forgotten tab cools down

	// The page's clock runs on while a move travels and is drawn.
	clockMargin = 200 * time.Millisecond

	reportInterval = 120 * time.Millisecond
)

// about tells the page what it may ask for.
type about struct {
	Version  string   `json:"version"`
	Profiles []string `json:"profiles"`
	Profile  string   `json:"profile"` // the one that analyses
	MaxLevel int      `json:"maxLevel"`
	MaxLines int      `json:"maxLines"`
	Ratings  []int    `json:"ratings"` // of each level below full strength
}

func describe(e *engine.Engine, version string) about {
	profile, _ := e.Option("Profile")
	level, _ := e.Option("Skill Level")
	ratings := make([]int, level.Max)
	for i := range ratings {
		ratings[i], _ = engine.LevelElo(i)
	}
	return about{version, profile.Choices, profile.Value, level.Max, maxLines, ratings}
}

// analysis is the task of a search at full strength.
func (s *Server) analysis(lines int) task { return task{s.about.Profile, s.about.MaxLevel, lines} }

type moveRequest struct {
	history
	Profile string `json:"profile"`
	Level   int    `json:"level"`
	Clock   *struct {
		Remaining int32 `json:"remaining"` // milliseconds
		Increment int32 `json:"increment"`
	} `json:"clock"`
}

// move returns the engine's move in a game.
func (s *Server) move(ctx context.Context, r moveRequest) (reply step, err error) {
	game, err := r.replay()
	if err != nil {
		return step{}, err
	}
	p := game.Position()
	if p.CountMoves() == 0 {
		return step{}, errors.New("the game is over")
	}
	limits := engine.Limits{MoveTime: casualTime}
	if r.Clock != nil {
		limits.Clock = &engine.Clock{
			Remaining: max(time.Duration(r.Clock.Remaining)*time.Millisecond-clockMargin, 0),
			Increment: max(time.Duration(r.Clock.Increment)*time.Millisecond, 0),
		}
		if r.Level == s.about.MaxLevel {
			limits.MoveTime = maxThinkTime
		}
	}
	err = s.engines.run(ctx, task{r.Profile, r.Level, 1}, func(e *engine.Engine) error {
		result, err := e.Search(ctx, game, limits)
		if err != nil {
			return err
		}
		reply = advance(&p, result.Move)
		return ctx.Err()
	})
	return reply, err
}

// score is an evaluation from White's side.
type score struct {
	Text   string  `json:"text"`
	Chance float64 `json:"chance"` // White's winning chances, from 0 to 1
}

// whiteScore converts the mover's score in p. Its chances lie on the same curve as a review's.
func whiteScore(s engine.Score, p *chess.Position) score {
	if p.Turn() == chess.Black {
		s = s.Negate()
	}
	return score{s.String(), wdl.HumanResult(s.Centipawns, p)}
}

type line struct {
	Score score  `json:"score"`
	Moves []step `json:"moves"`
}

type thought struct {
	Lines []line `json:"lines"`
	Depth int    `json:"depth"`
	Speed uint64 `json:"speed"` // nodes a second
	Done  bool   `json:"done"`
}

func newThought(p chess.Position, info engine.Info) thought {
	t := thought{Lines: []line{}, Depth: info.Depth, Speed: info.NodesPerSecond()}
	for _, l := range info.Lines {
		if l.Depth > 0 && len(l.Moves) > 0 {
			shown := l.Moves[:min(len(l.Moves), maxLineMoves)]
			t.Lines = append(t.Lines, line{whiteScore(l.Score, &p), steps(p, shown)})
		}
	}
	return t
}

type analyseRequest struct {
	history
	Lines int `json:"lines"`
	Depth int `json:"depth"` // 0 for no limit
}

// analyse sends the best lines as the search deepens.
func (s *Server) analyse(ctx context.Context, r analyseRequest, send func(thought)) error {
	game, err := r.replay()
	if err != nil {
		return err
	}
	if r.Lines < 1 || r.Lines > maxLines {
		return fmt.Errorf("the number of lines must be from 1 to %d", maxLines)
	}
	p := game.Position()
	return s.engines.run(ctx, s.analysis(r.Lines), func(e *engine.Engine) error {
		// The first depths pass in a blink, and would only make the page flicker.
		next := time.Now().Add(reportInterval / 4)
		limits := engine.Limits{Analysis: true, Depth: r.Depth, MoveTime: maxThinkTime}
		result, err := e.Analyze(ctx, game, limits, func(info engine.Info) {
			if len(info.Lines) > 0 && time.Now().After(next) {
				send(newThought(p, info))
				next = time.Now().Add(reportInterval)
			}
		})
		if err != nil {
			return err
		}
		last := newThought(p, result.Info)
		last.Done = true
		send(last)
		return nil
	})
}

type explanation struct {
	engine.Explanation
	Meanings map[string]string `json:"meanings"` // of the terms, by name
}

// explain returns what the evaluations see, with both totals from White's side.
func explain(_ context.Context, h history) (explanation, error) {
	game, err := h.replay()
	if err != nil {
		return explanation{}, err
	}
	p := game.Position()
	x, err := engine.Explain(p)
	if err != nil {
		return explanation{}, err
	}
	if p.Turn() == chess.Black {
		x.Classic = -x.Classic
		x.NNUE = -x.NNUE
	}
	meanings := map[string]string{}
	for _, term := range x.Terms {
		meanings[term.Name] = term.Meaning()
	}
	return explanation{x, meanings}, nil
}
