package chess

import "fmt"

const recordVersion = 1

// Record is a [Game] as plain data, for encoding/json and its like.
type Record struct {
	Version     int      `json:"version"`
	Start       Position `json:"start"`
	Chess960    bool     `json:"chess960,omitempty"` // a FEN with no castling rights cannot say so
	Moves       []Move   `json:"moves"`
	Result      string   `json:"result"`                // as [Result.String] writes it
	Termination string   `json:"termination,omitempty"` // as [Termination.String] writes it
}

// Record returns the game as plain data.
func (g *Game) Record() Record {
	o := g.Outcome()
	r := Record{
		Version:  recordVersion,
		Start:    g.PositionAt(0),
		Chess960: g.PositionAt(0).IsChess960(),
		Moves:    append([]Move{}, g.moves...),
		Result:   o.Result.String(),
	}
	if o.Over() {
		r.Termination = o.Termination.String()
	}
	return r
}

// Game replays the record, and checks its moves and its ending. With no Start it begins from the
// standard position.
func (r Record) Game() (*Game, error) {
	if r.Version > recordVersion {
		return nil, fmt.Errorf("%w: the game's record has version %d, and this release reads up to %d",
			ErrUnknownName, r.Version, recordVersion)
	}
	first := r.Start
	if first.Occupied() == 0 {
		first = Start()
	}
	if r.Chess960 {
		first = first.AsChess960()
	}
	g := NewGameFrom(first)
	for i, m := range r.Moves {
		if err := g.playOrPass(m); err != nil {
			return nil, fmt.Errorf("ply %d: %w", i+1, err)
		}
	}
	if err := r.end(g); err != nil {
		return nil, err
	}
	return g, nil
}

func (g *Game) playOrPass(m Move) error {
	if m == NoMove {
		return g.Pass()
	}
	return g.Play(m)
}

func (r Record) end(g *Game) error {
	if r.Result == "" && r.Termination == "" {
		return nil
	}
	result, err := ParseResult(r.Result)
	if err != nil {
		return err
	}
	if r.Termination == "" && result == g.Outcome().Result {
		return nil
	}
	termination, err := ParseTermination(r.Termination)
	if err != nil {
		return err
	}
	return g.End(Outcome{result, termination})
}
