package web

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/sys/pool"
	"github.com/framchess/fram/pgn"
)

const maxReviewPlies = 1000

// reviewEvent tells of progress. The last one holds the review, and the game with it written in.
type reviewEvent struct {
	Done   int       `json:"done"`
	Total  int       `json:"total"`
	Review *reviewed `json:"review,omitempty"`
	Game   *tree     `json:"game,omitempty"`
}

func (s *Server) review(ctx context.Context, t tree, send func(reviewEvent)) error {
	g, err := t.game()
	switch {
	case err != nil:
		return err
	case len(g.Moves) == 0:
		return errors.New("the game has no moves")
	case len(g.Moves) > maxReviewPlies:
		return fmt.Errorf("the game is %w to review here: the limit is %d plies; use fram analyze", errTooLarge, maxReviewPlies)
	}
	// Writing it out checks the variations too.
	if err := pgn.Write(io.Discard, g); err != nil {
		return err
	}
	var event reviewEvent
	progress := func(done, total int) {
		event.Done, event.Total = done, total
		send(event)
	}
	var report *review.Report
	err = s.engines.run(ctx, s.analysis(1), func(e *engine.Engine) (err error) {
		report, err = review.Game(ctx, pool.Of(e), g, review.Options{Nodes: s.reviewNodes, Progress: progress})
		return err
	})
	if err != nil {
		return err
	}
	event.Game, err = newTree(report.Annotated)
	if err != nil {
		return err
	}
	event.Review, err = newReviewed(report)
	if err != nil {
		return err
	}
	send(event)
	return nil
}

type retryRequest struct {
	history
	Move chess.Move `json:"move"`
}

// verdict judges a second try at a mistake. A bad try comes with its reason and its refutation.
type verdict struct {
	Good   bool      `json:"good"`
	Reason string    `json:"reason,omitempty"`
	Reply  []step    `json:"reply"`
	Arrows []pointer `json:"arrows,omitempty"`
}

// retry holds a try to the standard that marked the mistake.
func (s *Server) retry(ctx context.Context, r retryRequest) (verdict, error) {
	game, err := r.replay()
	if err != nil {
		return verdict{}, err
	}
	after, err := game.Position().Play(r.Move)
	if err != nil {
		return verdict{}, err
	}
	var m *review.Move
	err = s.engines.run(ctx, s.analysis(1), func(e *engine.Engine) (err error) {
		m, err = review.Try(ctx, pool.Of(e), game, r.Move, review.Options{Nodes: s.reviewNodes})
		return err
	})
	if err != nil {
		return verdict{}, err
	}
	return verdict{m.Judgement == "", m.Reason, steps(after, m.Refutation.Moves), pointers(m.Arrows())}, nil
}
