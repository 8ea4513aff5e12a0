package web

import (
	"context"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/eval/wdl"
)

const (
	drawNodes = 30_000

	// The engine's chances, below which it is glad of a draw, and above which it plays on.
	worseChance  = 0.40
	betterChance = 0.56

	// A level game is played on until this move, or until this many pawns' worth of men is left.
	drawMove     = 30
	drawMaterial = 30
)

type drawRequest struct {
	history
	Side string `json:"side"` // the engine's
}

type drawReply struct {
	Accepted bool   `json:"accepted"`
	Reason   string `json:"reason,omitempty"`
}

// draw answers an offer as a person would: yes when worse, or when a level game has been played out.
func (s *Server) draw(ctx context.Context, r drawRequest) (drawReply, error) {
	game, err := r.replay()
	if err != nil {
		return drawReply{}, err
	}
	side, err := chess.ParseColor(r.Side)
	if err != nil {
		return drawReply{}, err
	}
	var result engine.Result
	err = s.engines.run(ctx, s.analysis(1), func(e *engine.Engine) (err error) {
		result, err = e.Search(ctx, game, engine.Limits{Analysis: true, Nodes: drawNodes})
		return err
	})
	if err != nil {
		return drawReply{}, err
	}
	p := game.Position()
	chance := whiteScore(result.Score, &p).Chance
	if side == chess.Black {
		chance = 1 - chance
	}
	early := p.FullmoveNumber() < drawMove && wdl.Material(&p) > drawMaterial
	switch {
	case chance > betterChance:
		return drawReply{Reason: "it likes its position"}, nil
	case chance > worseChance && early:
		return drawReply{Reason: "there is a lot of play left"}, nil
	}
	return drawReply{Accepted: true}, nil
}
