package syzygy

import (
	"errors"
	"fmt"

	"github.com/framchess/fram/chess"
)

// Why a probe has no answer, beside [ErrCorrupt].
var (
	ErrMissing  = errors.New("missing Syzygy table")
	ErrCastling = errors.New("no Syzygy table holds a position with castling rights")
)

// ProbeWDL is like [Tables.WDL], but says why it has no answer. The error wraps [ErrCastling],
// [ErrMissing] or [ErrCorrupt], and names the table, which may be one that a capture leads to.
// For a file that [Open] could not use, it is Open's error.
func (t *Tables) ProbeWDL(p chess.Position) (WDL, error) {
	return explained(t, &p, (*Tables).WDL)
}

// ProbeDTZ is like [Tables.DTZ], with the errors of [Tables.ProbeWDL].
func (t *Tables) ProbeDTZ(p chess.Position) (int, error) {
	return explained(t, &p, (*Tables).DTZ)
}

// ProbeMoves is like [Tables.RankMoves], with the errors of [Tables.ProbeWDL].
func (t *Tables) ProbeMoves(p chess.Position, options RankOptions) (Ranking, error) {
	return explained(t, &p, func(t *Tables, p *chess.Position) (Ranking, bool) { return t.RankMoves(p, options) })
}

// tableID says which file a probe wants.
type tableID struct {
	kind     fileKind
	material material
}

// explained runs a probe. If it fails, it runs it again to see which table it lacks, so that the probes
// of a search need carry no errors.
func explained[Answer any](t *Tables, p *chess.Position, probe func(*Tables, *chess.Position) (Answer, bool)) (Answer, error) {
	answer, ok := probe(t, p)
	if ok {
		return answer, nil
	}
	var none Answer
	if err := t.beyondReach(p); err != nil {
		return none, err
	}
	var lacked tableID
	traced := *t
	traced.lacked = &lacked
	probe(&traced, p)
	if lacked.material == 0 {
		return none, fmt.Errorf("%w: the tables for %v contradict each other", ErrCorrupt, materialOf(p))
	}
	return none, t.whyUnusable(lacked)
}

// beyondReach returns an error if p fails before any capture is tried.
func (t *Tables) beyondReach(p *chess.Position) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if p.CastlingRooks() != 0 {
		return ErrCastling
	}
	if pieces := p.Occupied().Count(); pieces > maxPieces {
		return fmt.Errorf("%w: there is none for %d pieces", ErrMissing, pieces)
	}
	m := materialOf(p)
	if m == bareKings {
		return fmt.Errorf("%w: none is open", ErrMissing)
	}
	if t.usable(wdlFile, m) == nil {
		return t.whyUnusable(tableID{wdlFile, m})
	}
	return nil
}

func (t *Tables) whyUnusable(id tableID) error {
	if file := t.byMaterial[id.kind][id.material]; file != nil {
		return file.damage()
	}
	name := fileName(id.kind, id.material)
	if err := t.refused[name]; err != nil {
		return err
	}
	return fmt.Errorf("%w: %s", ErrMissing, name)
}
