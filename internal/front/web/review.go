package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/output"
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

type reviewed struct {
	Start    score               `json:"start"`
	Moves    []reviewedMove      `json:"moves"`
	Accuracy map[string]*float64 `json:"accuracy"` // by colour; null for a side that had no choice to make
	HTML     string              `json:"html"`
}

type reviewedMove struct {
	UCI       chess.Move       `json:"uci"`
	Score     score            `json:"score"`
	Judgement review.Judgement `json:"judgement,omitempty"`
	Reason    string           `json:"reason,omitempty"`
	Better    *line            `json:"better,omitempty"`
}

func evalScore(e review.Eval) score { return score{e.String(), e.Chances / 100} }

// report reviews g on one of the server's engines.
func (s *Server) report(ctx context.Context, g *pgn.Game, options review.Options) (report *review.Report, err error) {
	err = s.engines.run(ctx, s.analysis(1), func(e *engine.Engine) error {
		report, err = review.Game(ctx, pool.Of(e), g, options)
		return err
	})
	return report, err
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
	report, err := s.report(ctx, g, review.Options{Nodes: s.reviewNodes, Progress: progress})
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

func newReviewed(report *review.Report) (*reviewed, error) {
	r := &reviewed{Start: evalScore(report.Start), Accuracy: map[string]*float64{"white": nil, "black": nil}}
	for _, c := range []chess.Color{chess.White, chess.Black} {
		if side := report.Side(c); side.Moves > 0 {
			r.Accuracy[c.String()] = &side.Accuracy
		}
	}
	for _, m := range report.Moves {
		move := reviewedMove{UCI: m.Move, Score: evalScore(m.After), Judgement: m.Judgement, Reason: m.Reason}
		if len(m.Better.Moves) > 0 {
			move.Better = &line{evalScore(m.Before), steps(m.Position, m.Better.Moves)}
		}
		r.Moves = append(r.Moves, move)
	}
	var page strings.Builder
	html := output.NewHTML(&page)
	if err := html.Game(review.Source{Number: 1}, report); err != nil {
		return nil, err
	}
	if err := html.End(nil, true); err != nil {
		return nil, err
	}
	r.HTML = page.String()
	return r, nil
}

type retryRequest struct {
	FEN  string     `json:"fen"`
	Move chess.Move `json:"move"`
}

// verdict judges a second try at a mistake. A bad try comes with its reason and its refutation.
type verdict struct {
	Good   bool   `json:"good"`
	Reason string `json:"reason,omitempty"`
	Reply  []step `json:"reply"`
}

// retry reviews a game of one move, so that a try is held to the standard that marked the mistake.
func (s *Server) retry(ctx context.Context, r retryRequest) (verdict, error) {
	game, err := history{r.FEN, []chess.Move{r.Move}}.replay()
	if err != nil {
		return verdict{}, err
	}
	report, err := s.report(ctx, pgn.NewGame(game), review.Options{Nodes: 3 * s.reviewNodes})
	if err != nil {
		return verdict{}, err
	}
	m := report.Moves[0]
	return verdict{m.Judgement == "", m.Reason, steps(game.Position(), m.Refutation.Moves)}, nil
}
