package web

import (
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/output"
	"github.com/framchess/fram/internal/review/summary"
	"github.com/framchess/fram/internal/review/tactic"
)

// reviewed is a review as the page keeps it. Its maps are by colour.
type reviewed struct {
	Start    score               `json:"start"`
	Moves    []reviewedMove      `json:"moves"`
	Accuracy map[string]*float64 `json:"accuracy"` // null for a side that had no choice to make
	Form     map[string]form     `json:"form"`
	Novelty  string              `json:"novelty,omitempty"` // the first move out of theory
	HTML     string              `json:"html"`
}

func newReviewed(report *review.Report) (*reviewed, error) {
	r := &reviewed{Start: evalScore(report.Start), Accuracy: map[string]*float64{}, Form: map[string]form{}}
	for _, c := range []chess.Color{chess.White, chess.Black} {
		r.Accuracy[c.String()] = nil
		if side := report.Side(c); side.Moves > 0 {
			r.Accuracy[c.String()] = &side.Accuracy
		}
		r.Form[c.String()] = newForm(report, c)
	}
	for i := range report.Moves {
		r.Moves = append(r.Moves, newReviewedMove(&report.Moves[i]))
	}
	if report.Opening != nil {
		r.Novelty = report.Opening.Move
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

func evalScore(e review.Eval) score { return score{e.String(), e.Chances / 100} }

type reviewedMove struct {
	UCI       chess.Move       `json:"uci"`
	Score     score            `json:"score"`
	Judgement review.Judgement `json:"judgement,omitempty"`
	Reason    string           `json:"reason,omitempty"`
	Better    *line            `json:"better,omitempty"`
	Praise    string           `json:"praise,omitempty"` // "!" or "!!"
	Merit     string           `json:"merit,omitempty"`
	Clock     *review.Clock    `json:"clock,omitempty"`

	// What the move allows is drawn on the board after it, and what it missed on the board before.
	Tactic       string    `json:"tactic,omitempty"`
	Arrows       []pointer `json:"arrows,omitempty"`
	MissedTactic string    `json:"missedTactic,omitempty"`
	MissedArrows []pointer `json:"missedArrows,omitempty"`
}

func newReviewedMove(m *review.Move) reviewedMove {
	move := reviewedMove{
		UCI:          m.Move,
		Score:        evalScore(m.After),
		Judgement:    m.Judgement,
		Reason:       m.Reason,
		Praise:       m.Praise.Symbol(),
		Merit:        m.Merit,
		Clock:        m.Clock,
		Tactic:       firstText(m.Tactics),
		Arrows:       pointers(m.Arrows()),
		MissedTactic: firstText(m.MissedTactics),
		MissedArrows: pointers(m.MissedArrows()),
	}
	if len(m.Better.Moves) > 0 {
		move.Better = &line{evalScore(m.Before), steps(m.Position, m.Better.Moves)}
	}
	return move
}

func firstText(tactics []tactic.Tactic) string {
	if len(tactics) == 0 {
		return ""
	}
	return tactics[0].Text
}

// pointer is an arrow between two named squares.
type pointer struct {
	From string `json:"from"`
	To   string `json:"to"`
}

func pointers(arrows []tactic.Arrow) (all []pointer) {
	for _, a := range arrows {
		all = append(all, pointer{a.From.String(), a.To.String()})
	}
	return all
}

// form is the summary of one side of one game. The page adds these up over a player's games.
type form struct {
	Tallies []labelledTally           `json:"tallies"`
	Costs   map[string][]summary.Cost `json:"costs"`
}

type labelledTally struct {
	Label string `json:"label"`
	review.Tally
}

func newForm(report *review.Report, c chess.Color) form {
	player := summary.NewPlayer(report.Side(c).Name)
	player.Add(review.Source{Number: 1}, report, c)
	motif := func(name string) string { return tactic.Motif(name).Name() }
	pace := func(name string) string { return review.Pace(name).Name() }
	f := form{
		Tallies: []labelledTally{},
		Costs: map[string][]summary.Cost{
			"motifs":       renamed(player.Costs.Motifs, motif),
			"missedMotifs": renamed(player.Costs.MissedMotifs, motif),
			"openings":     player.Costs.Openings,
			"clock":        renamed(player.Costs.Clock, pace),
		},
	}
	for _, row := range player.Rows() {
		f.Tallies = append(f.Tallies, labelledTally(row))
	}
	return f
}

func renamed(costs []summary.Cost, name func(string) string) []summary.Cost {
	for i := range costs {
		costs[i].Name = name(costs[i].Name)
	}
	return costs
}
