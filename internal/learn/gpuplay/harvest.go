package gpuplay

import (
	"errors"
	"fmt"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/learn/train"
)

// harvest is what one launch did.
type harvest struct {
	counters
	records  []record
	openings []*selfplay.Opening
}

// collect waits for the launch.
func (p *Player) collect() (h harvest, err error) {
	counts, err := p.counters.Read()
	if err != nil {
		return h, err
	}
	h.counters = counts[0]
	if int(h.finished) > len(p.unended) {
		return h, fmt.Errorf("the GPU finished %d games of %d", h.finished, len(p.unended))
	}
	p.lastTook = min(int(h.taken), len(p.waiting))
	p.waiting = append(p.waiting[:0], p.waiting[p.lastTook:]...)
	h.records, err = p.finished.Slice(0, int(h.finished)).Read()
	if err != nil {
		return h, err
	}
	for i := range h.records {
		h.openings = append(h.openings, p.unended[h.records[i].id])
		delete(p.unended, h.records[i].id)
	}
	return h, nil
}

// deliver reports the sound games even if others are bad.
func (p *Player) deliver(h *harvest, source *selfplay.Source, report func(selfplay.Report) error) error {
	if h.counters == (counters{}) {
		return nil
	}
	news := selfplay.Report{Nodes: h.nodes, Positions: h.positions}
	var carried []train.Sample
	var failure error
	for i, o := range h.openings {
		g, err := h.records[i].finish(o, source)
		if err != nil {
			failure = err
		}
		if g == nil {
			continue
		}
		news.Games = append(news.Games, g)
		if p.Ring != nil && len(o.Scores) > 0 {
			// The card made no samples of the plies that an earlier run played. They have been replayed once.
			early := games.Game{Start: o.Start, Moves: o.Moves, Scores: o.Scores, Result: g.Result}
			carried, _ = train.AppendSamples(carried, &early, 0)
		}
	}
	if err := report(news); err != nil {
		return err
	}
	if failure != nil || len(carried) == 0 {
		return failure
	}
	return p.Ring.Append(carried)
}

func badGame(cause error) error { return fmt.Errorf("the GPU played a bad game: %w", cause) }

// finish returns the game, or nil if it was dropped.
func (r *record) finish(o *selfplay.Opening, source *selfplay.Source) (*games.Game, error) {
	game, err := r.replay(o)
	if err != nil {
		return nil, badGame(err)
	}
	if r.result == dropped {
		return nil, source.Drop(o)
	}
	g, err := game.Finish([3]chess.Result{chess.BlackWins, chess.Draw, chess.WhiteWins}[r.result])
	if err != nil {
		return nil, badGame(err)
	}
	return g, nil
}

func (r *record) pause(o *selfplay.Opening) (*selfplay.Opening, error) {
	game, err := r.replay(o)
	if err != nil {
		return nil, err
	}
	return game.Pause()
}

func (r *record) replay(o *selfplay.Opening) (*selfplay.Record, error) {
	if o == nil || r.plies > selfplay.MaxPlies || r.result > dropped {
		return nil, errors.New("its record is corrupt")
	}
	game := selfplay.NewRecord(o)
	for i, packed := range r.moves[:r.plies] {
		p := game.Position()
		if err := game.Add(unpackMove(&p, packed), int(r.scores[i])); err != nil {
			return nil, err
		}
	}
	return game, nil
}
